//! The checks that a model's question must pass before any learner sees it.

use std::fmt::{self, Display};
use std::sync::Arc;

use meno_guard::{Guard, Secret, Shape, Violation, leaks};
use meno_questions::{Difficulty, Flaw, Origin, Question, overlaps, review};
use serde::Deserialize;

use super::Shelf;
use crate::library::{Content, Item};
use crate::{agreement, question};

const QUESTION_CHARS: usize = 240;
const OPTION_CHARS: usize = 160;
const HELP_CHARS: usize = 400;

/// As the model wrote it. It gives no labels, since code shuffles the options.
#[derive(Debug, Clone, Deserialize)]
pub struct Draft {
    pub question: String,
    pub right: String,
    pub wrong: String,
    pub hint: String,
    pub explanation: String,
}

/// Its `Display` tells the model what to change.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("change the {0}: {1}")]
    Guard(&'static str, Violation),
    #[error(transparent)]
    Flaw(#[from] Flaw),
    #[error("it repeats or gives away another question: ask about a different fact")]
    Overlap,
    #[error("the explanation argues for the wrong option: explain only the right one")]
    Contradiction,
    #[error("a second reader did not choose the right option: make it plainly right, and the other plainly wrong")]
    KeyInDoubt,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Faults(pub Vec<Fault>);

/// For the record, which never holds a model's own text.
impl Display for Faults {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0.first() {
            Some(Fault::Flaw(Flaw::NegativeOption(_))) => out.write_str("an option has a negative word"),
            Some(fault) => fault.fmt(out),
            None => Ok(()),
        }
    }
}

pub struct Gate {
    pub lesson: Arc<Content>,
    pub chunk: Arc<Item>,
    /// The chunk's questions that a new one must differ from.
    pub others: Vec<Question>,
}

impl Gate {
    pub fn new(lesson: Arc<Content>, chunk: Arc<Item>, shelf: &Shelf) -> Self {
        // The extracted questions are what a model's take the place of, so only the rejected ones count.
        let entries = shelf.entries(&chunk.questions).into_iter();
        let others = entries.filter(|entry| entry.rejected || entry.question.origin != Origin::Extracted);
        let others = others.map(|entry| entry.question.clone()).collect();
        Self { lesson, chunk, others }
    }

    /// Gives every fault, so that the next try can mend them all.
    pub fn check(&self, draft: &Draft, difficulty: Difficulty) -> Result<Question, Faults> {
        let Item { title, text: passage, .. } = &*self.chunk;
        let key = question::answer_key(question::shuffled(&draft.right, &draft.wrong, 0));
        let secret = Secret { question: &draft.question, key: &key };
        let sources = [title.as_str(), passage];
        let mut faults = Vec::new();
        let mut guarded = |part, text: &str, shape, max_chars, secrets: &[Secret]| {
            let guard = Guard {
                secrets,
                sources: &sources,
                learner_text: "",
                others: Some((&self.lesson.index, self.chunk.position)),
                shape,
                max_chars,
                max_sentence_words: self.lesson.reading_level.max_sentence_words as usize,
            };
            guard.check(text).unwrap_or_else(|violation| {
                faults.push(Fault::Guard(part, violation));
                text.chars().take(max_chars).collect()
            })
        };
        let text = guarded("question", &draft.question, Shape::Question, QUESTION_CHARS, &[]);
        let right = guarded("right option", &draft.right, Shape::Phrase, OPTION_CHARS, &[]);
        let wrong = guarded("wrong option", &draft.wrong, Shape::Phrase, OPTION_CHARS, &[]);
        let hint = Some(guarded("hint", &draft.hint, Shape::Statement, HELP_CHARS, &[secret]));
        let explanation = Some(guarded("explanation", &draft.explanation, Shape::Statement, HELP_CHARS, &[]));

        // A stop on one option alone would set it apart.
        let [right, wrong] = [right, wrong].map(|option| option.trim_end_matches('.').to_owned());
        let tied = Question::authored(text, right, wrong, passage);
        let question = Question { origin: Origin::LanguageModel, difficulty, hint, explanation, ..tied };
        faults.extend(review(&question, passage).into_iter().map(Fault::Flaw));
        let unsupported = Fault::Flaw(Flaw::UnsupportedKey);
        for (fails, fault) in [
            (leaks(&draft.question, &secret, &sources), Fault::Guard("question", Violation::Leak)),
            (question.support.is_empty() && !faults.contains(&unsupported), unsupported),
            (self.others.iter().any(|other| overlaps(&question, other)), Fault::Overlap),
            (agreement::contradicts(&draft.explanation, &secret, &sources), Fault::Contradiction),
        ] {
            faults.extend(fails.then_some(fault));
        }
        if faults.is_empty() { Ok(question) } else { Err(Faults(faults)) }
    }
}
