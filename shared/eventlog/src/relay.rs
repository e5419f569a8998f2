//! Drains a service's outbox into the bus.

use std::sync::Arc;
use std::time::Duration;

use meno_runtime::Tasks;
use tokio::time::{Instant, sleep};

use crate::delivery::{BATCH_EVENTS, Failure, deliver};
use crate::lease::Lease;
use crate::{Bus, Envelope, Error, Log, Sql, scrub, telemetry};

/// Finds what other replicas wrote, and what a failure left behind.
const POLL: Duration = Duration::from_millis(250);
/// Lets writes gather, so that one read and one delete serve many.
const LINGER: Duration = Duration::from_millis(20);
const RETRY: Duration = Duration::from_millis(500);

pub struct Relay {
    log: Log,
    bus: Arc<dyn Bus>,
    lease: Lease,
    feeds_nats: bool,
    scrubbed: Instant,
}

#[derive(sqlx::FromRow)]
struct Row {
    position: i64,
    #[sqlx(flatten)]
    envelope: Envelope,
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
        tasks.spawn_until_stopped(telemetry::watch_outbox(log.database().clone()));
        let relay = Self { lease: Lease::new(log.database().clone()), log, bus, feeds_nats, scrubbed: Instant::now() };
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
            telemetry::relay_failures(self.log.database().service(), now.is_some().into());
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
            if !batch.is_empty() {
                if !self.lease.hold().await? {
                    return Ok(());
                }
                self.send(batch).await?;
            }
            self.scrub().await?;
            if !full {
                return Ok(());
            }
        }
    }

    async fn send(&mut self, batch: Vec<Row>) -> Result<(), Failure> {
        let batch = batch.into_iter().map(|row| (row.position, row.envelope)).collect();
        let delivery = deliver(self.bus.as_ref(), batch).await;
        let sent = &delivery.acknowledged;
        telemetry::relayed(self.log.database().service(), sent.len());
        if self.bus.is_nats() && !self.feeds_nats && !sent.is_empty() {
            Self::reserve_for_nats(&self.log).await?;
            self.feeds_nats = true;
        }
        // A row that has gone was taken by a rival relay, or by an erasure.
        if self.delete(sent).await? < sent.len() as u64 {
            scrub::after_sending(self.log.database(), self.bus.as_ref(), &delivery.streams).await?;
        }
        delivery.failure.map_or(Ok(()), |error| Err(Failure::Bus(error)))
    }

    async fn scrub(&mut self) -> Result<(), Failure> {
        if self.scrubbed.elapsed() < POLL || (self.feeds_nats && !self.bus.is_nats()) {
            return Ok(());
        }
        let due = scrub::due(self.log.database()).await?;
        if !due.is_empty() && self.lease.hold().await? {
            scrub::run(self.log.database(), self.bus.as_ref(), &due).await?;
        }
        self.scrubbed = Instant::now();
        Ok(())
    }

    /// Always from the start: positions commit out of order, so reading on from the last one would skip events.
    async fn oldest(&self) -> Result<Vec<Row>, Error> {
        let query = self.log.database().dialect(
            "SELECT position, tenant, source, stream_id, sequence, kind, encoded
             FROM (SELECT * FROM outbox ORDER BY position LIMIT $1) AS oldest
             JOIN events USING (tenant, source, stream_id, sequence)
             WHERE $2 OR NOT (SELECT feeds_nats FROM relay)
             ORDER BY position",
            // Given a join, PostgreSQL may read every event for as long as its statistics say that there are few.
            "SELECT position, tenant, source, stream_id, sequence, kind, encoded
             FROM (SELECT * FROM outbox ORDER BY position LIMIT $1) AS oldest, LATERAL (
                 SELECT kind, encoded FROM events
                 WHERE (tenant, source, stream_id, sequence) = (oldest.tenant, oldest.source, oldest.stream_id, oldest.sequence)
                 LIMIT 1
             ) AS event
             WHERE $2 OR NOT (SELECT feeds_nats FROM relay)
             ORDER BY position",
        );
        self.log.database().fetch(query.bind(BATCH_EVENTS).bind(self.bus.is_nats())).await
    }

    async fn delete(&self, positions: &[i64]) -> Result<u64, Error> {
        if positions.is_empty() {
            return Ok(0);
        }
        // Waiting for the rows that an erasure is deleting could deadlock with it.
        let delete = self.log.database().dialect(
            "DELETE FROM outbox WHERE position IN (SELECT value FROM json_each('[' || $1 || ']'))",
            "DELETE FROM outbox WHERE position = ANY (ARRAY(
                 SELECT position FROM outbox WHERE position = ANY (string_to_array($1, ',')::BIGINT[])
                 FOR UPDATE SKIP LOCKED
             ))",
        );
        let list = positions.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
        self.log.database().execute(delete.bind(list)).await
    }
}
