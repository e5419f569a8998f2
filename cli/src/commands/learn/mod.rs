//! `meno learn`.

mod keyboard;

use std::path::PathBuf;

use meno_proto::v1::session_service_client::SessionServiceClient;
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{Action, Move, Reply, Session, StartSessionRequest, Status, SubmitTurnRequest};
use tonic::Code;
use uuid::Uuid;

use self::keyboard::Keyboard;
use crate::connection::{Connection, Target};
use crate::output::{self, Interrupted, aside, markdown, say};
use crate::source::{Source, SourceArgs};

const GUIDE: &str = "Answer in your own words, or say \"hint\", \"skip\" or \"stop\". \
                     Ctrl-C keeps your place, and /finish ends the lesson with what you have.";
const SAVED: &str = "Your place is saved. Run the same command to carry on.";

/// Learn a lesson in the terminal
///
/// Every turn is stored, so after Ctrl-C the same command carries on where you were.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno learn examples/lessons/why-ice-floats.md
  meno learn intro.md --name Sam --age-group grades_3-5 --restart")]
pub struct Learn {
    /// A Markdown or MDX lesson
    file: PathBuf,
    /// Whose progress this is [default: your login name]
    #[arg(long, env = "MENO_LEARNER", value_name = "ID")]
    learner: Option<String>,
    /// What the tutor calls you
    #[arg(long, env = "MENO_NAME")]
    name: Option<String>,
    /// grades_3-5, grades_6-8, grades_9-12 or college [default: the lesson's own]
    #[arg(long, env = "MENO_AGE_GROUP", value_name = "GROUP")]
    age_group: Option<String>,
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
        let source = self.source.read(&self.file, &self.target.settings.limits).await?;
        match self.target.run(async |connection| self.converse(&source, connection).await).await {
            Err(error) if error.is::<Interrupted>() => aside(SAVED),
            result => result,
        }
    }

    async fn converse(&self, source: &Source, connection: &mut Connection) -> anyhow::Result<()> {
        let content = source.publish(connection).await?.content.unwrap_or_default();
        let mut session = self.start(&content.content_id, self.restart, connection).await?;
        if session.content_version != content.version {
            aside("The file has changed since this session began. Add --restart to learn it as it is now.")?;
        }
        if session.status() == Status::Active {
            aside(GUIDE)?;
        }

        let mut keyboard = Keyboard::open();
        while session.status() == Status::Active {
            let input = match keyboard.line().await? {
                Some(line) if line.trim() == "/finish" => Input::Action(Action::Finish.into()),
                Some(line) => Input::Text(line),
                None => return Err(Interrupted.into()),
            };
            let request = SubmitTurnRequest {
                request_id: Uuid::now_v7().to_string(),
                session_id: session.session_id.clone(),
                expected_sequence: session.sequence,
                input: Some(input),
            };
            match connection
                .call(async |channel| SessionServiceClient::new(channel).submit_turn(request.clone()).await)
                .await
            {
                Ok(response) => {
                    let reply = response.reply.unwrap_or_default();
                    show(&reply)?;
                    if reply.moves().any(|made| made == Move::Pause) {
                        return aside(SAVED);
                    }
                    session = response.session.unwrap_or_default();
                }
                Err(status) if status.code() == Code::Aborted => {
                    aside("This lesson moved on in another window, so that did not count. Here is where it is now.")?;
                    session = self.start(&content.content_id, false, connection).await?;
                }
                Err(status) if matches!(status.code(), Code::InvalidArgument | Code::Unavailable) => {
                    aside(&format!("That did not go through: {}.", status.message()))?;
                }
                Err(status) => return Err(status.into()),
            }
        }
        if let Some(grade) = connection.grade(&session.session_id).await {
            say(markdown::render(&format!("{}\n", output::score(&grade)), ""))?;
        }
        aside("Add --restart to go through it again.")
    }

    async fn start(&self, content_id: &str, restart: bool, connection: &mut Connection) -> anyhow::Result<Session> {
        let login = || {
            ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok().filter(|login| !login.is_empty()))
        };
        let request = StartSessionRequest {
            request_id: Uuid::now_v7().to_string(),
            learner_id: self.learner.clone().or_else(login).unwrap_or_else(|| "local".into()),
            content_id: content_id.into(),
            learner_name: self.name.clone().unwrap_or_default(),
            age_group: self.age_group.clone().unwrap_or_default(),
            context_id: self.context.clone().unwrap_or_default(),
            restart,
            ..StartSessionRequest::default()
        };
        let response = connection
            .call(async |channel| SessionServiceClient::new(channel).start_session(request.clone()).await)
            .await?;
        show(&response.reply.unwrap_or_default())?;
        Ok(response.session.unwrap_or_default())
    }
}

fn show(reply: &Reply) -> anyhow::Result<()> {
    say(format_args!("\n{}\n", markdown::render(&reply.text, "")))
}
