//! A sentence in the plain form that is parsed: no asides, no contractions, and no capital that only marks its start.

use std::collections::HashSet;

use super::{Kind, Phrase, Token, sentences};
use crate::english::{Class, inflection};

const LONGEST_QUOTATION: usize = 5;

/// Drops the brackets that send the reader elsewhere, such as "(see Figure 2)".
pub fn without_references(sentence: &[Token]) -> Vec<Token> {
    without_brackets(sentence, |aside| {
        aside.iter().any(|token| token.linked || token.is(Class::Document) && token.word != "example")
    })
}

pub fn plain(sentence: &[Token], capitals: &Capitals) -> Vec<Token> {
    let mut tokens = without_dashed_aside(&without_brackets(sentence, |_| true));
    tokens = with_whole_quotations(&tokens).into_iter().flat_map(uncontracted).collect();
    while tokens.pop_if(|last| sentences::is_stop(last) || last.word == ":").is_some() {}
    let starts = tokens.iter().enumerate().filter(|(_, token)| token.word == ":").map(|(colon, _)| colon + 1);
    for start in starts.chain([0]).collect::<Vec<_>>() {
        if capitals.is_common(tokens.after(start))
            && let Some(first) = tokens.get_mut(start)
        {
            first.text = first.text.to_lowercase();
        }
    }
    tokens
}

fn without_brackets(sentence: &[Token], unwanted: impl Fn(&[Token]) -> bool) -> Vec<Token> {
    let mut kept = Vec::new();
    let mut openings = Vec::new();
    for token in sentence {
        kept.push(token.clone());
        if token.word == "(" {
            openings.push(kept.len() - 1);
        } else if token.word == ")"
            && let Some(opening) = openings.pop()
            && unwanted(kept.after(opening))
        {
            kept.truncate(opening);
        }
    }
    kept
}

fn without_dashed_aside(sentence: &[Token]) -> Vec<Token> {
    match sentence.split(|token| token.word == "—").collect::<Vec<_>>().as_slice() {
        [before, _, [resumed, after @ ..]] => {
            [before, &[Token { follows_space: true, ..resumed.clone() }][..], after].concat()
        }
        _ => sentence.to_vec(),
    }
}

fn with_whole_quotations(mut rest: &[Token]) -> Vec<Token> {
    let mut tokens = Vec::new();
    while let Some((first, after)) = rest.split_first() {
        let inside = after.before(after.run_of(|token| !token.is_one_of(&["”", "\"", "’"])));
        let words = inside.before(inside.run_of(|token| token.kind == Kind::Word));
        let is_short = (1..=LONGEST_QUOTATION).contains(&words.len()) && inside.len() <= words.len() + 1;
        if first.is_one_of(&["“", "\"", "‘"]) && is_short && inside.len() < after.len() {
            let text = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
            tokens.push(Token::new(Kind::Quotation, &format!("“{text}”")));
            // American style puts the sentence's own comma or stop inside the quotation marks.
            tokens.extend_from_slice(inside.after(words.len()));
            rest = after.after(inside.len() + 1);
        } else {
            tokens.push(first.clone());
            rest = after;
        }
    }
    tokens
}

fn uncontracted(token: Token) -> Vec<Token> {
    let (first, second) = match (token.word.as_str(), token.word.split_once('\'')) {
        ("can't" | "cannot", _) => {
            return vec![token.replaced_by("can"), Token { follows_space: false, ..token.replaced_by("not") }];
        }
        ("won't", _) => ("will", "not"),
        (_, Some((verb, "t"))) => (verb.strip_suffix('n').unwrap_or(verb), "not"),
        (_, Some((subject @ ("it" | "that" | "there" | "here" | "what" | "he" | "she"), "s"))) => (subject, "is"),
        (_, Some((subject, "re"))) => (subject, "are"),
        (_, Some((subject, "ve"))) => (subject, "have"),
        (_, Some((subject, "ll"))) => (subject, "will"),
        (_, Some((subject, "d"))) => (subject, "would"),
        _ => return vec![token],
    };
    vec![token.replaced_by(first), Token::new(Kind::Word, second)]
}

/// How a chunk writes its words in the middle of sentences, which tells names from common words.
#[derive(Default)]
pub struct Capitals(HashSet<String>);

impl Capitals {
    pub fn learn(&mut self, sentence: &[Token]) {
        for (index, (before, token)) in sentence.iter().zip(sentence.after(1)).enumerate() {
            // A capital in a title, or after a mark, says nothing about the word.
            let in_title = token.linked
                || index > 0 && before.is_capitalised()
                || sentence.get(index + 2).is_some_and(Token::is_capitalised);
            if !token.is_capitalised() || !in_title && (before.kind != Kind::Mark || before.word == ",") {
                self.0.insert(Self::key(&token.text).to_owned());
            }
        }
    }

    fn key(text: &str) -> &str {
        text.trim_end_matches(['s', '\'', '’'])
    }

    /// Whether the first word owes its capital only to its place. In doubt it keeps it: "napoleon" is the worse slip.
    fn is_common(&self, sentence: &[Token]) -> bool {
        let Some(first) = sentence.first().filter(|first| first.is_capitalised()) else { return false };
        let next = sentence.get(1);
        if first.text.chars().skip(1).any(char::is_uppercase) {
            false
        } else if first.stem.is_none()
            || self.0.contains(Self::key(&first.text.to_lowercase())) && !next.is_some_and(Token::is_capitalised)
        {
            true
        } else if self.0.contains(Self::key(&first.text))
            || next.is_some_and(Token::is_capitalised) && first.entry.verb.is_none()
        {
            false
        } else {
            first.entry.is_known()
                || first.entry.opposite.is_some()
                || first.word.contains('-')
                || inflection::looks_common(&first.word)
        }
    }
}
