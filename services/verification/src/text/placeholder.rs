//! A clause with its mentions as placeholders, so that one phrase serves for any option or number.

use std::ops::Range;

use super::{Clause, framed};

/// How the files in `data/` write the mention being read, and any other.
pub const THIS: &str = "<this>";
pub const OTHER: &str = "<other>";
/// How many words on each side of a mention can bear on it.
const REACH: usize = 16;

/// The clause's words with each of the spans as one placeholder, and where those are.
pub fn masked<'a>(clause: &Clause<'a>, spans: impl Iterator<Item = Range<usize>>) -> (Vec<&'a str>, Vec<usize>) {
    let mut spans = spans.peekable();
    let words = framed(clause.span.clone().zip(clause.tokens).filter_map(|(at, token)| {
        spans.next_if(|span| span.end <= at);
        match spans.peek() {
            Some(span) if span.contains(&at) => (span.start == at).then_some(OTHER),
            _ => token.has_meaning().then_some(token.word.as_str()),
        }
    }));
    let places = words.iter().enumerate().filter(|(_, word)| **word == OTHER).map(|(place, _)| place).collect();
    (words, places)
}

/// The words that can bear on the placeholder at `place`, which becomes `<this>`.
pub fn around<'a>(words: &[&'a str], place: usize) -> Vec<&'a str> {
    let near = words.iter().enumerate().take(place + REACH + 1).skip(place.saturating_sub(REACH));
    near.map(|(at, word)| if at == place { THIS } else { word }).collect()
}
