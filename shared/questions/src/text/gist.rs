//! What a phrase is about, as a set of word stems.

use rust_stemmers::{Algorithm, Stemmer};

use super::Token;
use crate::english::{Class, Entry};

/// Equal for the forms of one word. It is a hash, because stems are compared far more often than they are made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stem(u64);

impl Stem {
    /// The stemmer takes more than linear time, and no word is longer than this.
    const LONGEST_WORD: usize = 48;

    pub fn of_word(word: &str, entry: Entry) -> Option<Self> {
        use Class::{Adverb, Conjunction, Determiner, Modal, Preposition, Pronoun, Relative, Subordinator};
        let is_grammar =
            entry.is_any(&[Determiner, Pronoun, Preposition, Conjunction, Subordinator, Relative, Modal, Adverb])
                || matches!(entry.verb, Some("have" | "do"))
                || matches!(word, "is" | "are" | "was" | "were" | "be" | "been" | "being");
        // The stemmer would take the "s" of "lens" for that of a plural.
        match (is_grammar, word.len() > Self::LONGEST_WORD || entry.is(Class::Singular) && !word.ends_with("ics")) {
            (true, _) => None,
            (_, true) => Some(Self::exact(word)),
            _ => Some(Self::exact(&Stemmer::create(Algorithm::English).stem(entry.verb.unwrap_or(word)))),
        }
    }

    /// FNV-1a, which unlike the standard hasher is the same in every release.
    pub fn exact(text: &str) -> Self {
        Self(
            text.bytes()
                .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
        )
    }

    /// A fair coin that always falls the same way for the same text.
    pub fn coin(self) -> bool {
        self.0.count_ones().is_multiple_of(2)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Gist(Vec<Stem>);

impl Gist {
    pub fn of<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> Self {
        tokens.into_iter().filter_map(|token| token.stem).collect()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn stems(&self) -> impl Iterator<Item = Stem> {
        self.0.iter().copied()
    }

    pub fn contains(&self, stem: Stem) -> bool {
        self.0.binary_search(&stem).is_ok()
    }

    pub fn mentions(&self, token: &Token) -> bool {
        token.stem.is_some_and(|stem| self.contains(stem))
    }

    pub fn shared(&self, other: &Self) -> usize {
        self.stems().filter(|&stem| other.contains(stem)).count()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.stems().any(|stem| other.contains(stem))
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.stems().all(|stem| other.contains(stem))
    }

    /// Whether `other` has at least this percentage of these stems.
    pub fn is_covered_by(&self, other: &Self, percent: usize) -> bool {
        !self.is_empty() && self.shared(other) * 100 >= self.len() * percent
    }

    pub fn with(&self, other: &Self) -> Self {
        self.stems().chain(other.stems()).collect()
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(self.stems().filter(|&stem| !other.contains(stem)).collect())
    }
}

impl FromIterator<Stem> for Gist {
    fn from_iter<I: IntoIterator<Item = Stem>>(stems: I) -> Self {
        let mut stems = Vec::from_iter(stems);
        stems.sort_unstable();
        stems.dedup();
        Self(stems)
    }
}
