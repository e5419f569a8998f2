//! kramdown's tables, which need no header and whose rule need not match the columns.

use super::containers::{self, indentation};
use super::{Line, Scanner};
use crate::text::pattern;

pattern!(DELIMITER = r"^[ \t:+-]*\|[ \t:|+=-]*[-=][ \t:|+=-]*$");

/// Whether the line is the rule under a table's header.
pub fn is_delimiter(text: &str) -> bool {
    DELIMITER.is_match(text)
}

fn count_cells(row: &str) -> usize {
    let row = row.trim();
    let inside = row.strip_prefix('|').unwrap_or(row);
    let inside = inside.strip_suffix('|').unwrap_or(inside);
    1 + inside.matches('|').count() - inside.matches("\\|").count()
}

impl<'a> Scanner<'a> {
    /// Reads the table that starts at the cursor, if it is one that CommonMark would take for a paragraph.
    pub(super) fn irregular_table(&mut self) -> bool {
        if self.previous == Line::Row || !self.cursor.rest_of_line().starts_with('|') {
            return false;
        }
        self.close_down_to(self.continued);
        let rows = self.rows_ahead();
        let [first, second, ..] = rows.as_slice() else { return false };
        if is_delimiter(second) && count_cells(second) == count_cells(first) {
            return false;
        }
        let width = rows.iter().filter(|row| !is_delimiter(row)).map(|row| count_cells(row)).max().unwrap_or(1);
        let has_header = is_delimiter(second) && count_cells(first) == width;
        if has_header {
            self.text(Line::Row);
        } else {
            self.write_line(&format!("|{}", " |".repeat(width)), self.cursor.line());
        }
        self.write_line(&format!("|{}", "-|".repeat(width)), self.cursor.line());
        if !has_header {
            self.row();
        }
        while let Some(row) = self.line_in_containers().map(str::trim_start).filter(|row| row.starts_with('|')) {
            self.cursor.skip_to(row);
            self.row();
        }
        self.previous = Line::Row;
        true
    }

    fn rows_ahead(&self) -> Vec<&'a str> {
        let row = |line| {
            let (continued, rest) = containers::continued(&self.containers, line);
            Some(indentation(rest).1).filter(|row| continued == self.containers.len() && row.starts_with('|'))
        };
        let others = self.cursor.rest().split('\n').skip(1).map_while(row);
        std::iter::once(self.cursor.rest_of_line()).chain(others).collect()
    }

    fn row(&mut self) {
        if is_delimiter(self.cursor.rest_of_line()) { self.cursor.next_line() } else { self.text(Line::Row) }
    }
}
