//! An objective as it is examined. Content versions store these types as JSON, so a new field needs a default.
//!
//! Prompts are one line of inline Markdown with at most one question mark. All other text is plain.

mod read;

pub(crate) use read::{has_rubric, read};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Objective {
    pub title: String,
    pub description: String,
    pub scope_boundaries: String,
    pub age_group: Option<String>,
    /// How often a learner may sit it.
    pub sittings: u32,
    pub conduct: Conduct,
    pub pacing: Pacing,
    /// Conversation starters, easiest first. Never empty.
    pub initial_prompts: Vec<Starter>,
    pub challenge_prompts: Vec<String>,
    /// Terms for a speech recogniser. A learner may see them, so none has a word that the rubric looks for.
    #[serde(default)]
    pub vocabulary: Vec<String>,
    /// Never empty, and its weights sum to more than zero.
    pub rubric: Vec<Criterion>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Starter {
    pub text: String,
    /// The index of the criterion that it asks about, where it asks about one.
    pub criterion: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Criterion {
    pub id: String,
    /// A learner may see it.
    pub title: String,
    pub dimension: Dimension,
    pub weight: f64,
    /// What a learner who understands would say, one idea in each. Never empty.
    pub expectations: Vec<Expectation>,
    pub misconceptions: Vec<Misconception>,
    pub prompts: Vec<String>,
    /// For a learner who is confused.
    pub simpler_prompts: Vec<String>,
    /// Highest first, and the last one starts from 0. Never empty.
    pub levels: Vec<Level>,
    pub skills: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dimension {
    Comprehension,
    Reasoning,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expectation {
    pub text: String,
    pub examples: Vec<Example>,
}

/// An answer that the author has already judged.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    pub text: String,
    pub verdict: Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Correct,
    Partial,
    Contradictory,
    Incorrect,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Misconception {
    pub text: String,
    /// A minor one is about terms, and a fundamental one about the idea itself.
    pub fundamental: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    /// The lowest score, from 0 to 1, that has this level.
    pub from: f64,
    pub description: String,
}

/// How the proctor behaves. None of it changes a grade.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conduct {
    pub tone: Tone,
    pub strictness: Strictness,
    pub scaffolding: Scaffolding,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    #[default]
    Warm,
    Neutral,
}

/// How a tangent is met.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strictness {
    /// Acknowledged with interest, before the next question.
    Relaxed,
    /// Gently at first, and firmly if it goes on.
    #[default]
    Standard,
    /// Firmly at once.
    Strict,
}

/// What a learner who is stuck is offered.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scaffolding {
    /// Another question, and no simpler one.
    None,
    /// One simpler question for each criterion.
    #[default]
    Light,
    /// Every simpler question that there is.
    Full,
}

/// When an exam moves on, and when it ends. Each pair is the least and the most exchanges.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pacing {
    pub expected_minutes: u32,
    pub exploration: (u32, u32),
    pub challenge: (u32, u32),
    /// Synthesis begins after this many exchanges on the subject.
    pub soft_limit: u32,
    /// The exam ends at this many turns, whatever happens.
    pub hard_limit: u32,
    /// This many turns in a row with nothing on the subject end it early.
    pub disengaged_after: u32,
    /// The most that one gap between turns adds to the clock.
    pub longest_gap_seconds: u32,
    pub idle_minutes: u32,
}

impl Default for Pacing {
    fn default() -> Self {
        Self {
            expected_minutes: 10,
            exploration: (3, 6),
            challenge: (2, 4),
            soft_limit: 10,
            hard_limit: 15,
            disengaged_after: 4,
            longest_gap_seconds: 180,
            idle_minutes: 30,
        }
    }
}
