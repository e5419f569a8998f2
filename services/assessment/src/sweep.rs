//! Finds the ended sessions that have no grade, since a bus can lose what it acknowledged.

use std::time::Duration;

use futures::{StreamExt, stream};
use meno_proto::internal::v1::SessionName;
use tonic::Status;

use crate::Grader;

const INTERVAL: Duration = Duration::from_secs(3);
const PARALLEL_SESSIONS: usize = 4;

impl Grader {
    /// Runs until it is dropped.
    pub async fn sweep_forever(self) {
        let mut failing = false;
        loop {
            let swept = self.sweep().await;
            if let (Err(status), false) = (&swept, failing) {
                tracing::warn!(error = status.message(), "the sweep for ungraded sessions is failing");
            }
            failing = swept.is_err();
            tokio::time::sleep(INTERVAL).await;
        }
    }

    /// A session that fails holds up no other, and stays on the list for the next sweep.
    async fn sweep(&self) -> Result<(), Status> {
        let (mut after, mut outcome) = (None, Ok(()));
        loop {
            let page = self.sessions.ungraded(after).await?;
            after = page.last().cloned();
            if after.is_none() {
                return outcome;
            }
            let grade = |session: SessionName| async move { (self.grade(&session).await, session) };
            let mut results = stream::iter(page).map(grade).buffer_unordered(PARALLEL_SESSIONS);
            let mut graded = Vec::new();
            while let Some((result, session)) = results.next().await {
                match result {
                    Ok(true) => graded.push(session),
                    Ok(false) => {}
                    Err(status) => outcome = Err(status),
                }
            }
            self.sessions.mark_graded(graded).await?;
        }
    }
}
