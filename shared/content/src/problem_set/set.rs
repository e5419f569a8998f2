//! The set as a whole: its settings, and what must hold between its problems.

use std::collections::HashMap;

use meno_problems::{AgeGroup, Problem, ProblemSet};

use super::Reader;
use super::limits::{MAX_ID_BYTES, MAX_PROBLEMS, MAX_TITLE_CHARS};
use super::places::spread_right_choices;
use super::problem::Defaults;
use super::tree::{Node, Value};
use crate::text::{one_line, quoted};
use crate::{id, scores};

const FIELDS: &[&str] = &["kind", "title", "age_group", "type", "attempt_scores", "problems"];

impl<'a> Reader<'a> {
    /// The set is whole only if no error was reported.
    pub(super) fn set(&mut self, root: &Node) -> ProblemSet {
        let is_bare = matches!(root.value, Value::List(_))
            || ["text", "correct_answer"].iter().any(|name| root.get(name).is_some());
        let root = if is_bare { &Node::fields(root.line, [("problems", root.clone())]) } else { root };
        self.has_only(root, "a problem set", &[FIELDS]);

        let catalogue = self.catalogue;
        let named = self.field(root, "age_group");
        let (line, group) = named.unwrap_or((0, AgeGroup::DEFAULT_ID));
        let voice = self.checked(line, catalogue.age_group(group)).map_or("", |group| &group.voice);
        let defaults = Defaults { voice, subject: self.subject(root).unwrap_or_default() };
        ProblemSet {
            title: self.title(root),
            age_group: named.map(|(_, id)| id.to_owned()),
            attempt_scores: self.attempt_scores(root).unwrap_or_else(|| scores::DEFAULT.into()),
            problems: self.problems(root, &defaults),
        }
    }

    fn title(&mut self, root: &Node) -> String {
        let Some((line, title)) = self.field(root, "title") else { return id::title_from_file_name(self.file_name) };
        if title.chars().nth(MAX_TITLE_CHARS).is_some() {
            self.diagnostics.error(line, format!("this title is over {MAX_TITLE_CHARS} characters; shorten it"));
        }
        one_line(title)
    }

    fn attempt_scores(&mut self, root: &Node) -> Option<Vec<f64>> {
        let line = root.get("attempt_scores")?.line;
        let numbers = root.items("attempt_scores").map(|score| score.as_text()?.parse().ok()).collect();
        self.checked(line, scores::checked(numbers))
    }

    fn problems(&mut self, root: &Node, defaults: &Defaults<'a>) -> Vec<Problem> {
        if let Some(extra) = root.items("problems").nth(MAX_PROBLEMS) {
            let message = format!("the set passes {MAX_PROBLEMS} problems here; divide it into several files");
            self.diagnostics.error(extra.line, message);
            return Vec::new();
        }
        let (mut problems, mut ids) = (Vec::new(), Ids::new());
        for node in root.items("problems") {
            let id = self.authored_id(node, &mut ids);
            if let Some(mut problem) = self.problem(node, defaults) {
                problem.id = id.unwrap_or_else(|| self.unused_id(&problem.id, node.line, &mut ids));
                problems.push(problem);
            }
        }
        let line = root.get("problems").map_or(0, |problems| problems.line);
        if !self.diagnostics.has_errors() && problems.iter().all(|problem| problem.weight <= 0.0) {
            let reason = if problems.is_empty() {
                "there are no problems in the file"
            } else {
                "the weights sum to zero, so no score can be worked out"
            };
            self.diagnostics.error(line, reason);
        }
        if spread_right_choices(&mut problems) {
            self.diagnostics
                .warn(0, "the right choice is in the same place in every problem, so the choices were reordered");
        }
        problems
    }

    fn authored_id(&mut self, problem: &Node, ids: &mut Ids) -> Option<String> {
        let (line, typed) = self.field(problem, "id")?;
        if typed.len() > MAX_ID_BYTES {
            self.diagnostics.error(line, format!("this id is over {MAX_ID_BYTES} bytes; shorten it"));
        }
        let id = id::kept_or_slug(typed, MAX_ID_BYTES);
        if let Some((first, _)) = ids.insert(id.clone(), (line, 1)) {
            self.diagnostics.error(line, format!("duplicate id {}: it is already used on line {first}", quoted(&id)));
        }
        Some(id)
    }

    /// An id that is made from a problem's text is taken only where the same problem is there twice.
    fn unused_id(&mut self, id: &str, line: u32, ids: &mut Ids) -> String {
        let (first, uses) = ids.entry(id.to_owned()).or_insert((line, 0));
        *uses += 1;
        if *uses == 1 {
            return id.to_owned();
        }
        self.diagnostics.warn(line, format!("this problem has the same text as the one on line {first}"));
        let other = id::fingerprinted(id, &uses.to_string(), MAX_ID_BYTES);
        if ids.insert(other.clone(), (line, 1)).is_some() {
            self.diagnostics.error(line, "this problem needs an id of its own");
        }
        other
    }
}

/// The line on which each id was first used, and how often it has been.
type Ids = HashMap<String, (u32, usize)>;
