//! One exchange of a session: what was asked, what was said, how it was judged, and the state that it left.

use askama::Template;
use axum::extract::Path;
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::event::Body;
use meno_proto::v1::{
    Exchange, Intent, ListEventsRequest, Mode, Observation, ReplaySessionResponse, Session, SessionStarted, Status,
    Verdict,
};

use crate::api::Api;
use crate::page::{Page, Window, render};
use crate::prelude::*;
use crate::visitor::{Staff, Visitor};

const TURNS: usize = 50;
/// A turn's own event comes before those that it causes, such as a safety flag and the session's end.
const EVENTS_OF_A_TURN: u32 = 4;

#[derive(Template)]
#[template(path = "replay/step.html")]
struct Step {
    visitor: Visitor,
    title: String,
    started: SessionStarted,
    /// As it is now.
    session: Session,
    turns: Window<Exchange>,
    /// The opening is 0.
    index: usize,
    last_index: usize,
    previous: Option<u32>,
    next: Option<u32>,
    /// The last turn of the page before this one.
    earlier: Option<u32>,
    exchange: Exchange,
    observation: Option<Observation>,
    before: ReplaySessionResponse,
    after: Session,
}

impl Step {
    /// What a finding's key id stands for.
    fn point<'a>(&'a self, key_id: &'a str) -> &'a str {
        let criteria = self.started.rubric.iter().flat_map(|rubric| &rubric.criteria);
        let mut points = criteria.flat_map(|criterion| {
            let expectations = criterion.expectations.iter().map(|one| (&one.key_id, &one.text));
            expectations.chain(criterion.misconceptions.iter().map(|one| (&one.key_id, &one.text)))
        });
        points.find(|(id, _)| *id == key_id).map_or(key_id, |(_, text)| text)
    }
}

/// With no `at`, the newest exchange.
pub async fn show(Staff(visitor): Staff, Path(session_id): Path<String>) -> Page {
    let api = &visitor.api;
    let ReplaySessionResponse { session, exchanges, .. } = api.replay(&session_id, 0).await?;
    let session = session.unwrap_or_default();
    let last_index = exchanges.len().saturating_sub(1);
    let at = visitor.place.get("at").map_or(u32::MAX, |_| visitor.place.number("at"));
    let index = exchanges.iter().position(|exchange| exchange.sequence >= at).unwrap_or(last_index);
    let sequence_of = |index: Option<usize>| Some(exchanges.get(index?)?.sequence);
    let (previous, next) = (sequence_of(index.checked_sub(1)), sequence_of(Some(index + 1)));
    let earlier = sequence_of((index - index % TURNS).checked_sub(1));
    let exchange = exchanges.get(index).cloned().unwrap_or_default();

    let before = async {
        match previous {
            Some(sequence) => api.replay(&session_id, sequence).await,
            None => Ok(ReplaySessionResponse::default()),
        }
    };
    let (before, after, content, first, own) = tokio::try_join!(
        before,
        api.replay(&session_id, exchange.sequence),
        api.newest(&session.content_id),
        bodies(api, &session_id, 0, 1),
        bodies(api, &session_id, exchange.sequence.saturating_sub(EVENTS_OF_A_TURN), EVENTS_OF_A_TURN),
    )?;
    let started = first.into_iter().find_map(|body| if let Body::SessionStarted(it) = body { Some(it) } else { None });
    let observation = own.into_iter().find_map(|body| match body {
        Body::TurnTaken(turn) if turn.exchange_sequence == exchange.sequence => turn.observation,
        _ => None,
    });
    render(Step {
        title: content.title,
        started: started.unwrap_or_default(),
        turns: Window::around(exchanges, TURNS, index),
        after: after.session.unwrap_or_default(),
        visitor,
        session,
        index,
        last_index,
        previous,
        next,
        earlier,
        exchange,
        observation,
        before,
    })
    .await
}

async fn bodies(api: &Api, session_id: &str, after_sequence: u32, page_size: u32) -> Result<Vec<Body>, tonic::Status> {
    let request =
        ListEventsRequest { session_id: session_id.into(), after_sequence, page_size, page_token: String::new() };
    Ok(api
        .events()
        .list_events(request)
        .await?
        .into_inner()
        .events
        .into_iter()
        .filter_map(|event| event.body)
        .collect())
}
