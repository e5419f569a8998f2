//! What a mode reacts to.

use meno_proto::v1::{Action, Finding, Intent, Judgement, Observation, Verdict};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Input<'a> {
    Start {
        restarted: bool,
    },
    /// The learner is back at an open session.
    Resume,
    /// The learner is back at a completed one.
    Revisit,
    Turn(Turn<'a>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Turn<'a> {
    pub reading: Reading,
    pub text: &'a str,
    /// The answer in a standard notation, where it has one.
    pub value: &'a str,
    /// Whether it answers the item itself, though one of the item's steps was open.
    pub past_the_step: bool,
    /// Set in an exam.
    pub heard: Option<Heard<'a>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Heard<'a> {
    pub findings: &'a [Finding],
    pub observation: &'a Observation,
    /// Whether the exam has had its expected time.
    pub time_is_up: bool,
}

/// What a learner's turn amounts to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Right,
    Wrong(Fault),
    /// An answer that could not be judged.
    Undecided,
    /// It is not clear which answer was meant.
    Unclear,
    Empty,
    OffTopic,
    Help,
    Dispute,
    Question,
    Repeat,
    Skip,
    Stop,
    Finish,
    Distress,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Close,
    KnownError,
    /// The right value, not written as asked.
    Form,
    Other,
}

impl Reading {
    /// A value from a newer verifier reads as one that costs the learner nothing.
    pub fn of(judgement: &Judgement, action: Action) -> Self {
        match judgement.intent() {
            _ if action == Action::Finish => Self::Finish,
            Intent::Answer => match judgement.verdict() {
                Verdict::Correct => Self::Right,
                Verdict::Undecided | Verdict::Unspecified => Self::Undecided,
                Verdict::Close => Self::Wrong(Fault::Close),
                Verdict::Misconception => Self::Wrong(Fault::KnownError),
                Verdict::WrongForm => Self::Wrong(Fault::Form),
                Verdict::Partial | Verdict::Contradictory | Verdict::Incorrect => Self::Wrong(Fault::Other),
            },
            Intent::Unclear | Intent::Unspecified => Self::Unclear,
            Intent::Empty => Self::Empty,
            Intent::OffTopic => Self::OffTopic,
            Intent::Help => Self::Help,
            Intent::Dispute => Self::Dispute,
            Intent::Question => Self::Question,
            Intent::Repeat => Self::Repeat,
            Intent::Skip => Self::Skip,
            Intent::Stop => Self::Stop,
            Intent::Distress => Self::Distress,
        }
    }
}
