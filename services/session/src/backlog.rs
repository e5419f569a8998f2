//! Measures what assessment has yet to see. That is done here, since assessment cannot tell when it is cut off.

use std::time::Duration;

use metrics::gauge;

use crate::Service;

const INTERVAL: Duration = Duration::from_secs(2);

impl Service {
    /// Runs until it is dropped.
    pub async fn measure_backlog_forever(&self) {
        loop {
            match self.store.index.longest_unseen().await {
                Ok([any, flag]) => {
                    gauge!("meno_unseen_oldest_age_seconds").set(any);
                    gauge!("meno_unseen_flag_age_seconds").set(flag);
                }
                Err(error) => tracing::debug!(%error, "assessment's backlog cannot be measured"),
            }
            tokio::time::sleep(INTERVAL).await;
        }
    }
}
