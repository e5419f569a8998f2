//! Cuts text into pieces of a size that the models were trained on.

use std::ops::Range;

use super::lists::{CLAUSE_JOINTS, FUNCTION_WORDS, LIST_JOINTS};
use super::words::plain;

/// A sentence that runs on past this is cut between words.
const LONGEST_SENTENCE: usize = 400;

/// As the models like it: one line, with a capital and a full stop, and not shouted.
pub(crate) fn tidy(text: &str) -> String {
    let mut text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if !text.contains(char::is_lowercase) && text.matches(char::is_uppercase).count() > 5 {
        text = text.to_lowercase();
    }
    let stop = text.ends_with(char::is_alphanumeric).then_some('.');
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(stop).collect()
}

/// The bytes of each sentence, without the space around it. People who type fast use no capitals, so none is needed.
pub(crate) fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut sentences = Vec::new();
    let mut open: Option<Range<usize>> = None;
    let mut at = 0;
    for token in text.split_inclusive(char::is_whitespace) {
        let (mut word, mut start) = (token.trim_end(), at);
        while !word.is_empty() {
            let (piece, rest) = word.split_at(word.floor_char_boundary(LONGEST_SENTENCE));
            let end = start + piece.len();
            sentences.extend(open.take_if(|open| end - open.start > LONGEST_SENTENCE));
            open = Some(open.map_or(start, |open| open.start)..end);
            (word, start) = (rest, end);
        }
        if token.ends_with('\n') || token.trim_end().ends_with(['.', '!', '?']) && !token.contains("..") {
            sentences.extend(open.take());
        }
        at += token.len();
    }
    sentences.extend(open);
    sentences
}

/// Runs of whole sentences that cover the text. There is always one. Neighbours share a sentence where there is room.
pub(crate) fn windows(text: &str, bytes: usize) -> Vec<&str> {
    let mut windows: Vec<Range<usize>> = Vec::new();
    let mut previous = None;
    for sentence in sentences(text) {
        let fits = |start: &usize| sentence.end - start <= bytes;
        match windows.last_mut() {
            Some(window) if fits(&window.start) => window.end = sentence.end,
            _ => windows.push(previous.filter(fits).unwrap_or(sentence.start)..sentence.end),
        }
        previous = Some(sentence.start);
    }
    if windows.is_empty() { vec![""] } else { windows.into_iter().filter_map(|window| text.get(window)).collect() }
}

/// The separate things that a reference says.
pub(crate) fn claims(reference: &str) -> Vec<String> {
    let weight = |tokens: &[&str]| tokens.iter().filter(|token| !FUNCTION_WORDS.contains(&*plain(token))).count();
    let tokens: Vec<_> = reference.split_whitespace().collect();
    let (mut claims, mut claim) = (Vec::new(), Vec::new());
    for (next, token) in (1..).zip(&tokens) {
        let word = plain(token);
        let joins_list = LIST_JOINTS.contains(&*word);
        let joint = joins_list || CLAUSE_JOINTS.contains(&*word);
        let enough = |tokens: &[&str]| weight(tokens) >= if joins_list { 3 } else { 2 };
        if !joint {
            claim.push(*token);
        }
        if (joint || token.ends_with(['.', ';'])) && enough(&claim) && enough(tokens.get(next..).unwrap_or_default()) {
            claims.push(std::mem::take(&mut claim));
        } else if joint {
            claim.push(token);
        }
    }
    claims.push(claim);
    claims.iter().map(|claim| tidy(claim.join(" ").trim_end_matches([',', ';']))).collect()
}
