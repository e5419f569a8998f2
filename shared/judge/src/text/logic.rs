//! Ways to say the opposite of a reference in its own words, which overlap and embeddings cannot see.

use std::collections::{HashMap, HashSet};

use super::lists::{ARTICLES, COPULAS, DIRECTED, LIST_JOINTS, OPPOSITES, PASSIVE, SYMMETRIC};
use super::words::{NOT, Words};
use crate::numbers::real;

#[derive(Clone, Copy)]
pub(crate) struct Reversals {
    pub negated: bool,
    /// "Slower" for "faster".
    pub opposite: bool,
    pub roles: Roles,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Roles {
    Kept,
    /// Two things have changed sides of a third word, which may be only a matter of style.
    Reordered,
    /// Each of two things is in the other's place: "from the sea to the land" for "from the land to the sea".
    Exchanged,
}

impl Reversals {
    pub fn new(answer: &Words, reference: &Words) -> Self {
        let says = |words: &Words, side: &[String]| side.iter().any(|stem| words.has(stem));
        let turns = |from: &[String], to: &[String]| {
            says(reference, from) && !says(reference, to) && says(answer, to) && !says(answer, from)
        };
        Self {
            negated: answer.negated != reference.negated,
            opposite: OPPOSITES.iter().any(|[one, other]| turns(one, other) || turns(other, one)),
            roles: Roles::new(answer, reference),
        }
    }

    /// Two reversals cancel: "sound is slower than light" says that light is faster than sound.
    pub fn reverse(self) -> bool {
        self.negated ^ self.opposite ^ (self.roles != Roles::Kept)
    }
}

impl Roles {
    fn new(answer: &Words, reference: &Words) -> Self {
        let passive = |words: &Words| PASSIVE.iter().any(|word| words.has(word));
        if passive(answer) != passive(reference) {
            Self::Kept
        } else if exchanged(answer, reference) {
            Self::Exchanged
        } else if reordered(answer, reference) {
            Self::Reordered
        } else {
            Self::Kept
        }
    }
}

/// The share of pairs of common content words that the two texts put in different orders.
pub(crate) fn disorder(answer: &Words, reference: &Words) -> f32 {
    let places: Vec<_> = places(answer, reference).filter(|word| word.content).map(|word| word.in_answer).collect();
    let crossings = (1..).zip(&places).map(|(next, a)| places.iter().skip(next).filter(|&b| a > b).count());
    real(crossings.sum()) / real((places.len() * places.len().saturating_sub(1) / 2).max(1))
}

struct Place<'a> {
    stem: &'a str,
    content: bool,
    in_answer: usize,
}

/// The words in both texts, in the reference's order, each where it first comes.
fn places<'a>(answer: &'a Words, reference: &'a Words) -> impl Iterator<Item = Place<'a>> {
    let mut seen = HashSet::new();
    reference.sequence.iter().filter(move |(stem, _)| stem != NOT && seen.insert(stem)).filter_map(|(stem, content)| {
        let in_answer = answer.sequence.iter().position(|(other, _)| other == stem)?;
        Some(Place { stem, content: *content, in_answer })
    })
}

/// The word that gives each content word its role, where it first comes. The subject's is empty.
fn governors(words: &Words) -> HashMap<&str, &str> {
    let (mut governors, mut previous) = (HashMap::new(), "");
    for (stem, content) in words.sequence.iter().filter(|(stem, content)| *content || !ARTICLES.contains(stem)) {
        if *content {
            governors.entry(stem.as_str()).or_insert(previous);
        }
        previous = stem;
    }
    governors
}

fn exchanged(answer: &Words, reference: &Words) -> bool {
    let (said, meant) = (governors(answer), governors(reference));
    let orders = |governor: &str| !LIST_JOINTS.contains(governor) && !COPULAS.contains(governor);
    let moves = meant.iter().filter_map(|(word, from)| Some((*from, *said.get(word)?)));
    let moves: HashSet<_> = moves.filter(|(from, to)| from != to && orders(from) && orders(to)).collect();
    moves.iter().any(|&(from, to)| moves.contains(&(to, from))) && !SYMMETRIC.iter().any(|word| reference.has(word))
}

fn reordered(answer: &Words, reference: &Words) -> bool {
    let places: Vec<_> = places(answer, reference).collect();
    let listed = |one: &Place, other: &Place| {
        let between = answer.sequence.get(one.in_answer.min(other.in_answer)..one.in_answer.max(other.in_answer));
        between.unwrap_or_default().iter().any(|(stem, _)| LIST_JOINTS.contains(stem.as_str()))
    };
    places.iter().enumerate().any(|(at, pivot)| {
        let directed = DIRECTED.contains(pivot.stem);
        let crossed = |word: &Place, later: bool| {
            word.content && (word.in_answer > pivot.in_answer) == later && (directed || !listed(word, pivot))
        };
        (pivot.content || directed)
            && places.iter().take(at).any(|word| crossed(word, true))
            && places.iter().skip(at + 1).any(|word| crossed(word, false))
    })
}
