//! Cuts text into rows of cells.
//!
//! The `csv` crate will not do: it lets a quote that is never closed swallow the rows under it without a word, and
//! takes no quote after a space, as in `1, "a, b"`.

use crate::diagnostic::Rejected;
use crate::text::{after, before, count_newlines, first_line};

/// A row with something in it. Its cells are trimmed.
#[derive(Debug)]
pub struct Record {
    pub line: u32,
    pub cells: Vec<String>,
}

impl Record {
    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn is_comment(&self) -> bool {
        self.filled().count() == 1 && self.cells.first().is_some_and(|cell| cell.starts_with("# "))
    }
}

pub struct Records<'a> {
    rest: &'a str,
    line: u32,
    separator: char,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, line: 1, separator }
    }

    fn record(&mut self) -> Result<Record, Rejected> {
        let mut record = Record { line: self.line, cells: Vec::new() };
        loop {
            record.cells.push(self.cell()?.trim_matches(is_invisible).to_owned());
            if !self.take(1).starts_with(self.separator) {
                return Ok(record);
            }
        }
    }

    fn cell(&mut self) -> Result<String, Rejected> {
        let ends = [self.separator, '\n'];
        if let Some(inside) = self.rest.trim_start_matches(' ').strip_prefix('"') {
            let text = until_closing_quote(inside).ok_or_else(|| self.never_closed())?;
            let following = after(inside, text.len() + 1).trim_start_matches(' ');
            if following.is_empty() || following.starts_with(ends) {
                self.take(self.rest.len() - following.len());
                return Ok(text.replace("\"\"", "\""));
            }
            // A cell may begin with a quotation, but one that runs over a line has lost its own closing quote.
            if first_line(text) != text {
                return Err(self.never_closed());
            }
        }
        Ok(self.take(self.rest.find(ends).unwrap_or(self.rest.len())).to_owned())
    }

    fn never_closed(&mut self) -> Rejected {
        self.rest = "";
        Rejected::at(self.line, "a cell opens with a double quote that is never closed")
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken = before(self.rest, bytes);
        self.rest = after(self.rest, taken.len());
        self.line = self.line.saturating_add(count_newlines(taken));
        taken
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, Rejected>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.record() {
                Ok(record) if record.filled().next().is_none() => {}
                record => return Some(record),
            }
        }
        None
    }
}

fn until_closing_quote(inside: &str) -> Option<&str> {
    let mut end = inside.find('"')?;
    while after(inside, end + 1).starts_with('"') {
        end += 2 + after(inside, end + 2).find('"')?;
    }
    Some(before(inside, end))
}

fn is_invisible(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}')
}
