//! A problem set as it is practised. Content versions store these types as JSON, so a new field needs a default.
//!
//! Text that a learner may see is CommonMark with no HTML, with maths in `$...$` and any other dollar sign escaped.

use meno_maths::Form;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProblemSet {
    /// Plain text.
    pub title: String,
    pub age_group: Option<String>,
    /// What a solved problem earns, by its misses. A learner has as many attempts as there are scores.
    pub attempt_scores: Vec<f64>,
    /// Never empty.
    pub problems: Vec<Problem>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    /// Authored, else made from the text, and never from a position.
    pub id: String,
    pub text: String,
    pub key: Key,
    /// The author's, then the pack's.
    pub known_errors: Vec<KnownError>,
    /// The author's own, which are given one at a time.
    pub hints: Vec<String>,
    pub steps: Vec<Step>,
    /// The worked solution, which is shown only once the problem is settled.
    pub solution: Option<String>,
    /// A concept key for the learner's account of how they solved it.
    pub teach_back: Option<Key>,
    /// What the problem's terms and signs mean, for a learner who asks. None of it gives the answer.
    pub glossary: Vec<Meaning>,
    pub skills: Vec<String>,
    pub weight: f64,
    /// The pack that was applied.
    pub subject: Option<Subject>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub text: String,
    pub key: Key,
    pub hint: Option<String>,
    /// Whether this is the last step and its answer is also the problem's, so that answering it solves the problem.
    pub solves: bool,
}

/// The right answer, with the meanings that `answer.proto` gives its fields.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Key {
    Numeric {
        value: String,
        unit: String,
        tolerance: String,
        form: Form,
    },
    Expression {
        value: String,
        form: Form,
    },
    /// Options are in the author's order, and `correct` indexes them.
    Choice {
        options: Vec<String>,
        correct: usize,
    },
    Concept {
        references: Vec<String>,
        keywords: Vec<String>,
        wrong_keywords: Vec<String>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownError {
    /// Written like the key's value. For a choice, the option's text.
    pub answer: String,
    pub misconception_id: String,
    /// Never gives the right answer. May be empty.
    pub feedback: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meaning {
    /// Words or signs, any of which a learner may ask about: "negative number", "-3".
    pub terms: Vec<String>,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    pub id: String,
    /// A published pack's version, or "built-in" and a digest of its text.
    pub version: String,
}
