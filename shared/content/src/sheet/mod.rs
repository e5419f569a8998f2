//! Reads a table as spreadsheets save it and people type it.
//!
//! Cells may be separated by commas, semicolons, tabs or bars. The header may be anywhere near the top, in any letter
//! case, and empty rows and columns are skipped.

mod header;
mod keys;
mod records;

pub use header::Column;
use header::{Header, Heading};
use keys::Decimals;
pub use keys::DoubtfulKey;
pub(crate) use keys::check_is_no_date;
use records::Record;

use crate::decode::decode;
use crate::diagnostic::{Diagnostics, Rejected};
use crate::text::{group, pattern, quoted};

// The two ways of telling a spreadsheet that a cell is text: `'1/2` and `="1/2"`.
pattern!(KEPT_AS_TEXT = r#"^(?:'([\d=+\-.@(][^']*)|="([^"]*)")$"#);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sheet {
    /// The first line above the header, if there is one.
    pub title: Option<String>,
    pub header_line: u32,
    /// The headings of the columns that were not asked for. A column with cells and no heading has an empty one.
    pub other_columns: Vec<String>,
    /// Never empty.
    pub rows: Vec<Row>,
    decimals: Decimals,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// Where the row starts in the file.
    pub line: u32,
    /// One for each of the sheet's `other_columns`.
    pub others: Vec<String>,
    cells: Vec<Cell>,
}

/// A cell that is not empty, in a column that was asked for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cell {
    pub column: &'static str,
    /// What tells repeated columns apart: "2" in "Hint 2", "b" in "Option B".
    pub label: String,
    pub text: String,
    is_kept_as_text: bool,
}

impl Sheet {
    pub fn read(source: &[u8], columns: &[Column]) -> Result<Self, Rejected> {
        Self::from_text(&decode(source).map_err(Rejected::whole_file)?, columns, usize::MAX)
    }

    pub(crate) fn from_text(text: &str, columns: &[Column], max_rows: usize) -> Result<Self, Rejected> {
        let (header, records) = Header::find(text, columns)?;
        let mut records: Vec<Record> = records.collect::<Result<_, _>>()?;
        records.retain(|record| !record.is_comment() && !header.is_repeated_by(record));
        if let Some(extra) = records.get(max_rows) {
            let message = format!("the sheet passes {max_rows} rows here; divide it into several files");
            return Err(Rejected::at(extra.line, message));
        }
        check_shape(&header, &records)?;

        let others = header.other_columns(&records);
        let rows: Vec<Row> = records.iter().map(|record| Row::new(record, &header, &others)).collect();
        let cells = rows.iter().flat_map(|row| &row.cells).map(|cell| cell.text.as_str());
        Ok(Self {
            decimals: Decimals::of(header.separator, cells),
            title: header.title,
            header_line: header.line,
            other_columns: others.into_iter().map(|(_, heading)| heading).collect(),
            rows,
        })
    }

    /// A cell that holds a key or another number, in English notation. It is refused where a spreadsheet has turned it
    /// into a date or an error, or where its comma, point or sign could mean two things.
    pub fn key(&self, cell: &Cell) -> Result<String, DoubtfulKey> {
        cell.check_is_intact()?;
        keys::check_sign_is_clear(&cell.text)?;
        self.decimals.in_english(&cell.text)
    }
}

fn check_shape(header: &Header, records: &[Record]) -> Result<(), Rejected> {
    let mut diagnostics = Diagnostics::default();
    if records.is_empty() {
        diagnostics.error(header.line, "there are no rows under the header");
    }
    for record in records {
        if let Some(extra) = record.cells.iter().skip(header.headings.len()).find(|cell| !cell.is_empty()) {
            let (extra, separator) = (quoted(extra), header.separator);
            let message = format!(
                "this row has more cells than the header, from {extra} on; put a cell that holds {separator:?} in double quotes"
            );
            diagnostics.error(record.line, message);
        }
    }
    diagnostics.finish().map(drop)
}

impl Row {
    fn new(record: &Record, header: &Header, others: &[(usize, String)]) -> Self {
        let cell = |(heading, text): (&Heading, &String)| {
            let kept = KEPT_AS_TEXT.captures(text).map(|found| [group(&found, 1), group(&found, 2)].concat());
            let (column, label, is_kept_as_text) = (heading.column?, heading.label.clone(), kept.is_some());
            let text = kept.unwrap_or_else(|| text.clone());
            (!text.is_empty()).then_some(Cell { column, label, text, is_kept_as_text })
        };
        let mut cells: Vec<_> = header.headings.iter().zip(&record.cells).filter_map(cell).collect();
        cells.sort_by_cached_key(|cell| (cell.label.len(), cell.label.clone()));
        Self {
            line: record.line,
            others: others.iter().map(|(index, _)| record.cells.get(*index).cloned().unwrap_or_default()).collect(),
            cells,
        }
    }

    /// The text in a column, which is empty where the cell is, or the sheet has no such column.
    pub fn text(&self, column: &str) -> &str {
        self.cell(column).map_or("", |cell| &cell.text)
    }

    pub fn cell(&self, column: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.column == column)
    }

    /// In the order of their labels, so that "Hint 1" comes before "Hint 2" wherever it stands.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl Cell {
    /// Refuses what a spreadsheet has turned into a date or an error. A date after an apostrophe is meant as one.
    pub fn check_is_intact(&self) -> Result<(), DoubtfulKey> {
        if !self.is_kept_as_text {
            keys::check_is_no_date(&self.text)?;
        }
        self.check_is_no_error()
    }

    /// Refuses `#NAME?` and the like, which a spreadsheet leaves where it took the text for a formula.
    pub fn check_is_no_error(&self) -> Result<(), DoubtfulKey> {
        keys::check_is_no_error(&self.text)
    }
}
