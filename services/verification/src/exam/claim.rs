//! One thing that a message says, and whether the learner stands behind it.

use super::{
    fork::forks,
    term::{Term, Text},
    vocabulary::WORDS,
    word::{Word, has},
};

/// Fragments are not joined past this many words, so that no claim is too long for a model to read whole.
const LONGEST: usize = 60;
/// "No wait, longer" replaces one word of what it takes back.
const LONGEST_REPAIR: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    Asserted,
    /// "It's a myth that…"
    Denied,
    /// Someone else's, or only supposed.
    Reported,
    Retracted,
}

#[derive(Debug, Clone)]
pub struct Claim {
    pub text: Text,
    pub voice: Voice,
    /// The number of its sentence.
    pub sentence: usize,
}

/// Joins each fragment and each condition to the clause that it belongs with.
pub fn joined(clauses: Vec<Claim>) -> Vec<Claim> {
    let mut claims: Vec<Claim> = Vec::new();
    let mut awaits_main_clause = false;
    for clause in clauses {
        let words = &clause.text.words;
        let is_condition = has(words, &WORDS.condition);
        let is_whole = clause.is_whole();
        let stands_apart = has(words, &WORDS.exclusion) || has(words, &WORDS.contrast);
        let follows_whole = is_whole && claims.last().is_some_and(Claim::is_whole) && has(words, &WORDS.sequel);
        let is_main_clause = awaits_main_clause && !follows_whole;
        match claims.last_mut() {
            Some(last) if last.forks_with(&clause) => last.text.extend(&clause.text),
            Some(last) if last.can_take(&clause) && (is_main_clause || !(is_whole || stands_apart)) => {
                last.text.extend(&clause.text);
                awaits_main_clause &= is_condition || !is_whole;
            }
            last => {
                awaits_main_clause = is_condition || !(is_whole || stands_apart);
                let repaired = last.and_then(|last| last.repaired_by(&clause));
                claims.push(repaired.unwrap_or(clause));
            }
        }
    }
    claims.retain(|claim| !claim.text.terms.is_empty());
    claims
}

impl Claim {
    fn is_whole(&self) -> bool {
        self.text.words.len() > 2 && self.text.words.iter().skip(1).any(Word::is_verb)
    }

    fn can_take(&self, next: &Self) -> bool {
        (self.sentence, self.voice) == (next.sentence, next.voice)
            && self.text.words.len() + next.text.words.len() <= LONGEST
    }

    /// The other way of an answer is part of it even after a full stop, and so is the reason that is given for both.
    fn forks_with(&self, next: &Self) -> bool {
        let (ours, theirs) = (&self.text.words, &next.text.words);
        if self.voice != next.voice || ours.len() + theirs.len() > LONGEST {
            return false;
        }
        match theirs.first() {
            Some(first) if first.text == "or" => forks(&[ours.as_slice(), theirs].concat()).len() > forks(ours).len(),
            _ => self.sentence == next.sentence && has(theirs, &WORDS.reason) && !forks(ours).is_empty(),
        }
    }

    fn repaired_by(&self, repair: &Self) -> Option<Self> {
        let is_repair = self.voice == Voice::Retracted && repair.text.terms.len() <= LONGEST_REPAIR;
        let new = repair.text.words.last().filter(|_| is_repair)?;
        let mut words = self.text.words.clone();
        let old = words.iter_mut().find(|word| Term::of(&word.text).opposes(&Term::of(&new.text)))?;
        (old.text, old.shown) = (new.text.clone(), new.shown.clone());
        // The quote has to show the repair.
        words.last_mut()?.span.end = new.span.end;
        Some(Self { text: Text::new(words), ..repair.clone() })
    }
}
