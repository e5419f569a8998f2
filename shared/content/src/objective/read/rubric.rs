//! The criteria, and what must hold between them.

use std::collections::HashMap;

use super::limits::{MAX_CRITERIA, MAX_RUBRIC_BYTES, MAX_RUBRIC_BYTES_WITH_EXAMPLES};
use super::shape::{self, Names};
use super::{Reading, levels, line_of, matching, words};
use crate::id;
use crate::objective::{Criterion, Dimension, Level, Misconception};
use crate::problem_set::{MAX_ID_BYTES, MAX_TITLE_CHARS, Node, Value};
use crate::text::quoted;

const FIELDS: &[Names] = &[
    &["id"],
    &["title", "name", "criterion"],
    &["description"],
    &["dimension"],
    &["weight", "points"],
    &["expectations", "expectation"],
    &["misconceptions", "misconception"],
    &["prompts", "prompt", "questions"],
    &["simpler_prompts", "simpler_prompt", "simple_prompts", "easier_prompts"],
    &["levels"],
    &["examples", "example", "judged_examples"],
    &["skills", "skill"],
];

/// The four dimensions of a grade, of which only two are scored.
#[derive(Clone, Copy, PartialEq)]
enum Named {
    Scored(Dimension),
    Engagement,
    Misconceptions,
}

const DIMENSIONS: &[(Names, Named)] = &[
    (&["comprehension", "understanding", "knowledge", "recall"], Named::Scored(Dimension::Comprehension)),
    (&["reasoning", "application", "analysis", "evaluation"], Named::Scored(Dimension::Reasoning)),
    (&["engagement"], Named::Engagement),
    (&["misconceptions", "misconception"], Named::Misconceptions),
];

impl Reading<'_, '_> {
    /// Each criterion with its line.
    pub(super) fn rubric(&mut self, root: &Node) -> Vec<(u32, Criterion)> {
        let line = line_of(root, "rubric");
        let listed = Node::fields(line, [("criteria", Node::list(line, criteria(root)))]);
        let levels = self.levels(root).unwrap_or_else(levels::usual);
        let (mut rubric, mut strays, mut ids) = (Vec::new(), Vec::new(), HashMap::new());
        let nodes = self.at_most(MAX_CRITERIA, &listed, "criteria");
        for node in &nodes {
            let Some(criterion) = self.criterion(node, &levels, &mut strays) else { continue };
            if let Some(first) = ids.insert(criterion.id.clone(), node.line) {
                let id = quoted(&criterion.id);
                self.error(node.line, format!("duplicate id {id}: it is already used on line {first}"));
            }
            rubric.push((node.line, criterion));
        }
        let topics: Vec<_> = rubric.iter().map(|(_, criterion)| matching::topic(criterion)).collect();
        for stray in strays {
            if let Some((_, criterion)) = rubric.get_mut(words::nearest(&stray.text, &topics)) {
                criterion.misconceptions.push(stray);
            }
        }
        if nodes.is_empty() || (rubric.is_empty() && !self.reader.diagnostics.has_errors()) {
            self.error(
                line,
                "the rubric has no expectations to score: list criteria, each with title and expectations",
            );
        } else if !rubric.is_empty() && rubric.iter().all(|(_, criterion)| criterion.weight <= 0.0) {
            self.error(line, "the weights sum to zero, so no score can be worked out");
        }
        self.check_size(line, rubric.iter().map(|(_, criterion)| criterion.clone()).collect());
        rubric
    }

    fn check_size(&mut self, line: u32, mut rubric: Vec<Criterion>) {
        for (limit, how) in [(MAX_RUBRIC_BYTES_WITH_EXAMPLES, "with"), (MAX_RUBRIC_BYTES, "without")] {
            if serde_json::to_vec(&rubric).is_ok_and(|json| json.len() >= limit) {
                self.error(line, format!("{how} its examples, the rubric must be under {} KiB", limit / 1024));
            }
            rubric.iter_mut().flat_map(|criterion| &mut criterion.expectations).for_each(|one| one.examples.clear());
        }
    }

