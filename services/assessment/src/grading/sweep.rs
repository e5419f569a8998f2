//! Finds the sessions that need catching up with, since a bus can lose what it acknowledged.

use std::time::Duration;

use futures::{StreamExt, stream};
use meno_eventlog::Sql;
use meno_proto::internal::v1::Unseen;
use tonic::Status;

use super::{Grader, Progress};

const INTERVAL: Duration = Duration::from_secs(3);
const PARALLEL_SESSIONS: usize = 4;

impl Grader {
    /// Runs until it is dropped.
    pub async fn sweep_forever(self) {
        let mut failing = false;
        loop {
            let swept = self.sweep_unseen().await.and(self.sweep_retries().await);
            if let (Err(status), false) = (&swept, failing) {
                tracing::warn!(error = status.message(), "the sweep for ungraded sessions is failing");
            }
            failing = swept.is_err();
            tokio::time::sleep(INTERVAL).await;
        }
    }

    /// A session that fails holds up no other, and stays on the list for the next sweep.
    async fn sweep_unseen(&self) -> Result<(), Status> {
        let (mut after, mut outcome) = (None, Ok(()));
        loop {
            let page = self.service.sessions.unseen(after).await?;
            after = page.last().and_then(|last| last.session.clone());
            if after.is_none() {
                return outcome;
            }
            let catch_up = |unseen: Unseen| async move {
                let session = unseen.session.clone().unwrap_or_default();
                (self.catch_up(&session.tenant_id, &session.session_id).await, unseen)
            };
            let mut results = stream::iter(page).map(catch_up).buffer_unordered(PARALLEL_SESSIONS);
            let mut seen = Vec::new();
            while let Some((result, unseen)) = results.next().await {
                match result {
                    Ok(Progress::CaughtUp) => seen.push(unseen),
                    Ok(Progress::InTheLane) => {}
                    Err(status) => outcome = Err(status),
                }
            }
            self.service.sessions.mark_seen(seen).await?;
        }
    }

    /// A parked session is marked as seen, so those that someone has retried are listed here.
    async fn sweep_retries(&self) -> Result<(), Status> {
        let query = Sql::new("SELECT tenant, session_id FROM failures WHERE retrying ORDER BY random() LIMIT 100");
        let mut outcome = Ok(());
        for (tenant, session_id) in self.service.store.database().fetch::<(String, String)>(query).await? {
            outcome = self.catch_up(&tenant, &session_id).await.and(outcome);
        }
        outcome
    }
}
