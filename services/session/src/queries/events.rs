//! `ListEvents` and `WatchEvents`.

use std::sync::Arc;
use std::time::Duration;

use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryStreamExt};
use meno_eventlog::Stream;
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, ListEventsRequest, ListEventsResponse, WatchEventsRequest, WatchEventsResponse};
use meno_runtime::page::{self, Tokens};
use meno_runtime::{Caller, Reason};
use tonic::Status;

use crate::Service;

/// How soon a watcher sees what another replica wrote.
const POLL: Duration = Duration::from_millis(500);
const WATCH_BATCH: u32 = 50;

pub type Watch = BoxStream<'static, Result<WatchEventsResponse, Status>>;

impl Service {
    pub async fn list_events(&self, caller: &Caller, request: ListEventsRequest) -> Result<ListEventsResponse, Status> {
        let stream = self.visible(caller, &request.session_id).await?.setup.stream.clone();
        let tokens = Tokens::new(&[b"ListEvents", stream.id.as_bytes(), &request.after_sequence.to_be_bytes()]);
        let after = tokens.read(&request.page_token)?.unwrap_or(request.after_sequence);
        let page = self.store.read(&stream, after, page::size(request.page_size, 200, 200)).await?;
        let next = page.events.last().filter(|_| page.more).map(|last| tokens.write(&last.sequence));
        Ok(ListEventsResponse { events: page.events, next_page_token: next.unwrap_or_default() })
    }

    pub async fn watch_events(self: Arc<Self>, caller: &Caller, request: WatchEventsRequest) -> Result<Watch, Status> {
        let state = self.visible(caller, &request.session_id).await?;
        let stream = state.setup.stream.clone();
        if request.after_sequence > state.sequence {
            let problem = format!("is past the session's last event, {}", state.sequence);
            return Err(Reason::InvalidField.field("after_sequence", problem));
        }
        let nothing_to_come = state.open_prompt().is_none() && request.after_sequence == state.sequence;

        let batches = stream::try_unfold((!nothing_to_come).then_some(request.after_sequence), move |after| {
            let (service, stream) = (self.clone(), stream.clone());
            async move {
                let Some(after) = after else { return Ok::<_, Status>(None) };
                let events = service.wait_for_events(&stream, after).await?;
                let last = events.last().filter(|last| !matches!(last.body, Some(Body::SessionEnded(_))));
                let after = last.map(|last| last.sequence);
                let responses = events.into_iter().map(|event| Ok(WatchEventsResponse { event: Some(event) }));
                Ok(Some((stream::iter(responses), after)))
            }
        });
        Ok(batches.try_flatten().boxed())
    }

    /// Returns at least one event.
    async fn wait_for_events(&self, stream: &Stream, after: u32) -> Result<Vec<Event>, Status> {
        loop {
            let appended = self.store.log.appended(stream);
            let page = self.store.read(stream, after, WATCH_BATCH).await?;
            if !page.events.is_empty() {
                return Ok(page.events);
            }
            tokio::select! {
                _ = tokio::time::timeout(POLL, appended) => {}
                () = self.calls.stopping() => {
                    return Err(Reason::ShuttingDown.status("the server is stopping; watch again from the last sequence"));
                }
            }
        }
    }
}
