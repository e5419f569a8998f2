//! A two-option question, before its options are shuffled and labelled.

use serde::{Deserialize, Serialize};

/// Stored with each content version, so a new field needs a default. All text is one line of inline Markdown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// Made from the text and options, so it is the same wherever this question is asked.
    pub id: String,
    pub origin: Origin,
    pub difficulty: Difficulty,
    pub text: String,
    pub right: String,
    pub wrong: String,
    /// The sentence of the chunk that shows why `right` is right. Shown only when the answer is revealed.
    pub support: String,
    /// An author's own account of the answer, shown in place of `support`.
    pub explanation: Option<String>,
    /// A clue that helps to think about the question, and does not settle it.
    pub hint: Option<String>,
    /// The opening words of the passage that holds `support`, cut short of anything that settles the question.
    pub passage: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Authored,
    Extracted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Standard,
    /// Short and plain, for a learner's last attempt.
    Direct,
}
