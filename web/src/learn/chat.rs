//! The conversation, in any mode.

use askama::Template;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use meno_proto::v1::chat_message::Content;
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{
    Action, ChatMessage, GetVoiceSettingsRequest, GetVoiceSettingsResponse, ListMessagesRequest, Mode, Move, Prompt,
    Reply, Session, SubmitTurnRequest,
};
use meno_runtime::Reason;
use serde::Deserialize;
use tonic::{Code, Status};

use crate::Failure;
use crate::api::Api;
use crate::form::{Posted, typed};
use crate::page::{Page, render};
use crate::prelude::*;
use crate::visitor::Visitor;

const MESSAGES: usize = 60;

#[derive(Template)]
#[template(path = "learn/chat.html")]
struct Chat {
    visitor: Visitor,
    title: String,
    session: Session,
    voice: GetVoiceSettingsResponse,
    messages: Vec<ChatMessage>,
    /// The sequence that the page before this one ends at.
    earlier: Option<u32>,
    is_newest: bool,
    /// A turn that was not taken, and why.
    draft: String,
    refusal: Option<Status>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Turn {
    sequence: u32,
    text: String,
    option: Option<String>,
    action: Option<String>,
}

impl Chat {
    async fn load(visitor: Visitor, session_id: &str) -> Result<Self, Failure> {
        // The session first, so that the form's sequence is never later than what the learner has seen.
        let session = visitor.api.session(session_id).await?;
        let until = visitor.place.get("until").map_or(session.sequence, |_| visitor.place.number("until"));
        let (content, mut messages) =
            tokio::try_join!(visitor.api.newest(&session.content_id), messages(&visitor.api, session_id, until))?;
        messages.retain(|message| matches!(message.content, Some(Content::LearnerText(_) | Content::Reply(_))));
        let earlier = messages.iter().rev().nth(MESSAGES).map(|message| message.sequence);
        messages.retain(|message| Some(message.sequence) > earlier);
        let voice = visitor.api.voice().get_voice_settings(GetVoiceSettingsRequest {}).await?.into_inner();
        let is_newest = until >= session.sequence;
        Ok(Self {
            visitor,
            title: content.title,
            session,
            voice,
            messages,
            earlier,
            is_newest,
            draft: String::new(),
            refusal: None,
        })
    }

    /// The prompt to draw under the last reply, unless that reply left it alone.
    fn asked(&self, reply: &Reply) -> Option<&Prompt> {
        self.session.prompt.as_ref().filter(|_| self.is_newest && reply.lead != reply.text)
    }

    fn is_withdrawn(&self, message: &ChatMessage) -> bool {
        self.messages.iter().any(|later| later.withdrawn_sequence == message.sequence)
    }

    fn was_stale(&self) -> bool {
        self.refusal.as_ref().is_some_and(|status| Reason::StaleSequence.caused(status))
    }
}

async fn messages(api: &Api, session_id: &str, until: u32) -> Result<Vec<ChatMessage>, Status> {
    let mut request = ListMessagesRequest { session_id: session_id.into(), ..ListMessagesRequest::default() };
    let mut messages = Vec::new();
    loop {
        let page = api.sessions().list_messages(request.clone()).await?.into_inner();
        let is_past = page.messages.last().is_some_and(|last| last.sequence > until);
        messages.extend(page.messages.into_iter().filter(|message| message.sequence <= until));
        if is_past || page.next_page_token.is_empty() {
            return Ok(messages);
        }
        request.page_token = page.next_page_token;
    }
}

pub async fn show(visitor: Visitor, Path(session_id): Path<String>) -> Page {
    render(Chat::load(visitor, &session_id).await?).await
}

pub async fn take_turn(visitor: Visitor, Path(session_id): Path<String>, form: Posted<Turn>) -> Page {
    let Turn { sequence, text, option, action } = form.fields;
    let draft = typed(&text);
    let input = match (action, option) {
        (Some(action), _) => Input::Action(Action::from_str_name(&action).unwrap_or_default().into()),
        (None, Some(label)) => Input::OptionLabel(label),
        (None, None) => Input::Text(draft.clone()),
    };
    let request = SubmitTurnRequest {
        request_id: form.request_id,
        session_id: session_id.clone(),
        expected_sequence: sequence,
        input: Some(input),
    };
    let taken = visitor.api.sessions().submit_turn(request).await.map(drop);
    after_turn(visitor, &session_id, taken, draft).await
}

pub async fn after_turn(visitor: Visitor, session_id: &str, taken: Result<(), Status>, draft: String) -> Page {
    match taken {
        Ok(()) => Ok(Redirect::to(&format!("/chat/{session_id}#newest")).into_response()),
        Err(status) if status.code() == Code::Unauthenticated => Err(status.into()),
        Err(status) => {
            let code = Failure::from(status.clone()).http_status();
            let chat = Chat { draft, refusal: Some(status), ..Chat::load(visitor, session_id).await? };
            Ok((code, render(chat).await?).into_response())
        }
    }
}

/// The class that colours a reply.
fn mood(reply: &Reply) -> &'static str {
    match reply.moves().next() {
        Some(Move::Confirm) => "confirms",
        Some(Move::Support) => "supports",
        _ => "",
    }
}
