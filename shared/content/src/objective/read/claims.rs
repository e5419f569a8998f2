//! Expectations and misconceptions: the statements that answers are judged against.

use super::limits::{MAX_CLAIMS, MAX_SENTENCE_CHARS};
use super::shape::{self, Names};
use super::{Reading, advice, words};
use crate::objective::{Expectation, Misconception};
use crate::problem_set::Node;
use crate::text::quoted;

const EXPECTATION: &[Names] = &[&["text", "expectation", "statement"], &["examples", "example", "judged_examples"]];
const MISCONCEPTION: &[Names] = &[&["text", "misconception", "statement"], &["severity"], &["fundamental"]];
/// Whether each is fundamental.
const SEVERITIES: &[(Names, bool)] = &[(&["fundamental", "major", "high"], true), (&["minor", "low"], false)];
const TRUTHS: &[(Names, bool)] = &[(&["true", "yes"], true), (&["false", "no"], false)];

impl Reading<'_, '_> {
    pub(super) fn expectations(&mut self, criterion: &Node) -> Vec<Expectation> {
        let mut expectations: Vec<_> =
            criterion.items("expectations").filter_map(|node| self.expectation(node)).collect();
        self.share_examples(criterion, &mut expectations);
        expectations
    }

    fn expectation(&mut self, node: &Node) -> Option<Expectation> {
        let node = &self.text_or_fields(node, "an expectation", EXPECTATION)?;
        let examples = self.own_examples(node);
        let text = self.claim(node, "this expectation")?;
        if let Some(flaw) = advice::flaw_in_expectation(&text) {
            self.warn(node.line, format!("the expectation {} {flaw}", quoted(&text)));
        }
        Some(Expectation { text, examples })
    }

    pub(super) fn misconceptions(&mut self, criterion: &Node) -> Vec<Misconception> {
        criterion.items("misconceptions").filter_map(|node| self.misconception(node)).collect()
    }

    fn misconception(&mut self, node: &Node) -> Option<Misconception> {
        let pair = |text, severity| {
            Node::fields(
                node.line,
                [("text", Node::text(node.line, text)), ("severity", Node::text(node.line, severity))],
            )
        };
        let is_severity = |word| shape::chosen(word, SEVERITIES).is_some();
        let node = &match shape::only_entry(node) {
            Some((severity, text)) if is_severity(severity) => pair(text, severity),
            Some((text, severity)) if is_severity(severity) && text.contains(' ') => pair(text, severity),
            _ => self.text_or_fields(node, "a misconception", MISCONCEPTION)?,
        };
        let fundamental = self.choice(node, "severity", SEVERITIES).or(self.choice(node, "fundamental", TRUTHS));
        Some(Misconception { text: self.claim(node, "this misconception")?, fundamental: fundamental.unwrap_or(true) })
    }

    fn claim(&mut self, node: &Node, what: &str) -> Option<String> {
        if self.claims.len() > MAX_CLAIMS {
            return None;
        }
        let text = self.text(node.get("text")?, what, MAX_SENTENCE_CHARS)?;
        if let Some(first) = self.claims.insert(words::folded(&text), node.line) {
            self.error(node.line, format!("duplicate statement {}: it is already on line {first}", quoted(&text)));
            return None;
        }
        if self.claims.len() > MAX_CLAIMS {
            let limit = format!("a rubric may have {MAX_CLAIMS} expectations and misconceptions in all");
            self.error(node.line, format!("{limit}, and this is one more; divide the objective"));
        }
        Some(text)
    }
}
