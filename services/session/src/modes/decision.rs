//! What a mode decides: its effects, as data.

use meno_proto::v1::{EndReason, Resolution};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decision {
    pub moves: Vec<Move>,
    pub then: Then,
    /// Whether the learner's turn costs an attempt.
    pub miss: bool,
    /// Set where the open item is settled.
    pub resolution: Option<Resolution>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Greet {
        restarted: bool,
    },
    Introduce {
        item: usize,
    },
    Confirm,
    Retry,
    Reveal {
        skipped: bool,
    },
    Hint {
        again: bool,
    },
    Reassure {
        again: bool,
    },
    Redirect(Detour),
    Clarify,
    Repeat,
    Explain,
    Resume,
    /// These two sum up the first `settled` items.
    Recap {
        settled: usize,
    },
    Complete {
        settled: usize,
    },
    Support,
    Pause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detour {
    Empty,
    TooLong,
    OffTopic,
    /// A question, which the host has its own place for.
    AskMe,
}

/// What follows the moves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Then {
    Ask(Ask),
    AskAgain,
    /// Nothing is asked, and whatever was open stays open.
    Wait,
    End(EndReason),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ask {
    pub item: usize,
    /// The ids of the questions to choose from, best first.
    pub among: Vec<String>,
    pub ease: Ease,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ease {
    AsWritten,
    Hinted,
    Direct,
}

impl Decision {
    /// A decision that costs nothing and settles nothing.
    pub fn new(moves: impl Into<Vec<Move>>, then: Then) -> Self {
        Self { moves: moves.into(), then, miss: false, resolution: None }
    }

    pub fn with_miss(self) -> Self {
        Self { miss: true, ..self }
    }
}
