//! What the commands print. Data goes to standard output, and everything about it to standard error.

mod failure;
pub mod json;
mod listing;
mod log_format;
pub mod markdown;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use console::{Alignment, measure_text_width, pad_str, style};
use meno_content::Diagnostic;
use meno_proto::v1::{Assessment, Intent, Judgement, Session, Status, Verdict};
use prost_types::Timestamp;

pub use self::failure::{Interrupted, Reported, finish, usage_error};
pub(crate) use self::listing::fetch;
pub use self::listing::{Filter, Listing};
pub use self::log_format::{LogFormat, WithTraceId};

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

pub fn diagnostics(path: &Path, level: &str, diagnostics: &[Diagnostic]) {
    for Diagnostic { line, message } in diagnostics {
        diagnostic(path, *line, level, message);
    }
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

/// The verdict on an answer, or else what the message was.
pub fn outcome(judgement: &Judgement) -> String {
    match judgement.intent() {
        Intent::Answer if judgement.verdict() != Verdict::Unspecified => {
            words(judgement.verdict().as_str_name(), "VERDICT_")
        }
        intent => words(intent.as_str_name(), "INTENT_"),
    }
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| "-".into(), |share| format!("{}%", (share * 1000.0).round() / 10.0))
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

pub fn score(grade: Option<&Assessment>) -> String {
    match grade {
        Some(Assessment { score: Some(score), summary, .. }) => {
            format!("Score: {}. {summary}", percent(Some(*score)))
        }
        Some(unscored) => unscored.summary.clone(),
        None => {
            "There is no score to show: it is still to come, or the assessment service is at another address.".into()
        }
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
