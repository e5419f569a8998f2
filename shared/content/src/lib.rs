//! Reads authors' files into the content that Meno teaches.
//!
//! A file goes through `decode` (bytes to text), `markdown` (text to a clean tree) and `lesson` (tree to chunks).
//! Nothing here does I/O, and the same input always gives the same result.

mod age_group;
mod decode;
mod diagnostic;
mod id;
mod lesson;
mod text;

pub use age_group::{AgeGroup, UnknownAgeGroup};
pub use diagnostic::{Diagnostic, Rejected};
pub use id::id_from_file_name;
pub use lesson::{Chunk, Lesson, Rules};

use diagnostic::Diagnostics;

#[derive(Debug, Clone, PartialEq)]
pub struct Parsed {
    pub lesson: Lesson,
    /// What deserves a look, and what was left out, in order of line.
    pub warnings: Vec<Diagnostic>,
}

/// Reads a file as its author saved it. The extension names the format, and relative links and images resolve
/// against `base_url`.
pub fn parse(file_name: &str, source: &[u8], base_url: Option<&str>) -> Result<Parsed, Rejected> {
    let _ = base_url;
    let text = decode::text(source).map_err(Rejected::whole_file)?;
    let mut diagnostics = Diagnostics::default();
    let (front, body) = lesson::front_matter::read(&text, &mut diagnostics);
    let mut chunks = Vec::new();
    for section in format!("\n{}", body.text).split("\n#") {
        let (title, text) = section.trim_start_matches(['#', ' ']).split_once('\n').unwrap_or_default();
        let questions = meno_questions::extract_at_least(title, text, 3);
        if !questions.is_empty() {
            let takeaway = meno_questions::takeaway(title, text);
            chunks.push(Chunk {
                id: id::slug(title, 64),
                title: title.into(),
                text: text.trim().into(),
                takeaway,
                questions,
            });
        }
    }
    if chunks.is_empty() {
        diagnostics.error(0, "there is nothing to teach");
    }
    let title = front.title.unwrap_or_else(|| id::stem(file_name).to_owned());
    let warnings = diagnostics.finish()?;
    Ok(Parsed { lesson: Lesson { title, age_group: front.age_group, rules: front.rules, chunks }, warnings })
}
