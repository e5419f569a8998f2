//! A statement made false by adding a "not", or by taking one away.

use super::turns::Turn;
use crate::english::{Class, Tag};
use crate::text::{Phrase, Token};

/// The main verb turned the other way: "does" for "does not", or "cannot" for "can".
pub fn turn(words: &[Token]) -> Option<Turn> {
    // These words go with only one of the two, and so would tell the answer.
    if words.has_word(&["any", "anything", "either", "even", "yet", "some", "still", "really", "also"]) {
        return None;
    }
    let is_fronted = words.tag_at(0) == Tag::Subordinator;
    let start = if is_fronted { words.run_of(|token| token.tag != Tag::Comma) } else { 0 };
    let is_finite = |token: &Token| matches!(token.tag, Tag::Auxiliary | Tag::Verb);
    let first = start + words.after(start).run_of(|token| !is_finite(token));
    // In "plants that lack light do not grow", the main verb is the second.
    let is_inner = words.before(first).after(start).has_tag(&[Tag::Relative, Tag::Subordinator]);
    let main = if is_inner { first + 1 + words.after(first + 1).run_of(|token| !is_finite(token)) } else { first };
    turned_verb(words, main)
}

fn turned_verb(words: &[Token], at: usize) -> Option<Turn> {
    let (before, rest) = words.cut(at);
    let (verb, after) = rest.split_first()?;
    let is_denial = after.word_at(0) == "not";
    let neighbours = words.after(at.saturating_sub(1)).before(4);
    let is_qualified = neighbours.has_word(&["only", "just", "always", "necessarily", "often", "usually", "sometimes"]);
    if is_qualified || before.has_class(Class::Negative) || after.after(1).before(6).has_class(Class::Negative) {
        return None;
    }
    // A lesson affirms more often than it denies, so a learner can guess an affirmation.
    let affirmation = if words.has_word(&["if", "when", "once"]) { -1 } else { -2 };
    match (verb.word.as_str(), verb.tag) {
        ("may" | "might" | "should" | "would" | "could", _) => None,
        ("must", _) if is_denial => None,
        (verb, Tag::Auxiliary) if is_denial => Turn::new(words, at, 2, verb, 2 - i32::from(after.has_word(&["but"]))),
        _ if after.first()?.is(Class::Negative) => None,
        ("must", _) => Turn::new(words, at, 1, "need not", 1),
        ("can", _) => Turn::new(words, at, 1, "cannot", affirmation),
        (verb, Tag::Auxiliary) => {
            Turn::new(words, at, 1, &format!("{verb} not"), affirmation - if verb == "will" { 0 } else { 2 })
        }
        (word, _) if verb.is(Class::ThirdPersonForm) || verb.is(Class::BaseForm) && !verb.is(Class::PastForm) => {
            let base = verb.entry.verb.filter(|_| before.tag_at(at.wrapping_sub(1)) != Tag::Adverb)?;
            let denial = format!("{} not {base}", if word == base { "do" } else { "does" });
            Turn::new(words, at, 1, &denial, affirmation - 3)
        }
        _ => None,
    }
}
