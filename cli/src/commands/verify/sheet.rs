//! `meno verify --csv`: every row comes out again, with its judgement or with why it has none.

use std::io;
use std::path::Path;

use anyhow::{Context, anyhow};
use clap::ValueEnum;
use indicatif::ProgressBar;
use meno_content::{Column, Row, Sheet};
use meno_problems::{Form, Key};
use meno_proto::v1::{Judgement, Verdict};
use meno_runtime::Limits;

use super::Terms;
use crate::output::{self, Reported, json, outcome, plural, say};

const COLUMNS: [Column; 9] = [
    Column::required("key", &["correct answer", "right answer", "expected", "solution"]),
    Column::required("message", &["response", "answer", "student answer", "learner answer", "given"]),
    Column::optional("question", &["problem", "prompt"]),
    Column::optional("unit", &["units"]),
    Column::optional("tolerance", &[]),
    Column::optional("form", &[]),
    Column::optional("kind", &[]),
    Column::optional("locale", &[]),
    Column::optional("subject", &[]),
];
const RESULT_COLUMNS: [&str; 4] = ["outcome", "value", "misconception", "reasoning"];

pub async fn judge(path: &Path, defaults: &Terms, limits: &Limits, as_json: bool) -> anyhow::Result<()> {
    let source = tokio::fs::read(path).await.with_context(|| format!("cannot read {}", path.display()))?;
    // "Answer" is the learner's, unless the sheet has no other column that could be the key.
    let mut other_way = COLUMNS;
    (other_way[0].synonyms, other_way[1].synonyms) =
        (&["answer"], &["response", "student answer", "learner answer", "given"]);
    let sheet =
        Sheet::read(&source, &COLUMNS).or_else(|rejected| Sheet::read(&source, &other_way).map_err(|_| rejected));
    let sheet = sheet.map_err(|rejected| {
        output::diagnostics(path, "error", &rejected.errors);
        Reported
    })?;
    for heading in &sheet.other_columns {
        if let Some(meant) = COLUMNS.iter().find(|column| column.is_misspelt_as(heading)) {
            output::diagnostic(
                path,
                sheet.header_line,
                "warning",
                &format!("the column {heading:?} is not read; is it {:?}?", meant.name),
            );
        }
    }

    let progress = ProgressBar::new(sheet.rows.len() as u64);
    let judged: Vec<_> =
        progress.wrap_iter(sheet.rows.iter()).map(|row| judge_row(&sheet, row, defaults, limits)).collect();
    progress.finish_and_clear();
    if as_json { write_json(&sheet, &judged) } else { write_csv(&sheet, &judged) }?;

    for (row, error) in sheet.rows.iter().zip(&judged).filter_map(|(row, judged)| Some((row, judged.as_ref().err()?))) {
        output::diagnostic(path, row.line, "error", &error.to_string());
    }
    let correct = judged.iter().flatten().filter(|judgement| judgement.verdict() == Verdict::Correct).count();
    let failed = judged.iter().filter(|judged| judged.is_err()).count();
    output::note(format_args!("{}: {correct} correct, {failed} not judged.", plural(judged.len(), "row")));
    if failed == 0 { Ok(()) } else { Err(Reported.into()) }
}

fn judge_row(sheet: &Sheet, row: &Row, defaults: &Terms, limits: &Limits) -> anyhow::Result<Judgement> {
    let text =
        |column, default: &Option<String>| row.cell(column).map(|cell| cell.text.clone()).or_else(|| default.clone());
    let number = |column| row.cell(column).map(|cell| sheet.key(cell)).transpose();
    let terms = Terms {
        question: text("question", &defaults.question),
        unit: text("unit", &defaults.unit),
        tolerance: number("tolerance")?.or_else(|| defaults.tolerance.clone()),
        form: named(row, "form")?.or(defaults.form),
        kind: named(row, "kind")?.or(defaults.kind),
        locale: text("locale", &defaults.locale),
        subject: text("subject", &defaults.subject),
    };
    // A learner's "1/2" is as likely to have been turned into a date as a key is.
    row.cell("message").map(meno_content::Cell::check_is_intact).transpose()?;
    let (key, message) = (number("key")?.context("the key is missing")?, row.text("message"));
    let is_number = matches!(Key::infer(&key, "", "", Form::Any, None), Ok(Key::Numeric { .. }));
    if is_number
        && terms.locale.is_none()
        && row.cell("message").is_some_and(|cell| sheet.key(cell).ok().as_deref() != Some(message))
    {
        anyhow::bail!(
            "{message:?} depends on how the learner writes decimals; name that with --locale, such as en or de"
        );
    }
    terms.judge(&key, message, limits)
}

fn named<T: ValueEnum>(row: &Row, column: &str) -> anyhow::Result<Option<T>> {
    let valid = || {
        T::value_variants()
            .iter()
            .filter_map(|name| Some(name.to_possible_value()?.get_name().to_owned()))
            .collect::<Vec<_>>()
    };
    let read = |text: &str| {
        T::from_str(text, true).map_err(|_| anyhow!("the {column} {text:?} is not one of {}", valid().join(", ")))
    };
    row.cell(column).map(|cell| read(&cell.text)).transpose()
}

fn write_json(sheet: &Sheet, judged: &[anyhow::Result<Judgement>]) -> anyhow::Result<()> {
    for (row, judged) in sheet.rows.iter().zip(judged) {
        say(match judged {
            Ok(judgement) => {
                serde_json::json!({ "line": row.line, "judgement": json::value("meno.v1.Judgement", judgement)? })
            }
            Err(error) => serde_json::json!({ "line": row.line, "error": error.to_string() }),
        })?;
    }
    Ok(())
}

fn write_csv(sheet: &Sheet, judged: &[anyhow::Result<Judgement>]) -> anyhow::Result<()> {
    let is_used =
        |name: &&str| ["key", "message"].contains(name) || sheet.rows.iter().any(|row| row.cell(name).is_some());
    let used: Vec<_> = COLUMNS.iter().map(|column| column.name).filter(is_used).collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    let headings = sheet.other_columns.iter().map(String::as_str).chain(used.iter().copied()).chain(RESULT_COLUMNS);
    writer.write_record(headings.map(as_text))?;
    for (row, judged) in sheet.rows.iter().zip(judged) {
        let result = match judged {
            Ok(judgement) => [
                outcome(judgement),
                judgement.value.clone(),
                judgement.misconception_id.clone(),
                judgement.reasoning.clone(),
            ],
            Err(error) => ["error".into(), String::new(), String::new(), error.to_string()],
        };
        let cells = row.others.iter().map(String::as_str).chain(used.iter().map(|name| row.text(name)));
        writer.write_record(cells.chain(result.iter().map(String::as_str)).map(as_text))?;
    }
    Ok(io::Write::write_all(&mut io::stdout(), &writer.into_inner()?)?)
}

/// Marks what a spreadsheet would run as a formula, or turn into a date.
fn as_text(cell: &str) -> String {
    let is_number = cell.parse::<f64>().is_ok();
    let is_formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r']);
    let is_date_like = cell.contains(['/', '-'])
        && cell.chars().all(|character| character.is_ascii_digit() || "/-".contains(character));
    if !is_number && (is_formula || is_date_like) { format!("'{cell}") } else { cell.to_owned() }
}
