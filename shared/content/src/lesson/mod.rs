//! A lesson as it is taught. Content versions store these types as JSON, so a new field needs a default.

mod authored;
mod draft;
mod front_matter;
mod limits;
mod merge;
mod naming;
mod outline;
mod read;
mod split;
#[cfg(test)]
mod tests;

use meno_questions::Question;
pub use read::{File, read};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// Plain text.
    pub title: String,
    pub age_group: Option<String>,
    pub rules: Rules,
    /// Never empty.
    pub chunks: Vec<Chunk>,
}

/// The numbers that a lesson's front matter may override.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// What a right answer earns at each attempt. Its length is the number of attempts.
    pub attempt_scores: Vec<f64>,
    /// A longer message with no clear answer in it is redirected.
    pub long_message_chars: usize,
}

impl Default for Rules {
    fn default() -> Self {
        Self { attempt_scores: crate::scores::DEFAULT.into(), long_message_chars: 200 }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chunk {
    /// Authored, else made from the heading or the text, and never from a position.
    pub id: String,
    /// Plain text.
    pub title: String,
    /// CommonMark with tables and no HTML.
    pub text: String,
    /// The chunk's main point, as one line of inline Markdown.
    pub takeaway: String,
    /// Authored ones first, then extracted ones, best first. Never empty.
    pub questions: Vec<Question>,
}
