//! A question as the API carries it.

use meno_proto::v1;

use crate::{Difficulty, Origin, Question};

impl From<Question> for v1::Question {
    fn from(question: Question) -> Self {
        let origin = match question.origin {
            Origin::Authored => v1::QuestionOrigin::Authored,
            Origin::Extracted => v1::QuestionOrigin::Extracted,
            Origin::LanguageModel => v1::QuestionOrigin::LanguageModel,
        };
        let difficulty = match question.difficulty {
            Difficulty::Standard => v1::Difficulty::Standard,
            Difficulty::Easier => v1::Difficulty::Easier,
            Difficulty::Direct => v1::Difficulty::Direct,
        };
        Self {
            question_id: question.id,
            origin: origin.into(),
            difficulty: difficulty.into(),
            text: question.text,
            right: question.right,
            wrong: question.wrong,
            support: question.support,
            explanation: question.explanation.unwrap_or_default(),
            hint: question.hint.unwrap_or_default(),
            passage: question.passage.unwrap_or_default(),
        }
    }
}

impl From<v1::Question> for Question {
    fn from(question: v1::Question) -> Self {
        let origin = match question.origin() {
            v1::QuestionOrigin::Authored => Origin::Authored,
            v1::QuestionOrigin::Extracted | v1::QuestionOrigin::Unspecified => Origin::Extracted,
            v1::QuestionOrigin::LanguageModel => Origin::LanguageModel,
        };
        let difficulty = match question.difficulty() {
            v1::Difficulty::Standard | v1::Difficulty::Unspecified => Difficulty::Standard,
            v1::Difficulty::Easier => Difficulty::Easier,
            v1::Difficulty::Direct => Difficulty::Direct,
        };
        let if_set = |text: String| (!text.is_empty()).then_some(text);
        Self {
            id: question.question_id,
            origin,
            difficulty,
            text: question.text,
            right: question.right,
            wrong: question.wrong,
            support: question.support,
            explanation: if_set(question.explanation),
            hint: if_set(question.hint),
            passage: if_set(question.passage),
        }
    }
}
