//! Finds where a message uses the key's keywords.

use std::{cmp::Reverse, iter, ops::Range};

use super::{
    key::{Key, Keyword},
    vocabulary::VOCABULARY,
    word::{Likeness, Word, content},
};
use crate::text::{Kind, Token, contains_run, meaning, words};

/// How many tokens may come between two words of a phrase: "take the 3 away".
const LONGEST_GAP: usize = 2;
/// A keyword in a run of this many of the question's words may only be quoted.
const QUOTED_WORDS: usize = 3;

#[derive(Debug)]
pub struct Mention<'k> {
    pub span: Range<usize>,
    pub keyword: &'k Keyword<'k>,
}

/// In order, and never overlapping.
pub fn find<'k>(key: &'k Key, message: &[Token]) -> Vec<Mention<'k>> {
    if key.keywords.is_empty() {
        return Vec::new();
    }
    let said: Vec<Word> = message.iter().map(|token| Word::new(&token.word)).collect();
    let in_idiom = VOCABULARY.idiom.cover(&words(message));
    let mut mentions: Vec<Mention> = Vec::new();
    let mut at = 0;
    while let Some((tokens @ [_, ..], said)) = message.get(at..).zip(said.get(at..)) {
        let elided = || {
            mentions.last().filter(|last| last.span.end + 1 == at).and_then(|last| last.continued(key, message, said))
        };
        let found = best_match(key, tokens, said)
            .or_else(elided)
            .map(|(keyword, length)| Mention { span: at..at + length, keyword });
        let is_idiom = in_idiom.get(at) == Some(&true);
        at = found.as_ref().map_or(at + 1, |mention| mention.span.end);
        mentions
            .extend(found.filter(|mention| (!is_idiom || mention.span.len() > 1) && !mention.is_punctuation(message)));
    }
    // "When we see +, we subtract" and "subtract, as it is a +" are not about their signs.
    prefer(&mut mentions, |mention| !mention.is_quoted(key, message));
    prefer(&mut mentions, |mention| !mention.keyword.is_sign());
    mentions.retain(|mention| !mention.approves(key, message));
    mentions.pop_if(|last| last.is_tag(message));
    mentions
}

/// The longest keyword that the tokens start with, and then the closest. A slip between two sides is neither.
fn best_match<'k>(key: &'k Key, tokens: &[Token], said: &[Word]) -> Option<(&'k Keyword<'k>, usize)> {
    let matches: Vec<_> = key.keywords.iter().filter_map(|it| Some((it, fit(key, it, tokens, said)?))).collect();
    let &(best, closest) = matches.iter().min_by_key(|(_, fit)| Reverse(*fit))?;
    let is_contested = matches.iter().any(|(other, fit)| *fit == closest && !other.agrees_with(best));
    let error =
        matches.iter().find(|(other, fit)| fit.0 == closest.0 && other.is_known_error() && other.agrees_with(best));
    (!is_contested).then_some((error.map_or(best, |(error, _)| error), closest.0))
}

/// How many tokens the keyword takes up, and the loosest likeness of its words.
fn fit(key: &Key, keyword: &Keyword, tokens: &[Token], said: &[Word]) -> Option<(usize, Likeness)> {
    let likeness = |typed: &Word, known: &Word| {
        // A word that the question or a reference has is no slip for another.
        typed.likeness(known).filter(|likeness| *likeness > Likeness::Misspelt || !key.is_on_topic(typed))
    };
    // "takeaway" for "take away", and "photo synthesis" for "photosynthesis".
    if let ([first, second], Some(typed)) = (keyword.words.as_slice(), said.first())
        && typed.text.strip_prefix(&first.text) == Some(&second.text)
    {
        return Some((1, Likeness::Derived));
    }
    if let ([known], [first, second, ..]) = (keyword.words.as_slice(), said)
        && known.text.strip_prefix(&first.text) == Some(&second.text)
        && !VOCABULARY.filler.has(&first.text)
    {
        return Some((2, Likeness::Misspelt));
    }
    keyword.words.iter().try_fold((0, Likeness::Same), |(taken, loosest), known| {
        let may_skip =
            |token: &&Token| token.kind == Kind::Decoration || token.is_number() || VOCABULARY.object.has(&token.word);
        let gap = tokens.iter().skip(taken).take(LONGEST_GAP.min(taken * LONGEST_GAP)).take_while(may_skip).count();
        (taken..=taken + gap).find_map(|at| Some((at + 1, loosest.min(likeness(said.get(at)?, known)?))))
    })
}

