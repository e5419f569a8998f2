//! A text as sets of words, for measuring overlap.

use std::cmp::Ordering;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_segmentation::UnicodeSegmentation;

use super::lists::{FUNCTION_WORDS, LIST_JOINTS, NEGATIONS};
use crate::numbers::real;

/// What every negation is read as.
pub(super) const NOT: &str = "¬";
const GRAM: usize = 4;
/// How far ahead a word is paired with others.
const REACH: usize = 4;

/// A set of strings, kept as sorted hashes.
#[derive(Clone, Default)]
pub(crate) struct Bag(Vec<u64>);

pub(crate) struct Words {
    /// Every word's stem in order, and whether it says anything about a subject.
    pub(super) sequence: Vec<(String, bool)>,
    pub all: Bag,
    pub content: Bag,
    /// Neighbouring words.
    pub pairs: Bag,
    /// Content words near each other, in their order.
    pub links: Bag,
    /// Runs of letters, which survive misspelling.
    pub grams: Bag,
    /// Numbers and single letters, such as the names of a diagram's parts.
    pub names: Bag,
    pub negated: bool,
    /// Whether any word does the work of grammar, beyond joining a list.
    pub has_grammar: bool,
}

impl Words {
    pub fn new(text: &str) -> Self {
        let words: Vec<_> = text
            .unicode_words()
            .map(plain)
            .map(|word| if NEGATIONS.contains(&*word) { NOT.into() } else { word })
            .collect();
        let says = |at: usize, word: &str| !FUNCTION_WORDS.contains(word) || is_the_letter_a(word, words.get(at + 1));
        let sequence: Vec<_> = words.iter().enumerate().map(|(at, word)| (stem(word), says(at, word))).collect();
        let stems: Vec<_> = sequence.iter().map(|(stem, _)| stem).collect();
        let content: Vec<_> = sequence.iter().filter(|(_, content)| *content).map(|(stem, _)| stem).collect();
        let links = (1..=REACH).flat_map(|gap| content.iter().zip(content.iter().skip(gap)));
        let names = content.iter().filter(|stem| stem.len() == 1 || stem.starts_with(char::is_numeric));
        Self {
            all: stems.iter().map(|stem| hash(stem.as_bytes())).collect(),
            content: content.iter().map(|stem| hash(stem.as_bytes())).collect(),
            pairs: stems.iter().zip(stems.iter().skip(1)).map(|(a, b)| hash_pair(a, b)).collect(),
            links: links.map(|(a, b)| hash_pair(a, b)).collect(),
            grams: format!(" {} ", words.join(" ")).as_bytes().windows(GRAM).map(hash).collect(),
            names: names.map(|name| hash(name.as_bytes())).collect(),
            negated: words.iter().any(|word| word == NOT),
            has_grammar: sequence.iter().any(|(stem, content)| !content && !LIST_JOINTS.contains(stem.as_str())),
            sequence,
        }
    }

    pub fn len(&self) -> usize {
        self.sequence.len()
    }

    pub(super) fn has(&self, stem: &str) -> bool {
        self.all.0.binary_search(&hash(stem.as_bytes())).is_ok()
    }
}

impl Bag {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn shared(&self, other: &Self) -> usize {
        let (mut ours, mut theirs, mut shared) = (self.0.as_slice(), other.0.as_slice(), 0);
        while let ([a, our_rest @ ..], [b, their_rest @ ..]) = (ours, theirs) {
            match a.cmp(b) {
                Ordering::Less => ours = our_rest,
                Ordering::Greater => theirs = their_rest,
                Ordering::Equal => (ours, theirs, shared) = (our_rest, their_rest, shared + 1),
            }
        }
        shared
    }

    /// How much of this is in the other. Zero if this is empty.
    pub fn share_in(&self, other: &Self) -> f32 {
        real(self.shared(other)) / real(self.len().max(1))
    }

    /// How many are in one and not the other.
    pub fn differences(&self, other: &Self) -> f32 {
        real(self.len() + other.len() - 2 * self.shared(other))
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        real(self.shared(other)) / real((self.len() * other.len()).max(1)).sqrt()
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().copied().filter(|hash| other.0.binary_search(hash).is_err()).collect())
    }
}

impl FromIterator<u64> for Bag {
    fn from_iter<I: IntoIterator<Item = u64>>(hashes: I) -> Self {
        let mut hashes: Vec<_> = hashes.into_iter().collect();
        hashes.sort_unstable();
        hashes.dedup();
        Self(hashes)
    }
}

/// Whether the text lists things: "needs light, water and air".
pub(crate) fn is_enumeration(text: &str) -> bool {
    let items: Vec<Vec<_>> = text.split([',', ';']).map(|item| item.unicode_words().map(plain).collect()).collect();
    items.iter().skip(1).any(|item| {
        let first = item.split(|word| LIST_JOINTS.contains(word.as_str())).next().unwrap_or_default();
        (1..=3).contains(&first.len()) && first.last().is_some_and(|word| !FUNCTION_WORDS.contains(word.as_str()))
    })
}

/// As in "jar A is full", where no noun follows.
fn is_the_letter_a(word: &str, next: Option<&String>) -> bool {
    word == "a" && next.is_none_or(|next| next.len() == 1 || FUNCTION_WORDS.contains(next.as_str()))
}

/// A word in lower case, without its punctuation.
pub(super) fn plain(word: &str) -> String {
    word.trim_matches(|letter: char| !letter.is_alphanumeric()).replace(['\'', '’'], "").to_lowercase()
}

pub(super) fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(word).into_owned()
}

/// FNV-1a, which is the same in every build.
fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

fn hash_pair(first: &str, second: &str) -> u64 {
    hash(first.as_bytes()).rotate_left(17) ^ hash(second.as_bytes())
}