    /// One that has only misconceptions leaves them in `strays`.
    fn criterion(&mut self, node: &Node, levels: &[Level], strays: &mut Vec<Misconception>) -> Option<Criterion> {
        let node = &self.fields(node, "a criterion", FIELDS)?;
        let (id, title) = self.id_and_title(node);
        let named = self.choice(node, "dimension", DIMENSIONS);
        let (line, has_expectations) = (line_of(node, "dimension"), node.items("expectations").next().is_some());
        let dimension = match named {
            None => Dimension::Comprehension,
            Some(Named::Scored(dimension)) => dimension,
            Some(Named::Misconceptions) if has_expectations => {
                self.warn(
                    line,
                    "misconceptions are reported and not scored, so this criterion counts as comprehension",
                );
                Dimension::Comprehension
            }
            Some(unscored) => {
                let message = if unscored == Named::Engagement {
                    "engagement is reported and not scored, so this criterion was left out"
                } else {
                    "misconceptions are reported and not scored, so these went to the criteria nearest to them"
                };
                self.warn(line, message);
                strays.extend(self.misconceptions(node));
                self.left_out.extend([id, title]);
                return None;
            }
        };
        if !has_expectations {
            let message = "this criterion has no expectations: list what a learner who understands would say";
            self.error(line_of(node, "expectations"), message);
        }
        self.supply(line_of(node, "title"), "title", &title);
        Some(Criterion {
            id,
            title,
            dimension,
            weight: self.weight(node),
            expectations: self.expectations(node),
            misconceptions: self.misconceptions(node),
            prompts: self.prompts(node, "prompts"),
            simpler_prompts: self.prompts(node, "simpler_prompts"),
            levels: self.levels(node).unwrap_or_else(|| levels.to_vec()),
            skills: self.reader.phrases(node, "skills"),
        })
    }

    /// Either is made from the other.
    fn id_and_title(&mut self, node: &Node) -> (String, String) {
        let id = self.text_of(node, "id", MAX_ID_BYTES);
        let titled_by = if node.get("title").is_some() { "title" } else { "description" };
        if let Some(unused) = node.get("description").filter(|_| titled_by == "title") {
            self.warn(unused.line, "a criterion's description is not used: only its expectations are graded");
        }
        if node.get(titled_by).or(node.get("id")).is_none() {
            self.error(node.line, "this criterion has no title");
        }
        match (id, self.text_of(node, titled_by, MAX_TITLE_CHARS)) {
            (Some(id), Some(title)) => (id::kept_or_slug(&id, MAX_ID_BYTES), title),
            (Some(id), None) => (id::kept_or_slug(&id, MAX_ID_BYTES), id::title_from_words(&id)),
            (None, Some(title)) => (id::slug(&title, MAX_ID_BYTES), title),
            (None, None) => (node.line.to_string(), String::new()),
        }
    }

    /// Weights count only beside each other, so `40%` is 40.
    fn weight(&mut self, node: &Node) -> f64 {
        let Some((line, typed)) = self.reader.field(node, "weight") else { return 1.0 };
        let number = Node::text(line, typed.strip_suffix('%').filter(|number| !number.is_empty()).unwrap_or(typed));
        self.reader.weight(&Node::fields(line, [("weight", number)])).unwrap_or(1.0)
    }
}

/// A rubric is a list of criteria, one criterion, a map of ids to criteria, or any of those under `criteria`.
fn criteria(root: &Node) -> Vec<Node> {
    let Some(rubric) = root.get("rubric") else { return Vec::new() };
    let (parent, name) = match rubric.entries() {
        [(name, _)] if name == "criteria" => (rubric, "criteria"),
        _ => (root, "rubric"),
    };
    let unfolded = |node: &Node| -> Vec<Node> {
        let is_by_id = shape::is_map(node) && node.entries().iter().all(|(_, value)| shape::is_map(value));
        if is_by_id {
            node.entries().iter().map(|(id, value)| with_id(id, value)).collect()
        } else {
            vec![node.clone()]
        }
    };
    parent.items(name).flat_map(unfolded).collect()
}

fn with_id(id: &str, criterion: &Node) -> Node {
    let id = criterion.get("id").is_none().then(|| ("id".to_owned(), Node::text(criterion.line, id)));
    Node { line: criterion.line, value: Value::Fields(criterion.entries().iter().cloned().chain(id).collect()) }
}
