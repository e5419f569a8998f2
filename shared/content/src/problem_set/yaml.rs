//! Reads YAML, of which JSON is a part, into a tree. The parser's events give each scalar as it was typed.

use std::collections::HashMap;

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, ScanError};

use super::Format;
use super::tree::{Node, Value};
use crate::diagnostic::Rejected;
use crate::text::{pattern, quoted};

const MAX_DEPTH: usize = 16;
/// How much anchors and aliases may copy, since each can double what the one before it did.
const MAX_COPIED_BYTES: usize = 1 << 20;

// What double quotes make of `\frac`, `\beta`, `\times`, `\right` and `\neq`.
pattern!(
    SWALLOWED_COMMAND = r"[\x07\x08\x0B\x0C\x1B][a-z]|\t(?:imes|ext|heta|an|frac|o)\b|\r(?:ight|ho)|\n(?:eq|abla)\b"
);

pattern!(FENCED = r"(?s)\A(\s*)```\w*[ \t]*(\n.*\n)```\s*\z");
pattern!(JSON_COMMENT = r"(?m)^[ \t]*//.*$");

/// Undoes what copying from a chat or a web page does, and keeps each line where it was.
pub fn tidied(text: &str, format: Format) -> String {
    let text = FENCED.replace(text, "$1$2");
    let text =
        if format == Format::Json { JSON_COMMENT.replace_all(&text, "").into_owned() } else { text.into_owned() };
    text.replace('\u{A0}', " ")
}

pub fn read(text: &str, format: Format) -> Result<Node, Rejected> {
    let mut builder = Builder::default();
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| invalid(&error, text, format))?;
        let line = line_number(span.start.line());
        builder.event(event, line).map_err(|message| Rejected::at(line, message))?;
    }
    builder.root.filter(Node::is_something).ok_or_else(|| Rejected::whole_file("there are no problems in the file"))
}

fn line_number(line: usize) -> u32 {
    u32::try_from(line).unwrap_or(u32::MAX)
}

fn invalid(error: &ScanError, text: &str, format: Format) -> Rejected {
    let (line, reason) = (error.marker().line().min(text.lines().count()), error.info());
    let advice = match format {
        _ if reason.contains("escape") || reason.contains("hex") => "; between double quotes, write a backslash twice",
        Format::Yaml if reason.contains("tab") => "; indent with spaces",
        Format::Yaml => "; check the indentation, and put quotes around text that has a colon or starts with a sign",
        _ => "",
    };
    let name = if format == Format::Json { "JSON" } else { "YAML" };
    Rejected::at(line_number(line), format!("this is not valid {name}: {reason}{advice}"))
}

/// A list or a mapping whose end has not come yet.
struct Open {
    node: Node,
    anchor: usize,
    /// The name of the field whose value comes next.
    name: Option<Node>,
}

#[derive(Default)]
struct Builder {
    root: Option<Node>,
    open: Vec<Open>,
    anchors: HashMap<usize, Node>,
    copied_bytes: usize,
}

impl Builder {
    fn event(&mut self, event: Event, line: u32) -> Result<(), String> {
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                if matches!(style, ScalarStyle::DoubleQuoted { .. }) && SWALLOWED_COMMAND.is_match(&value) {
                    return Err("between double quotes, write a backslash twice, as in \\\\frac".into());
                }
                if tag.is_some_and(|tag| !tag.is_yaml_core_schema()) {
                    return Err("put quotes around text that starts with !".into());
                }
                let is_null = matches!(style, ScalarStyle::Plain { .. }) && matches!(&*value, "~" | "null");
                self.add(Node::text(line, if is_null { "" } else { &value }), anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } => self.open(line, Value::List(Vec::new()), anchor_id),
            Event::MappingStart { anchor_id, .. } => self.open(line, Value::Fields(Vec::new()), anchor_id),
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                self.open.pop().map_or(Ok(()), |open| self.add(open.node, open.anchor))
            }
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, line),
            Event::UnresolvedAlias { name, .. } => {
                Err(format!("no anchor is named {}; put quotes around text that starts with *", quoted(&name)))
            }
            _ => Ok(()),
        }
    }

    fn open(&mut self, line: u32, value: Value, anchor: usize) -> Result<(), String> {
        self.open.push(Open { node: Node { line, value }, anchor, name: None });
        self.check_depth(0)
    }

    fn check_depth(&self, more: usize) -> Result<(), String> {
        if self.open.len() + more > MAX_DEPTH { Err("this is nested too deeply".into()) } else { Ok(()) }
    }

    fn alias(&mut self, anchor: usize, line: u32) -> Result<(), String> {
        let node = self.anchors.get(&anchor).cloned().ok_or("an alias cannot be inside its own anchor")?;
        self.check_depth(node.depth())?;
        self.count_copy(&node)?;
        self.add(Node { line, ..node }, 0)
    }

    fn count_copy(&mut self, node: &Node) -> Result<(), String> {
        self.copied_bytes += node.size();
        if self.copied_bytes > MAX_COPIED_BYTES { Err("the aliases up to here copy too much".into()) } else { Ok(()) }
    }

    fn add(&mut self, node: Node, anchor: usize) -> Result<(), String> {
        if anchor != 0 {
            self.count_copy(&node)?;
            self.anchors.insert(anchor, node.clone());
        }
        match self.open.last_mut() {
            Some(Open { node: Node { value: Value::List(items), .. }, .. }) => items.push(node),
            Some(Open { node: Node { value: Value::Fields(fields), .. }, name, .. }) => match name.take() {
                Some(name) => {
                    fields.push((name.as_text().unwrap_or_default().into(), Node { line: name.line, ..node }));
                }
                None => *name = Some(node),
            },
            _ if !node.is_something() => {}
            _ if self.root.is_some() => return Err("a file holds one document, and a second ends here".into()),
            _ => self.root = Some(node),
        }
        Ok(())
    }
}
