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
use crate::{Content, Parsed, objective};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Yaml,
    Json,
    Csv,
    Gift,
}

/// What reading any part of a set, or of an objective, needs.
pub struct Reader<'a> {
    pub file_name: &'a str,
    format: Format,
    base_url: Option<&'a Url>,
    pub catalogue: &'a Catalogue,
    pub diagnostics: Diagnostics,
}

impl<'a> Reader<'a> {
    pub fn new(file_name: &'a str, format: Format, base_url: Option<&'a Url>, catalogue: &'a Catalogue) -> Self {
        Self { file_name, format, base_url, catalogue, diagnostics: Diagnostics::default() }
    }

    /// Reads a problem set, or the subject pack or objective that a YAML or JSON file may hold instead.
    pub fn read(mut self, text: &str) -> Result<Parsed, Rejected> {
        let root = match self.format {
            Format::Csv => csv::read(text, &mut self.diagnostics)?,
            Format::Gift => self.gift(text)?,
            Format::Yaml | Format::Json => {
                let text = yaml::tidied(text, self.format);
                let root = yaml::read(&text, self.format)?;
                match kind(&root)? {
                    Kind::ProblemSet => root,
                    Kind::Pack => return pack(&text),
                    Kind::Objective => {
                        let content = Content::Objective(objective::read(&root, &mut self));
                        return Ok(Parsed { content, warnings: self.diagnostics.finish()? });
                    }
                }
            }
        };
        Ok(Parsed { content: Content::ProblemSet(self.set(&root)), warnings: self.diagnostics.finish()? })
    }

    fn clean(&mut self, line: u32, text: &str, markup: Markup) -> String {
        markdown::clean(Excerpt { text, first_line: line }, markup, self.base_url, &mut self.diagnostics)
    }

    /// Reports a failure on `line`, so that reading can go on to find the others.
    pub fn checked<T>(&mut self, line: u32, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.diagnostics.error(line, error.to_string())).ok()
    }
}

enum Kind {
    ProblemSet,
    Pack,
    Objective,
}

fn kind(root: &Node) -> Result<Kind, Rejected> {
    let Some(kind) = root.get("kind") else {
        return Ok(if objective::has_rubric(root) { Kind::Objective } else { Kind::ProblemSet });
    };
    match kind.as_text().unwrap_or_default() {
        "problem_set" => Ok(Kind::ProblemSet),
        "subject_pack" => Ok(Kind::Pack),
        name if name.eq_ignore_ascii_case("objective") => Ok(Kind::Objective),
        other => {
            Err(Rejected::at(kind.line, UnknownName::new("kind", other, ["problem_set", "subject_pack", "objective"])))
        }
    }
}

fn pack(text: &str) -> Result<Parsed, Rejected> {
    let pack = Pack::parse(text).map_err(|mistakes| {
        Rejected::all(mistakes.into_iter().map(|mistake| Diagnostic { line: mistake.line, message: mistake.message }))
    })?;
    Ok(Parsed { content: Content::Pack(pack), warnings: Vec::new() })
}
