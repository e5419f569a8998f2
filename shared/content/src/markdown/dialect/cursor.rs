//! A position in the source that only moves forward.

use std::cell::Cell;

use crate::text::{Excerpt, before, count_newlines, first_line, pattern};

pattern!(PARAGRAPH_END = r"\n[ \t>]*(?:\n|\z|```|~~~|:::|#{1,6} |[-*+] |[0-9]{1,9}[.)] )");

pub struct Cursor<'a> {
    source: &'a str,
    offset: usize,
    line: u32,
    // Both ends are remembered, so that asking for them all along a very long line stays linear.
    line_end: Cell<Option<usize>>,
    paragraph_end: Cell<Option<usize>>,
}

impl<'a> Cursor<'a> {
    pub fn new(source: Excerpt<'a>) -> Self {
        let (line_end, paragraph_end) = Default::default();
        Self { source: source.text, offset: 0, line: source.first_line, line_end, paragraph_end }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn line(&self) -> u32 {
        self.line
    }

    pub fn previous_char(&self) -> Option<char> {
        before(self.source, self.offset).chars().next_back()
    }

    pub fn rest(&self) -> &'a str {
        self.source.get(self.offset..).unwrap_or_default()
    }

    pub fn rest_of_line(&self) -> &'a str {
        self.rest_until(&self.line_end, |rest| first_line(rest).len())
    }

    pub fn rest_of_paragraph(&self) -> &'a str {
        self.rest_until(&self.paragraph_end, |rest| PARAGRAPH_END.find(rest).map_or(rest.len(), |end| end.start()))
    }

    fn rest_until(&self, known_end: &Cell<Option<usize>>, length: impl Fn(&str) -> usize) -> &'a str {
        let end =
            known_end.get().filter(|&end| end >= self.offset).unwrap_or_else(|| self.offset + length(self.rest()));
        known_end.set(Some(end));
        before(self.rest(), end - self.offset)
    }

    /// Moves past some bytes, and returns them.
    pub fn take(&mut self, bytes: usize) -> &'a str {
        let taken = before(self.rest(), bytes);
        self.offset += taken.len();
        self.line += count_newlines(taken);
        taken
    }

    /// Moves along the line until only `tail` is left of it.
    pub fn skip_to(&mut self, tail: &str) {
        self.take(self.rest_of_line().len().saturating_sub(tail.len()));
    }

    pub fn next_line(&mut self) {
        self.take(self.rest_of_line().len() + 1);
    }
}
