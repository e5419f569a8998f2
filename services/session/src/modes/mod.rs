//! The rules of each kind of conversation, as pure functions.
//!
//! A mode decides what happens next from its state and the learner's [`Input`], and evolves its state from the events
//! that record what happened. It has no I/O, clock or random source.

mod decision;
mod input;
mod teach_me;

pub use decision::{Ask, Decision, Detour, Ease, Move, Then};
pub use input::{Input, Reading};
use meno_content::Lesson;
use meno_proto::v1::event::Body;
use meno_proto::v1::{self, Scoring};
use meno_runtime::TenantSettings;

use self::teach_me::TeachMe;

#[derive(Debug, Clone)]
pub enum Mode {
    TeachMe(TeachMe),
}

/// All that a decision may rest on, besides the mode's own state.
#[derive(Debug, Clone, Copy)]
pub struct Context<'a> {
    pub lesson: &'a Lesson,
    pub settings: &'a TenantSettings,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    pub item: usize,
    pub misses: u32,
}

impl Mode {
    /// A mode before its first event, or `None` for one that this version does not have.
    pub fn new(mode: v1::Mode) -> Option<Self> {
        match mode {
            v1::Mode::TeachMe => Some(Self::TeachMe(TeachMe::default())),
            v1::Mode::Practice | v1::Mode::Proctor | v1::Mode::Unspecified => None,
        }
    }

    /// The mode that a content's kind picks, and how it is scored.
    pub fn for_content(lesson: &Lesson) -> (Self, v1::Mode, Scoring) {
        let attempt_scores = lesson.rules.attempt_scores.clone();
        let scoring = Scoring { attempt_scores, item_weights: vec![1.0; lesson.chunks.len()] };
        (Self::TeachMe(TeachMe::default()), v1::Mode::TeachMe, scoring)
    }

    pub fn decide(&self, context: Context, input: Input) -> Decision {
        match self {
            Self::TeachMe(mode) => mode.decide(context, input),
        }
    }

    pub fn evolve(&mut self, body: &Body) {
        match self {
            Self::TeachMe(mode) => mode.evolve(body),
        }
    }

    pub fn progress(&self) -> Progress {
        match self {
            Self::TeachMe(mode) => mode.progress(),
        }
    }
}
