//! `meno events`.

use meno_proto::v1::event::Body;
use meno_proto::v1::event_service_client::EventServiceClient;
use meno_proto::v1::{Action, Event, ListEventsRequest, WatchEventsRequest};

use crate::connection::{Connection, Target};
use crate::output::{self, json, plain, say, words};

const QUOTED_CHARS: usize = 40;

/// List a session's stored events, or follow them as they happen
///
/// Events hold keys, so they are not for learners.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno events SESSION_ID
  meno events SESSION_ID --follow --json")]
pub struct Events {
    /// A session's id, as `meno sessions` lists it
    session_id: String,
    /// Start after the event with this sequence
    #[arg(long, env = "MENO_AFTER", value_name = "SEQUENCE", default_value_t = 0)]
    after: u32,
    /// Wait for new events, until the session ends
    #[arg(long, short, env = "MENO_FOLLOW", value_parser = clap::builder::BoolishValueParser::new())]
    follow: bool,
    /// Print each whole event as a line of JSON
    #[arg(long, env = "MENO_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    target: Target,
}

impl Events {
    pub async fn run(self) -> anyhow::Result<()> {
        self.target
            .run(
                async |connection| if self.follow { self.watch(connection).await } else { self.list(connection).await },
            )
            .await
    }

    async fn list(&self, connection: &mut Connection) -> anyhow::Result<()> {
        let mut request =
            ListEventsRequest { session_id: self.session_id.clone(), after_sequence: self.after, ..Default::default() };
        loop {
            let page = connection
                .call(async |channel| EventServiceClient::new(channel).list_events(request.clone()).await)
                .await?;
            page.events.iter().try_for_each(|event| self.show(event))?;
            if page.next_page_token.is_empty() {
                return Ok(());
            }
            request.page_token = page.next_page_token;
        }
    }

    async fn watch(&self, connection: &mut Connection) -> anyhow::Result<()> {
        let mut request = WatchEventsRequest { session_id: self.session_id.clone(), after_sequence: self.after };
        loop {
            let mut watch = connection
                .call(async |channel| EventServiceClient::new(channel).watch_events(request.clone()).await)
                .await?;
            // A stream that breaks is taken up again, and a lasting fault then fails the call above.
            while let Ok(response) = watch.message().await {
                let Some(event) = response.and_then(|response| response.event) else { return Ok(()) };
                self.show(&event)?;
                request.after_sequence = event.sequence;
            }
        }
    }

    fn show(&self, event: &Event) -> anyhow::Result<()> {
        if self.json {
            return json::print("meno.v1.Event", event);
        }
        let kind = event.body.as_ref().map_or("unknown", Body::kind);
        say(format!("{:>4}  {}  {kind:<17}  {}", event.sequence, output::time(event.time), gist(event)).trim_end())
    }
}

fn gist(event: &Event) -> String {
    match (&event.body, &event.session) {
        (Some(Body::SessionStarted(_)), Some(session)) => {
            format!("{} on {} v{}", plain(&session.learner_id), session.content_id, session.content_version)
        }
        (Some(Body::TurnTaken(turn)), _) => {
            let said = match turn.action() {
                Action::Unspecified => {
                    format!("\"{}\"", console::truncate_str(&plain(&turn.learner_text), QUOTED_CHARS, "…"))
                }
                action => format!("[{}]", words(action.as_str_name(), "ACTION_")),
            };
            let moves =
                turn.reply.iter().flat_map(|reply| reply.moves()).map(|made| words(made.as_str_name(), "MOVE_"));
            format!("{said} → {}", moves.collect::<Vec<_>>().join(", "))
        }
        (Some(Body::SessionEnded(ended)), _) => words(ended.reason().as_str_name(), "END_REASON_"),
        (Some(Body::SafetyFlagged(flag)), _) => format!("about event {}", flag.turn_sequence),
        (Some(Body::QuestionDisputed(dispute)), _) => format!("question {}", dispute.question_id),
        _ => String::new(),
    }
}
