//! Streams of events, read a page at a time as the client takes them.

use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use futures::{Stream, TryStreamExt, stream};
use meno_eventlog::Position;
use meno_proto::internal::v1::LearnerName;
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, ExportEventsRequest, ExportEventsResponse, GradeRecorded};
use meno_runtime::{Caller, Reason, peer_failure};
use prost::Message;
use tonic::{Code, Status};

use crate::record::Record;
use crate::{Service, store};

/// How soon a follower sees a new event.
const POLL: Duration = Duration::from_millis(500);

/// How far each service's feed has been read.
#[derive(Default)]
struct Cursor {
    session: String,
    assessment: Position,
}

impl Service {
    pub(super) fn export_events(
        self: Arc<Self>,
        caller: Caller,
        request: &ExportEventsRequest,
    ) -> Result<impl Stream<Item = Result<ExportEventsResponse, Status>> + use<>, Status> {
        let (cursor, follow) = (Cursor::read(&request.cursor).ok_or_else(unknown_cursor)?, request.follow);
        let pages = stream::try_unfold((self, caller, cursor), move |(service, caller, mut cursor)| async move {
            let mut page = service.next_events(&caller.tenant, &mut cursor).await?;
            if page.is_empty() {
                if !follow {
                    return Ok(None);
                }
                if tokio::time::timeout(POLL, service.calls.stopping()).await.is_ok() {
                    return Err(Reason::ShuttingDown.status("the server is stopping; call again with the last cursor"));
                }
            }
            page.retain(|response| response.event.as_ref().is_some_and(|event| may_read(&caller, event)));
            if caller.context.is_some() {
                page.iter_mut().filter_map(|response| response.event.as_mut()).for_each(drop_others_examples);
            }
            Ok(Some((stream::iter(page.into_iter().map(Ok)), (service, caller, cursor))))
        });
        Ok(pages.try_flatten())
    }

    async fn next_events(&self, tenant: &str, cursor: &mut Cursor) -> Result<Vec<ExportEventsResponse>, Status> {
        let theirs = self.sessions.feed(tenant, &cursor.session).await.map_err(|status| match status.code() {
            Code::InvalidArgument => status,
            _ => peer_failure("session", &status),
        })?;
        let ours = self.store.log.feed(tenant, cursor.assessment.clone(), u32::MAX).await?;
        let mut page = Vec::new();
        for entry in theirs {
            cursor.session = entry.position;
            page.push(ExportEventsResponse { event: Some(whole(&entry.encoded)?), cursor: cursor.write() });
        }
        for entry in ours {
            cursor.assessment = entry.position;
            page.push(ExportEventsResponse { event: Some(whole(&entry.envelope.encoded)?), cursor: cursor.write() });
        }
        Ok(page)
    }

    pub(super) fn export_learner(self: Arc<Self>, learner: LearnerName) -> impl Stream<Item = Result<Event, Status>> {
        let (lister, tenant) = (Arc::clone(&self), learner.tenant_id.clone());
        let pages = stream::try_unfold((lister, learner, None), |(service, learner, before)| async move {
            let ids = service.sessions.of_learner(&learner, before).await;
            let ids = ids.map_err(|status| peer_failure("session", &status))?;
            let last = ids.last().cloned();
            Ok::<_, Status>(last.map(|last| (stream::iter(ids.into_iter().map(Ok)), (service, learner, Some(last)))))
        });
        let events = move |session_id: String| {
            let (service, tenant) = (Arc::clone(&self), tenant.clone());
            async move {
                let mut events = service.events_of(&tenant, &session_id).await?;
                events.iter_mut().for_each(drop_others_examples);
                Ok::<_, Status>(stream::iter(events.into_iter().map(Ok)))
            }
        };
        pages.try_flatten().and_then(events).try_flatten()
    }

    async fn events_of(&self, tenant: &str, session_id: &str) -> Result<Vec<Event>, Status> {
        let mut events = match self.sessions.events(tenant, session_id).await {
            Err(erased) if Reason::SessionNotFound.caused(&erased) => return Ok(Vec::new()),
            events => events.map_err(|status| peer_failure("session", &status))?,
        };
        let (graded, mut after) = (store::stream(&Record::new(tenant, session_id)), 0);
        loop {
            let page = self.store.log.read(&graded, after, u32::MAX).await?;
            after = page.events.last().map_or(after, |last| last.sequence);
            events.extend(page.events);
            if !page.more {
                return Ok(events);
            }
        }
    }
}

/// An event with fields that this version does not know would lose them on its way out.
fn whole(encoded: &[u8]) -> Result<Event, Status> {
    let event = Event::decode(encoded).ok().filter(|event| event.encoded_len() == encoded.len());
    event.ok_or_else(|| Reason::NewerData.status("a newer version of Meno wrote the next event; call again"))
}

/// An erasure no longer says whose session it was, and everyone who may hold a copy has to hear of it.
fn may_read(caller: &Caller, event: &Event) -> bool {
    match (&event.session, &event.body) {
        (Some(session), _) => caller.may_see(session),
        (None, Some(Body::SessionErased(_))) => true,
        (None, _) => caller.content.as_ref().is_none_or(|content| *content == event.stream_id),
    }
}

/// The examples that a grade rests on name other learners' sessions, from any context.
fn drop_others_examples(event: &mut Event) {
    if let Some(Body::GradeRecorded(GradeRecorded { basis: Some(basis), .. })) = &mut event.body {
        basis.examples.retain(|example| example.session_id == event.stream_id);
    }
}

impl Cursor {
    fn write(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(format!("{} {}", self.session, self.assessment))
    }

    fn read(text: &str) -> Option<Self> {
        if text.is_empty() {
            return Some(Self::default());
        }
        let text = String::from_utf8(BASE64_URL_SAFE_NO_PAD.decode(text).ok()?).ok()?;
        let (session, assessment) = text.split_once(' ')?;
        Some(Self { session: session.into(), assessment: assessment.parse().ok()? })
    }
}

fn unknown_cursor() -> Status {
    Reason::InvalidField.field("cursor", "did not come from this call")
}
