//! Reads authors' files into the content that Meno teaches.
//!
//! A file goes through `decode` (bytes to text), `markdown` (text to a clean tree) and `lesson` (tree to chunks).
//! Nothing here does I/O, and the same input always gives the same result.

mod age_group;
mod decode;
mod diagnostic;
mod id;
mod lesson;
mod markdown;
mod text;

pub use age_group::{AgeGroup, UnknownAgeGroup};
pub use diagnostic::{Diagnostic, Rejected};
pub use id::id_from_file_name;
pub use lesson::{Chunk, Lesson, Rules};

use diagnostic::Diagnostics;
use markdown::Format;
use url::Url;

#[derive(Debug, Clone, PartialEq)]
pub struct Parsed {
    pub lesson: Lesson,
    /// What deserves a look, and what was left out, in order of line.
    pub warnings: Vec<Diagnostic>,
}

/// Reads a file as its author saved it. The extension names the format, and relative links and images resolve
/// against `base_url`.
pub fn parse(file_name: &str, source: &[u8], base_url: Option<&str>) -> Result<Parsed, Rejected> {
    let format = format(file_name)?;
    let base_url = base_url.filter(|url| !url.trim().is_empty()).map(base).transpose()?;
    let text = decode::text(source).map_err(Rejected::whole_file)?;
    let mut diagnostics = Diagnostics::default();
    let lesson = lesson::read(&lesson::File { name: file_name, text: &text, format, base_url }, &mut diagnostics);
    Ok(Parsed { warnings: diagnostics.finish()?, lesson })
}

fn format(file_name: &str) -> Result<Format, Rejected> {
    match file_name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).as_deref() {
        Some("md" | "markdown") => Ok(Format::Markdown),
        Some("mdx") => Ok(Format::Mdx),
        _ => Err(Rejected::whole_file(format!(
            "{} is not a kind of file that is read: its name must end in .md, .markdown or .mdx",
            text::quoted(file_name)
        ))),
    }
}

fn base(url: &str) -> Result<Url, Rejected> {
    Url::parse(url).ok().filter(|url| ["http", "https"].contains(&url.scheme())).ok_or_else(|| {
        Rejected::whole_file(format!("the base URL {} must be a full http or https address", text::quoted(url)))
    })
}
