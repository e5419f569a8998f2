//! Finds a sheet's header, and with it the separator.

use std::collections::HashSet;

use meno_problems::nearest;

use super::records::{Record, Records};
use crate::diagnostic::{Diagnostics, Rejected};
use crate::text::{group, pattern, quoted, resembles};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const MAX_ROWS_ABOVE_HEADER: usize = 50;
const MAX_COLUMNS: usize = 200;

pattern!(SEPARATOR_LINE = r#"(?i)^"?sep=([,;\t|])"#);
pattern!(REMARK = r"\s*(?:\([^()]*\)|\[[^\[\]]*\])\s*$");
pattern!(LABEL = r"^(.*?)(?:(\d+)(.*)|[\s_-]([a-z]))$");

/// A column that the caller looks for. Letter case, spaces and punctuation in a heading do not matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Column {
    pub name: &'static str,
    /// Other headings for it. Where a sheet has several, the name is taken first, and then the earliest of these.
    pub synonyms: &'static [&'static str],
    need: Need,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Need {
    Required,
    Optional,
    Repeated,
}

impl Column {
    pub const fn required(name: &'static str, synonyms: &'static [&'static str]) -> Self {
        Self { name, synonyms, need: Need::Required }
    }

    pub const fn optional(name: &'static str, synonyms: &'static [&'static str]) -> Self {
        Self { name, synonyms, need: Need::Optional }
    }

    /// One that a sheet may have any number of, such as "Hint 1" and "Hint 2".
    pub const fn repeated(name: &'static str, synonyms: &'static [&'static str]) -> Self {
        Self { name, synonyms, need: Need::Repeated }
    }

    /// Whether a heading looks like a misspelling of this column's.
    pub fn is_misspelt_as(&self, heading: &str) -> bool {
        let letters = bare(heading).replace(|c: char| c.is_ascii_digit(), "");
        let mut names = self.headings().map(bare).filter(|name| name.len() > 3 && *name != letters);
        names.any(|name| name.chars().next() == letters.chars().next() && resembles(&letters, &name))
    }

    fn headings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.synonyms.iter().copied())
    }

    /// How far down this column's headings `text` comes, and its label.
    fn rank(&self, text: &str) -> Option<(usize, String)> {
        let text = REMARK.replace(text, "").to_lowercase();
        let position = |text: &str| {
            let wanted = bare(text);
            self.headings().position(|name| bare(name) == wanted)
        };
        position(&text).map(|rank| (rank, String::new())).or_else(|| {
            let found = LABEL.captures(&text).filter(|_| self.need == Need::Repeated)?;
            let rank = position(&[group(&found, 1), group(&found, 3)].concat())?;
            Some((rank, [group(&found, 2), group(&found, 4)].concat()))
        })
    }
}

fn bare(heading: &str) -> String {
    heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

pub struct Heading {
    text: String,
    pub column: Option<&'static str>,
    pub label: String,
}

pub struct Header {
    pub line: u32,
    pub separator: char,
    pub title: Option<String>,
    pub headings: Vec<Heading>,
}

impl Header {
    /// The row near the top that names the most columns, and the rows under it.
    pub fn find<'a>(text: &'a str, columns: &[Column]) -> Result<(Self, Records<'a>), Rejected> {
        let declared = SEPARATOR_LINE.captures(text).and_then(|found| group(&found, 1).chars().next());
        let separators = SEPARATORS.into_iter().filter(|&separator| declared.is_none_or(|only| only == separator));
        let candidates = separators.flat_map(|separator| {
            let records = Records::new(text, separator).take(MAX_ROWS_ABOVE_HEADER).map_while(Result::ok);
            let records = records.filter(|record| record.cells.iter().skip(MAX_COLUMNS).all(String::is_empty));
            records.map(move |record| Self::new(&record, separator, columns))
        });
        let unnamed = |header: &Self| columns.iter().filter(|column| !header.has(column)).count();
        let best = candidates.min_by_key(|header| (header.missing(columns).count(), unnamed(header)));
        let Some(mut header) = best.filter(|header| unnamed(header) < columns.len()) else {
            return Err(Rejected::whole_file(no_header(columns)));
        };
        header.check(columns)?;

        let mut records = Records::new(text, header.separator);
        let above: Vec<_> = records.by_ref().flatten().take_while(|record| record.line < header.line).collect();
        header.title = above.iter().find(|record| declared.is_none() || record.line > 1).and_then(title);
        Ok((header, records))
    }

    fn new(record: &Record, separator: char, columns: &[Column]) -> Self {
        let heading = |text: &String| Heading { text: text.clone(), column: None, label: String::new() };
        let mut headings: Vec<_> = record.cells.iter().take(MAX_COLUMNS).map(heading).collect();
        for column in columns {
            let ranks: Vec<_> = headings.iter().map(|heading| column.rank(&heading.text)).collect();
            let best = ranks.iter().flatten().map(|(rank, _)| *rank).min();
            for (heading, rank) in headings.iter_mut().zip(ranks).filter(|(heading, _)| heading.column.is_none()) {
                if let Some((_, label)) = rank.filter(|(rank, _)| column.need == Need::Repeated || Some(*rank) == best)
                {
                    (heading.column, heading.label) = (Some(column.name), label);
                }
            }
        }
        Self { line: record.line, separator, title: None, headings }
    }

    fn has(&self, column: &Column) -> bool {
        self.headings.iter().any(|heading| heading.column == Some(column.name))
    }

    fn missing<'a>(&self, columns: &'a [Column]) -> impl Iterator<Item = &'a Column> {
        columns.iter().filter(|column| column.need == Need::Required && !self.has(column))
    }

    fn check(&self, columns: &[Column]) -> Result<(), Rejected> {
        let mut diagnostics = Diagnostics::default();
        for column in self.missing(columns) {
            let others = self.headings.iter().filter(|heading| heading.column.is_none());
            let advice = match others.map(|heading| &heading.text).find(|text| column.is_misspelt_as(text)) {
                Some(text) => {
                    format!("should {} be {}?", quoted(text), nearest(text, column.headings()).unwrap_or(column.name))
                }
                None => format!("head one with any of: {}", column.headings().collect::<Vec<_>>().join(", ")),
            };
            diagnostics.error(self.line, format!("there is no {} column: {advice}", column.name));
        }
        let mut labels = HashSet::new();
        let mut named = self.headings.iter().filter_map(|heading| Some((heading.column?, heading)));
        if let Some((name, heading)) = named.find(|(name, heading)| !labels.insert((*name, &heading.label))) {
            let message = format!("{} is a second {name} column; rename or remove one of them", quoted(&heading.text));
            diagnostics.error(self.line, message);
        }
        diagnostics.finish().map(drop)
    }

    /// Sheets that were pasted together have their header more than once.
    pub fn is_repeated_by(&self, record: &Record) -> bool {
        record.filled().eq(self.headings.iter().map(|heading| &heading.text).filter(|text| !text.is_empty()))
    }

    /// The index and heading of each column that was not asked for and is not wholly empty.
    pub fn other_columns(&self, records: &[Record]) -> Vec<(usize, String)> {
        let cells = records.iter().flat_map(|record| record.cells.iter().enumerate());
        let filled: HashSet<usize> = cells.filter(|(_, cell)| !cell.is_empty()).map(|(index, _)| index).collect();
        (self.headings.iter().enumerate())
            .filter(|(index, heading)| heading.column.is_none() && (filled.contains(index) || !heading.text.is_empty()))
            .map(|(index, heading)| (index, heading.text.clone()))
            .collect()
    }
}

fn title(record: &Record) -> Option<String> {
    let text = record.filled().map(String::as_str).collect::<Vec<_>>().join(", ");
    Some(text.trim_start_matches(['#', ' ']).to_owned()).filter(|title| !title.is_empty())
}

fn no_header(columns: &[Column]) -> String {
    let required = columns.iter().filter(|column| column.need == Need::Required).map(|column| column.name);
    format!("there is no header: the first row must name the columns {}", required.collect::<Vec<_>>().join(" and "))
}
