#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

use meno_content::objective::{Criterion, Objective};
use meno_content::{Catalogue, Content, Diagnostic, Parsed, Rejected};

/// Six lines, to which a test adds fields of the criterion or, unindented, of the objective.
pub const BREAD: &str = "kind: objective
initial_prompts: What goes on inside dough?
rubric:
  - title: Explains the bubbles
    expectations:
      - Yeast gives off a gas.
";

pub fn parse(source: &str) -> Result<Parsed, Rejected> {
    let file_name = if source.starts_with('{') { "bread.json" } else { "bread.yaml" };
    meno_content::parse(file_name, source.as_bytes(), None, &Catalogue::default())
}

#[track_caller]
pub fn objective(source: &str) -> Objective {
    let Content::Objective(objective) = parse(source).unwrap().content else { unreachable!("no objective") };
    objective
}

#[track_caller]
pub fn criterion(more: &str) -> Criterion {
    objective(&format!("{BREAD}{more}")).rubric.remove(0)
}

#[track_caller]
pub fn assert_has(diagnostics: &[Diagnostic], line: u32, words: &str) {
    let is_there = diagnostics.iter().any(|found| found.line == line && found.message.contains(words));
    assert!(is_there, "wanted {words:?} on line {line} in {diagnostics:#?}");
}
