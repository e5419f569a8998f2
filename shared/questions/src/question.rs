//! A two-option question, before its options are shuffled and labelled.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::clues::{self, Clues};
use crate::text::{self, Chunk, Phrase};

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

impl Question {
    /// A question that a lesson's author wrote, tied to the sentence of the chunk that best supports its key.
    pub fn authored(text: String, right: String, wrong: String, chunk_markdown: &str) -> Self {
        let chunk = Chunk::read("", chunk_markdown);
        let [cue, key, other] = [&text, &right, &wrong].map(|markdown| text::tokens(markdown).gist());
        let support = clues::support(&chunk, &cue, &key);
        Self {
            support: support.map(|sentence| sentence.written.line()).unwrap_or_default(),
            passage: support.and_then(|sentence| Clues::new(&chunk, &cue, &key, &other).passage(sentence)),
            ..Self::new(Origin::Authored, text, right, wrong)
        }
    }

    pub(crate) fn new(origin: Origin, text: String, right: String, wrong: String) -> Self {
        Self {
            id: id(&text, &right, &wrong),
            origin,
            difficulty: Difficulty::Standard,
            text,
            right,
            wrong,
            support: String::new(),
            explanation: None,
            hint: None,
            passage: None,
        }
    }
}

/// The options are sorted first, so that a learner who sees the id cannot work out the key from it.
fn id(text: &str, right: &str, wrong: &str) -> String {
    let digest = Sha256::digest([text, right.min(wrong), right.max(wrong)].join("\n"));
    let number = digest.iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte));
    format!("{number:016x}")
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Authored,
    Extracted,
    LanguageModel,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Standard,
    /// For a learner's second attempt.
    Easier,
    /// Short and plain, for a learner's last attempt.
    Direct,
}
