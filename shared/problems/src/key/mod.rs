//! Whether a key can be used, and what follows from it.

mod asked;
mod expected;
mod infer;
mod shown;

use std::collections::HashSet;

use meno_maths::{ExpressionKey, NumericKey};
use serde::{Deserialize, Serialize};

pub(crate) use self::{
    asked::asks_for_a_form,
    expected::{Expected, solved_for},
};
use crate::{Key, KnownError, Problem};

/// The kind of key that an answer is read as, where it could be read in more than one way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Validator {
    Numeric,
    Expression,
    Concept,
}

/// Why a key, or an error known for it, cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadKey {
    #[error("the answer is empty")]
    Empty,
    #[error("the answer {answer:?} cannot be used: {reason}")]
    Unreadable { answer: String, reason: String },
    #[error("the answer {0:?} is not a number, so it cannot have a unit or a tolerance")]
    NotANumber(String),
    #[error("a choice needs at least two options")]
    TooFewOptions,
    #[error("the option {0:?} is given twice")]
    RepeatedOption(String),
    #[error("the right answer is not one of the options")]
    NoRightOption,
    #[error("an answer in words needs a keyword or a reference answer")]
    NoKeywords,
    #[error("{0:?} is both a keyword and a wrong keyword")]
    ContradictoryKeyword(String),
    #[error("the known error {0:?} is not one of the options")]
    ErrorIsNoOption(String),
    #[error("the known error {0:?} is a right answer")]
    ErrorIsRight(String),
}

impl BadKey {
    fn unreadable(answer: &str, reason: &meno_maths::Error) -> Self {
        Self::Unreadable { answer: crate::names::excerpt(answer), reason: reason.to_string() }
    }
}

impl Key {
    /// Whether a learner's answer can be judged by this key.
    pub fn check(&self) -> Result<(), BadKey> {
        match self {
            Self::Numeric { value, unit, tolerance, form } => {
                NumericKey::new(value, unit, tolerance, *form).map(drop).map_err(|why| BadKey::unreadable(value, &why))
            }
            Self::Expression { value, form } => {
                ExpressionKey::new(value, *form).map(drop).map_err(|why| BadKey::unreadable(value, &why))
            }
            Self::Choice { options, correct } => check_options(options, *correct),
            Self::Concept { references, keywords, wrong_keywords } => {
                if references.iter().chain(keywords).all(|text| text.trim().is_empty()) {
                    return Err(BadKey::NoKeywords);
                }
                let wrong: HashSet<_> = wrong_keywords.iter().map(|word| folded(word)).collect();
                let both = keywords.iter().find(|keyword| wrong.contains(&folded(keyword)));
                both.map_or(Ok(()), |keyword| Err(BadKey::ContradictoryKeyword(keyword.clone())))
            }
        }
    }

    /// Whether a learner could give this error's answer, and be wrong.
    pub fn check_error(&self, error: &KnownError) -> Result<(), BadKey> {
        let answer = error.answer.trim();
        if answer.is_empty() {
            return Err(BadKey::Empty);
        }
        let is_right = match self {
            Self::Numeric { .. } | Self::Expression { .. } => {
                self.check()?;
                let reading = Expected::of(self).map_or(Ok(false), |expected| expected.reads_as_right(answer));
                reading.map_err(|why| BadKey::unreadable(answer, &why))?
            }
            Self::Choice { options, correct } => {
                let chosen = options.iter().position(|option| option.trim() == answer);
                chosen.ok_or_else(|| BadKey::ErrorIsNoOption(answer.to_owned()))? == *correct
            }
            Self::Concept { references, keywords, .. } => {
                references.iter().chain(keywords).any(|right| folded(right) == folded(answer))
            }
        };
        if is_right { Err(BadKey::ErrorIsRight(answer.to_owned())) } else { Ok(()) }
    }
}

impl Problem {
    /// Fills in what follows from the rest of the problem. Call it last, after any pack has been applied.
    pub fn finish(&mut self) {
        let last = self.steps.len().saturating_sub(1);
        for (index, step) in self.steps.iter_mut().enumerate() {
            step.solves = index == last && answers(&step.key, &self.key);
        }
        if self.teach_back.is_none() {
            self.teach_back = self.solution.clone().map(|solution| Key::Concept {
                references: vec![solution],
                keywords: Vec::new(),
                wrong_keywords: Vec::new(),
            });
        }
    }
}

/// Whether a step's own answer would be right for the problem.
fn answers(step: &Key, problem: &Key) -> bool {
    match (Expected::of(problem), step) {
        (Some(expected), Key::Numeric { value, unit, .. }) => expected.accepts(value, unit),
        (Some(expected), Key::Expression { value, .. }) => expected.accepts(value, ""),
        (Some(expected), Key::Choice { .. }) => expected.accepts(&step.shown(), ""),
        _ => folded(&step.shown()) == folded(&problem.shown()),
    }
}

fn check_options(options: &[String], correct: usize) -> Result<(), BadKey> {
    let mut seen = HashSet::new();
    if options.len() < 2 {
        Err(BadKey::TooFewOptions)
    } else if options.iter().any(|option| option.trim().is_empty()) {
        Err(BadKey::Empty)
    } else if let Some(repeated) = options.iter().find(|option| !seen.insert(option.trim())) {
        Err(BadKey::RepeatedOption(repeated.clone()))
    } else if correct >= options.len() {
        Err(BadKey::NoRightOption)
    } else {
        Ok(())
    }
}

fn folded(text: &str) -> String {
    text.trim().to_lowercase()
}
