//! The terms that a speech recogniser is told to expect. A learner's client gets them, so they must give nothing away.

use super::limits::{MAX_TERM_CHARS, MAX_TERMS};
use super::{Reading, words};
use crate::objective::Objective;
use crate::problem_set::Node;
use crate::text::quoted;

impl Reading<'_, '_> {
    pub(super) fn vocabulary(&mut self, root: &Node, objective: &Objective) -> Vec<String> {
        let expectations = objective.rubric.iter().flat_map(|criterion| &criterion.expectations);
        let expected = words::stems(&expectations.map(|one| one.text.as_str()).collect::<Vec<_>>().join(" "));
        let secret = &expected - &words::stems(&objective.title);
        let mut terms = Vec::new();
        for node in self.at_most(MAX_TERMS, root, "vocabulary") {
            match self.text(node, "a term", MAX_TERM_CHARS) {
                Some(term) if !words::stems(&term).is_disjoint(&secret) => {
                    let term = quoted(&term);
                    self.warn(node.line, format!("the term {term} is left out, since it points to an expectation"));
                }
                term => terms.extend(term),
            }
        }
        terms
    }
}
