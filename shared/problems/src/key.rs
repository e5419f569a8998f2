//! Reading an author's answer as a key, and checking it.

use meno_maths::Form;
use serde::{Deserialize, Serialize};

use crate::{Key, KnownError, Problem};

/// The kind of key that an answer is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Validator {
    Numeric,
    Expression,
    Concept,
}

/// Why a key, or an error known for it, cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadKey(String);

impl Key {
    pub fn infer(
        answer: &str,
        unit: &str,
        tolerance: &str,
        form: Form,
        _validator: Option<Validator>,
    ) -> Result<Self, BadKey> {
        Ok(Self::Numeric { value: answer.into(), unit: unit.into(), tolerance: tolerance.into(), form })
    }
    pub fn check(&self) -> Result<(), BadKey> {
        Ok(())
    }
    pub fn check_error(&self, _error: &KnownError) -> Result<(), BadKey> {
        Ok(())
    }
    pub fn shown(&self) -> String {
        String::new()
    }
}

impl Problem {
    pub fn finish(&mut self) {}
}
