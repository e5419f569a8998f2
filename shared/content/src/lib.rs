//! Reads authors' files into the content that Meno teaches.
//!
//! A file goes through `decode` (bytes to text), and then through `lesson`, `problem_set` or `objective`, which leave
//! the text that learners see to `markdown`. Nothing here does I/O, and the same input always gives the same result.

mod catalogue;
mod decode;
mod diagnostic;
mod examples;
mod id;
mod lesson;
mod markdown;
mod oatutor;
pub mod objective;
mod problem_set;
mod scores;
mod sheet;
mod text;

pub use catalogue::{Catalogue, UnknownName};
pub use decode::{Unreadable, decode};
pub use diagnostic::{Diagnostic, Rejected};
pub use examples::{EXAMPLES, Example};
pub use id::id_from_file_name;
pub use lesson::{Chunk, Lesson, Rules};
pub use oatutor::{Converted, from_oatutor};
pub use sheet::{Cell, Column, DoubtfulKey, Row, Sheet};

use diagnostic::Diagnostics;
use meno_problems::{Pack, ProblemSet};
use objective::Objective;
use serde::Serialize;
use url::Url;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Content {
    Lesson(Lesson),
    ProblemSet(ProblemSet),
    Pack(Pack),
    Objective(Objective),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Parsed {
    pub content: Content,
    /// What deserves a look, and what was left out, in order of line.
    pub warnings: Vec<Diagnostic>,
}

/// Reads a file as its author saved it. The extension names the format, and relative links and images resolve
/// against `base_url`.
pub fn parse(
    file_name: &str,
    source: &[u8],
    base_url: Option<&str>,
    catalogue: &Catalogue,
) -> Result<Parsed, Rejected> {
    let format = format(file_name)?;
    let base_url = base_url.filter(|url| !url.trim().is_empty()).map(base).transpose()?;
    let text = decode(source).map_err(Rejected::whole_file)?;
    match format {
        Format::Lesson(format) => {
            let mut diagnostics = Diagnostics::default();
            let file = lesson::File { name: file_name, text: &text, format, base_url, catalogue };
            let content = Content::Lesson(lesson::read(&file, &mut diagnostics));
            Ok(Parsed { content, warnings: diagnostics.finish()? })
        }
        Format::ProblemSet(format) => {
            problem_set::Reader::new(file_name, format, base_url.as_ref(), catalogue).read(&text)
        }
    }
}

enum Format {
    Lesson(markdown::Format),
    ProblemSet(problem_set::Format),
}

fn format(file_name: &str) -> Result<Format, Rejected> {
    match file_name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).as_deref() {
        Some("md" | "markdown") => Ok(Format::Lesson(markdown::Format::Markdown)),
        Some("mdx") => Ok(Format::Lesson(markdown::Format::Mdx)),
        Some("yaml" | "yml") => Ok(Format::ProblemSet(problem_set::Format::Yaml)),
        Some("json") => Ok(Format::ProblemSet(problem_set::Format::Json)),
        Some("csv" | "tsv") => Ok(Format::ProblemSet(problem_set::Format::Csv)),
        Some("gift") => Ok(Format::ProblemSet(problem_set::Format::Gift)),
        _ => Err(Rejected::whole_file(format!(
            "{} is not a kind of file that is read: its name must end in .md, .markdown or .mdx for a lesson, or in .yaml, .yml, .json, .csv, .tsv or .gift for problems, or in .yaml, .yml or .json for an objective",
            text::quoted(file_name)
        ))),
    }
}

fn base(url: &str) -> Result<Url, Rejected> {
    Url::parse(url).ok().filter(|url| ["http", "https"].contains(&url.scheme())).ok_or_else(|| {
        Rejected::whole_file(format!("the base URL {} must be a full http or https address", text::quoted(url)))
    })
}
