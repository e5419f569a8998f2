//! A problem set from a spreadsheet: one problem a row.

use std::collections::BTreeSet;

use super::limits::{MAX_PROBLEMS, MAX_TITLE_CHARS};
use super::tree::Node;
use crate::diagnostic::{Diagnostics, Rejected};
use crate::sheet::{Cell, Column, Row, Sheet};
use crate::text::quoted;

pub const COLUMNS: &[Column] = &[
    Column::required(
        "text",
        &["question", "question text", "problem", "problem text", "prompt", "stem", "exercise", "task"],
    ),
    Column::required(
        "correct_answer",
        &[
            "answer",
            "key",
            "answer key",
            "correct",
            "right answer",
            "correct option",
            "correct choice",
            "expected",
            "result",
        ],
    ),
    Column::optional("id", &["problem id", "question id", "item id"]),
    Column::optional("type", &["pack", "subject pack"]),
    Column::optional("age_group", &[]),
    Column::optional("unit", &["units"]),
    Column::optional("tolerance", &["margin"]),
    Column::optional("form", &["answer form"]),
    Column::optional("solution", &["worked solution", "explanation", "working"]),
    Column::optional("weight", &["points", "marks"]),
    Column::optional("skills", &["skill", "tags", "tag", "topics", "topic", "category"]),
    Column::optional("keywords", &["keyword"]),
    Column::optional("wrong_keywords", &["wrong keyword"]),
    Column::repeated("hints", &["hint", "clue"]),
    Column::repeated("choices", &["choice", "options", "option"]),
    Column::repeated("wrong_answer", &["known error", "common error", "common mistake"]),
    Column::repeated("feedback", &["wrong answer feedback", "known error feedback"]),
    Column::repeated("step", &["step text", "step question"]),
    Column::repeated("step_answer", &[]),
    Column::repeated("step_hint", &[]),
];

pub fn read(text: &str, diagnostics: &mut Diagnostics) -> Result<Node, Rejected> {
    let sheet = Sheet::from_text(text, COLUMNS, MAX_PROBLEMS)?;
    report_other_columns(&sheet, diagnostics);
    let age_group = age_group(&sheet, diagnostics);
    let problems = sheet.rows.iter().filter_map(|row| RowReader { sheet: &sheet, row, diagnostics }.problem());
    let title = sheet.title.as_deref().filter(|title| title.chars().count() <= MAX_TITLE_CHARS);
    let (title, problems) = (Node::text(1, title.unwrap_or_default()), Node::list(sheet.header_line, problems));
    Ok(Node::fields(1, [("title", title), ("age_group", age_group), ("problems", problems)]))
}

fn report_other_columns(sheet: &Sheet, diagnostics: &mut Diagnostics) {
    let line = sheet.header_line;
    for heading in &sheet.other_columns {
        if let Some(column) = COLUMNS.iter().find(|column| column.is_misspelt_as(heading)) {
            diagnostics.error(line, format!("unknown column {}: did you mean {}?", quoted(heading), column.name));
        } else if heading.is_empty() {
            diagnostics.warn(line, "left out a column that has no heading");
        } else {
            diagnostics.warn(line, format!("left out the column {}", quoted(heading)));
        }
    }
}

fn age_group(sheet: &Sheet, diagnostics: &mut Diagnostics) -> Node {
    let mut groups = sheet.rows.iter().filter_map(|row| Some((row.line, row.cell("age_group")?.text.as_str())));
    let (line, group) = groups.next().unwrap_or_default();
    if let Some((other, _)) = groups.find(|&(_, other)| other != group) {
        diagnostics.error(other, format!("a set has one age group, and line {line} says {}", quoted(group)));
    }
    Node::text(line, group)
}