/// Keeps only the mentions that pass the test, unless none does.
fn prefer<'k>(mentions: &mut Vec<Mention<'k>>, test: impl Fn(&Mention<'k>) -> bool) {
    if mentions.iter().any(&test) {
        mentions.retain(test);
    }
}

impl<'k> Mention<'k> {
    /// The keyword that `said` completes where it shares this one's verb: "add the tops and the bottoms".
    fn continued(&self, key: &'k Key, message: &[Token], said: &[Word]) -> Option<(&'k Keyword<'k>, usize)> {
        self.after(message).first().filter(|token| ["and", "or"].contains(&token.word.as_str()))?;
        let verb = self.keyword.words.first()?;
        let articles = said.iter().take(1).filter(|word| VOCABULARY.article.has(&word.text)).count();
        let typed = said.get(articles)?;
        let completes = |keyword: &&Keyword| matches!(keyword.words.as_slice(), [first, object] if first.text == verb.text && typed.likeness(object).is_some());
        key.keywords.iter().find(completes).map(|keyword| (keyword, articles + 1))
    }

    fn before<'m>(&self, message: &'m [Token]) -> &'m [Token] {
        message.get(..self.span.start).unwrap_or_default()
    }

    fn after<'m>(&self, message: &'m [Token]) -> &'m [Token] {
        message.get(self.span.end..).unwrap_or_default()
    }

    /// A sign that is part of a sum, or a dash between two words.
    fn is_punctuation(&self, message: &[Token]) -> bool {
        let (previous, next) = (self.before(message).last(), self.after(message).first());
        let is_dash = !self.keyword.tokens.iter().any(Token::has_meaning)
            && previous.is_some_and(|token| token.is_word() && !VOCABULARY.filler.has(&token.word))
            && next.is_some_and(Token::is_word);
        self.keyword.is_sign() && (is_dash || previous.into_iter().chain(next).any(Token::is_number))
    }

    fn is_quoted(&self, key: &Key, message: &[Token]) -> bool {
        let asked = words(&key.question);
        let near = self.span.end.saturating_sub(QUOTED_WORDS)..message.len().min(self.span.start + QUOTED_WORDS);
        let near = message.get(near).unwrap_or_default();
        let mut runs = near.windows(QUOTED_WORDS).filter(|run| run.iter().all(Token::has_meaning));
        // A question that offers several keywords is answered by quoting one.
        runs.any(|run| contains_run(&asked, &words(run))) && (self.keyword.is_sign() || !asked.contains(&"or"))
    }

    /// The "right" of "left is right", which only praises another answer.
    fn approves(&self, key: &Key, message: &[Token]) -> bool {
        let mut before = self.before(message).iter().rev();
        let (verb, subject) = (before.next(), before.next());
        let is_answer = |token: &Token| {
            let word = Word::new(&token.word);
            let is_keyword = key.keywords.iter().flat_map(|it| &it.words).any(|known| word.is_form_of(known));
            is_keyword || !(key.is_on_topic(&word) || VOCABULARY.filler.has(&token.word))
        };
        matches!(message.get(self.span.clone()), Some([word]) if ["right", "correct"].contains(&word.word.as_str()))
            && verb.is_some_and(|verb| VOCABULARY.approval.has(&verb.word))
            && subject.is_some_and(is_answer)
    }

    /// The "right" of "left, right?", which asks to be reassured.
    fn is_tag(&self, message: &[Token]) -> bool {
        let before = self.before(message);
        let is_set_off = before.last().is_some_and(|token| token.word == ",");
        let is_asked = self.after(message).first().is_some_and(|token| token.word.starts_with('?'));
        let previous = before.iter().rfind(|token| token.has_meaning());
        let ending: Vec<&str> = iter::chain(previous, message.get(self.span.clone()).unwrap_or_default())
            .map(|token| token.word.as_str())
            .collect();
        is_asked
            && meaning(self.after(message)).is_empty()
            && ending.last().is_some_and(|word| VOCABULARY.tag.has(word))
            && !content(before).is_empty()
            && (is_set_off || !VOCABULARY.directed.occur_in(&ending))
    }
}
