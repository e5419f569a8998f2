//! Takes values out of the tree in whichever of their usual shapes an author wrote them.

use std::ops::RangeInclusive;

use super::Reading;
use crate::catalogue::UnknownName;
use crate::problem_set::{Node, Value};
use crate::text::{group, one_line, pattern, quoted, uncoloured};

/// A name, and then the other words for it.
pub type Names = &'static [&'static str];

pattern!(WHOLE_NUMBER = r"(?i)^(\d+)(?:\.0+)?\s*([a-z]*)\.?$");

impl Reading<'_, '_> {
    /// `node` with each field under its own name. Unknown fields are reported, and the rest can still be read.
    pub(super) fn fields(&mut self, node: &Node, what: &str, known: &[Names]) -> Option<Node> {
        let renamed = |(typed, value): &(String, Node)| {
            (own_name(typed, known).map_or_else(|| typed.clone(), str::to_owned), value.clone())
        };
        let fields = Node { line: node.line, value: Value::Fields(node.entries().iter().map(renamed).collect()) };
        let names: Vec<_> = known.iter().filter_map(|names| names.first().copied()).collect();
        let fields = is_map(node).then_some(fields);
        self.reader.has_only(fields.as_ref().unwrap_or(node), what, &[&names]);
        fields
    }

    /// The fields of something that may also be written as its `text` alone.
    pub(super) fn text_or_fields(&mut self, node: &Node, what: &str, known: &[Names]) -> Option<Node> {
        let is_field = |(name, _): &(String, Node)| own_name(name, known).is_some();
        let is_text = !is_map(node) || (with_colon(node).is_some() && !node.entries().iter().any(is_field));
        let fields =
            if is_text { Node::fields(node.line, [("text", node.clone())]) } else { self.fields(node, what, known)? };
        self.reader.checked(node.line, fields.get("text").ok_or_else(|| format!("{what} needs its text")))?;
        Some(fields)
    }

    /// Plain text on one line.
    pub(super) fn text(&mut self, node: &Node, what: &str, max_chars: usize) -> Option<String> {
        let text = with_colon(node).or_else(|| self.reader.typed(node, what).map(str::to_owned))?;
        let text = one_line(&uncoloured(&text).replace(|c: char| c.is_control() || c.is_whitespace(), " "));
        let checked = match text.chars().count() {
            0 => Err(format!("{what} is empty")),
            length if length > max_chars => Err(format!("{what} is over {max_chars} characters; shorten it")),
            _ => Ok(text),
        };
        self.reader.checked(node.line, checked)
    }

    pub(super) fn text_of(&mut self, parent: &Node, name: &str, max_chars: usize) -> Option<String> {
        self.text(parent.get(name)?, name, max_chars)
    }

    /// The items of a list, up to the most that it may have.
    pub(super) fn at_most<'n>(&mut self, limit: usize, parent: &'n Node, name: &str) -> Vec<&'n Node> {
        if let Some(extra) = parent.items(name).nth(limit) {
            self.error(extra.line, format!("there may be {limit} {name}, and this is one more"));
        }
        parent.items(name).take(limit).collect()
    }

    pub(super) fn choice<T: Copy>(&mut self, parent: &Node, name: &'static str, among: &[(Names, T)]) -> Option<T> {
        let (line, typed) = self.reader.field(parent, name)?;
        let valid = among.iter().filter_map(|(names, _)| names.first().copied());
        self.reader.checked(line, chosen(typed, among).ok_or_else(|| UnknownName::new(name, typed, valid)))
    }

    /// It may be followed by the unit that its field's name ends in, as in `10 min`.
    pub(super) fn whole_number(&mut self, parent: &Node, name: &str, range: RangeInclusive<u32>) -> Option<u32> {
        let (line, typed) = self.reader.field(parent, name)?;
        let unit = name.rsplit('_').next().filter(|unit| ["minutes", "seconds"].contains(unit)).unwrap_or("turns");
        let found = WHOLE_NUMBER
            .captures(typed)
            .filter(|found| unit.starts_with(group(found, 2).to_lowercase().trim_end_matches('s')))
            .filter(|found| unit == "seconds" || !group(found, 2).eq_ignore_ascii_case("s"));
        let number = found.and_then(|found| group(&found, 1).parse().ok()).filter(|number| range.contains(number));
        let (least, most) = range.into_inner();
        let advice = || format!("{name} must be a whole number from {least} to {most}, not {}", quoted(typed));
        self.reader.checked(line, number.ok_or_else(advice))
    }
}

pub fn is_map(node: &Node) -> bool {
    matches!(node.value, Value::Fields(_))
}

/// Case, spaces and hyphens make no difference to a name.
fn is_one_of(typed: &str, names: Names) -> bool {
    let letters = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    let typed = letters(typed);
    names.iter().any(|name| letters(name) == typed)
}

pub fn own_name(typed: &str, known: &[Names]) -> Option<&'static str> {
    known.iter().find(|names| is_one_of(typed, names))?.first().copied()
}

pub fn chosen<T: Copy>(typed: &str, among: &[(Names, T)]) -> Option<T> {
    among.iter().find(|(names, _)| is_one_of(typed, names)).map(|&(_, value)| value)
}

/// The name and the text of a map that has nothing else.
pub fn only_entry(node: &Node) -> Option<(&str, &str)> {
    let [(name, value)] = node.entries() else { return None };
    Some((name, value.as_text()?))
}

/// YAML reads a sentence with a colon in it as a field. One word before one word is more likely a misspelt field.
fn with_colon(node: &Node) -> Option<String> {
    let (start, end) = only_entry(node).filter(|(start, end)| start.contains(' ') || end.contains(' '))?;
    Some(format!("{start}: {end}"))
}

/// Lists and maps as running text.
pub fn prose(node: &Node) -> String {
    let parts: Vec<_> = match &node.value {
        Value::List(items) => items.iter().map(prose).collect(),
        Value::Fields(fields) => fields.iter().map(|(name, value)| format!("{name}: {}", prose(value))).collect(),
        _ => return node.as_text().unwrap_or_default().to_owned(),
    };
    parts.into_iter().filter(|part| !part.is_empty()).fold(String::new(), |mut text, part| {
        if !text.is_empty() {
            text += if text.ends_with(['.', '!', '?', ';']) { " " } else { "; " };
        }
        text + &part
    })
}
