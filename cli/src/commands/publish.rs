//! `meno publish`.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use meno_proto::v1::ContentKind;

use crate::connection::{Connection, Target};
use crate::output::{self, Reported, json, plural, say};
use crate::source::{Source, SourceArgs};

/// Publish lessons, problem sets and subject packs, so that sessions can use them
///
/// A changed file becomes a new version, and an unchanged one does not. Open sessions keep their version.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno publish lessons/*.md
  meno publish intro.md --id unit-1 --server http://127.0.0.1:50051")]
pub struct Publish {
    /// Markdown, MDX, YAML, JSON, CSV or GIFT files; put a pack before the sets that use it
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    source: SourceArgs,
    /// Print each file's response as a line of JSON
    #[arg(long, env = "MENO_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    target: Target,
}

impl Publish {
    pub async fn run(self) -> anyhow::Result<()> {
        ensure!(
            self.source.id.is_none() || self.files.len() == 1,
            "--id names one file, and {} were given",
            self.files.len()
        );
        let (mut sources, mut paths) = (Vec::new(), HashMap::new());
        for path in &self.files {
            let source = self.source.read(path, &self.target.settings.limits).await?;
            // The second would otherwise replace the first as its newest version.
            if let Some(other) = paths.insert(source.request.content_id.clone(), path).filter(|&other| other != path) {
                let (other, path, id) = (other.display(), path.display(), &source.request.content_id);
                bail!("{other} and {path} would both be \"{id}\"; publish one of them by itself, with --id");
            }
            sources.push(source);
        }
        let publish_all = async |connection: &mut Connection| {
            let mut outcome = Ok(());
            for source in &sources {
                match self.publish(source, connection).await {
                    Err(refused) if refused.is::<Reported>() => outcome = Err(refused),
                    published => published?,
                }
            }
            outcome
        };
        self.target.run(publish_all).await
    }

    async fn publish(&self, source: &Source, connection: &mut Connection) -> anyhow::Result<()> {
        let response = source.publish(connection).await?;
        if self.json {
            return json::print("meno.v1.PublishContentResponse", &response);
        }
        for warning in &response.warnings {
            output::diagnostic(&source.path, warning.line, "warning", &warning.message);
        }
        let content = response.content.unwrap_or_default();
        let noun = match content.kind() {
            ContentKind::Lesson => "chunk",
            ContentKind::ProblemSet => "problem",
            _ => "item",
        };
        let (title, items) = (output::plain(&content.title), plural(content.items.len(), noun));
        say(format_args!("{} is at version {}: {title}, with {items}", content.content_id, content.version))
    }
}
