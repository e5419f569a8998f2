//! The stretches of a message that are compared with the rubric: clauses, sentences and their neighbours.

use std::ops::Range;

use super::{
    claim::{Claim, Voice},
    fork::{Fork, forks},
    subject::Subject,
    supplied::Borrowing,
    term::Text,
    vocabulary::{TALK, WORDS},
    word::{Word, has, shown, span, without},
};

const MOST_CLAIMS: usize = 4;
const MOST_WORDS: usize = 60;
/// A pronoun further in than this is likely to stand for something in the passage itself.
const OPENING_WORDS: usize = 4;

pub struct Passage {
    pub text: Text,
    /// As a model is shown it.
    pub shown: String,
    pub quote: Range<usize>,
    pub claims: Range<usize>,
    pub is_denied: bool,
    /// One clause, or one whole sentence.
    pub is_unit: bool,
    /// Whether it needs what came before it: "because of the tilt", "it leans".
    pub leans: bool,
    pub borrowing: Borrowing,
    pub forks: Vec<Fork>,
}

pub fn passages(claims: &[Claim], subject: &Subject) -> Vec<Passage> {
    let runs = (0..claims.len()).flat_map(|start| (1..=MOST_CLAIMS).map(move |length| start..start + length));
    runs.filter_map(|run| Passage::new(claims, run, subject)).collect()
}

impl Passage {
    fn new(all: &[Claim], run: Range<usize>, subject: &Subject) -> Option<Self> {
        let claims = all.get(run.clone())?;
        let (first, last) = (claims.first()?, claims.last()?);
        let words: Vec<Word> = claims.iter().flat_map(|claim| claim.text.words.clone()).collect();
        let is_claimed = matches!(first.voice, Voice::Asserted | Voice::Denied);
        if !is_claimed || claims.iter().any(|it| it.voice != first.voice) || last.sentence > first.sentence + 1 {
            return None;
        }
        if words.len() > MOST_WORDS {
            return None;
        }
        let is_in_sentence =
            |at: Option<usize>| at.and_then(|at| all.get(at)).is_some_and(|it| it.sentence == first.sentence);
        let is_sentence = first.sentence == last.sentence
            && !is_in_sentence(run.start.checked_sub(1))
            && !is_in_sentence(Some(run.end));
        let text = Text::new(without(&without(&words, &TALK.lead), &TALK.lead));
        let (opening, rest) = text.words.split_at(first_sentence_length(claims, &text.words));
        let shown = if rest.is_empty() { shown(opening) } else { format!("{} {}", shown(opening), shown(rest)) };
        let leans = has(&text.words, &WORDS.reason)
            || text.words.iter().take(OPENING_WORDS).any(|word| WORDS.pronoun.has(&word.text))
            || !text.words.iter().skip(1).any(Word::is_verb);
        (!text.terms.is_empty()).then(|| Self {
            quote: span(&text.words),
            borrowing: subject.supplied.borrowing(&text),
            forks: claims.iter().flat_map(|claim| forks(&claim.text.words)).collect(),
            is_denied: first.voice == Voice::Denied,
            is_unit: claims.len() == 1 || is_sentence,
            claims: run,
            text,
            shown,
            leans,
        })
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.claims.start <= other.claims.start && other.claims.end <= self.claims.end
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.claims.start < other.claims.end && other.claims.start < self.claims.end
    }
}

fn first_sentence_length(claims: &[Claim], words: &[Word]) -> usize {
    let first = claims.first().map(|claim| claim.sentence);
    let later = claims.iter().filter(|claim| Some(claim.sentence) != first).map(|claim| claim.text.words.len());
    Some(words.len().saturating_sub(later.sum())).filter(|length| *length > 0).unwrap_or(words.len())
}
