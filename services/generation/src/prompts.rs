//! What a model is asked. Each prompt is a file in `prompts/`, and a digest of its text is its version.

use meno_llm::{Prompt, PromptError};
use meno_proto::v1::ReadingLevel;
use serde::Serialize;

pub struct Prompts {
    pub question: Prompt,
    pub check_key: Prompt,
    pub hint: Prompt,
    pub scaffold: Prompt,
    pub feedback: Prompt,
    pub explanation: Prompt,
    pub answer: Prompt,
    pub probe: Prompt,
}

macro_rules! prompt {
    ($name:literal) => {
        Prompt::parse($name, include_str!(concat!("../prompts/", $name, ".yaml")))?
    };
}

impl Prompts {
    pub fn built_in() -> Result<Self, PromptError> {
        Ok(Self {
            question: prompt!("question"),
            check_key: prompt!("check_key"),
            hint: prompt!("hint"),
            scaffold: prompt!("scaffold"),
            feedback: prompt!("feedback"),
            explanation: prompt!("explanation"),
            answer: prompt!("answer"),
            probe: prompt!("probe"),
        })
    }
}

/// Who the words are for, as every prompt that writes for a learner sees it.
#[derive(Default, Clone, Copy, Serialize)]
pub struct Reader<'a> {
    age_group: &'a str,
    vocabulary: &'a str,
    pub max_sentence_words: usize,
    scaffolding_depth: &'a str,
    examples: &'a str,
}

impl<'a> From<&'a ReadingLevel> for Reader<'a> {
    fn from(level: &'a ReadingLevel) -> Self {
        let ReadingLevel { age_group, vocabulary, max_sentence_words, scaffolding_depth, examples } = level;
        Self { age_group, vocabulary, max_sentence_words: *max_sentence_words as usize, scaffolding_depth, examples }
    }
}
