//! Finds what a passage says about a learner's question.

use meno_proto::v1::OpenPrompt;

pub fn sentence_about(_asked: &str, _passage: &str, _open: &OpenPrompt) -> Option<String> {
    None
}
