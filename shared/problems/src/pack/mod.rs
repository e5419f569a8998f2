//! Subject packs: what a tutor knows about a subject, as content. `docs/packs.md` describes the format.

mod apply;
mod audit;
mod built_in;
mod check;
mod fit;
mod format;
mod keywords;
mod numeral;
mod pattern;
#[cfg(test)]
mod properties;
mod read;
mod rules;
mod secret;
mod template;
mod trial;
mod wording;
mod written;

use serde::{Deserialize, Serialize};

use self::{
    format::{Entry, KeywordRule, Kind, Shape, Test},
    written::Written,
};
use crate::{AgeGroup, Validator};

/// A published version is stored as JSON, so a new field needs a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    kind: Kind,
    pub title: String,
    validator: Option<Validator>,
    #[serde(default)]
    pub age_groups: Vec<AgeGroup>,
    #[serde(default)]
    shapes: Vec<Shape>,
    /// Chosen by a step's wording alone, and tried before those of a shape.
    #[serde(default)]
    step_keywords: Vec<KeywordRule>,
    /// Groups of words that mean the same.
    #[serde(default)]
    synonyms: Vec<Vec<Written<String>>>,
    #[serde(default)]
    glossary: Vec<Entry>,
    #[serde(default)]
    tests: Vec<Test>,
}

/// Something in a pack that its author has to put right.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    /// From 1.
    pub line: u32,
    pub message: String,
}

impl Pack {
    /// Reads a pack, checks every rule in it and runs its tests. Mistakes are in the order of their lines.
    pub fn parse(yaml: &str) -> Result<Self, Vec<Mistake>> {
        let pack: Self = read::yaml(yaml).map_err(|mistake| vec![mistake])?;
        let mut mistakes = check::mistakes(&pack, yaml);
        if mistakes.is_empty() {
            mistakes = pack.tests.iter().flat_map(|test| trial::failures(&pack, test)).collect();
        }
        mistakes.sort_by_key(|mistake| mistake.line);
        mistakes.dedup();
        if mistakes.is_empty() { Ok(pack) } else { Err(mistakes) }
    }

    /// How the pack would have an ambiguous answer read.
    pub fn validator(&self) -> Option<Validator> {
        self.validator
    }

    /// The id and title of each shape.
    pub fn outline(&self) -> Vec<(String, String)> {
        self.shapes.iter().map(|shape| (shape.id.text.clone(), shape.title.clone())).collect()
    }
}
