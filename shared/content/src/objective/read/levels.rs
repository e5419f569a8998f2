//! The names that a criterion gives to ranges of its score.

use std::collections::HashSet;

use super::limits::{MAX_LEVELS, MAX_SENTENCE_CHARS};
use super::shape::{self, Names};
use super::{Reading, words};
use crate::objective::Level;
use crate::problem_set::{MAX_TITLE_CHARS, Node, Value};
use crate::text::quoted;

const FIELDS: &[Names] = &[
    &["name", "title", "label", "level"],
    &["from", "score", "min", "min_score", "threshold", "points"],
    &["description", "text", "descriptor"],
];
const LOWEST: &str = "Not shown";
const USUAL: [(&str, f64); 4] = [("Secure", 0.85), ("Developing", 0.5), ("Beginning", 0.15), (LOWEST, 0.0)];
/// Scores that go over 1 and no higher than this are points. Higher ones are percentages.
const MOST_POINTS: f64 = 10.0;

pub fn usual() -> Vec<Level> {
    USUAL.into_iter().map(|(name, from)| bare(name, from)).collect()
}

fn bare(name: &str, from: f64) -> Level {
    Level { name: name.into(), from, description: String::new() }
}

struct Draft {
    name: String,
    from: Option<f64>,
    description: String,
}

impl Reading<'_, '_> {
    pub(super) fn levels(&mut self, parent: &Node) -> Option<Vec<Level>> {
        let line = parent.get("levels")?.line;
        let listed = Node::fields(line, [("levels", Node::list(line, parent.items("levels").flat_map(unfolded)))]);
        let drafts: Vec<_> = self.at_most(MAX_LEVELS, &listed, "levels").iter().map(|node| self.level(node)).collect();
        let drafts = drafts.into_iter().collect::<Option<Vec<_>>>().filter(|drafts| !drafts.is_empty())?;
        let mut levels = self.reader.checked(line, placed(drafts))?;
        if let Some(from) = levels.last().map(|lowest| lowest.from).filter(|&from| from > 0.0) {
            self.warn(line, format!("no level starts from 0, so a score under {from} is {}", quoted(LOWEST)));
            levels.push(bare(LOWEST, 0.0));
        }
        Some(levels)
    }

    fn level(&mut self, node: &Node) -> Option<Draft> {
        let node = &self.fields(node, "a level", FIELDS)?;
        let description = self.text_of(node, "description", MAX_SENTENCE_CHARS).unwrap_or_default();
        let from = self.reader.field(node, "from").map(|(line, typed)| {
            let advice = || format!("a level starts from a score of 0 to 1, or a percentage, not {}", quoted(typed));
            self.reader.checked(line, score(typed).filter(|score| (0.0..=100.0).contains(score)).ok_or_else(advice))
        });
        let name = self.reader.required(node, "level", "name")?;
        let name = self.text(name, "a level's name", MAX_TITLE_CHARS)?;
        Some(Draft { name, from: from.map_or(Some(None), |from| from.map(Some))?, description })
    }
}

fn score(typed: &str) -> Option<f64> {
    match typed.strip_suffix('%') {
        Some(percent) => percent.trim().parse::<f64>().ok().filter(|&p| p <= 100.0).map(|percent| percent / 100.0),
        None => typed.replace(',', ".").parse().ok(),
    }
}

/// Names, and maps of names to scores, descriptions or fields, as the levels that they stand for.
fn unfolded(node: &Node) -> Vec<Node> {
    if !shape::is_map(node) {
        return vec![Node::fields(node.line, [("name", node.clone())])];
    }
    if node.entries().iter().any(|(name, _)| shape::own_name(name, FIELDS).is_some()) {
        return vec![node.clone()];
    }
    let level = |(name, value): &(String, Node)| {
        let mut fields = match value.as_text().and_then(score) {
            _ if shape::is_map(value) => value.entries().to_vec(),
            Some(_) => vec![("from".into(), value.clone())],
            None => vec![("description".into(), value.clone())],
        };
        fields.push(("name".into(), Node::text(value.line, name)));
        Node { line: value.line, value: Value::Fields(fields) }
    };
    node.entries().iter().map(level).collect()
}

/// Highest first. Levels with no scores, or with points, are spaced evenly.
fn placed(mut drafts: Vec<Draft>) -> Result<Vec<Level>, String> {
    let mut names = HashSet::new();
    if let Some(again) = drafts.iter().find(|draft| !names.insert(words::folded(&draft.name))) {
        return Err(format!("two levels are named {}", quoted(&again.name)));
    }
    let highest = drafts.iter().filter_map(|draft| draft.from).reduce(f64::max);
    if highest.is_some() {
        if let Some(last) = drafts.last_mut() {
            last.from.get_or_insert(0.0);
        }
        if let Some(lacking) = drafts.iter().find(|draft| draft.from.is_none()) {
            return Err(format!("the level {} has no from: give one to every level, or none", quoted(&lacking.name)));
        }
    }
    // Levels that are named by numbers have an order of their own.
    let rank = |draft: &Draft| draft.from.or_else(|| draft.name.parse().ok());
    if drafts.iter().all(|draft| rank(draft).is_some()) {
        drafts.sort_by(|one, other| rank(other).unwrap_or(0.0).total_cmp(&rank(one).unwrap_or(0.0)));
        if !drafts.is_sorted_by(|higher, lower| rank(higher) > rank(lower)) {
            return Err("two levels start from the same score".into());
        }
    }
    let count = u32::try_from(drafts.len()).unwrap_or(u32::MAX);
    let level = |(below, Draft { name, from, description }): (u32, Draft)| {
        let from = match from.zip(highest) {
            Some((from, highest)) if highest <= 1.0 => from,
            Some((from, highest)) if highest > MOST_POINTS => from / 100.0,
            _ => f64::from(below) / f64::from(count),
        };
        Level { name, from, description }
    };
    Ok((0..count).rev().zip(drafts).map(level).collect())
}
