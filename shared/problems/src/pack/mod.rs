//! Subject packs.

use serde::{Deserialize, Serialize};

use crate::{AgeGroup, Key, KnownError, Problem, Subject, Validator};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pack {
    pub title: String,
    pub age_groups: Vec<AgeGroup>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    pub line: u32,
    pub message: String,
}

static EMPTY: Pack = Pack { title: String::new(), age_groups: Vec::new() };

impl Pack {
    pub const BUILT_IN_IDS: [&'static str; 3] = ["math_arithmetic", "math_algebra", "chemistry_ph"];

    pub fn parse(_yaml: &str) -> Result<Self, Vec<Mistake>> {
        Ok(EMPTY.clone())
    }
    pub fn built_in(id: &str) -> Option<(&'static Self, Subject)> {
        Self::BUILT_IN_IDS.contains(&id).then(|| (&EMPTY, Subject { id: id.into(), version: "built-in".into() }))
    }
    pub fn validator(&self) -> Option<Validator> {
        None
    }
    pub fn outline(&self) -> Vec<(String, String)> {
        Vec::new()
    }
    pub fn errors(&self, _question: &str, _key: &Key) -> Vec<KnownError> {
        Vec::new()
    }
    pub fn apply(&self, _problem: &mut Problem, _voice: &str) {}
}
