//! Rewrites a site generator's Markdown as CommonMark with marks, in one pass.
//!
//! A CommonMark parser cannot be left to do this: it takes the Markdown inside a tag for HTML, indented MDX for code,
//! and a `:::` fence for prose. So the scanner follows CommonMark's containers just far enough to know what is code.

mod attributes;
mod code;
mod containers;
mod cursor;
mod directives;
mod elements;
mod inline;
mod marked;
mod mathml;
mod maths;
mod table;
mod tag;

use std::collections::HashSet;

use containers::{Container, End, TAB, Wrapper, indentation};
use cursor::Cursor;
pub use marked::{Mark, Marked, without_marks};
pub use maths::find as formula;
use tag::ClosingTags;

use super::tree::{Element, MAX_DEPTH};
use crate::diagnostic::Diagnostics;
use crate::text::{Excerpt, pattern};

// Text pasted from a web page or a word processor may have a no-break space after a marker.
pattern!(HEADING = r"^#{1,6}(?:[ \t\x{A0}]|$)");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Mdx,
}

pub fn scan(source: Excerpt, format: Format, diagnostics: &mut Diagnostics) -> Marked {
    let mut scanner = Scanner::new(source, format, diagnostics);
    while !scanner.cursor.rest().is_empty() {
        scanner.line();
    }
    scanner.close_down_to(0);
    scanner.output
}

pub fn scan_phrase(source: Excerpt, diagnostics: &mut Diagnostics) -> Marked {
    let mut scanner = Scanner::new(source, Format::Markdown, diagnostics);
    scanner.pending.needs_guard = true;
    scanner.text(Line::Row);
    scanner.output
}

/// What a line is, as far as it matters to the line after it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Line {
    Blank,
    Paragraph,
    Heading,
    /// A table's row, which must stay on one line.
    Row,
    Other,
}

/// The line of output being put together.
#[derive(Default)]
struct Pending {
    text: String,
    source_line: u32,
    /// It began in the middle of a source line, so it must not open a list or a heading.
    needs_guard: bool,
}

