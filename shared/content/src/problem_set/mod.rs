//! Problem sets. Each format is first read into the same `tree` of fields, so that one set of rules checks them all.

mod accepted;
mod csv;
mod fields;
mod gift;
mod key;
mod limits;
mod places;
mod problem;
mod set;
mod spoiler;
mod tree;
mod yaml;

pub use accepted::accepted_answers;
pub use limits::{MAX_ID_BYTES, MAX_PROBLEMS, MAX_STEPS, MAX_TITLE_CHARS};
use meno_problems::Pack;
pub use spoiler::shows_answer;
pub use tree::{Fields, Node, Value};
use url::Url;

use crate::catalogue::{Catalogue, UnknownName};
use crate::diagnostic::{Diagnostic, Diagnostics, Rejected};
use crate::markdown::{self, Markup};
use crate::text::Excerpt;
use crate::{Content, Parsed};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Yaml,
    Json,
    Csv,
    Gift,
}

/// What reading any part of a set needs.
pub struct Reader<'a> {
    file_name: &'a str,
    format: Format,
    base_url: Option<&'a Url>,
    catalogue: &'a Catalogue,
    diagnostics: Diagnostics,
}

impl<'a> Reader<'a> {
    pub fn new(file_name: &'a str, format: Format, base_url: Option<&'a Url>, catalogue: &'a Catalogue) -> Self {
        Self { file_name, format, base_url, catalogue, diagnostics: Diagnostics::default() }
    }

    /// Reads a problem set, or the subject pack that a YAML or JSON file may hold instead.
    pub fn read(mut self, text: &str) -> Result<Parsed, Rejected> {
        let root = match self.format {
            Format::Csv => csv::read(text, &mut self.diagnostics)?,
            Format::Gift => self.gift(text)?,
            Format::Yaml | Format::Json => {
                let text = yaml::tidied(text, self.format);
                let root = yaml::read(&text, self.format)?;
                if is_pack(&root)? {
                    return pack(&text);
                }
                root
            }
        };
        Ok(Parsed { content: Content::ProblemSet(self.set(&root)), warnings: self.diagnostics.finish()? })
    }

    fn clean(&mut self, line: u32, text: &str, markup: Markup) -> String {
        markdown::clean(Excerpt { text, first_line: line }, markup, self.base_url, &mut self.diagnostics)
    }

    /// Reports a failure on `line`, so that reading can go on to find the others.
    fn checked<T>(&mut self, line: u32, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.diagnostics.error(line, error.to_string())).ok()
    }
}

fn is_pack(root: &Node) -> Result<bool, Rejected> {
    let Some(kind) = root.get("kind") else { return Ok(false) };
    match kind.as_text().unwrap_or_default() {
        "problem_set" => Ok(false),
        "subject_pack" => Ok(true),
        "objective" => Err(Rejected::at(kind.line, "objectives are not supported yet")),
        other => Err(Rejected::at(kind.line, UnknownName::new("kind", other, ["problem_set", "subject_pack"]))),
    }
}

fn pack(text: &str) -> Result<Parsed, Rejected> {
    let pack = Pack::parse(text).map_err(|mistakes| {
        Rejected::all(mistakes.into_iter().map(|mistake| Diagnostic { line: mistake.line, message: mistake.message }))
    })?;
    Ok(Parsed { content: Content::Pack(pack), warnings: Vec::new() })
}
