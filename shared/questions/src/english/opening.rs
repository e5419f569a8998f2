//! The words at the start of a sentence that state nothing.

use super::{Class, Tag};
use crate::text::{Phrase, Token};

/// Openings that add nothing to what the sentence states.
const FILLERS: [&str; 20] = [
    "in other words",
    "in addition",
    "in contrast",
    "in fact",
    "in general",
    "in short",
    "in summary",
    "in effect",
    "in turn",
    "in particular",
    "as a result",
    "for example",
    "for instance",
    "for this reason",
    "of course",
    "on the other hand",
    "by the same token",
    "that is",
    "to summarize",
    "to summarise",
];

/// A sentence without the words that only tie it to the one before.
pub fn without_opening(tokens: &[Token]) -> &[Token] {
    let tokens = without_connectives(tokens);
    let filler = FILLERS
        .iter()
        .map(|filler| filler.split(' ').chain([","]).collect::<Vec<_>>())
        .find(|words| tokens.opens_with(words));
    let that = tokens.before(4).iter().position(|token| token.word == "that");
    match (filler, that) {
        (Some(words), _) => without_connectives(tokens.after(words.len())),
        (_, Some(that))
            if tokens.before(that).has_class(Class::Attention) && !tokens.before(that).has_word(&["a", "the"]) =>
        {
            tokens.after(that + 1)
        }
        _ => tokens,
    }
}

pub fn without_connectives(tokens: &[Token]) -> &[Token] {
    let length =
        tokens.run_of(|token| matches!(token.tag, Tag::Comma | Tag::Conjunction) || token.is(Class::Connective));
    // "Rather than" and "instead of" are part of what is said.
    let tokens = tokens.after(length.saturating_sub(usize::from(matches!(tokens.word_at(length), "than" | "of"))));
    match (tokens.word_at(0), tokens.tag_at(0), tokens.tag_at(1)) {
        ("just" | "even", _, Tag::Preposition | Tag::Subordinator) => tokens.after(1),
        ("first" | "second" | "next", _, Tag::Comma) | (_, Tag::Adverb, Tag::Comma) => tokens.after(2),
        _ => tokens,
    }
}

/// An opening that does not limit what the clause says: "like all metals", "as you can see", "with few exceptions".
pub fn is_remark(front: &[Token]) -> bool {
    match front.word_at(0) {
        "like" | "unlike" | "despite" | "besides" => true,
        "as" => !front.has_tag(&[Tag::Verb]) || front.has_word(&["you", "we", "do", "does"]),
        _ => front.len() < 6 && front.has_word(&["contrast", "addition", "exceptions", "response", "practice"]),
    }
}