struct RowReader<'a> {
    sheet: &'a Sheet,
    row: &'a Row,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> RowReader<'a> {
    fn problem(mut self) -> Option<Node> {
        let (row, line) = (self.row, self.row.line);
        if row.cell("text").is_none() && row.cell("correct_answer").is_none() {
            self.diagnostics.warn(line, "left out this row, which has no question and no answer");
            return None;
        }
        let choices: Vec<_> = self.cells("choices").flat_map(|cell| self.split(cell, &['|', '\n'])).collect();
        let has_choices = !choices.is_empty();
        let mut fields = vec![("choices", Node::list(line, choices))];
        for name in ["id", "type", "text", "unit", "form", "solution"] {
            fields.push((name, self.text(row.cell(name))?));
        }
        for name in ["skills", "keywords", "wrong_keywords"] {
            fields.push((
                name,
                Node::list(line, self.cells(name).flat_map(|cell| self.split(cell, &['|', '\n', ';', ',']))),
            ));
        }
        fields.extend([
            ("correct_answer", self.answer(row.cell("correct_answer"), has_choices)?),
            ("tolerance", self.answer(row.cell("tolerance"), false)?),
            ("weight", self.answer(row.cell("weight"), false)?),
            ("hints", Node::list(line, self.cells("hints").flat_map(|cell| self.split(cell, &['\n'])))),
            ("known_errors", self.known_errors(has_choices)?),
            ("steps", self.steps()?),
        ]);
        self.check_choices()?;
        Some(Node::fields(line, fields))
    }

    fn cells(&self, column: &'static str) -> impl Iterator<Item = &'a Cell> + use<'a> {
        self.row.cells().iter().filter(move |cell| cell.column == column)
    }

    /// The items in a cell. One in a numbered column is a single item, since `|x|` has bars of its own.
    fn split(&self, cell: &Cell, separators: &[char]) -> Vec<Node> {
        let separators = if cell.label.is_empty() { separators } else { &[] };
        cell.text.split(separators).map(|item| Node::text(self.row.line, item)).collect()
    }

    fn text(&mut self, cell: Option<&Cell>) -> Option<Node> {
        self.node(cell.map(|cell| cell.check_is_no_error().map(|()| cell.text.clone())))
    }

    /// An answer that names a choice must be left as that choice is written.
    fn answer(&mut self, cell: Option<&Cell>, is_choice: bool) -> Option<Node> {
        if is_choice { self.text(cell) } else { self.node(cell.map(|cell| self.sheet.key(cell))) }
    }

    fn node(&mut self, text: Option<Result<String, impl ToString>>) -> Option<Node> {
        let line = self.row.line;
        let text = text.transpose().map_err(|doubt| self.diagnostics.error(line, doubt.to_string())).ok()?;
        Some(Node::text(line, &text.unwrap_or_default()))
    }

    fn check_choices(&mut self) -> Option<()> {
        for cell in self.cells("choices") {
            self.node(Some(cell.check_is_intact().map(|()| String::new())))?;
        }
        // An empty cell among the choices would move the letters of those after it.
        let labels = self.cells("choices").map(|cell| cell.label.as_str());
        let gap = labels
            .zip('a'..='z')
            .find(|(label, letter)| label.starts_with(char::is_alphabetic) && !label.starts_with(*letter));
        let gap = gap.map(|(_, letter)| {
            Err(format!("choice {} is empty, though a later one is not", letter.to_ascii_uppercase()))
        });
        self.node(gap).map(drop)
    }

    /// The cells of repeated columns that share a label, such as "Step 1" and "Step 1 answer".
    fn groups<const N: usize>(&self, columns: [&'static str; N]) -> Vec<[Option<&'a Cell>; N]> {
        let mut seen = BTreeSet::new();
        let cells = self.row.cells().iter().filter(|cell| columns.contains(&cell.column));
        let labels = cells.map(|cell| &cell.label).filter(|label| seen.insert(*label));
        labels.map(|label| columns.map(|column| self.cells(column).find(|cell| cell.label == *label))).collect()
    }

    fn known_errors(&mut self, has_choices: bool) -> Option<Node> {
        let (line, mut errors) = (self.row.line, Vec::new());
        for [answer, feedback] in self.groups(["wrong_answer", "feedback"]) {
            if answer.is_none() {
                self.diagnostics.warn(line, "left out feedback that has no wrong answer beside it");
                continue;
            }
            errors.push(Node::fields(
                line,
                [("answer", self.answer(answer, has_choices)?), ("feedback", self.text(feedback)?)],
            ));
        }
        Some(Node::list(line, errors))
    }

    fn steps(&mut self) -> Option<Node> {
        let (line, mut steps) = (self.row.line, Vec::new());
        for [text, answer, hint] in self.groups(["step", "step_answer", "step_hint"]) {
            let fields = [
                ("text", self.text(text)?),
                ("correct_answer", self.answer(answer, false)?),
                ("hint", self.text(hint)?),
            ];
            steps.push(Node::fields(line, fields));
        }
        Some(Node::list(line, steps))
    }
}