struct Scanner<'a> {
    cursor: Cursor<'a>,
    format: Format,
    closing_tags: ClosingTags,
    /// The names of the tags that were taken for markup, so that their closing tags are too.
    opened: HashSet<String>,
    containers: Vec<Container>,
    /// How many of `containers` this line continues. The others stay open only if it continues a paragraph.
    continued: usize,
    previous: Line,
    /// Between `{% raw %}` and `{% endraw %}`, where braces are text.
    in_raw: bool,
    /// The bytes that may still be read in looking for an end that never comes. It keeps the scan linear.
    patience: usize,
    pending: Pending,
    output: Marked,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Scanner<'a> {
    fn new(source: Excerpt<'a>, format: Format, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            cursor: Cursor::new(source),
            format,
            closing_tags: ClosingTags::index(source.text),
            opened: HashSet::new(),
            containers: Vec::new(),
            continued: 0,
            previous: Line::Blank,
            in_raw: false,
            patience: 16 * source.text.len() + 100_000,
            pending: Pending::default(),
            output: Marked::default(),
            diagnostics,
        }
    }

    fn line(&mut self) {
        let (continued, rest) = containers::continued(&self.containers, self.cursor.rest_of_line());
        self.continued = continued;
        self.cursor.skip_to(rest);
        loop {
            let (indent, text) = indentation(self.cursor.rest_of_line());
            if text.is_empty() {
                self.blank_line();
                return self.cursor.next_line();
            }
            let is_code = self.is_code_indent(indent) && !code::opens_question(text);
            if is_code && !matches!(self.previous, Line::Paragraph | Line::Row) {
                return self.indented_code();
            }
            self.cursor.skip_to(text);
            if is_code {
                self.pending.needs_guard = true;
                return self.text(self.previous);
            }
            let in_paragraph = self.previous == Line::Paragraph && self.continued == self.containers.len();
            let Some((container, rest)) = Container::open(text, indent, in_paragraph) else {
                return self.leaf(text, indent);
            };
            self.cursor.skip_to(rest);
            self.push(container);
        }
    }

    /// MDX has no indented code, and HTML is often indented only to show its nesting.
    fn is_code_indent(&mut self, indent: usize) -> bool {
        let mut may_be_code = self.format == Format::Markdown;
        for container in self.containers.iter_mut().take(self.continued) {
            if let Container::Wrapper(Wrapper { end: End::Tag, is_indented, .. }) = container {
                may_be_code &= !*is_indented.get_or_insert(indent > 0) && self.previous == Line::Blank;
            }
        }
        may_be_code && indent >= TAB
    }

    fn leaf(&mut self, text: &'a str, indent: usize) {
        if self.directive(text, indent) || self.alert(text) || self.fenced_code(indent) || self.irregular_table() {
            return;
        }
        let is_continued = self.continued == self.containers.len();
        let kind = match self.previous {
            _ if HEADING.is_match(text) => Line::Heading,
            _ if containers::is_rule(text) => Line::Other,
            _ if text.starts_with('|') || table::is_delimiter(text) => Line::Row,
            Line::Row if is_continued && text.contains('|') => Line::Row,
            _ => Line::Paragraph,
        };
        if (self.previous, kind) != (Line::Paragraph, Line::Paragraph) {
            self.close_down_to(self.continued);
        }
        if let Some(marker) = HEADING.find(text) {
            self.write_text(&marker.as_str().replace('\u{A0}', " "));
            self.cursor.take(marker.end());
        }
        self.text(kind);
    }

    fn blank_line(&mut self) {
        self.close_down_to(self.continued);
        // An item whose first line was dropped starts at its next one.
        if !self.containers.iter().any(|container| matches!(container, Container::Item { marker: Some(_), .. })) {
            self.write_line("", self.cursor.line());
        }
        self.previous = Line::Blank;
    }

    fn push(&mut self, container: Container) {
        self.close_down_to(self.continued);
        if self.containers.len() >= MAX_DEPTH {
            return self.give_up("this is nested too deeply; look for wrappers above it that are never closed");
        }
        self.containers.push(container);
        self.continued = self.containers.len();
        self.previous = Line::Other;
    }

    fn open_wrapper(&mut self, element: Element, end: End) {
        let is_indented = element.attributes.get("markdown").map(|_| false);
        let wrapper = Wrapper { name: element.name.clone(), end, line: element.line, is_indented };
        self.write_block(element.line, Mark::Open(element));
        self.push(Container::Wrapper(wrapper));
    }

    /// Closes the innermost wrapper that passes `test`, with all that is in it.
    fn close_wrapper(&mut self, test: impl Fn(&Wrapper) -> bool) -> bool {
        let Some(depth) = self.containers.iter().rposition(|container| container.wrapper().is_some_and(&test)) else {
            return false;
        };
        self.close_down_to(depth + 1);
        self.pop();
        true
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.containers.len() > depth {
            if let Some(Wrapper { end: End::Fence(fence), line, .. }) = self.pop() {
                let fence = fence.to_string().repeat(3);
                self.diagnostics.warn(line, format!("this block is never closed; end it with {fence}"));
            }
        }
    }

    fn pop(&mut self) -> Option<Wrapper> {
        self.flush();
        let container = self.containers.pop();
        self.continued = self.continued.min(self.containers.len());
        self.previous = Line::Other;
        let Container::Wrapper(wrapper) = container? else { return None };
        let mark = self.output.marks.block(Mark::Close(wrapper.name.clone()));
        self.write_line(&mark, self.cursor.line());
        Some(wrapper)
    }

    fn write_block(&mut self, source_line: u32, mark: Mark) {
        self.flush();
        self.close_down_to(self.continued);
        let mark = self.output.marks.block(mark);
        self.write_line(&mark, source_line);
        self.previous = Line::Other;
    }

    fn write_inline(&mut self, mark: Mark) {
        let mark = self.output.marks.inline(mark);
        self.write_text(&mark);
    }

    fn write_text(&mut self, mut text: &str) {
        if self.pending.text.is_empty() {
            self.pending.source_line = self.cursor.line();
            text = text.trim_start();
        }
        self.pending.text.push_str(text);
    }

    /// Writes the pending line, unless all of it was dropped.
    fn flush(&mut self) -> bool {
        let Pending { text, source_line, needs_guard } = std::mem::take(&mut self.pending);
        if text.is_empty() {
            return false;
        }
        let guard = if needs_guard { self.output.marks.inline(Mark::Guard) } else { String::new() };
        self.write_line(&(guard + &text), source_line);
        true
    }

    fn write_line(&mut self, text: &str, source_line: u32) {
        let prefix: String = self.containers.iter_mut().map(Container::take_prefix).collect();
        self.output.push_line(&prefix, text, source_line);
    }

    fn in_quote(&self) -> bool {
        self.containers.iter().any(|container| matches!(container, Container::Quote))
    }

    /// Notes that `bytes` were read in vain, in search of the end of something.
    fn spend_patience(&mut self, bytes: usize) {
        match self.patience.checked_sub(bytes) {
            Some(left) => self.patience = left,
            None => self.give_up("too many tags, comments or braces up to here are never closed"),
        }
    }

    fn give_up(&mut self, reason: &str) {
        self.diagnostics.error(self.cursor.line(), reason);
        self.cursor.take(usize::MAX);
    }

    fn warn_left_out(&mut self, line: u32, what: &str) {
        self.diagnostics.warn(line, format!("left out {what}"));
    }
}
