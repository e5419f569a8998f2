//! Runs slow work in the background: a few pieces at a time, and each on one replica at a time.
//!
//! A lane forgets what it cannot take or finish, so its work must be listed durably elsewhere and offered again. The
//! lease only saves work: every write is still conditional on its stream.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use meno_eventlog::{Database, Error, Sql};
use meno_runtime::{Tasks, now_ms};
use tokio::sync::Semaphore;
use tonic::Status;
use tracing::Instrument;
use uuid::Uuid;

const MOST_WAITING: usize = 1_000;
/// How long work waits after its process dies.
const TERM_MS: i64 = 5_000;
const RENEW_AFTER: Duration = Duration::from_millis(1_500);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

/// A tenant, and the name of a piece of its work.
type Key = (String, String);

pub struct Lane {
    name: &'static str,
    database: Database,
    tasks: Tasks,
    holder: String,
    places: Semaphore,
    taken: Mutex<HashSet<Key>>,
}

impl Lane {
    pub fn new(name: &'static str, width: usize, database: &Database, tasks: &Tasks) -> Arc<Self> {
        Arc::new(Self {
            name,
            database: database.clone(),
            tasks: tasks.clone(),
            holder: Uuid::now_v7().to_string(),
            places: Semaphore::new(width),
            taken: Mutex::default(),
        })
    }

    /// Whether this work is waiting or running here.
    pub fn has(&self, tenant: &str, id: &str) -> bool {
        self.taken().contains(&self.key(tenant, id))
    }

    /// Returns at once. `work` must be safe to drop at any point.
    pub fn offer(
        self: &Arc<Self>,
        tenant: &str,
        id: &str,
        work: impl Future<Output = Result<(), Status>> + Send + 'static,
    ) {
        let (lane, key) = (Arc::clone(self), self.key(tenant, id));
        {
            let mut taken = self.taken();
            if taken.len() >= MOST_WAITING || !taken.insert(key.clone()) {
                return;
            }
        }
        let work = work.in_current_span();
        self.tasks.spawn_until_stopped(async move {
            let _place = lane.places.acquire().await;
            if let Err(status) = lane.run(&key, work).await {
                tracing::warn!(
                    tenant = key.0,
                    work = key.1,
                    error = status.message(),
                    "work failed, and will be tried again"
                );
                tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            }
            lane.taken().remove(&key);
        });
    }

    async fn run(&self, key: &Key, work: impl Future<Output = Result<(), Status>>) -> Result<(), Status> {
        if !self.hold(key).await? {
            return Ok(());
        }
        let outcome = tokio::select! {
            outcome = work => outcome,
            () = self.hold_until_lost(key) => Ok(()),
        };
        let release =
            Sql::new("DELETE FROM leases WHERE tenant = $1 AND ((work = $2 AND holder = $3) OR expires_ms < $4)");
        self.database.execute(release.bind(&key.0).bind(&key.1).bind(&self.holder).bind(now_ms())).await?;
        outcome
    }

    async fn hold_until_lost(&self, key: &Key) {
        loop {
            tokio::time::sleep(RENEW_AFTER).await;
            if matches!(self.hold(key).await, Ok(false)) {
                return;
            }
        }
    }

    /// Takes or renews the lease, and says whether it is ours. An expiry too far off means that a clock was set back.
    async fn hold(&self, (tenant, work): &Key) -> Result<bool, Error> {
        let claim = Sql::new(
            "INSERT INTO leases (tenant, work, holder, expires_ms) VALUES ($1, $2, $3, $4 + $5)
             ON CONFLICT (tenant, work) DO UPDATE SET holder = excluded.holder, expires_ms = excluded.expires_ms
             WHERE leases.holder = excluded.holder OR leases.expires_ms NOT BETWEEN $4 AND $4 + 10 * $5",
        );
        let claim = claim.bind(tenant).bind(work).bind(&self.holder).bind(now_ms()).bind(TERM_MS);
        Ok(self.database.execute(claim).await? > 0)
    }

    fn key(&self, tenant: &str, id: &str) -> Key {
        (tenant.into(), format!("{}/{id}", self.name))
    }

    fn taken(&self) -> MutexGuard<'_, HashSet<Key>> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
