//! `meno check`.

mod objective;
mod preview;

use std::path::PathBuf;
use std::sync::Arc;

use meno_content::{Catalogue, Content, Parsed};
use meno_problems::Subject;
use meno_runtime::Limits;
use serde_json::json;

use crate::output::{self, Reported, say};
use crate::source::SourceArgs;

/// Show what a file would give if it were published, with warnings by line
///
/// For a lesson, that is its chunks and questions; for a problem set, its keys, errors and steps; for an objective,
/// each criterion with the prompts that ask about it. No server is needed, so name a subject pack of your own before
/// the files that use it. The exit status is 1 if a file would be refused.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno check intro.md
  meno check --brief lessons/*.md
  meno check geometry.yaml areas.csv")]
pub struct Check {
    /// Lessons, problem sets, objectives or subject packs
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Show only the questions and their keys
    #[arg(long, env = "MENO_BRIEF", value_parser = clap::builder::BoolishValueParser::new())]
    brief: bool,
    #[command(flatten)]
    source: SourceArgs,
    /// Print each file's content, warnings and errors as a line of JSON
    #[arg(long, env = "MENO_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Check {
    pub async fn run(self) -> anyhow::Result<()> {
        let (mut catalogue, mut refused) = (Catalogue::default(), false);
        for path in &self.files {
            let request = self.source.read(path, &self.limits).await?.request;
            let parsed =
                meno_content::parse(&request.file_name, &request.source, self.source.base_url.as_deref(), &catalogue);
            let (content, warnings, errors) = match parsed {
                Ok(Parsed { content, warnings }) => (Some(content), warnings, Vec::new()),
                Err(rejected) => (None, Vec::new(), rejected.errors),
            };
            if self.json {
                let (file, id) = (path.to_string_lossy(), &request.content_id);
                say(
                    json!({ "file": file, "content_id": id, "content": content, "warnings": warnings, "errors": errors }),
                )?;
            } else {
                content.iter().try_for_each(|content| preview::show(content, &request.content_id, self.brief))?;
                output::diagnostics(path, "warning", &warnings);
                output::diagnostics(path, "error", &errors);
            }
            match content {
                Some(Content::Pack(pack)) => {
                    catalogue
                        .packs
                        .push((Subject { id: request.content_id, version: "unpublished".into() }, Arc::new(pack)));
                }
                Some(_) => {}
                None => refused = true,
            }
        }
        if refused { Err(Reported.into()) } else { Ok(()) }
    }
}
