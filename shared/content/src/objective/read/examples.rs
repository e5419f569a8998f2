//! Answers that an author has already judged.

use super::limits::MAX_PROSE_CHARS;
use super::shape::{self, Names};
use super::{Reading, words};
use crate::objective::{Example, Expectation, Verdict};
use crate::problem_set::Node;
use crate::text::quoted;

const FIELDS: &[Names] =
    &[&["text", "answer", "response"], &["verdict", "label", "judgement", "judgment", "correct"], &["expectation"]];
const VERDICTS: &[(Names, Verdict)] = &[
    (&["correct", "right", "met", "true", "yes"], Verdict::Correct),
    (&["partial", "partially_correct", "partly_correct", "incomplete"], Verdict::Partial),
    (&["contradictory", "contradicts", "contradicted", "contradiction"], Verdict::Contradictory),
    (&["incorrect", "wrong", "irrelevant", "false", "no"], Verdict::Incorrect),
];

impl Reading<'_, '_> {
    pub(super) fn own_examples(&mut self, expectation: &Node) -> Vec<Example> {
        let mut examples = Vec::new();
        for (example, named) in self.examples(expectation) {
            if let Some(named) = named {
                self.error(named.line, "an example that is under an expectation cannot name one");
            }
            examples.push(example);
        }
        examples
    }

    /// Gives each of a criterion's examples to the expectation that it names, or else to the nearest.
    pub(super) fn share_examples(&mut self, criterion: &Node, expectations: &mut [Expectation]) {
        let topics: Vec<_> = expectations.iter().map(|expectation| words::stems(&expectation.text)).collect();
        for (example, named) in self.examples(criterion) {
            let index = match named {
                Some(named) => self.named_expectation(&named, expectations),
                None => Some(words::nearest(&example.text, &topics)),
            };
            if let Some(expectation) = index.and_then(|index| expectations.get_mut(index)) {
                expectation.examples.push(example);
            }
        }
    }

    /// By its number, its text, or a part of its text that no other has.
    fn named_expectation(&mut self, node: &Node, expectations: &[Expectation]) -> Option<usize> {
        let typed = self.reader.typed(node, "expectation")?;
        let (name, count) = (words::folded(typed), expectations.len());
        let texts = || expectations.iter().map(|expectation| words::folded(&expectation.text));
        let having: Vec<_> = texts().enumerate().filter(|(_, text)| text.contains(&name)).collect();
        let index = match (typed.parse::<usize>(), having.as_slice()) {
            (Ok(number), _) => number.checked_sub(1).filter(|&index| index < count),
            (_, [(index, _)]) => Some(*index),
            _ => texts().position(|text| text == name),
        };
        let advice = format!("give its text, or its number from 1 to {count}");
        let unknown = || format!("{} does not name one of this criterion's expectations: {advice}", quoted(typed));
        self.reader.checked(node.line, index.ok_or_else(unknown))
    }

    /// Each with what it says of its expectation.
    fn examples(&mut self, parent: &Node) -> Vec<(Example, Option<Node>)> {
        parent.items("examples").flat_map(unfolded).filter_map(|node| self.example(&node)).collect()
    }

    fn example(&mut self, node: &Node) -> Option<(Example, Option<Node>)> {
        let node = &self.text_or_fields(node, "an example", FIELDS)?;
        if node.get("verdict").is_none() {
            self.warn(node.line, "this example has no verdict, so it is taken as correct");
        }
        let verdict = self.choice(node, "verdict", VERDICTS).unwrap_or(Verdict::Correct);
        let text = self.text(node.get("text")?, "this example", MAX_PROSE_CHARS)?;
        Some((Example { text, verdict }, node.get("expectation").cloned()))
    }
}

/// A map of verdicts to answers, or of answers to verdicts, as the examples that it stands for.
fn unfolded(node: &Node) -> Vec<Node> {
    let is_verdict = |word: &str| shape::chosen(word, VERDICTS).is_some();
    let example = |text: Node, verdict: Node| Node::fields(text.line, [("text", text), ("verdict", verdict)]);
    let (entries, mut examples) = (node.entries(), Vec::new());
    let is_judged = |(text, verdict): &(String, Node)| {
        shape::own_name(text, FIELDS).is_none() && verdict.as_text().is_some_and(is_verdict)
    };
    if shape::is_map(node) && entries.iter().all(|(name, _)| is_verdict(name)) {
        for (verdict, answers) in entries {
            let one = Node::fields(answers.line, [("answers", answers.clone())]);
            examples.extend(one.items("answers").map(|text| example(text.clone(), Node::text(text.line, verdict))));
        }
    } else if shape::is_map(node) && entries.iter().all(is_judged) {
        examples.extend(entries.iter().map(|(text, verdict)| example(Node::text(verdict.line, text), verdict.clone())));
    } else {
        examples.push(node.clone());
    }
    examples
}
