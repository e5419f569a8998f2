//! Slow work that many callers want done once.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::Instant;

use crate::Unavailable;

/// How long a failure is repeated before the work is tried again.
const REST: Duration = Duration::from_mins(1);

pub(crate) struct Attempt<T>(Arc<Mutex<Option<Outcome<T>>>>);

struct Outcome<T> {
    result: Result<T, Unavailable>,
    at: Instant,
}

impl<T: Clone + Send + 'static> Attempt<T> {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    /// The result of `work`, or of an earlier caller's. The work goes on if its caller is dropped.
    pub async fn run(
        &self,
        work: impl Future<Output = Result<T, Unavailable>> + Send + 'static,
    ) -> Result<T, Unavailable> {
        let mut last = Arc::clone(&self.0).lock_owned().await;
        if let Some(outcome) = last.as_ref().filter(|outcome| outcome.result.is_ok() || outcome.at.elapsed() < REST) {
            return outcome.result.clone();
        }
        tokio::spawn(async move {
            let result = work.await;
            if let Err(error) = &result {
                tracing::warn!(%error, "the local judge is unavailable");
            }
            *last = Some(Outcome { result: result.clone(), at: Instant::now() });
            result
        })
        .await?
    }
}
