//! The rules of each kind of conversation, as pure functions.
//!
//! A mode decides what happens next from its state and the learner's [`Input`], and evolves its state from the events
//! that record what happened. It has no I/O, clock or random source.

mod decision;
mod input;
mod practice;
mod probe;
mod proctor;
mod teach_me;

pub use decision::{Ask, Closing, Clue, Confirmed, Decision, Detour, Ease, Move, Pose, Summary, Then, Trouble, Unease};
pub use input::{Fault, Heard, Input, Reading, Turn};
use meno_content::Content;
use meno_proto::v1::event::Body;
use meno_proto::v1::{self, Scoring, TurnTaken};
use meno_runtime::TenantSettings;
pub use probe::Probe;

use self::practice::Practice;
use self::proctor::{LastAnswer, Proctor};
use self::teach_me::TeachMe;

#[derive(Debug, Clone)]
pub enum Mode {
    TeachMe(TeachMe),
    Practice(Practice),
    Proctor(Proctor),
}

/// All that a decision may rest on, besides the mode's own state.
#[derive(Debug, Clone, Copy)]
pub struct Context<'a> {
    pub content: &'a Content,
    pub settings: &'a TenantSettings,
    /// Generation holds the bank of questions, so one is taken to be left until it says otherwise.
    pub question_left: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Progress {
    pub item: usize,
    pub misses: u32,
    pub hints_given: u32,
}

/// What a session's first event says of its content.
pub struct Syllabus {
    pub mode: v1::Mode,
    pub item_ids: Vec<String>,
    pub scoring: Scoring,
    pub age_group: Option<String>,
}

impl Syllabus {
    /// The content's kind picks the mode. A subject pack has none.
    pub fn of(content: &Content) -> Option<Self> {
        let (mode, (item_ids, item_weights), attempt_scores, age_group) = match content {
            Content::Lesson(lesson) => {
                let items = lesson.chunks.iter().map(|chunk| (chunk.id.clone(), 1.0)).unzip();
                (v1::Mode::TeachMe, items, lesson.rules.attempt_scores.clone(), &lesson.age_group)
            }
            Content::ProblemSet(set) => {
                let items = set.problems.iter().map(|problem| (problem.id.clone(), problem.weight)).unzip();
                (v1::Mode::Practice, items, set.attempt_scores.clone(), &set.age_group)
            }
            Content::Objective(objective) => {
                let items = objective.rubric.iter().map(|criterion| (criterion.id.clone(), criterion.weight)).unzip();
                (v1::Mode::Proctor, items, Vec::new(), &objective.age_group)
            }
            Content::Pack(_) => return None,
        };
        let scoring = Scoring { attempt_scores, item_weights };
        Some(Self { mode, item_ids, scoring, age_group: age_group.clone() })
    }
}

impl Mode {
    /// A mode before its first event, or `None` for one that this version does not have.
    pub fn new(mode: v1::Mode) -> Option<Self> {
        match mode {
            v1::Mode::TeachMe => Some(Self::TeachMe(TeachMe::default())),
            v1::Mode::Practice => Some(Self::Practice(Practice::default())),
            v1::Mode::Proctor => Some(Self::Proctor(Proctor::default())),
            v1::Mode::Unspecified => None,
        }
    }

    /// `None` means that the content is not what this session was started on.
    pub fn decide(&self, context: Context, input: Input) -> Option<Decision> {
        match (self, context.content) {
            (Self::TeachMe(mode), Content::Lesson(lesson)) => Some(mode.decide(lesson, context, input)),
            (Self::Practice(mode), Content::ProblemSet(set)) => mode.decide(set, input),
            (Self::Proctor(mode), Content::Objective(objective)) => mode.decide(objective, input),
            _ => None,
        }
    }

    pub fn evolve(&mut self, body: &Body) {
        match self {
            Self::TeachMe(mode) => mode.evolve(body),
            Self::Practice(mode) => mode.evolve(body),
            Self::Proctor(mode) => mode.evolve(body),
        }
    }

    /// The answer that can still be withdrawn.
    pub fn last_answer(&self) -> Option<&LastAnswer> {
        match self {
            Self::Proctor(exam) => exam.last_answer(),
            Self::TeachMe(_) | Self::Practice(_) => None,
        }
    }

    pub fn progress(&self) -> Progress {
        match self {
            Self::TeachMe(mode) => mode.progress(),
            Self::Practice(mode) => mode.progress(),
            Self::Proctor(mode) => mode.progress(),
        }
    }
}

fn was_undecided(turn: &TurnTaken) -> bool {
    turn.judgement.as_ref().is_some_and(|judgement| Reading::of(judgement, turn.action()) == Reading::Undecided)
}
