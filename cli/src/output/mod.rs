//! What the commands print. Data goes to standard output, and everything about it to standard error.

mod failure;
pub mod json;
pub mod markdown;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use console::{Alignment, measure_text_width, pad_str, style};
use meno_proto::v1::{Assessment, Session, Status};
use prost_types::Timestamp;

pub use self::failure::{Interrupted, Reported, finish, usage_error};

/// Unlike `println!`, this does not panic when the reader has gone.
pub fn say(line: impl Display) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// A remark from the command line itself, set apart from a conversation.
pub fn aside(text: &str) -> anyhow::Result<()> {
    say(style(textwrap::fill(&plain(text), markdown::width())).dim())
}

pub fn note(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

/// In the form that editors and CI systems turn into links.
pub fn diagnostic(path: &Path, line: u32, level: &str, message: &str) {
    let line = if line == 0 { String::new() } else { format!(":{line}") };
    note(format_args!("{}{line}: {level}: {}", path.display(), plain(message)));
}

/// Someone else's text on one line, with nothing in it that a terminal would obey.
pub fn plain(text: &str) -> String {
    let shown = |character: char| {
        if character.is_control() { character.escape_default().to_string() } else { character.into() }
    };
    text.chars().map(shown).collect()
}

/// An enum value's name as words: `END_REASON_FINISHED_EARLY` is "finished early".
pub fn words(name: &str, prefix: &str) -> String {
    name.trim_start_matches(prefix).replace('_', " ").to_lowercase()
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// In UTC, to the second.
pub fn time(time: Option<Timestamp>) -> String {
    let whole = time.map(|time| Timestamp { nanos: 0, ..time }.to_string()).unwrap_or_default();
    whole.replace('T', " ").replace('Z', "")
}

pub fn standing(session: &Session) -> String {
    match session.status() {
        Status::Active => "active".into(),
        _ => words(session.end_reason().as_str_name(), "END_REASON_"),
    }
}

pub fn score(grade: &Assessment) -> String {
    match grade.score {
        Some(score) => format!("Score: {:.0}%. {}", score * 100.0, grade.summary),
        None => grade.summary.clone(),
    }
}

/// Lines of aligned columns. The first row is the header.
pub fn table(rows: &[Vec<String>]) -> Vec<String> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| measure_text_width(cell)).max();
    let widths: Vec<_> = (0..columns).filter_map(width).collect();
    let line = |(index, row): (usize, &Vec<String>)| {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, &width)| pad_str(cell, width, Alignment::Left, None)).collect();
        let line = cells.join("  ").trim_end().to_owned();
        if index == 0 { style(line).bold().to_string() } else { line }
    };
    rows.iter().enumerate().map(line).collect()
}
