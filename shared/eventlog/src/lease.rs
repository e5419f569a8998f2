//! The right to drain a service's outbox.
//!
//! It only saves replicas from sending everything twice. Order does not rest on it: any relay sends an event only
//! after the bus has acknowledged the one before.

use std::time::Duration;

use tokio::time::Instant;
use uuid::Uuid;

use crate::{Database, Error, Sql};

/// How long events wait after their relay's process dies.
const TERM_MS: u32 = 2_000;
const RENEW_AFTER: Duration = Duration::from_millis(TERM_MS as u64 / 3);
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub(crate) struct Lease {
    database: Database,
    holder: String,
    tenure: Tenure,
}

#[derive(Debug, Clone, Copy)]
enum Tenure {
    Unclaimed,
    Renewed(Instant),
    Refused(Instant),
}

impl Lease {
    pub(crate) fn new(database: Database) -> Self {
        Self { database, holder: Uuid::now_v7().to_string(), tenure: Tenure::Unclaimed }
    }

    /// Whether another relay held it a moment ago, so that there is no point in looking at the outbox yet.
    pub(crate) fn is_taken(&self) -> bool {
        matches!(self.tenure, Tenure::Refused(when) if when.elapsed() < ASK_AGAIN_AFTER)
    }

    /// Takes or renews the lease, and says whether it is ours.
    pub(crate) async fn hold(&mut self) -> Result<bool, Error> {
        if matches!(self.tenure, Tenure::Renewed(when) if when.elapsed() < RENEW_AFTER) {
            return Ok(true);
        }
        // By the database's clock, which replicas share. An expiry too far off means that the clock was set back.
        let claim = self.database.dialect(
            "WITH clock (now_ms) AS (SELECT CAST(unixepoch('subsec') * 1000 AS INTEGER))
             UPDATE relay SET holder = $1, expires_at_ms = now_ms + $2 FROM clock
             WHERE holder = $1 OR expires_at_ms NOT BETWEEN now_ms AND now_ms + 2 * $2",
            "WITH clock (now_ms) AS (SELECT CAST(extract(epoch FROM now()) * 1000 AS BIGINT))
             UPDATE relay SET holder = $1, expires_at_ms = now_ms + $2 FROM clock
             WHERE holder = $1 OR expires_at_ms NOT BETWEEN now_ms AND now_ms + 2 * $2",
        );
        let asked = Instant::now();
        let held = self.database.execute(claim.bind(&self.holder).bind(TERM_MS)).await? > 0;
        self.tenure = if held { Tenure::Renewed(asked) } else { Tenure::Refused(asked) };
        Ok(held)
    }

    pub(crate) async fn release(self) -> Result<(), Error> {
        if matches!(self.tenure, Tenure::Renewed(_)) {
            self.database
                .execute(Sql::new("UPDATE relay SET expires_at_ms = 0 WHERE holder = $1").bind(&self.holder))
                .await?;
        }
        Ok(())
    }
}
