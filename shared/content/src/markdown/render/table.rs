//! Tables, from Markdown or HTML, as pipe tables.

use std::collections::HashSet;

use super::{Renderer, passage};
use crate::markdown::tree::{Element, Node};
use crate::markdown::{Block, Kind, Phrase};

/// The most rows or columns that one cell may span.
const MAX_SPAN: usize = 32;

impl Renderer<'_> {
    pub(super) fn table(&mut self, table: &Element) -> Vec<Block> {
        let rows = rows(table);
        // A pipe table cannot hold lines of code, so such a table is read cell by cell.
        if rows.is_empty() || holds_code(table) {
            return self.blocks(&table.children, table.line);
        }
        let mut grid = self.grid(&rows);
        let has_header = table.elements().any(|part| part.name == "thead")
            || rows.first().is_some_and(|row| cells(row).any(|cell| cell.name == "th"));
        if !has_header {
            grid.insert(0, Vec::new());
        }
        let width = grid.iter().map(Vec::len).max().unwrap_or(0);
        let delimiters = table.attributes.get("delimiters").unwrap_or_default().split_whitespace();
        let delimiters: Vec<_> = delimiters.chain(std::iter::repeat("---")).take(width).collect();
        if let Some(header) = grid.first_mut() {
            header.resize(width, Phrase::default());
        }

        let mut lines: Vec<_> = grid.iter().map(|row| line(row.iter().map(|cell| cell.markdown.as_str()))).collect();
        lines.insert(1, line(delimiters.into_iter()));
        let words: Vec<_> =
            grid.iter().flatten().map(|cell| cell.plain.as_str()).filter(|text| !text.is_empty()).collect();
        let text = Phrase { markdown: lines.join("\n"), plain: words.join(" ") };

        let captions = table.elements().filter(|part| part.name == "caption");
        let mut blocks: Vec<_> = captions.flat_map(|caption| self.wrapper(caption)).collect();
        blocks.extend(passage(Kind::Table, text, table.line));
        blocks
    }

    /// A cell that spans others leaves them empty, so that every cell stays under its own heading.
    fn grid(&mut self, rows: &[&Element]) -> Vec<Vec<Phrase>> {
        let mut covered = HashSet::new();
        let mut grid = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let mut texts = Vec::new();
            for cell in cells(row) {
                while covered.remove(&(index, texts.len())) {
                    texts.push(Phrase::default());
                }
                let span =
                    |name| cell.attributes.get(name).and_then(|span| span.parse().ok()).unwrap_or(1).clamp(1, MAX_SPAN);
                let (height, width) = (span("rowspan"), span("colspan"));
                if height * width > 1 && self.can_add(height * width * size_of::<Phrase>(), cell.line) {
                    let columns = texts.len()..texts.len() + width;
                    covered.extend(
                        (index..index + height).flat_map(|row| columns.clone().map(move |column| (row, column))),
                    );
                }
                texts.push(self.one_line(&cell.children));
            }
            grid.push(texts);
        }
        grid
    }
}

fn cells(row: &Element) -> impl Iterator<Item = &Element> {
    row.elements().filter(|cell| cell.name == "td" || cell.name == "th")
}

fn rows(parent: &Element) -> Vec<&Element> {
    parent.elements().flat_map(|part| if cells(part).next().is_some() { vec![part] } else { rows(part) }).collect()
}

fn holds_code(element: &Element) -> bool {
    element.children.iter().any(|child| matches!(child, Node::CodeBlock { .. } | Node::Question(_)))
        || element.elements().any(holds_code)
}

fn line<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    format!("| {} |", cells.map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
}
