//! The quotes, list items and wrappers that a line sits in.

use crate::text::{after, group, pattern};

/// The indentation that makes a line code, and that an admonition's or a footnote's body has.
pub const TAB: usize = 4;

pattern!(LIST_MARKER = r"^(?:[-+*]|([0-9]{1,9})[.)])(?:[ \t\x{A0}]|$)");
pattern!(FOOTNOTE = r"^\[\^[^\s\[\]]+\]:");
pattern!(RULE = r"^(?:(?:-[ \t]*){3,}|(?:\*[ \t]*){3,}|(?:_[ \t]*){3,}|=+[ \t]*)$");

#[derive(Debug)]
pub enum Container {
    Quote,
    /// A list item or a footnote. Its `marker` is written before its first line, and `padding` before the others.
    Item {
        indent: usize,
        marker: Option<String>,
        padding: usize,
    },
    Wrapper(Wrapper),
}

#[derive(Debug)]
pub struct Wrapper {
    pub name: String,
    pub end: End,
    pub line: u32,
    /// Whether its inside is indented for looks, and not as code. Its first line decides.
    pub is_indented: Option<bool>,
}

/// What ends a wrapper, if the container around it does not end first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Tag,
    /// A line of this character.
    Fence(char),
    /// A line with less than this indentation.
    Dedent(usize),
}

impl Container {
    /// The quote, list item or footnote that `text` opens, and what follows its marker.
    pub fn open(text: &str, indent: usize, in_paragraph: bool) -> Option<(Self, &str)> {
        if let Some(rest) = text.strip_prefix('>') {
            return Some((Self::Quote, dedent(rest, 1).1));
        }
        if let Some(label) = FOOTNOTE.find(text) {
            let item = Self::Item { indent: TAB, marker: Some(format!("{} ", label.as_str())), padding: TAB };
            return Some((item, after(text, label.end()).trim_start()));
        }
        let found = LIST_MARKER.captures(text).filter(|_| !is_rule(text))?;
        let marker = group(&found, 0).trim_end();
        let rest = after(text, marker.len());
        let (gap, content) = indentation(rest);
        if in_paragraph && (content.is_empty() || !["", "1"].contains(&group(&found, 1))) {
            return None;
        }
        let gap = match gap {
            _ if rest.starts_with('\t') => TAB - marker.len() % TAB,
            1..=TAB if !content.is_empty() => gap,
            _ => 1,
        };
        let (indent, padding) = (indent + marker.len() + gap, marker.len() + 1);
        Some((Self::Item { indent, marker: Some(format!("{marker} ")), padding }, dedent(rest, gap).1))
    }

    /// What is left of a line inside this container, unless the line ends it.
    fn continues<'a>(&self, line: &'a str) -> Option<&'a str> {
        match *self {
            Self::Quote => indentation(line).1.strip_prefix('>').map(|rest| dedent(rest, 1).1),
            Self::Item { indent, .. } | Self::Wrapper(Wrapper { end: End::Dedent(indent), .. }) => {
                let (columns, rest) = dedent(line, indent);
                (columns >= indent || rest.is_empty()).then_some(rest)
            }
            Self::Wrapper(_) => Some(line),
        }
    }

    pub fn wrapper(&self) -> Option<&Wrapper> {
        if let Self::Wrapper(wrapper) = self { Some(wrapper) } else { None }
    }

    /// What a line inside this container starts with in CommonMark.
    pub fn take_prefix(&mut self) -> String {
        match self {
            Self::Quote => "> ".to_owned(),
            Self::Item { marker, padding, .. } => marker.take().unwrap_or_else(|| " ".repeat(*padding)),
            Self::Wrapper(_) => String::new(),
        }
    }
}

/// How many of the containers a line continues, from the outermost in, and what is then left of it.
pub fn continued<'a>(containers: &[Container], mut line: &'a str) -> (usize, &'a str) {
    for (count, container) in containers.iter().enumerate() {
        match container.continues(line) {
            Some(rest) => line = rest,
            None => return (count, line),
        }
    }
    (containers.len(), line)
}

/// Whether the line is a rule, or a heading's underline.
pub fn is_rule(text: &str) -> bool {
    RULE.is_match(text)
}

/// A line's indentation in columns, and the text after it.
pub fn indentation(line: &str) -> (usize, &str) {
    dedent(line, usize::MAX)
}

/// Removes up to `wanted` columns of indentation, and says how many that was.
pub fn dedent(mut line: &str, wanted: usize) -> (usize, &str) {
    let mut columns = 0;
    while columns < wanted {
        columns += match line.bytes().next() {
            Some(b' ') => 1,
            Some(b'\t') => TAB - columns % TAB,
            _ => break,
        };
        line = after(line, 1);
    }
    (columns, line)
}
