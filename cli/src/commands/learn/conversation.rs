//! A session's turns, from the keyboard to the screen.

use meno_proto::v1::chat_message::Content;
use meno_proto::v1::session_service_client::SessionServiceClient;
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{
    Action, GetSessionRequest, ListMessagesRequest, Mode, Move, Reply, Session, Status, SubmitTurnRequest,
};
use meno_runtime::Reason;
use tonic::Code;
use uuid::Uuid;

use super::keyboard::Keyboard;
use crate::connection::Connection;
use crate::output::{self, Interrupted, aside, markdown, say};

const GUIDE: &str = "Answer in your own words, or say \"hint\", \"skip\" or \"stop\". \
                     Ctrl-C keeps your place, and /finish ends it with what you have.";
const EXAM_GUIDE: &str =
    "Answer in your own words. Ctrl-C keeps your place, and /finish ends the exam with what you have.";

/// Runs until the session ends, or is [`Interrupted`].
pub async fn hold(mut session: Session, opening: &Reply, connection: &mut Connection) -> anyhow::Result<()> {
    let is_exam = session.mode() == Mode::Proctor;
    let guide = if is_exam { EXAM_GUIDE } else { GUIDE };
    show(opening)?;
    if session.status() == Status::Active {
        aside(guide)?;
    }
    let mut keyboard = Keyboard::open();
    while session.status() == Status::Active {
        let line = keyboard.line().await?.ok_or(Interrupted)?;
        let input = match line.trim().to_lowercase().as_str() {
            "/finish" | "/done" => Input::Action(Action::Finish.into()),
            "/hint" => Input::Action(Action::Hint.into()),
            "/skip" => Input::Action(Action::Skip.into()),
            "/stop" | "/quit" | "/exit" => return Err(Interrupted.into()),
            "/help" => {
                aside(guide)?;
                continue;
            }
            _ => Input::Text(line),
        };
        session = take_turn(session, input, connection).await?;
    }
    let grade = connection.grade(&session.session_id).await;
    if is_exam && !grade.as_ref().is_some_and(|grade| grade.released) {
        aside("An instructor sees the grade with:")?;
        return say(format_args!("  meno grades show {}", session.session_id));
    }
    say(markdown::render(&output::score(grade.as_ref()), ""))?;
    aside("Add --restart to go through it again.")
}

async fn take_turn(session: Session, input: Input, connection: &mut Connection) -> anyhow::Result<Session> {
    let request = SubmitTurnRequest {
        request_id: Uuid::now_v7().to_string(),
        session_id: session.session_id.clone(),
        expected_sequence: session.sequence,
        input: Some(input),
    };
    let trouble = match connection
        .call(async |channel| SessionServiceClient::new(channel).submit_turn(request.clone()).await)
        .await
    {
        Ok(response) => {
            let reply = response.reply.unwrap_or_default();
            show(&reply)?;
            // A proctor's pause asks whether to finish, and so waits for an answer.
            let paused = session.mode() != Mode::Proctor && reply.moves().any(|made| made == Move::Pause);
            return if paused { Err(Interrupted.into()) } else { Ok(response.session.unwrap_or_default()) };
        }
        Err(status) if status.code() == Code::Aborted || Reason::SessionEnded.caused(&status) => {
            aside("This session had moved on, perhaps in another window. Here is where it is now.")?;
            return catch_up(&session.session_id, connection).await;
        }
        Err(status) if status.code() == Code::Unavailable => {
            "Meno cannot save your answer just now. Try again in a moment.".into()
        }
        Err(status) if status.code() == Code::InvalidArgument => {
            format!("That did not go through: {}.", status.message())
        }
        Err(status) if Reason::TurnLimitReached.caused(&status) => {
            "This session has had all its turns. Type /finish.".into()
        }
        Err(status) => return Err(status.into()),
    };
    aside(&trouble)?;
    Ok(session)
}

/// Only reads, since a resume would make the other window stale in its turn.
async fn catch_up(session_id: &str, connection: &mut Connection) -> anyhow::Result<Session> {
    let get = GetSessionRequest { session_id: session_id.into() };
    let session = connection
        .call(async |channel| SessionServiceClient::new(channel).get_session(get.clone()).await)
        .await?
        .session;

    let (mut list, mut newest) = (ListMessagesRequest { session_id: session_id.into(), ..Default::default() }, None);
    loop {
        let page = connection
            .call(async |channel| SessionServiceClient::new(channel).list_messages(list.clone()).await)
            .await?;
        for message in page.messages {
            // Those two do not show the open question.
            if let Some(Content::Reply(reply)) = message.content
                && !reply.moves().any(|made| matches!(made, Move::Pause | Move::Support))
            {
                newest = Some(reply);
            }
        }
        if page.next_page_token.is_empty() {
            show(&newest.unwrap_or_default())?;
            return Ok(session.unwrap_or_default());
        }
        list.page_token = page.next_page_token;
    }
}

fn show(reply: &Reply) -> anyhow::Result<()> {
    say(format_args!("\n{}\n", markdown::render(&reply.text, "")))
}
