//! What a word is about, whatever its form, and whichever of its everyday synonyms was used.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use rust_stemmers::{Algorithm, Stemmer};

use super::{
    vocabulary::WORDS,
    word::{Word, without},
};
use crate::concept::family_head;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Term {
    /// Terms of one set and different sides rule each other out.
    Listed {
        set: usize,
        side: usize,
    },
    Number(String),
    Stem(String),
}

fn sets() -> impl Iterator<Item = &'static str> {
    let files = [include_str!("../../data/exam/synonyms.txt"), include_str!("../../data/opposites.txt")];
    files.into_iter().flat_map(str::lines).filter(|line| !line.starts_with('#')).flat_map(|line| line.split('|'))
}

static LISTED: LazyLock<HashMap<String, Term>> = LazyLock::new(|| {
    let mut listed = HashMap::new();
    for (set, sides) in sets().enumerate() {
        for (side, words) in sides.split('/').enumerate() {
            for word in words.split_whitespace() {
                listed.entry(stem(word)).or_insert(Term::Listed { set, side });
            }
        }
    }
    listed
});

/// A word is a term of its first set only, but has the opposites of them all: "lose" has "win" and "gain".
static OPPOSED: LazyLock<HashMap<Term, HashSet<Term>>> = LazyLock::new(|| {
    let mut opposed: HashMap<Term, HashSet<Term>> = HashMap::new();
    for set in sets() {
        let sides = set.split('/').enumerate();
        let terms: Vec<_> =
            sides.flat_map(|(side, it)| it.split_whitespace().map(move |it| (side, Term::of(it)))).collect();
        for (side, term) in &terms {
            let others = terms.iter().filter(|(its_side, other)| its_side != side && other != term);
            opposed.entry(term.clone()).or_default().extend(others.map(|(_, other)| other.clone()));
        }
    }
    opposed
});

impl Term {
    pub fn of(word: &str) -> Self {
        if word.parse::<f64>().is_ok_and(f64::is_finite) {
            return Self::Number(word.to_owned());
        }
        let stem = stem(word);
        LISTED.get(&stem).cloned().unwrap_or(Self::Stem(stem))
    }

    /// Such a term takes a side: "warmer", "fewer".
    pub fn has_opposite(&self) -> bool {
        LISTED.values().any(|other| self.opposes(other))
    }

    /// Wider than `opposes`, which the weights are fitted to.
    pub fn rules_out(&self, other: &Self) -> bool {
        self.opposes(other) || OPPOSED.get(self).is_some_and(|opposites| opposites.contains(other))
    }

    pub fn opposes(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Listed { set, side }, Self::Listed { set: its_set, side: its_side }) => {
                set == its_set && side != its_side
            }
            // "One" is as often a pronoun.
            (Self::Number(a), Self::Number(b)) => a != b && a != "1" && b != "1",
            _ => false,
        }
    }
}

fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(family_head(word).unwrap_or(word)).into_owned()
}

/// Those of the words that say something, in order.
pub fn terms(words: &[Word]) -> Vec<Term> {
    without(words, &WORDS.empty).iter().map(|word| Term::of(&word.text)).collect()
}

/// What is left of `terms` when each of `others` has cancelled one of them.
pub fn beyond(terms: &[Term], others: &[Term]) -> Vec<Term> {
    let mut left = terms.to_vec();
    for other in others {
        if let Some(at) = left.iter().position(|term| term == other) {
            left.remove(at);
        }
    }
    left
}

/// Zero where the whole is.
#[expect(clippy::cast_precision_loss, reason = "counts of words are small")]
pub fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

/// The share of `terms` that are among `others`.
pub fn share_among(terms: &[Term], others: &[Term]) -> f32 {
    share(terms.iter().filter(|term| others.contains(term)).count(), terms.len())
}

/// Words with their terms, which are worked out once.
#[derive(Debug, Clone, Default)]
pub struct Text {
    pub words: Vec<Word>,
    pub terms: Vec<Term>,
}

impl Text {
    pub fn new(words: Vec<Word>) -> Self {
        Self { terms: terms(&words), words }
    }

    pub fn parse(text: &str) -> Self {
        Self::new(super::word::words(text))
    }

    pub fn extend(&mut self, other: &Self) {
        self.words.extend_from_slice(&other.words);
        self.terms.extend_from_slice(&other.terms);
    }
}
