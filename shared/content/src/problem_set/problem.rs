//! One problem: what its author wrote, completed by its subject pack.

use meno_problems::{Key, Pack, Problem, Step, Subject};

use super::limits::{MAX_HINTS, MAX_KNOWN_ERRORS, MAX_PROBLEM_BYTES, MAX_STEPS, MAX_WEIGHT};
use super::tree::Node;
use super::{Reader, key, shows_answer};
use crate::id;
use crate::text::quoted;

const FIELDS: &[&str] = &["id", "type", "text", "hints", "known_errors", "steps", "solution", "skills", "weight"];
const STEP_FIELDS: &[&str] = &["text", "hint"];
/// Leaves room in an id for two fingerprints: one of the text, and one where the problem is repeated.
const MADE_ID_BYTES: usize = 48;

/// What a set gives each of its problems.
pub struct Defaults<'a> {
    pub voice: &'a str,
    pub subject: Choice<'a>,
}

/// Which pack a problem gets.
#[derive(Clone, Default)]
pub enum Choice<'a> {
    #[default]
    ByKey,
    NoPack,
    Named(&'a Pack, Subject),
}

impl<'a> Reader<'a> {
    /// Its id is made from its text.
    pub(super) fn problem(&mut self, node: &Node, defaults: &Defaults<'a>) -> Option<Problem> {
        self.check_size(node.line, node.size())?;
        if !self.has_only(node, "a problem", &[key::FIELDS, FIELDS]) {
            return None;
        }
        for (name, limit) in [("steps", MAX_STEPS), ("hints", MAX_HINTS), ("known_errors", MAX_KNOWN_ERRORS)] {
            if let Some(extra) = node.items(name).nth(limit) {
                self.diagnostics.error(extra.line, format!("a problem may have {limit} {name}, and this is one more"));
                return None;
            }
        }
        let choice = self.subject(node).unwrap_or_else(|| defaults.subject.clone());
        let validator = if let Choice::Named(pack, _) = choice { pack.validator() } else { None };
        let text = self.required(node, "problem", "text").and_then(|text| self.shown(text, "text"));
        let key = self.problem_key(node, validator);
        let text = text?;
        let key = self.key_for(node, &text, key?);

        let steps = self.steps(node, &text, &key);
        let mut problem = Problem {
            id: made_id(&text, &key),
            known_errors: node.items("known_errors").filter_map(|error| self.known_error(error, &text, &key)).collect(),
            hints: node.items("hints").filter_map(|hint| self.hint(hint, &text, &key)).collect(),
            steps: steps.iter().map(|(_, step)| step.clone()).collect(),
            solution: self.optional_shown(node, "solution"),
            teach_back: None,
            glossary: Vec::new(),
            skills: self.phrases(node, "skills"),
            weight: self.weight(node).unwrap_or(1.0),
            subject: None,
            text,
            key,
        };
        if let Some((pack, subject)) = self.pack(choice, &problem) {
            pack.apply(&mut problem, defaults.voice);
            problem.subject = Some(subject);
        }
        problem.finish();

        for ((line, _), _) in steps.iter().zip(&problem.steps).filter(|(_, step)| key::is_blank(&step.key)) {
            self.diagnostics.error(*line, "this step has no answer: give it correct_answer, keywords or references");
        }
        self.check_size(node.line, serde_json::to_vec(&problem).map_or(0, |json| json.len()))?;
        Some(problem)
    }

    fn check_size(&mut self, line: u32, bytes: usize) -> Option<()> {
        let too_large =
            || format!("with all its parts, this problem is over {} KiB; shorten it", MAX_PROBLEM_BYTES / 1024);
        self.checked(line, (bytes <= MAX_PROBLEM_BYTES).then_some(()).ok_or_else(too_large))
    }

    /// What the `type` of a set or a problem names.
    pub(super) fn subject(&mut self, node: &Node) -> Option<Choice<'a>> {
        let (line, id) = self.field(node, "type")?;
        if id.eq_ignore_ascii_case("none") {
            return Some(Choice::NoPack);
        }
        let advice = "A pack of your own must be published first, or named before this file in `meno check`";
        let pack = self.catalogue.pack(id).map_err(|unknown| format!("{unknown}, or none for no pack. {advice}"));
        self.checked(line, pack).map(|(pack, subject)| Choice::Named(pack, subject))
    }

    fn pack(&self, choice: Choice<'a>, problem: &Problem) -> Option<(&'a Pack, Subject)> {
        let ids: &[&str] = match (choice, &problem.key) {
            (Choice::Named(pack, subject), _) => return Some((pack, subject)),
            // The root of an equation is a number too.
            (Choice::ByKey, Key::Numeric { .. }) => &["math_arithmetic", "math_algebra"],
            (Choice::ByKey, Key::Expression { .. }) => &["math_algebra"],
            (Choice::ByKey | Choice::NoPack, _) => &[],
        };
        let packs = ids.iter().filter_map(|id| self.catalogue.pack(id).ok());
        let mut knowing = packs.clone().filter(|(pack, _)| !pack.errors(&problem.text, &problem.key).is_empty());
        knowing.next().or_else(|| packs.clone().next())
    }

    fn steps(&mut self, problem: &Node, question: &str, answer: &Key) -> Vec<(u32, Step)> {
        problem.items("steps").filter_map(|step| Some((step.line, self.step(step, question, answer)?))).collect()
    }

    /// `question` and `answer` are the problem's.
    fn step(&mut self, node: &Node, question: &str, answer: &Key) -> Option<Step> {
        if !self.has_only(node, "a step", &[STEP_FIELDS, key::FIELDS]) {
            return None;
        }
        let text = self.required(node, "step", "text").and_then(|text| self.shown(text, "text"));
        let (key, text) = (self.key(node, None)?, text?);
        let key = self.key_for(node, &text, key);
        let hint = node.get("hint").and_then(|hint| self.hint(hint, &format!("{question} {text}"), &key));
        let unreported_hint = hint.as_ref().filter(|_| key != *answer);
        for (name, what, shown) in [("text", "step", Some(&text)), ("hint", "hint", unreported_hint)] {
            if let Some(shown) = shown.filter(|shown| shows_answer(shown, question, answer)) {
                let message = format!("the {what} {} seems to show the problem's answer", quoted(shown));
                self.diagnostics.warn(node.get(name).unwrap_or(node).line, message);
            }
        }
        Some(Step { text, key, hint, solves: false })
    }

    fn hint(&mut self, node: &Node, question: &str, key: &Key) -> Option<String> {
        let hint = self.shown(node, "a hint")?;
        if shows_answer(&hint, question, key) {
            self.diagnostics.warn(node.line, format!("the hint {} seems to show the answer", quoted(&hint)));
        }
        Some(hint)
    }

    pub fn weight(&mut self, problem: &Node) -> Option<f64> {
        let (line, typed) = self.field(problem, "weight")?;
        let weight = typed.parse().ok().filter(|weight| (0.0..=MAX_WEIGHT).contains(weight));
        self.checked(
            line,
            weight.ok_or_else(|| format!("weight must be a number from 0 to {MAX_WEIGHT}, not {}", quoted(typed))),
        )
    }
}

/// A slug alone would not tell "5 + 3" from "5 - 3", nor two questions that differ only in their choices.
fn made_id(text: &str, key: &Key) -> String {
    let options = if let Key::Choice { options, .. } = key { options.join("\n") } else { String::new() };
    id::fingerprinted(&id::slug(text, usize::MAX), &format!("{text}\n{options}"), MADE_ID_BYTES)
}
