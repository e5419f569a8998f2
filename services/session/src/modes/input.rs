//! What a mode reacts to.

use meno_proto::v1::{Action, Intent, Judgement, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Start {
        restarted: bool,
    },
    /// The learner is back at an open session.
    Resume,
    /// The learner is back at a completed one.
    Revisit,
    Turn {
        reading: Reading,
        message_chars: usize,
    },
}

/// What a learner's turn amounts to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Right,
    Wrong,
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

impl Reading {
    /// A value from a newer verifier reads as one that costs the learner nothing.
    pub fn of(judgement: &Judgement, action: Action) -> Self {
        match judgement.intent() {
            _ if action == Action::Finish => Self::Finish,
            Intent::Answer => match judgement.verdict() {
                Verdict::Correct => Self::Right,
                Verdict::Undecided | Verdict::Unspecified => Self::Undecided,
                Verdict::Close
                | Verdict::Misconception
                | Verdict::WrongForm
                | Verdict::Partial
                | Verdict::Contradictory
                | Verdict::Incorrect => Self::Wrong,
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
