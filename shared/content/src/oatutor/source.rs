//! OATutor's own JSON files.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

/// The skills of each step, by its id.
pub type Skills = BTreeMap<String, Vec<String>>;

/// What its steps have in common.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Problem {
    pub title: String,
    pub body: String,
    pub lesson: String,
    #[serde(flatten)]
    pub credit: Credit,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Credit {
    pub oer: Option<String>,
    pub license: Option<String>,
}

/// A step, a hint or a scaffold, which differ little but in the names of their fields.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Prompt {
    pub id: String,
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(alias = "stepTitle")]
    pub title: String,
    #[serde(alias = "stepBody")]
    pub text: String,
    #[serde(rename = "stepAnswer", alias = "hintAnswer")]
    pub answers: Vec<Value>,
    pub problem_type: String,
    pub answer_type: String,
    pub choices: Vec<Value>,
    pub precision: Option<u8>,
    pub sub_hints: Vec<Prompt>,
    #[serde(flatten)]
    pub credit: Credit,
}

impl Prompt {
    pub fn is_scaffold(&self) -> bool {
        self.kind == "scaffold"
    }

    /// This prompt, and then all that are under it.
    pub fn family(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.sub_hints.iter().flat_map(Self::family)).collect()
    }
}

/// Answers and choices are usually strings, and now and then numbers.
pub fn texts(values: &[Value]) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    values.iter().filter(|value| !value.is_null()).map(text).filter(|text| !text.is_empty()).collect()
}
