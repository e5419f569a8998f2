//! What a language model is asked where rules are unsure, and the checks on what it replies.
//!
//! A reply is a suggestion. Each check assumes that the model is broken, or is doing what the learner told it to.

mod extractor;
mod quote;
mod second_opinion;
mod semantic;

use meno_llm::{Llm, Prompt, PromptError};
use meno_proto::v1::{Judgement, Method};

pub use self::extractor::{Setting, is_unsure};

pub struct Reader {
    llm: Llm,
    extract: Prompt,
    semantic: Prompt,
    second_opinion: Prompt,
}

/// Why a reply was not used. It is recorded, so it holds none of the reply.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum Rejection {
    #[error("its quote is not in the message")]
    Misquoted,
    #[error("its quote leaves out words that may change the answer")]
    Selective,
    #[error("nothing else bears out its verdict")]
    Unsupported,
    #[error("it does not have one finding for each expectation")]
    Incomplete,
}

impl Reader {
    pub fn new(llm: Llm) -> Result<Self, PromptError> {
        Ok(Self {
            llm,
            extract: Prompt::parse("extract", include_str!("../../prompts/extract.yaml"))?,
            semantic: Prompt::parse("semantic", include_str!("../../prompts/semantic.yaml"))?,
            second_opinion: Prompt::parse("second_opinion", include_str!("../../prompts/second_opinion.yaml"))?,
        })
    }

    fn signed(&self, judgement: Judgement) -> Judgement {
        Judgement {
            method: Method::LanguageModel.into(),
            model: self.llm.model().to_owned(),
            confidence: judgement.confidence.min(CONFIDENCE),
            ..judgement
        }
    }
}

/// Not measured: no model's own estimate is trusted, and these are the messages that were hard to read.
const CONFIDENCE: f64 = 0.7;
