//! Reads an objective from the tree of a YAML or JSON file.

mod advice;
mod claims;
mod examples;
mod levels;
mod limits;
mod matching;
mod prompts;
mod rubric;
mod settings;
mod shape;
mod starters;
mod vocabulary;
mod words;

use std::collections::HashMap;

use limits::MAX_PROSE_CHARS;
use shape::Names;

use super::Objective;
use crate::id;
use crate::problem_set::{MAX_TITLE_CHARS, Node, Reader};

const FIELDS: &[Names] = &[
    &["kind"],
    &["title", "name"],
    &["description"],
    &["scope_boundaries", "scope"],
    &["time_expectation_minutes", "expected_minutes", "time_minutes", "duration_minutes", "minutes"],
    &["age_group"],
    &["sittings", "attempts", "max_sittings", "max_attempts"],
    &["tone"],
    &["strictness"],
    &["scaffolding"],
    &["pacing"],
    &["initial_prompts", "initial_prompt", "prompts", "questions"],
    &["challenge_prompts", "challenge_prompt", "challenge_questions", "challenges"],
    &["vocabulary", "terms"],
    &["levels"],
    &["rubric", "criteria", "rubric_criteria"],
];

/// What reading one part of an objective needs to know of the parts before it.
struct Reading<'r, 'a> {
    reader: &'r mut Reader<'a>,
    /// All that the proctor may say to a learner.
    supplied: Vec<advice::Supplied>,
    /// The line of each expectation and misconception, by its folded text.
    claims: HashMap<String, u32>,
    /// The ids and titles of criteria that were left out, which a prompt may still name.
    left_out: Vec<String>,
}

/// Whether a file that names no kind has what only an objective has.
pub fn has_rubric(root: &Node) -> bool {
    root.entries().iter().any(|(name, _)| shape::own_name(name, FIELDS) == Some("rubric"))
}

/// The objective is whole only if no error was reported.
pub fn read(root: &Node, reader: &mut Reader) -> Objective {
    Reading { reader, supplied: Vec::new(), claims: HashMap::new(), left_out: Vec::new() }.objective(root)
}

impl Reading<'_, '_> {
    fn objective(mut self, root: &Node) -> Objective {
        let root = &self.fields(root, "an objective", FIELDS).unwrap_or_else(|| root.clone());
        let title = self.text_of(root, "title", MAX_TITLE_CHARS);
        let title = title.unwrap_or_else(|| id::title_from_file_name(self.reader.file_name));
        let description = self.prose(root, "description");
        self.supply(line_of(root, "title"), "title", &title);
        self.supply(line_of(root, "description"), "description", &description);

        let (lines, rubric): (Vec<_>, Vec<_>) = self.rubric(root).into_iter().unzip();
        let mut objective = Objective {
            title,
            description,
            scope_boundaries: self.prose(root, "scope_boundaries"),
            age_group: self.age_group(root),
            sittings: self.sittings(root),
            conduct: self.conduct(root),
            pacing: self.pacing(root),
            initial_prompts: Vec::new(),
            challenge_prompts: self.prompts(root, "challenge_prompts"),
            vocabulary: Vec::new(),
            rubric,
        };
        self.add_starters(root, &mut objective);
        objective.vocabulary = self.vocabulary(root, &objective);
        self.advise(&objective, &lines);
        objective
    }

    fn prose(&mut self, root: &Node, name: &str) -> String {
        let node = root.get(name).map(|node| Node::text(node.line, &shape::prose(node))).filter(Node::is_something);
        node.and_then(|node| self.text(&node, name, MAX_PROSE_CHARS)).unwrap_or_default()
    }

    fn error(&mut self, line: u32, message: impl Into<String>) {
        self.reader.diagnostics.error(line, message);
    }

    fn warn(&mut self, line: u32, message: impl Into<String>) {
        self.reader.diagnostics.warn(line, message);
    }
}

/// The line of a field, even an empty one, or else that of its parent.
fn line_of(parent: &Node, name: &str) -> u32 {
    parent.entries().iter().find(|(field, _)| field == name).map_or(parent.line, |(_, node)| node.line)
}
