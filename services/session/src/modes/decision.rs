//! What a mode decides: its effects, as data.

use meno_proto::v1::{self, Aside, Category, EndReason, Resolution, Tally};

use super::{Fault, Probe};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decision {
    pub moves: Vec<Move>,
    pub then: Then,
    /// Whether the learner's turn costs an attempt.
    pub miss: bool,
    /// Set where the open item's score is settled.
    pub resolution: Option<Resolution>,
    pub category: Option<Category>,
    pub tally: Tally,
    /// Whether the turn takes the place of the last answer.
    pub withdraws: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Greet {
        restarted: bool,
    },
    Introduce {
        item: usize,
    },
    Confirm(Confirmed),
    Retry(Fault),
    /// After the same wrong answer again.
    RetryDifferently,
    Reveal(Trouble),
    Scaffold(Trouble),
    Hint(Clue, Trouble),
    Reassure(Clue),
    AskTeachBack,
    Redirect(Detour),
    Clarify,
    Repeat,
    /// Answers a learner's question.
    Explain,
    /// Shows how a solved problem is done, after a teach-back that did not.
    ExplainSolution,
    Resume,
    Recap(Summary),
    Complete(Summary),
    Support,
    Pause,
    /// Leads into a proctor's question.
    Probe,
    Steady(Unease),
    Close(Closing),
    /// Sets an exam's last answer aside.
    Withdraw {
        replaced: bool,
    },
    /// Says back what was heard. This and the rest are made in any mode, and take no turn.
    Reflect,
    AskAgain {
        after: Aside,
        offer_text: bool,
    },
    Wait,
    OfferRephrase,
    Rephrase,
}

/// What a proctor acknowledges before going on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unease {
    Nervous,
    Unprepared,
    Confused,
    /// Does not know, or wants a hint.
    Stuck,
    Skipping,
    Disputing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    Completed,
    OutOfTurns,
    FinishedEarly,
    Disengaged,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Confirmed {
    Answer,
    Step,
    TeachBack,
}

/// Why a learner is being helped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    Missed,
    AskedForHelp,
    /// Their answers could not be judged.
    NotUnderstood,
    Skipped,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clue {
    /// The open prompt's own hint.
    OfPrompt,
    /// One of the problem's own hints, by its index.
    OfProblem(usize),
    /// Nothing new is left, so the learner is told where or how to look.
    Spent,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Summary {
    /// The first this many items are behind the learner.
    pub settled: usize,
    pub solved: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detour {
    Empty,
    TooLong,
    OffTopic,
    /// A question, which the host has its own place for.
    AskMe,
    /// Off topic in an exam, and met with interest, or else firmly.
    Tangent,
    OutOfScope,
    Resisting,
    /// The question said back, a list of terms, or instructions to the grader.
    NotOwnWords,
}

/// What follows the moves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Then {
    /// One of several questions, which generation chooses among.
    Ask(Ask),
    Pose(Pose),
    Probe(Probe),
    /// The question whose answer has been withdrawn.
    Reopen,
    AskAgain,
    /// Nothing is asked, and whatever was open stays open.
    Wait,
    End(EndReason),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ask {
    pub item: usize,
    /// The ids of the questions that may not be asked, and of those to ask only if there is no other.
    pub spent: Vec<String>,
    pub shown: Vec<String>,
    pub ease: Ease,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ease {
    AsWritten,
    Hinted,
    Direct,
}

/// A prompt of the problem at an index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pose {
    Problem(usize),
    Step(usize, usize),
    TeachBack(usize),
}

impl Decision {
    /// A decision that costs nothing and settles nothing.
    pub fn new(moves: impl Into<Vec<Move>>, then: Then) -> Self {
        Self {
            moves: moves.into(),
            then,
            miss: false,
            resolution: None,
            category: None,
            tally: Tally::Unspecified,
            withdraws: false,
        }
    }

    pub fn with_miss(self) -> Self {
        Self { miss: true, ..self }
    }

    pub fn settling(self, resolution: Resolution) -> Self {
        Self { resolution: Some(resolution), ..self }
    }

    pub fn tallied(self, tally: Tally) -> Self {
        Self { tally, ..self }
    }

    pub fn gives_a_problems_hint(&self) -> bool {
        self.moves.iter().any(|made| matches!(made, Move::Hint(Clue::OfProblem(_), _)))
    }
}

impl From<Move> for v1::Move {
    fn from(made: Move) -> Self {
        match made {
            Move::Greet { .. } => Self::Greet,
            Move::Introduce { .. } => Self::Introduce,
            Move::Confirm(_) => Self::Confirm,
            Move::Retry(_) | Move::RetryDifferently => Self::Retry,
            Move::Reveal(_) => Self::Reveal,
            Move::Scaffold(_) => Self::Scaffold,
            Move::Hint(..) => Self::Hint,
            Move::Reassure(_) | Move::Steady(_) => Self::Reassure,
            Move::AskTeachBack => Self::AskTeachBack,
            Move::Redirect(_) => Self::Redirect,
            Move::Clarify => Self::Clarify,
            Move::Repeat => Self::Repeat,
            Move::Explain | Move::ExplainSolution => Self::Explain,
            Move::Resume => Self::Resume,
            Move::Recap(_) => Self::Recap,
            Move::Complete(_) | Move::Close(_) => Self::Complete,
            Move::Support => Self::Support,
            Move::Pause => Self::Pause,
            Move::Probe => Self::Probe,
            Move::Withdraw { .. } => Self::Withdraw,
            Move::Reflect => Self::Reflect,
            Move::AskAgain { .. } => Self::AskAgain,
            Move::Wait => Self::Wait,
            Move::OfferRephrase => Self::OfferRephrase,
            Move::Rephrase => Self::Rephrase,
        }
    }
}
