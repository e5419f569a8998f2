//! Takes values out of the tree, and reports those of the wrong shape.

use meno_problems::nearest;

use super::Reader;
use super::csv::COLUMNS;
use super::tree::{Node, Value};
use crate::markdown::Markup;
use crate::text::{one_line, quoted};

impl Reader<'_> {
    /// Whether `node` holds fields, each of them known and given once.
    pub fn has_only(&mut self, node: &Node, what: &str, groups: &[&[&'static str]]) -> bool {
        let known = groups.concat();
        if !matches!(node.value, Value::Fields(_)) {
            self.diagnostics.error(node.line, format!("{what} must have fields, such as {}", known.join(", ")));
            return false;
        }
        let mut seen = Vec::new();
        for (name, value) in node.entries() {
            if !known.contains(&name.as_str()) {
                let message = format!("{what} has no field {}: did you mean {}?", quoted(name), meant(name, &known));
                self.diagnostics.error(value.line, message);
            } else if seen.contains(&name) {
                self.diagnostics.error(value.line, format!("{name} is given twice; is a dash missing above it?"));
            } else {
                seen.push(name);
            }
        }
        seen.len() == node.entries().len()
    }

    /// The text of a field as it was typed, and its line.
    pub fn field<'n>(&mut self, parent: &'n Node, name: &str) -> Option<(u32, &'n str)> {
        let node = parent.get(name)?;
        Some((node.line, self.typed(node, name)?))
    }

    pub fn typed<'n>(&mut self, node: &'n Node, name: &str) -> Option<&'n str> {
        let advice = "put quotes around text that has a colon, or starts with a bracket or a dash";
        self.checked(node.line, node.as_text().ok_or_else(|| format!("{name} must be text: {advice}")))
    }

    /// The items of a list of words or phrases.
    pub fn phrases(&mut self, parent: &Node, name: &str) -> Vec<String> {
        parent.items(name).filter_map(|item| self.typed(item, name)).map(one_line).collect()
    }

    /// Text for a learner to see.
    pub fn shown(&mut self, node: &Node, name: &str) -> Option<String> {
        if let Value::Shown(text) = &node.value {
            return Some(text.clone());
        }
        let text = self.typed(node, name)?;
        let shown = Some(self.clean(node.line, text, Markup::Markdown)).filter(|shown| !shown.is_empty());
        self.checked(node.line, shown.ok_or_else(|| format!("nothing in {name} can be shown to a learner")))
    }

    pub fn optional_shown(&mut self, parent: &Node, name: &str) -> Option<String> {
        self.shown(parent.get(name)?, name)
    }

    pub fn required<'n>(&mut self, parent: &'n Node, what: &str, name: &str) -> Option<&'n Node> {
        self.checked(parent.line, parent.get(name).ok_or_else(|| format!("this {what} has no {name}")))
    }
}

/// The field that another word for it, or a misspelling, stands for.
fn meant(name: &str, known: &[&'static str]) -> &'static str {
    let mut columns = COLUMNS.iter().filter(|column| known.contains(&column.name));
    let synonym = columns.find(|column| column.synonyms.contains(&name)).map(|column| column.name);
    synonym.or_else(|| nearest(name, known.iter().copied())).unwrap_or_default()
}
