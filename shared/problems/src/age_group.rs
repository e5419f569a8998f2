//! Whom a reply is written for. The groups themselves are data, in `age_groups.yaml`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

#[expect(clippy::expect_used, reason = "the file is compiled in, so a bad one fails the tests")]
static GROUPS: LazyLock<Vec<AgeGroup>> =
    LazyLock::new(|| serde_saphyr::from_str(include_str!("age_groups.yaml")).expect("valid age groups"));

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AgeGroup {
    pub id: String,
    /// Names the set of reply templates.
    pub voice: String,
    pub vocabulary: String,
    pub max_sentence_words: usize,
    pub scaffolding_depth: String,
    /// The kind of example that suits the group.
    pub examples: String,
}

impl AgeGroup {
    /// For content and sessions that name no group.
    pub const DEFAULT_ID: &'static str = "grades_9-12";

    /// The sets of reply templates that a group may name.
    pub const VOICES: [&'static str; 3] = ["simple", "standard", "formal"];

    pub fn built_in() -> &'static [Self] {
        &GROUPS
    }

    pub fn find(id: &str) -> Result<&'static Self, UnknownAgeGroup> {
        GROUPS.iter().find(|group| group.id == id).ok_or_else(|| UnknownAgeGroup(id.to_owned()))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown age group {0:?}: the built-in ones are {ids}", ids = ids().collect::<Vec<_>>().join(", "))]
pub struct UnknownAgeGroup(String);

fn ids() -> impl Iterator<Item = &'static str> {
    GROUPS.iter().map(|group| group.id.as_str())
}
