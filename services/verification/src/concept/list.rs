//! Whether a keyword is only one of several terms that a learner has listed, in the hope that one is right.

use super::{key::Key, mention::Mention, vocabulary::VOCABULARY, word::Word};
use crate::text::{Kind, Token};

/// One unknown word beside a keyword may describe it, as in "cellular respiration".
const LISTED_WORDS: usize = 2;
/// How many tokens on each side of a keyword are looked at.
const REACH: usize = 12;
/// Two words with these endings are two terms, and neither describes the other.
const TERM_ENDINGS: [&str; 5] = ["tion", "sion", "sis", "ism", "ity"];
/// A word with one of these is likely to be a verb or an adverb, unless the keyword has it too.
const INFLECTIONS: [&str; 4] = ["ing", "ed", "ly", "s"];
const UNINFLECTED: [&str; 4] = ["is", "us", "ss", "gas"];

pub fn surrounds(key: &Key, message: &[Token], mentions: &[Mention], mention: &Mention) -> bool {
    let Some(keyword) = message.get(mention.span.end.saturating_sub(1)) else { return false };
    let is_separator = |token: &Token| {
        token.kind == Kind::Decoration
            || [",", ".", ";", "\n", "/", "&", "and"].contains(&token.word.as_str())
            || VOCABULARY.article.has(&token.word)
    };
    let is_candidate = |(at, token): &(usize, &Token)| {
        token.word.chars().all(char::is_alphabetic)
            && !VOCABULARY.sentence_word.has(&token.word)
            && inflection(&token.word).is_none_or(|ending| inflection(&keyword.word) == Some(ending))
            && !key.is_on_topic(&Word::new(&token.word))
            && !mentions.iter().any(|mention| mention.span.contains(at))
    };
    let run = |places: &mut dyn Iterator<Item = usize>| -> Vec<&Token> {
        let near = places.take(REACH).map_while(|at| Some((at, message.get(at)?)));
        near.filter(|(_, token)| !is_separator(token)).take_while(is_candidate).map(|(_, token)| token).collect()
    };
    let others = [run(&mut (0..mention.span.start).rev()), run(&mut (mention.span.end..message.len()))].concat();
    others.len() >= LISTED_WORDS || (is_term(keyword) && others.into_iter().any(is_term))
}

fn is_term(token: &Token) -> bool {
    TERM_ENDINGS.iter().any(|ending| token.word.ends_with(ending))
}

fn inflection(word: &str) -> Option<&'static str> {
    let is_uninflected = UNINFLECTED.iter().any(|ending| word.ends_with(ending));
    INFLECTIONS.into_iter().find(|ending| word.ends_with(ending) && !is_uninflected)
}
