//! CommonMark in which a numbered mark stands for each thing that is not CommonMark.
//!
//! A mark is written as something that every CommonMark parser keeps whole: an autolink within a line, and a
//! processing instruction on a line of its own.

use crate::markdown::tree::{Attributes, Element, Node};
use crate::text::pattern;

pattern!(INLINE_MARK = r"<?meno-mark:[0-9]+>?");

/// For an address or a link's title, where the parser gives a mark back as text.
pub fn without_marks(text: &str) -> String {
    INLINE_MARK.replace_all(text, "").into_owned()
}

#[derive(Debug, Default)]
pub enum Mark {
    /// Keeps the text after it from being read as the start of a block.
    #[default]
    Guard,
    Open(Element),
    Close(String),
    Leaf(Node),
    /// For the element just before it, or the heading around it.
    Attributes(Attributes),
    /// For the block just after it.
    LeadingAttributes(Attributes),
}

#[derive(Debug, Default)]
pub struct Marked {
    pub commonmark: String,
    pub marks: Marks,
    /// Where each line of `commonmark` starts, and the line of the author's file that it came from.
    lines: Vec<(usize, u32)>,
}

impl Marked {
    pub fn push_line(&mut self, prefix: &str, text: &str, source_line: u32) {
        self.lines.push((self.commonmark.len(), source_line));
        self.commonmark.extend([prefix, text, "\n"]);
    }

    pub fn source_line(&self, offset: usize) -> u32 {
        let next = self.lines.partition_point(|&(start, _)| start <= offset);
        self.lines.get(next.saturating_sub(1)).map_or(0, |&(_, line)| line)
    }
}

#[derive(Debug, Default)]
pub struct Marks(Vec<Mark>);

impl Marks {
    pub fn inline(&mut self, mark: Mark) -> String {
        self.0.push(mark);
        format!("<meno-mark:{}>", self.0.len() - 1)
    }

    pub fn block(&mut self, mark: Mark) -> String {
        self.0.push(mark);
        format!("<?{}?>", self.0.len() - 1)
    }

    /// The mark that an autolink's address or a line of HTML stands for, if any.
    pub fn take(&mut self, written: &str) -> Option<Mark> {
        let block = || written.trim().strip_prefix("<?")?.strip_suffix("?>");
        let number: usize = written.strip_prefix("meno-mark:").or_else(block)?.parse().ok()?;
        self.0.get_mut(number).map(std::mem::take)
    }
}
