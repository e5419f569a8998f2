//! Ends the exams that their learners have left.

use std::time::{Duration, SystemTime};

use meno_eventlog::Stream;
use meno_proto::v1::event::Body;
use meno_proto::v1::{EndReason, Event, SessionEnded};
use meno_runtime::{Caller, Role};
use tokio::time::Instant;
use tonic::Status;

use crate::Service;

const INTERVAL: Duration = Duration::from_secs(1);
const BATCH: u32 = 200;
/// Nobody could answer during an outage, so after one a learner has this long to come back, or their whole idle time
/// if that is less.
const GRACE: Duration = Duration::from_mins(10);

impl Service {
    /// Runs until it is dropped.
    pub async fn expire_forever(&self) {
        let mut up_since = Instant::now();
        loop {
            tokio::time::sleep(INTERVAL).await;
            let Ok(overdue) = self.store.index.overdue(SystemTime::now(), BATCH).await else {
                up_since = Instant::now();
                continue;
            };
            for stream in overdue {
                if let Err(status) = self.expire(&stream, up_since.elapsed()).await {
                    tracing::warn!(session = stream.id, error = status.message(), "an idle exam could not be ended");
                }
            }
        }
    }

    /// A race with a turn is lost, and rightly so.
    async fn expire(&self, stream: &Stream, up_for: Duration) -> Result<(), Status> {
        let mut state = self.store.load(stream).await?;
        let overdue = state.expires().is_some_and(|expiry| expiry <= SystemTime::now());
        if !overdue || up_for < state.setup.idle.min(GRACE) {
            return Ok(());
        }
        let caller = Caller::new(&stream.tenant, Role::Service, "session");
        let shared = Event { session: Some(state.setup.reference.clone()), ..caller.envelope() };
        let ended = Body::SessionEnded(SessionEnded { reason: EndReason::Expired.into() });
        let events = stream.events(state.sequence, &shared, [ended]);
        events.iter().try_for_each(|event| state.evolve(event))?;
        self.store.append_unasked(&events, &state).await.map(drop)
    }
}
