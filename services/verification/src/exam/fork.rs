//! Finds where a text answers both ways: "more or fewer", "they do or they don't". "Plants or animals" is only a list.

use super::{
    term::{Term, Text, terms},
    vocabulary::WORDS,
    word::{Word, has, without},
};

#[derive(Debug, Clone)]
pub enum Fork {
    /// A claim, or its negation.
    Negation,
    Opposites(Term, Term),
}

/// What a text's forks leave of its bearing on a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Commitment {
    /// It leaves open the very thing that the point settles.
    None,
    /// It leaves open what may be the same thing in other words.
    Doubtful,
    Full,
}

pub fn forks(words: &[Word]) -> Vec<Fork> {
    let words = without(words, &WORDS.idiom);
    let ors = words.iter().enumerate().filter(|(_, word)| word.text == "or");
    ors.filter_map(|(at, _)| fork(words.get(..at)?, words.get(at + 1..)?)).collect()
}

pub fn commitment(said: &[Fork], point: &Text) -> Commitment {
    let is_in_point = |fork: &Fork| forks(&point.words).iter().any(|its| its.is_same(fork));
    let each = said.iter().filter(|fork| !is_in_point(fork)).map(|fork| match fork {
        Fork::Negation => Commitment::None,
        Fork::Opposites(a, b) if point.terms.contains(a) || point.terms.contains(b) => Commitment::None,
        Fork::Opposites(Term::Number(_), _) => Commitment::Full,
        Fork::Opposites(..) => Commitment::Doubtful,
    });
    each.min().unwrap_or(Commitment::Full)
}

impl Fork {
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Negation, Self::Negation) => true,
            (Self::Opposites(a, b), Self::Opposites(c, d)) => (a, b) == (c, d) || (a, b) == (d, c),
            _ => false,
        }
    }
}

fn fork(left: &[Word], rest: &[Word]) -> Option<Fork> {
    let end = rest.iter().skip(1).position(|word| word.follows_pause || WORDS.connective.has(&word.text));
    let right = rest.get(..end.map_or(rest.len(), |end| end + 1))?;
    let is_either = left.iter().any(|word| word.text == "either");
    // "It needs light or it can't" says what would follow.
    let is_otherwise = has(left, &WORDS.necessity) && right.first().is_some_and(|it| WORDS.pronoun.has(&it.text));
    if has(left, &WORDS.open_question) || (is_otherwise && !is_either) {
        return None;
    }
    opposites(&terms(left), &terms(right), is_either).or_else(|| is_negation(left, right).then_some(Fork::Negation))
}

/// The two must have the same place, as they have not in "offer fewer homes or raise fees".
fn opposites(left: &[Term], right: &[Term], is_either: bool) -> Option<Fork> {
    right.iter().enumerate().find_map(|(at, term)| {
        let other = left.iter().rposition(|it| it.rules_out(term))?;
        let (ours, theirs) = (right.get(at + 1), left.get(other + 1));
        let is_parallel = right.iter().take(at).all(|it| left.contains(it))
            && (theirs.is_none() || ours.is_none_or(|it| left.contains(it)));
        let other = left.get(other)?;
        (is_either || is_parallel).then(|| Fork::Opposites(other.clone(), term.clone()))
    })
}

fn is_negation(left: &[Word], right: &[Word]) -> bool {
    let denies = |words: &[Word]| has(&without(words, &WORDS.supposition), &WORDS.denial);
    let (before, after) = (terms(left), terms(right));
    let adds_nothing = after.iter().all(|term| before.contains(term));
    // "Might or might not grow", "a shortage or no shortage of homes".
    let repeats = left.last().is_some_and(|last| match right {
        [first, second, ..] if WORDS.denial.has(&first.text) => second.text == last.text,
        _ => WORDS.auxiliary.has(&last.text),
    });
    match (denies(left), denies(right)) {
        (false, true) => adds_nothing || repeats,
        (true, false) => adds_nothing && has(right, &WORDS.auxiliary),
        _ => false,
    }
}
