//! `meno replay`.

use console::style;
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::session_service_client::SessionServiceClient;
use meno_proto::v1::{Action, Aside, Exchange, Fallback, ReplaySessionRequest, ReplaySessionResponse, Status};

use crate::connection::{Connection, Target};
use crate::output::{self, json, markdown, plain, say, words};

/// Show a session turn by turn, with how each was judged
///
/// It is rebuilt from its stored events alone. It shows keys, so it is not for learners.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno replay SESSION_ID
  meno replay SESSION_ID --up-to 4 --json")]
pub struct Replay {
    /// A session's id, as `meno sessions` lists it
    session_id: String,
    /// Stop after the event with this sequence
    #[arg(long, env = "MENO_UP_TO", value_name = "SEQUENCE")]
    up_to: Option<u32>,
    /// Print the replay as JSON
    #[arg(long, env = "MENO_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    target: Target,
}

impl Replay {
    pub async fn run(self) -> anyhow::Result<()> {
        let replay = async |connection: &mut Connection| {
            let replay = self.fetch(connection).await?;
            if self.json {
                json::print("meno.v1.ReplaySessionResponse", &replay)
            } else {
                show(replay, connection).await
            }
        };
        self.target.run(replay).await
    }

    async fn fetch(&self, connection: &mut Connection) -> anyhow::Result<ReplaySessionResponse> {
        let mut whole = ReplaySessionResponse::default();
        loop {
            let request = ReplaySessionRequest {
                session_id: self.session_id.clone(),
                up_to_sequence: self.up_to.unwrap_or(0),
                page_token: whole.next_page_token,
            };
            let page = connection
                .call(async |channel| SessionServiceClient::new(channel).replay_session(request.clone()).await)
                .await?;
            whole.exchanges.extend(page.exchanges);
            whole = ReplaySessionResponse { exchanges: whole.exchanges, ..page };
            if whole.next_page_token.is_empty() {
                return Ok(whole);
            }
        }
    }
}

async fn show(replay: ReplaySessionResponse, connection: &mut Connection) -> anyhow::Result<()> {
    let session = replay.session.unwrap_or_default();
    let (learner, content, version) = (plain(&session.learner_id), &session.content_id, session.content_version);
    say(style(format!("{learner} on {content} v{version}, sitting {}\n", session.sitting)).bold())?;
    replay.exchanges.iter().try_for_each(show_exchange)?;

    say(format_args!(
        "The session is {}, with {} of {} done.",
        output::standing(&session),
        session.item_index,
        session.item_count
    ))?;
    let open_answer = replay.open_key.and_then(|key| match key.kind? {
        Kind::Choice(key) => Some(key.correct_label),
        Kind::Numeric(key) => Some(format!("{} {}", key.value, key.unit)),
        Kind::Expression(key) => Some(key.value),
        Kind::Concept(key) => key.references.into_iter().chain(key.keywords).next(),
    });
    if let Some(answer) = open_answer {
        say(format_args!("The open question's answer: {}", plain(answer.trim())))?;
    }
    if session.status() != Status::Active {
        say(output::score(connection.grade(&session.session_id).await.as_ref()))?;
    }
    Ok(())
}

fn show_exchange(exchange: &Exchange) -> anyhow::Result<()> {
    say(style(format!("#{}  {}", exchange.sequence, output::time(exchange.time))).dim())?;
    if let Some(judgement) = &exchange.judgement {
        let said = match exchange.action() {
            Action::Unspecified => plain(&exchange.learner_text),
            action => format!("[{}]", words(action.as_str_name(), "ACTION_")),
        };
        let judged = output::outcome(judgement);
        say(format_args!("{} {said}", style("Learner:").bold().green()))?;
        say(format_args!("{} {judged}. {}", style("Judged:").bold().yellow(), plain(&judgement.reasoning)))?;
    }
    if let Some(heard) = about_speech(exchange) {
        say(format_args!("{} {}", style("Voice:").bold().magenta(), plain(&heard)))?;
    }
    let Some(reply) = &exchange.reply else { return say("") };
    let moves: Vec<_> = reply.moves().map(|made| words(made.as_str_name(), "MOVE_")).collect();
    say(format_args!("{} {}", style("Tutor:").bold().cyan(), moves.join(", ")))?;
    for used in &exchange.model_uses {
        let outcome = match used.fallback() {
            Fallback::Unspecified => "used".into(),
            fallback => format!("{} ({})", words(fallback.as_str_name(), "FALLBACK_"), used.cause),
        };
        let tokens = used.input_tokens.saturating_add(used.output_tokens);
        let line = format!("Model: {}, {tokens} tokens, {} ms, {outcome}", used.prompt, used.latency_ms);
        say(style(plain(&line)).dim())?;
    }
    say(format_args!("{}\n", markdown::render(&reply.text, "  ")))
}

fn about_speech(exchange: &Exchange) -> Option<String> {
    if exchange.aside() != Aside::Unspecified {
        Some(format!("{}: {}", words(exchange.aside().as_str_name(), "ASIDE_"), exchange.learner_text))
    } else if let Some(silence) = exchange.silence {
        Some(format!("silent for {} ms", silence.duration_ms))
    } else if let Some(cut) = exchange.interruption {
        Some(format!("interrupted after {} of {} characters", cut.heard_chars, cut.total_chars))
    } else if exchange.withdrawn_sequence > 0 {
        Some(format!("takes the place of #{}", exchange.withdrawn_sequence))
    } else {
        let room =
            exchange.room_recording.as_ref().map(|recording| format!("the room is recorded as {}", recording.name));
        room.or_else(|| exchange.hearing.as_ref().map(|_| "spoken".into()))
    }
}
