//! `meno check`.

use std::path::{Path, PathBuf};

use console::style;
use meno_content::{Chunk, Diagnostic, Lesson, Parsed};
use meno_questions::{Origin, Question};
use meno_runtime::Limits;
use serde_json::json;

use crate::output::{self, Reported, markdown, plain, plural, say};
use crate::source::SourceArgs;

/// Show the chunks and questions that a lesson would give, with warnings by line
///
/// Nothing is published, and no server is needed. The exit status is 1 if a file would be refused.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno check intro.md
  meno check --brief lessons/*.md")]
pub struct Check {
    /// Markdown or MDX files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Leave out the chunks' text
    #[arg(long, env = "MENO_BRIEF", value_parser = clap::builder::BoolishValueParser::new())]
    brief: bool,
    #[command(flatten)]
    source: SourceArgs,
    /// Print each file's lesson, warnings and errors as a line of JSON
    #[arg(long, env = "MENO_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Check {
    pub async fn run(self) -> anyhow::Result<()> {
        let mut refused = false;
        for path in &self.files {
            let request = self.source.read(path, &self.limits).await?.request;
            let (lesson, warnings, errors) =
                match meno_content::parse(&request.file_name, &request.source, self.source.base_url.as_deref()) {
                    Ok(Parsed { lesson, warnings }) => (Some(lesson), warnings, Vec::new()),
                    Err(rejected) => (None, Vec::new(), rejected.errors),
                };
            refused |= lesson.is_none();
            if self.json {
                let (file, id) = (path.to_string_lossy(), request.content_id);
                say(
                    json!({ "file": file, "content_id": id, "lesson": lesson, "warnings": warnings, "errors": errors }),
                )?;
                continue;
            }
            if let Some(lesson) = &lesson {
                self.show(lesson, &request.content_id)?;
            }
            report(path, "warning", &warnings);
            report(path, "error", &errors);
        }
        if refused { Err(Reported.into()) } else { Ok(()) }
    }

    fn show(&self, lesson: &Lesson, content_id: &str) -> anyhow::Result<()> {
        let questions = lesson.chunks.iter().map(|chunk| chunk.questions.len()).sum();
        let (chunks, questions) = (plural(lesson.chunks.len(), "chunk"), plural(questions, "question"));
        say(format_args!("{} ({content_id}): {chunks}, {questions}\n", style(plain(&lesson.title)).bold()))?;
        (1..).zip(&lesson.chunks).try_for_each(|(number, chunk)| self.show_chunk(number, chunk))
    }

    fn show_chunk(&self, number: u32, chunk: &Chunk) -> anyhow::Result<()> {
        let about = format!("({}, {})", chunk.id, plural(chunk.text.split_whitespace().count(), "word"));
        say(format_args!(
            "{} {}\n",
            style(format!("{number}. {}", plain(&chunk.title))).bold().cyan(),
            style(about).dim()
        ))?;
        if !self.brief {
            say(format_args!("{}\n", markdown::render(&chunk.text, "   ")))?;
        }
        chunk.questions.iter().try_for_each(show_question)
    }
}

fn show_question(question: &Question) -> anyhow::Result<()> {
    let origin = match question.origin {
        Origin::Authored => "Authored",
        Origin::Extracted => "Extracted",
    };
    say(markdown::render(&format!("**{origin}:** {}", question.text), "   "))?;
    say(markdown::render(&format!("✓ {}", question.right), "     "))?;
    say(format_args!("{}\n", markdown::render(&format!("✗ {}", question.wrong), "     ")))
}

fn report(path: &Path, level: &str, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        output::diagnostic(path, diagnostic.line, level, &diagnostic.message);
    }
}
