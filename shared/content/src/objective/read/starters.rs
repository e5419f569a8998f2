//! The prompts that an exam starts with.

use super::limits::MAX_PROMPTS;
use super::shape::Names;
use super::{Reading, line_of, matching, words};
use crate::catalogue::UnknownName;
use crate::objective::{Criterion, Objective, Starter};
use crate::problem_set::Node;

const FIELDS: &[Names] = &[&["text", "prompt", "question"], &["criterion", "criterion_id"]];

impl Reading<'_, '_> {
    pub(super) fn add_starters(&mut self, root: &Node, objective: &mut Objective) {
        let nodes = self.at_most(MAX_PROMPTS, root, "initial_prompts");
        let mut drafts: Vec<_> = nodes.iter().filter_map(|node| self.starter(node, &objective.rubric)).collect();
        if nodes.is_empty() {
            drafts = borrowed(objective);
            if drafts.is_empty() {
                let message = "the proctor has nothing to ask: give initial_prompts, or prompts to the criteria";
                self.error(line_of(root, "initial_prompts"), message);
            }
        }
        let asked: Vec<_> = drafts.iter().map(|(questions, named)| (questions.join(" "), *named)).collect();
        for ((questions, _), criterion) in drafts.into_iter().zip(matching::criteria(&asked, objective)) {
            objective.initial_prompts.extend(questions.into_iter().map(|text| Starter { text, criterion }));
        }
    }

    /// Its questions, and the criterion that it names.
    fn starter(&mut self, node: &Node, rubric: &[Criterion]) -> Option<(Vec<String>, Option<usize>)> {
        let node = &self.text_or_fields(node, "a prompt", FIELDS)?;
        Some((self.prompt(node.get("text")?), self.named_criterion(node, rubric)))
    }

    /// By its id or its title.
    fn named_criterion(&mut self, node: &Node, rubric: &[Criterion]) -> Option<usize> {
        let (line, typed) = self.reader.field(node, "criterion")?;
        let is_named = |name: &String| words::words(name) == words::words(typed);
        let index = (rubric.iter().position(|criterion| criterion.id == typed))
            .or_else(|| rubric.iter().position(|criterion| is_named(&criterion.id) || is_named(&criterion.title)));
        if index.is_none() && !rubric.is_empty() && !self.left_out.iter().any(is_named) {
            let ids = rubric.iter().map(|criterion| criterion.id.as_str());
            self.error(line, UnknownName::new("criterion", typed, ids).to_string());
        }
        index
    }
}

/// Takes each criterion's first prompt, or else the first challenge, out of its list, so that it is not asked twice.
fn borrowed(objective: &mut Objective) -> Vec<(Vec<String>, Option<usize>)> {
    let first = |prompts: &mut Vec<String>| (!prompts.is_empty()).then(|| vec![prompts.remove(0)]);
    let own = objective.rubric.iter_mut().enumerate().filter_map(|(index, criterion)| {
        Some((first(&mut criterion.prompts).or_else(|| first(&mut criterion.simpler_prompts))?, Some(index)))
    });
    let mut drafts: Vec<_> = own.collect();
    if drafts.is_empty() {
        drafts.extend(first(&mut objective.challenge_prompts).map(|questions| (questions, None)));
    }
    drafts
}
