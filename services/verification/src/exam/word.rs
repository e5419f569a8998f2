//! A text as words that remember where they were typed, so that a quote is verbatim however they are tidied.

use std::ops::Range;

use super::vocabulary::WORDS;
use crate::concept::family_head;
use crate::text::{Kind, Phrases, Token, append_tokens, framed};

#[derive(Debug, Clone)]
pub struct Word {
    /// In lower case and standard spelling.
    pub text: String,
    /// As a model is shown it. Empty for the later words of a contraction.
    pub shown: String,
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// Whether a comma or the like comes before it.
    pub follows_pause: bool,
}

pub struct Sentence {
    pub words: Vec<Word>,
}

pub fn sentences(text: &str) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    let mut words: Vec<Word> = Vec::new();
    let mut follows_pause = false;
    for (token, span) in located(text) {
        if token.has_meaning() {
            let is_contracted = words.last().is_some_and(|last| last.span == span);
            words.extend(word(token, span, is_contracted, std::mem::take(&mut follows_pause)));
        } else if ends_sentence(&token) && !words.is_empty() {
            sentences.push(Sentence { words: std::mem::take(&mut words) });
            follows_pause = false;
        } else {
            follows_pause |= token.kind == Kind::Pause && !words.is_empty();
        }
    }
    sentences.extend((!words.is_empty()).then_some(Sentence { words }));
    sentences
}

pub fn words(text: &str) -> Vec<Word> {
    sentences(text).into_iter().flat_map(|sentence| sentence.words).collect()
}

fn ends_sentence(token: &Token) -> bool {
    token.word == "." || token.word.starts_with(['!', '?', '\n', '。'])
}

fn located(text: &str) -> Vec<(Token, Range<usize>)> {
    let mut tokens = Vec::new();
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for chunk in text.split_inclusive(char::is_whitespace) {
        let first = tokens.len();
        append_tokens(&mut tokens, chunk);
        let (mut at, end) = (start, start + chunk.trim_end().len());
        let mut previous: Option<&Token> = None;
        for token in tokens.iter().skip(first) {
            let is_contracted = token.is_word() && previous.is_some_and(|it| it.typed == token.typed);
            let found = text.get(at..end).and_then(|rest| rest.find(&token.typed));
            let span = match (spans.last(), found) {
                (Some(last), _) if is_contracted => last.clone(),
                (_, Some(offset)) => {
                    at += offset + token.typed.len();
                    at - token.typed.len()..at
                }
                // It was normalised, as a curly apostrophe is.
                (_, None) => at..end,
            };
            spans.push(span);
            previous = Some(token);
        }
        start += chunk.len();
    }
    tokens.into_iter().zip(spans).collect()
}

fn word(token: Token, span: Range<usize>, is_contracted: bool, follows_pause: bool) -> Option<Word> {
    let typed = token.typed.to_lowercase();
    let owner = typed.strip_suffix("'s").filter(|owner| !WORDS.glue.has(owner) && *owner != "let");
    let is_ambiguous = owner.is_some() || ["its", "lets", "ill", "id", "nobody"].contains(&typed.as_str());
    // "y" and "k" are more often variables here than chat, and a model reads "one" better than "1".
    let is_letter = typed.len() == 1 && typed != "u";
    let shown = match () {
        () if is_contracted && owner.is_some() => return None,
        () if is_contracted && is_ambiguous => String::new(),
        () if is_ambiguous || is_letter || token.is_number() => typed.clone(),
        () => token.word.clone(),
    };
    Some(Word { text: if is_letter { typed } else { token.word }, shown, span, follows_pause })
}

pub fn texts(words: &[Word]) -> Vec<&str> {
    words.iter().map(|word| word.text.as_str()).collect()
}

pub fn has(words: &[Word], phrases: &Phrases) -> bool {
    phrases.occur_in(&framed(texts(words)))
}

pub fn without(words: &[Word], phrases: &Phrases) -> Vec<Word> {
    let covered = phrases.cover(&framed(texts(words)));
    words
        .iter()
        .zip(covered.into_iter().skip(1))
        .filter(|(_, covered)| !covered)
        .map(|(word, _)| word.clone())
        .collect()
}

pub fn span(words: &[Word]) -> Range<usize> {
    words.first().zip(words.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end.max(first.span.end))
}

/// As a model is shown them: with no trace of the case or the punctuation that they were typed in.
pub fn shown(words: &[Word]) -> String {
    let shown: Vec<&str> = words.iter().map(|word| word.shown.as_str()).filter(|word| !word.is_empty()).collect();
    let text = shown.join(" ");
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

impl Word {
    /// As far as a list and an ending can tell. "-ing" forms are left out, since they make no clause.
    pub fn is_verb(&self) -> bool {
        let text = self.text.as_str();
        let roots = [Some(text), text.strip_suffix('s'), text.strip_suffix("es"), family_head(text)];
        let is_listed = roots.into_iter().flatten().any(|root| WORDS.verb.has(root))
            || text.strip_suffix("ies").is_some_and(|root| WORDS.verb.has(&format!("{root}y")));
        let is_past = text.len() > 4 && text.ends_with("ed") && !text.ends_with("eed");
        WORDS.auxiliary.has(text) || is_past || (is_listed && !text.ends_with("ing") && !text.ends_with("ion"))
    }
}
