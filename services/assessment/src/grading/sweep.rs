//! Finds the sessions that need catching up with, since a bus can lose what it acknowledged.

use std::time::Duration;

use futures::{StreamExt, stream};
use meno_eventlog::Sql;
use meno_proto::internal::v1::{SessionName, Unseen};
use meno_runtime::{Caller, Role, now_ms};
use metrics::gauge;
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
            gauge!("meno_sweep_failing").set(u8::from(failing));
            tokio::time::sleep(INTERVAL).await;
        }
    }

    /// A session that fails holds up no other, and stays on the list for the next sweep.
    async fn sweep_unseen(&self) -> Result<(), Status> {
        let (mut after, mut outcome, mut lag) = (None, Ok(()), Duration::ZERO);
        loop {
            let page = self.service.sessions.unseen(after).await?;
            after = page.last().and_then(|last| last.session.clone());
            if after.is_none() {
                gauge!("meno_grading_lag_seconds").set(lag);
                return outcome;
            }
            // A sweep that is working through a backlog may not end for a long time.
            let oldest = page.iter().map(waited).max().unwrap_or_default();
            if oldest > 2 * INTERVAL {
                gauge!("meno_grading_lag_seconds").set(oldest.max(lag));
            }
            let (mut seen, rest) = self.set_apart_graded(page).await?;
            let catch_up = |unseen: Unseen| async move { (self.see_to(&unseen).await, unseen) };
            let mut results = stream::iter(rest).map(catch_up).buffer_unordered(PARALLEL_SESSIONS);
            while let Some((result, unseen)) = results.next().await {
                if !matches!(result, Ok(Progress::CaughtUp)) {
                    lag = lag.max(waited(&unseen));
                }
                match result {
                    Ok(Progress::CaughtUp) => seen.push(unseen),
                    // Its flags are listed, so only its last event is left to see to.
                    Ok(Progress::InTheLane) => {
                        seen.push(Unseen { sequence: unseen.sequence.saturating_sub(1), ..unseen });
                    }
                    Err(status) => outcome = Err(status),
                }
            }
            self.service.sessions.mark_seen(seen).await?;
        }
    }

    /// Usually the bus has got there first, and one query shows that for a whole page.
    async fn set_apart_graded(&self, page: Vec<Unseen>) -> Result<(Vec<Unseen>, Vec<Unseen>), Status> {
        let names = page.iter().filter_map(|unseen| unseen.session.as_ref());
        let query = names.fold(Sql::new("SELECT tenant, session_id FROM grades WHERE FALSE"), |query, name| {
            query.push("OR tenant =", &name.tenant_id).push("AND session_id =", &name.session_id)
        });
        let rows: Vec<(String, String)> = self.service.store.database().fetch(query).await?;
        let graded: Vec<_> =
            rows.into_iter().map(|(tenant_id, session_id)| SessionName { tenant_id, session_id }).collect();
        let is_graded =
            |unseen: &Unseen| !unseen.erased && unseen.session.as_ref().is_some_and(|name| graded.contains(name));
        Ok(page.into_iter().partition(is_graded))
    }

    async fn see_to(&self, unseen: &Unseen) -> Result<Progress, Status> {
        let session = unseen.session.clone().unwrap_or_default();
        if unseen.erased {
            let caller = Caller::new(&session.tenant_id, Role::Service, "assessment");
            return self.service.erase_session(&caller, &session.session_id).await.map(|()| Progress::CaughtUp);
        }
        self.catch_up(&session.tenant_id, &session.session_id).await
    }

    /// A parked session is marked as seen, so those that someone has retried are listed here.
    async fn sweep_retries(&self) -> Result<(), Status> {
        gauge!("meno_grading_failures").set(self.service.store.count(Sql::new("SELECT COUNT(*) FROM failures")).await?);
        let query = Sql::new("SELECT tenant, session_id FROM failures WHERE retrying ORDER BY random() LIMIT 100");
        let mut outcome = Ok(());
        for (tenant, session_id) in self.service.store.database().fetch::<(String, String)>(query).await? {
            outcome = self.catch_up(&tenant, &session_id).await.and(outcome);
        }
        outcome
    }
}

fn waited(unseen: &Unseen) -> Duration {
    Duration::from_millis((now_ms() - unseen.since_ms).try_into().unwrap_or(0))
}
