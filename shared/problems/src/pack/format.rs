//! The parts of a pack, as its YAML spells them. `simple` is always the wording for the `simple` voice.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    pattern::Pattern,
    rules::{Answer, Condition, Definition},
    template::Template,
    wording::Wording,
    written::Written,
};

pub type Text = Written<Template>;
pub type When = Option<Written<Condition>>;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    SubjectPack,
}

/// One kind of problem.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    pub id: Written<String>,
    pub title: String,
    /// One of these must be a whole expression in the problem.
    #[serde(default)]
    pub patterns: Vec<Written<Pattern>>,
    /// All of these must be in the problem's prose.
    #[serde(default)]
    pub wording: Vec<Written<Wording>>,
    #[serde(default, rename = "let")]
    pub definitions: Vec<Written<Definition>>,
    pub when: When,
    pub answer: Written<Answer>,
    #[serde(default)]
    pub errors: Vec<ErrorRule>,
    #[serde(default)]
    pub steps: Vec<StepRule>,
    pub solution: Option<Text>,
    pub simple_solution: Option<Text>,
    pub teach_back: Option<TeachBack>,
    #[serde(default)]
    pub step_keywords: Vec<KeywordRule>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ErrorRule {
    pub id: Written<String>,
    pub when: When,
    pub answer: Written<Answer>,
    pub feedback: Text,
    pub simple: Option<Text>,
}

/// It has an `answer` or `keywords`, and not both.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepRule {
    pub when: When,
    pub text: Text,
    pub simple: Option<Text>,
    pub hint: Option<Text>,
    pub answer: Option<Written<Answer>>,
    #[serde(default)]
    pub keywords: Vec<Text>,
    #[serde(default)]
    pub wrong_keywords: Vec<Text>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TeachBack {
    /// The worked solution is one as well.
    #[serde(default)]
    pub references: Vec<Text>,
    #[serde(default)]
    pub keywords: Vec<Text>,
    #[serde(default)]
    pub wrong_keywords: Vec<Text>,
}

/// The keywords for an authored step that has none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeywordRule {
    /// The step has one of these phrases,
    pub asks: Vec<Text>,
    /// and none of these.
    #[serde(default)]
    pub unless: Vec<Text>,
    pub when: When,
    pub keywords: Vec<Text>,
    #[serde(default)]
    pub wrong_keywords: Vec<Text>,
}

/// What a term means. One with a condition is tried on each number in the problem.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub terms: Vec<Text>,
    pub when: When,
    pub text: Text,
    pub simple: Option<Text>,
}

impl Entry {
    /// The name of the number that an entry is tried on.
    pub const NUMBER: &str = "n";
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    pub text: Written<String>,
    pub answer: Written<String>,
    /// A shape that must fit, or "none".
    pub shape: Option<Written<String>>,
    /// Wrong answers, and the error that each must be named as, or "none".
    #[serde(default)]
    pub errors: BTreeMap<String, Written<String>>,
}
