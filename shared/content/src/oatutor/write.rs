//! Writes a tree as YAML for a person to edit. A serialiser would double each of LaTeX's backslashes.

use crate::problem_set::{Node, Value};
use crate::text::{one_line, pattern};

pattern!(NEEDS_QUOTES = r#"^(?:[-?:](?:\s|$)|[,\[\]{}#&*!|>'"%@`=<]|~$|null$)|:(?:\s|$)|\s#"#);

/// A whole file, from entries made by `problem`.
pub fn set(title: &str, entries: &[String]) -> String {
    let title = Node::text(0, &one_line(&printable(title)));
    let head = Node::fields(0, [("kind", Node::text(0, "problem_set")), ("title", title)]);
    let (head, problems) = (lines(&head).join("\n"), entries.join("\n"));
    format!(
        "# Converted from OATutor. The source and licence of each problem are above it.\n{head}\nproblems:\n{problems}"
    )
}

/// One entry in the list of problems.
pub fn problem(node: &Node, comments: &[String]) -> String {
    let comments = comments.iter().map(|comment| format!("# {}", one_line(&printable(comment))));
    comments.chain(item(node)).flat_map(|line| ["  ".to_owned(), line, "\n".to_owned()]).collect()
}

fn lines(node: &Node) -> Vec<String> {
    match &node.value {
        Value::Nothing => Vec::new(),
        Value::Text(text) | Value::Shown(text) => scalar(&printable(text)),
        Value::List(items) => items.iter().flat_map(item).collect(),
        Value::Fields(fields) => fields.iter().flat_map(|(name, value)| field(name, value)).collect(),
    }
}

fn item(node: &Node) -> Vec<String> {
    hanging("- ", lines(node))
}

fn field(name: &str, value: &Node) -> Vec<String> {
    match value.as_text() {
        Some(_) => hanging(&format!("{name}: "), lines(value)),
        None => hanging("", [vec![format!("{name}:")], lines(value)].concat()),
    }
}

/// Puts `lead` before the first line, and indents the others.
fn hanging(lead: &str, lines: Vec<String>) -> Vec<String> {
    lines
        .into_iter()
        .enumerate()
        .map(|(index, line)| format!("{}{line}", if index == 0 { lead } else { "  " }))
        .collect()
}

fn scalar(text: &str) -> Vec<String> {
    if text.contains('\n') {
        ["|-"].into_iter().chain(text.lines().map(str::trim)).map(str::to_owned).collect()
    } else if NEEDS_QUOTES.is_match(text) {
        vec![format!("'{}'", text.replace('\'', "''"))]
    } else {
        vec![text.to_owned()]
    }
}

fn printable(text: &str) -> String {
    let is_unprintable = |c: char| {
        c != '\n' && (c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFD}'..='\u{FFFF}'))
    };
    text.replace(is_unprintable, " ").trim().to_owned()
}
