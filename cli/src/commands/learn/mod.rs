//! `meno learn`.

mod conversation;
mod keyboard;

use std::path::PathBuf;

use anyhow::{Context, bail};
use meno_content::Example;
use meno_proto::v1::StartSessionRequest;
use meno_proto::v1::session_service_client::SessionServiceClient;
use uuid::Uuid;

use super::examples;
use crate::connection::{Connection, Target};
use crate::output::{Interrupted, aside};
use crate::source::{Source, SourceArgs};

/// Learn a lesson, practise a problem set or sit an exam, in the terminal
///
/// The file is published first. Every turn is stored, so after Ctrl-C the same command carries on where you were.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno learn --example why-ice-floats
  meno learn problems.yaml
  meno learn intro.md --name Sam --age-group grades_3-5 --restart")]
pub struct Learn {
    /// A lesson in Markdown or MDX, a problem set in YAML, JSON, CSV or GIFT, or an objective in YAML or JSON
    file: Option<PathBuf>,
    /// A built-in one, in place of a file; `meno examples` says what each is
    #[arg(long, env = "MENO_EXAMPLE", value_name = "NAME", value_parser = examples::by_name(), conflicts_with = "file")]
    example: Option<Example>,
    /// Whose progress this is [default: your login name]
    #[arg(long, env = "MENO_LEARNER", value_name = "ID")]
    learner: Option<String>,
    /// What the tutor calls you
    #[arg(long, env = "MENO_NAME")]
    name: Option<String>,
    /// grades_3-5, grades_6-8, grades_9-12, college, or one from a pack [default: the file's own]
    #[arg(long, env = "MENO_AGE_GROUP", value_name = "GROUP")]
    age_group: Option<String>,
    /// How you write numbers, such as de for "2,5" [default: en]
    #[arg(long, env = "MENO_LOCALE")]
    locale: Option<String>,
    /// The course, term or assignment that this belongs to
    #[arg(long, env = "MENO_CONTEXT", value_name = "ID")]
    context: Option<String>,
    /// Start again from the beginning
    #[arg(long, env = "MENO_RESTART", value_parser = clap::builder::BoolishValueParser::new())]
    restart: bool,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    target: Target,
}

impl Learn {
    pub async fn run(self) -> anyhow::Result<()> {
        let source = match &self.file {
            Some(file) if !file.exists() && file.to_str().and_then(Example::named).is_some() => {
                bail!("there is no file {0}; for the built-in one, use --example {0}", file.display())
            }
            Some(file) => self.source.read(file, &self.target.settings.limits).await?,
            None => self.source.example(self.example.context("name a <FILE>, or try --example why-ice-floats")?),
        };
        match self.target.run(async |connection| self.learn(&source, connection).await).await {
            Err(error) if error.is::<Interrupted>() => aside("Your place is saved. Run the same command to carry on."),
            result => result,
        }
    }

    async fn learn(&self, source: &Source, connection: &mut Connection) -> anyhow::Result<()> {
        connection.warn_of_an_unusable_model().await?;
        let content = source.publish(connection).await?.content.unwrap_or_default();
        let request = self.start_request(content.content_id);
        let started = connection
            .call(async |channel| SessionServiceClient::new(channel).start_session(request.clone()).await)
            .await?;
        let session = started.session.unwrap_or_default();
        if session.content_version != content.version {
            aside(&format!(
                "You began \"{}\" from a file that is not the same as this one. Add --restart to learn this one in its \
                 place, or --id to keep the two apart.",
                session.content_id
            ))?;
        }
        conversation::hold(session, &started.reply.unwrap_or_default(), connection).await
    }

    fn start_request(&self, content_id: String) -> StartSessionRequest {
        let login = || {
            ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok().filter(|login| !login.is_empty()))
        };
        StartSessionRequest {
            request_id: Uuid::now_v7().to_string(),
            learner_id: self.learner.clone().or_else(login).unwrap_or_else(|| "local".into()),
            content_id,
            learner_name: self.name.clone().unwrap_or_default(),
            age_group: self.age_group.clone().unwrap_or_default(),
            context_id: self.context.clone().unwrap_or_default(),
            locale: self.locale.clone().unwrap_or_default(),
            restart: self.restart,
            ..StartSessionRequest::default()
        }
    }
}
