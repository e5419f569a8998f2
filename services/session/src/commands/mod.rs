//! The calls that write to a session, one to a file.
//!
//! Each refuses in the same order: access, request id, status, sequence.

mod aside;
mod close;
mod expire;
mod floor;
mod recording;
mod room;
mod said;
mod start;
mod turn;

use std::sync::Arc;

use meno_content::Content;
use meno_eventlog::{RequestKey, Stream};
use meno_proto::Source;
use meno_proto::v1::event::Body;
use meno_proto::v1::{Category, Event, Exchange, Reply, SessionRef};
use meno_runtime::{Caller, Reason, digest};
use prost::Message;
use tonic::Status;

pub use self::turn::ended;
use crate::Service;
use crate::modes::Context;
use crate::state::{State, exchange, says_something};
use crate::store::Race;

/// How often a call that may simply go again does so, after losing a race.
pub const RACES: usize = 8;

/// One request that writes.
struct Call {
    caller: Caller,
    request: RequestKey,
    fingerprint: Vec<u8>,
}

/// Where a request left its session. Responses are made from this alone, so a repeat gets the same one.
pub struct Outcome {
    pub state: State,
    /// The newest thing said.
    pub exchange: Exchange,
    pub category: Category,
}

impl Outcome {
    /// `said` is the newest event in which something was said.
    fn new(state: State, said: Option<&Event>) -> Self {
        let category = match said.and_then(|event| event.body.as_ref()) {
            Some(Body::TurnTaken(turn)) => turn.category(),
            _ => Category::Unspecified,
        };
        Self { state, exchange: said.and_then(exchange).unwrap_or_default(), category }
    }

    pub fn spoken(&self) -> &str {
        self.exchange.reply.as_ref().map_or("", |reply| &reply.spoken)
    }

    fn unrecorded(state: &State, reply: Option<Reply>) -> Self {
        Self { exchange: Exchange { reply, ..Exchange::default() }, ..Self::new(state.clone(), None) }
    }
}

impl Call {
    /// A learner's previews have request ids of their own, so that an instructor cannot use up a learner's.
    fn new(
        caller: Caller,
        (learner_id, preview): (&str, bool),
        request_id: &str,
        method: &str,
        body: &impl Message,
    ) -> Self {
        let owner = format!("{}/{learner_id}", if preview { "preview" } else { "learner" });
        let request = RequestKey { tenant: caller.tenant.clone(), owner, id: request_id.into() };
        Self { caller, request, fingerprint: digest(&[method.as_bytes(), &body.encode_to_vec()]).into() }
    }

    fn on(caller: Caller, session: &State, request_id: &str, method: &str, body: &impl Message) -> Self {
        let SessionRef { learner_id, preview, .. } = &session.setup.reference;
        Self::new(caller, (learner_id, *preview), request_id, method, body)
    }

    fn events(&self, stream: &Stream, head: u32, session: &SessionRef, bodies: Vec<Body>) -> Vec<Event> {
        let shared =
            Event { request_id: self.request.id.clone(), session: Some(session.clone()), ..self.caller.envelope() };
        stream.events(head, &shared, bodies)
    }

    /// The events that would follow `state`.
    fn events_after(&self, state: &State, bodies: Vec<Body>) -> Vec<Event> {
        self.events(&state.setup.stream, state.sequence, &state.setup.reference, bodies)
    }
}

impl Service {
    /// Appends to a session. `None` means that another write got there first.
    async fn record(&self, call: &Call, mut state: State, bodies: Vec<Body>) -> Result<Option<Outcome>, Status> {
        let events = call.events_after(&state, bodies);
        events.iter().try_for_each(|event| state.evolve(event))?;
        self.commit(call, &events, state).await
    }

    async fn commit(&self, call: &Call, events: &[Event], state: State) -> Result<Option<Outcome>, Status> {
        let won = self.store.append(&call.request, &call.fingerprint, events, &state).await? == Race::Won;
        Ok(won.then(|| Outcome::new(state, events.iter().find(|event| says_something(event)))))
    }

    /// The outcome of the first copy of this request, if one was stored.
    async fn repeat(&self, call: &Call) -> Result<Option<Outcome>, Status> {
        let Some(receipt) = self.store.log.receipt(&call.request).await? else { return Ok(None) };
        if receipt.fingerprint != call.fingerprint {
            return Err(Reason::RequestIdReused.status("this request_id was already used for a different request"));
        }
        let stream = Stream::new(Source::Session, &call.caller.tenant, &receipt.stream_id);
        self.outcome_at(&stream, receipt.sequence).await.map(Some)
    }

    async fn outcome_at(&self, stream: &Stream, sequence: u32) -> Result<Outcome, Status> {
        let mut newest = None;
        let remember = |event: &Event| {
            if says_something(event) {
                newest = Some(event.clone());
            }
        };
        let state = self.store.replay(stream, sequence, remember).await?;
        Ok(Outcome::new(state, newest.as_ref()))
    }

    async fn content_of(&self, state: &State) -> Result<Arc<Content>, Status> {
        let reference = &state.setup.reference;
        self.library.version(&state.setup.stream.tenant, &reference.content_id, reference.content_version).await
    }

    /// Whether the learner has yet to be told that their voice is recorded.
    fn owes_notice(&self, state: &State) -> bool {
        !state.floor.announced && self.records(&state.setup.stream.tenant)
    }

    fn context<'a>(&'a self, call: &Call, content: &'a Content) -> Context<'a> {
        Context { content, settings: self.tenants.get(&call.caller.tenant), question_left: true }
    }
}

pub fn contended() -> Status {
    meno_eventlog::Error::Conflict.into()
}
