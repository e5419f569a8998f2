//! Mends slips of one letter, without turning one term into another.

use std::collections::{BTreeSet, HashSet};

use unicode_segmentation::UnicodeSegmentation;

use super::lists::{FUNCTION_WORDS, NEGATIONS};
use super::words::{plain, stem};

const LENGTHS: std::ops::RangeInclusive<usize> = 3..=24;
/// Terms differ in their first and last letters: absorb and adsorb, alkane and alkene, nitrate and nitrite.
const PREFIX: usize = 2;
const SUFFIX: usize = 3;

pub(crate) struct Speller<'a> {
    dictionary: &'a HashSet<String>,
    /// The words that an answer is likely to use.
    expected: BTreeSet<String>,
}

impl<'a> Speller<'a> {
    pub fn new<'t>(dictionary: &'a HashSet<String>, context: impl Iterator<Item = &'t str>) -> Self {
        let common = FUNCTION_WORDS.iter().chain(NEGATIONS.iter()).copied().filter(|word| dictionary.contains(*word));
        Self { dictionary, expected: context.flat_map(str::unicode_words).chain(common).map(plain).collect() }
    }

    pub fn mend(&self, text: &str) -> String {
        text.split_word_bounds()
            .map(|word| self.meant(&word.to_lowercase()).unwrap_or_else(|| word.to_owned()))
            .collect()
    }

    fn meant(&self, word: &str) -> Option<String> {
        let known = self.dictionary.contains(word) || self.expected.contains(word) || NEGATIONS.contains(word);
        if known || !LENGTHS.contains(&word.len()) || !word.bytes().all(|letter| letter.is_ascii_lowercase()) {
            return None;
        }
        let expected = self.expected.iter().filter(|meant| is_slip(word, meant)).max_by_key(|meant| meant.len());
        match expected {
            // Another form of the word is no slip.
            Some(meant) if stem(meant) == stem(word) && word.starts_with(meant.as_str()) => None,
            Some(meant) => Some(meant.clone()),
            None => fumbles(word).find(|meant| self.dictionary.contains(meant)),
        }
    }
}

fn is_slip(word: &str, meant: &str) -> bool {
    let agree = word.bytes().zip(meant.bytes()).take_while(|(a, b)| a == b).count();
    if agree == 0 || word.len().abs_diff(meant.len()) > 1 || strsim::osa_distance(word, meant) != 1 {
        return false;
    }
    let replaced = word.len() == meant.len() && strsim::levenshtein(word, meant) == 1;
    if replaced { agree >= PREFIX && agree + SUFFIX < word.len() } else { word.len() > 3 || meant.len() == 3 }
}

/// The word with two letters changed over, or one doubled or undoubled. A rare word is seldom that near a common one.
fn fumbles(word: &str) -> impl Iterator<Item = String> {
    (1..word.len()).filter(|_| word.len() > 4).flat_map(move |at| {
        let (before, rest) = word.split_at(at);
        let (letter, after) = rest.split_at(1);
        let swapped = after.split_at_checked(1).map(|(next, after)| [before, next, letter, after].concat());
        let redoubled =
            if after.starts_with(letter) { [before, after].concat() } else { [before, letter, rest].concat() };
        swapped.into_iter().chain([redoubled])
    })
}
