//! Drains a service's outbox into the bus.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures::{StreamExt, stream};
use meno_runtime::Tasks;
use tokio::time::sleep;

use crate::lease::Lease;
use crate::{Bus, BusError, Envelope, Error, Log, Sql};

const BATCH_EVENTS: u32 = 256;
const PARALLEL_STREAMS: usize = 64;
/// Finds what other replicas wrote, and what a failure left behind.
const POLL: Duration = Duration::from_millis(250);
/// Lets writes gather, so that one delete serves many.
const LINGER: Duration = Duration::from_millis(10);
const RETRY: Duration = Duration::from_millis(500);

pub struct Relay {
    log: Log,
    bus: Arc<dyn Bus>,
    lease: Lease,
    feeds_nats: bool,
}

#[derive(sqlx::FromRow)]
struct Row {
    position: i64,
    #[sqlx(flatten)]
    envelope: Envelope,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("the database failed: {0}")]
    Database(#[from] Error),
    #[error("the bus failed: {0}")]
    Bus(BusError),
}

impl Relay {
    /// Relays in the background until `tasks` stop, and then sends what is left.
    pub async fn start(log: Log, bus: Arc<dyn Bus>, tasks: &Tasks) -> Result<(), Error> {
        let feeds_nats = log.database().fetch_first(Sql::new("SELECT feeds_nats FROM relay")).await? == Some((true,));
        if feeds_nats && !bus.is_nats() {
            tracing::warn!(
                "this store feeds NATS, so its events wait in the outbox until it is opened with --nats-url"
            );
        }
        let relay = Self { lease: Lease::new(log.database().clone()), log, bus, feeds_nats };
        tasks.spawn(relay.run(tasks.clone()));
        Ok(())
    }

    /// From now on, only NATS drains the outbox, whoever opens the store. A relay does this itself once NATS has
    /// acknowledged an event.
    pub async fn reserve_for_nats(log: &Log) -> Result<(), Error> {
        log.database().execute(Sql::new("UPDATE relay SET feeds_nats = TRUE WHERE NOT feeds_nats")).await.map(drop)
    }

    async fn run(mut self, tasks: Tasks) {
        let mut failure = None;
        loop {
            let now = self.drain().await.err().map(|error| error.to_string());
            match &now {
                _ if now == failure => {}
                Some(error) => tracing::warn!(error, "events are waiting in the outbox"),
                None => tracing::info!("events are being relayed again"),
            }
            failure = now;
            let failing = failure.is_some();
            tokio::select! {
                () = tasks.stopping() => break,
                () = sleep(if failing { RETRY } else { POLL }) => {}
                () = self.log.written(), if !failing => sleep(LINGER).await,
            }
        }
        if failure.is_none()
            && let Err(error) = self.drain().await
        {
            tracing::warn!(%error, "events are left in the outbox for the next start");
        }
        if let Err(error) = self.lease.release().await {
            tracing::debug!(%error, "the relay's lease is left to expire");
        }
    }

    async fn drain(&mut self) -> Result<(), Failure> {
        if self.lease.is_taken() {
            return Ok(());
        }
        loop {
            let batch = self.oldest().await?;
            let full = batch.len() == BATCH_EVENTS as usize;
            if batch.is_empty() || !self.lease.hold().await? {
                return Ok(());
            }
            let (sent, failure) = send(self.bus.as_ref(), batch).await;
            if self.bus.is_nats() && !self.feeds_nats && !sent.is_empty() {
                Self::reserve_for_nats(&self.log).await?;
                self.feeds_nats = true;
            }
            self.delete(&sent).await?;
            match failure {
                Some(error) => return Err(Failure::Bus(error)),
                None if full => {}
                None => return Ok(()),
            }
        }
    }

    /// Always from the start: positions commit out of order, so reading on from the last one would skip events.
    async fn oldest(&self) -> Result<Vec<Row>, Error> {
        let query = Sql::new(
            "SELECT position, tenant, source, stream_id, sequence, kind, encoded
             FROM (SELECT * FROM outbox ORDER BY position LIMIT $1) AS oldest
             JOIN events USING (tenant, source, stream_id, sequence)
             WHERE $2 = 1 OR NOT (SELECT feeds_nats FROM relay)
             ORDER BY position",
        );
        self.log.database().fetch(query.bind(BATCH_EVENTS).bind(i64::from(self.bus.is_nats()))).await
    }

    async fn delete(&self, positions: &[i64]) -> Result<(), Error> {
        if positions.is_empty() {
            return Ok(());
        }
        let delete = self.log.database().dialect(
            "DELETE FROM outbox WHERE position IN (SELECT value FROM json_each('[' || $1 || ']'))",
            "DELETE FROM outbox WHERE position = ANY (string_to_array($1, ',')::BIGINT[])",
        );
        let list = positions.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
        self.log.database().execute(delete.bind(&list)).await.map(drop)
    }
}

/// Sends streams in parallel. Returns the positions that the bus acknowledged, and one of the failures.
async fn send(bus: &dyn Bus, batch: Vec<Row>) -> (Vec<i64>, Option<BusError>) {
    let mut streams: HashMap<String, Vec<Row>> = HashMap::new();
    for row in batch {
        streams.entry(row.envelope.stream_name()).or_default().push(row);
    }
    let sending: Vec<_> = streams.into_values().map(|rows| send_in_order(bus, rows)).collect();
    let (sent, failures): (Vec<_>, Vec<_>) = stream::iter(sending).buffer_unordered(PARALLEL_STREAMS).unzip().await;
    (sent.concat(), failures.into_iter().flatten().next())
}

async fn send_in_order(bus: &dyn Bus, rows: Vec<Row>) -> (Vec<i64>, Option<BusError>) {
    let mut sent = Vec::with_capacity(rows.len());
    for row in rows {
        match bus.publish(&row.envelope).await {
            Ok(()) => sent.push(row.position),
            Err(error) => return (sent, Some(error)),
        }
    }
    (sent, None)
}
