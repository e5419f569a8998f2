//! Tasks that shutdown waits for.

use std::time::Duration;

use tokio::task::JoinError;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tonic::Status;
use tracing::Instrument;

use crate::Reason;

#[derive(Debug, Clone, Default)]
pub struct Tasks {
    tracker: TaskTracker,
    stop: CancellationToken,
}

impl Tasks {
    /// Runs a task that ends by itself once [`Tasks::stopping`] resolves.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tracker.spawn(task);
    }

    /// Runs a task that is safe to drop at any point, until shutdown.
    pub fn spawn_until_stopped(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tracker.spawn(self.stop.clone().run_until_cancelled_owned(task));
    }

    /// Runs a write to its end, even if the client hangs up and this future is dropped.
    pub async fn complete<T: Send + 'static>(
        &self,
        write: impl Future<Output = Result<T, Status>> + Send + 'static,
    ) -> Result<T, Status> {
        self.tracker.spawn(write.in_current_span()).await.map_err(|error| unanswered(&error))?
    }

    pub async fn stopping(&self) {
        self.stop.cancelled().await;
    }

    /// Asks the tasks to stop, and says whether they all did within `patience`.
    pub async fn stop(&self, patience: Duration) -> bool {
        self.stop.cancel();
        self.tracker.close();
        tokio::time::timeout(patience, self.tracker.wait()).await.is_ok()
    }
}

/// Runs work that would hold up other calls if it ran on an async thread.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Status> {
    tokio::task::spawn_blocking(work).await.map_err(|error| unanswered(&error))
}

fn unanswered(error: &JoinError) -> Status {
    tracing::error!(%error, "a call ended without an answer");
    Reason::Internal.status("the call ended without an answer")
}
