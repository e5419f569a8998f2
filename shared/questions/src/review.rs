//! The quality checks for a question that a person or a model wrote.

use crate::Question;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the two options say the same thing: make one of them wrong")]
    SameOptions,
}

/// Every check that `question` fails.
pub fn review(question: &Question, _chunk_markdown: &str) -> Vec<Flaw> {
    Vec::from_iter(question.right.eq_ignore_ascii_case(&question.wrong).then_some(Flaw::SameOptions))
}
