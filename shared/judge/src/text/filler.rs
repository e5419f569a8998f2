//! Takes out hesitation, hedging and politeness, which must not move a grade.

use std::collections::HashSet;

use super::lists::{FILLER_ALONE, FILLER_ANYWHERE};
use super::words::plain;

const LONGEST_PHRASE: usize = 6;

pub(crate) fn without_filler(sentence: &str) -> String {
    let tokens: Vec<_> = sentence.split_whitespace().collect();
    let words: Vec<_> = tokens.iter().map(|token| plain(token)).collect();
    let mut kept: Vec<&str> = Vec::new();
    let (mut at, mut set_off, mut dropped_last) = (0, true, false);
    while let Some(token) = tokens.get(at) {
        let rest = (tokens.get(at..).unwrap_or_default(), words.get(at..).unwrap_or_default());
        let filler = filler_at(rest, set_off);
        if filler.is_none() {
            kept.push(token);
        }
        dropped_last = filler.is_some();
        set_off = dropped_last || ends_clause(token);
        at += filler.unwrap_or(1);
    }
    let kept = kept.join(" ");
    if dropped_last { kept.trim_end_matches([',', ';', ' ', '-']).to_owned() } else { kept }
}

/// How many tokens of filler start here.
fn filler_at((tokens, words): (&[&str], &[String]), set_off: bool) -> Option<usize> {
    phrase_at(words, &FILLER_ANYWHERE).or_else(|| {
        let mut length = 0;
        // A run of doubtful words is filler if something certain closes it.
        for _ in 0..LONGEST_PHRASE {
            length += phrase_at(words.get(length..)?, &FILLER_ALONE).filter(|_| set_off)?;
            let rest = words.get(length..)?;
            if rest.is_empty() || ends_clause(tokens.get(length - 1)?) || phrase_at(rest, &FILLER_ANYWHERE).is_some() {
                return Some(length);
            }
        }
        None
    })
}

fn phrase_at(words: &[String], phrases: &HashSet<&str>) -> Option<usize> {
    (1..=LONGEST_PHRASE)
        .rev()
        .find(|&length| words.get(..length).is_some_and(|words| phrases.contains(&*words.join(" "))))
}

fn ends_clause(token: &str) -> bool {
    token.ends_with([',', '.', ';', ':', '!', '?', '…'])
}
