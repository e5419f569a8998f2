//! "Wait, I meant ...": the exam goes back to where it was before the last answer, and takes the new one there.

use std::sync::Arc;

use meno_content::objective::Objective;
use meno_proto::v1::OpenPrompt;

use super::{FREE_TURNS, Proctor};
use crate::modes::{Decision, Heard, Move, Reading, Then, Turn};
use crate::speech::phrases::{self, Words};

/// The answer that can still be withdrawn.
#[derive(Debug)]
pub struct LastAnswer {
    /// Its `Exchange.sequence`.
    pub sequence: u32,
    /// It has no last answer of its own, so only one can be withdrawn.
    before: Proctor,
}

impl LastAnswer {
    pub fn question(&self) -> Option<&OpenPrompt> {
        self.before.question.as_deref()
    }
}

impl Proctor {
    /// The answer that `text` would take the place of.
    pub fn amended_by(&self, text: &str) -> Option<&LastAnswer> {
        self.last_answer().filter(|_| phrases::is_amendment(text))
    }

    pub fn last_answer(&self) -> Option<&LastAnswer> {
        self.last_answer.as_deref()
    }

    pub(super) fn amend(&self, objective: &Objective, turn: Turn, heard: Heard) -> Option<Decision> {
        self.amended_by(turn.text)?;
        let mut decision = if heard.observation.on_subject {
            self.rewound()?.exchange(objective, turn.reading, heard)
        } else if is_a_request(turn) {
            return None;
        } else {
            Decision::new([Move::Withdraw { replaced: false }], Then::Reopen)
        };
        if matches!(decision.then, Then::Probe(_)) {
            decision.moves = vec![Move::Withdraw { replaced: true }, Move::Probe];
        }
        Some(Decision { withdraws: true, ..decision })
    }

    /// As it was before the last answer, but for what cannot be taken back. After the first few, a withdrawn answer
    /// still counts as a turn, so that the exam ends.
    pub(super) fn rewound(&self) -> Option<Self> {
        let before = &self.last_answer()?.before;
        let dropped = self.asked.iter().skip(before.asked.len());
        Some(Self {
            turns: if self.amendments < FREE_TURNS { before.turns } else { self.turns },
            amendments: self.amendments + 1,
            dropped: self.dropped.iter().chain(dropped).cloned().collect(),
            free_turns: self.free_turns,
            pauses: self.pauses,
            ..before.clone()
        })
    }

    pub(super) fn remember(&mut self, sequence: u32) {
        self.last_answer = None;
        self.last_answer = Some(Arc::new(LastAnswer { sequence, before: self.clone() }));
    }
}

/// "Sorry, I meant can you repeat that?" takes nothing back, and "Can I change my answer?" does.
fn is_a_request(turn: Turn) -> bool {
    matches!(turn.reading, Reading::Repeat | Reading::Stop | Reading::Skip | Reading::Question | Reading::Help)
        && !Words::of(turn.text).is_plain(&["interjection", "correction", "retraction"])
}
