//! What an author is told about their file.

use std::fmt;

use serde::Serialize;

/// More than this many messages bury the first, which is often the cause of the rest.
const MAX_SHOWN: usize = 50;
const MAX_LINES_LISTED: usize = 500;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// Counts from 1 in the author's file. Zero means the whole file.
    pub line: u32,
    pub message: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.message),
            line => write!(f, "line {line}: {}", self.message),
        }
    }
}

/// Why a file cannot be published.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", .errors.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("; "))]
pub struct Rejected {
    /// In order of line, and never empty.
    pub errors: Vec<Diagnostic>,
}

impl Rejected {
    pub(crate) fn whole_file(reason: impl fmt::Display) -> Self {
        Self::at(0, reason)
    }

    pub(crate) fn at(line: u32, reason: impl fmt::Display) -> Self {
        Self::all([Diagnostic { line, message: reason.to_string() }])
    }

    pub(crate) fn all(errors: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self { errors: shown(errors.into_iter().collect()) }
    }
}

/// Collects messages while a file is read, so that an author sees all of them at once.
#[derive(Debug, Default)]
pub struct Diagnostics {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Diagnostics {
    pub fn error(&mut self, line: u32, message: impl Into<String>) {
        self.errors.push(Diagnostic { line, message: message.into() });
    }

    pub fn warn(&mut self, line: u32, message: impl Into<String>) {
        self.warnings.push(Diagnostic { line, message: message.into() });
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// The warnings, unless there was an error.
    pub fn finish(self) -> Result<Vec<Diagnostic>, Rejected> {
        if self.has_errors() { Err(Rejected::all(self.errors)) } else { Ok(shown(self.warnings)) }
    }
}

fn shown(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|diagnostic| diagnostic.line);
    diagnostics.dedup();
    let hidden = diagnostics.split_off(diagnostics.len().min(MAX_SHOWN));
    if !hidden.is_empty() {
        let lines = on_lines(hidden.iter().map(|diagnostic| diagnostic.line));
        diagnostics.push(Diagnostic { line: 0, message: format!("and {} more{lines}", hidden.len()) });
    }
    diagnostics
}

/// ", on lines 3, 8", to end a message that is about several of them. The numbers come in order.
pub fn on_lines(numbers: impl IntoIterator<Item = u32>) -> String {
    let mut numbers: Vec<_> = numbers.into_iter().filter(|&line| line > 0).collect();
    numbers.dedup();
    let list = numbers.iter().take(MAX_LINES_LISTED).map(u32::to_string).collect::<Vec<_>>().join(", ");
    match numbers.len() {
        0 => String::new(),
        1 => format!(", on line {list}"),
        2..=MAX_LINES_LISTED => format!(", on lines {list}"),
        _ => format!(", on lines {list} and later ones"),
    }
}
