//! Works through the orders in the background. Each try is stored as it ends, so a crash loses only those under way.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures::future::join_all;
use meno_eventlog::{BusError, Consumer, Database, Error};
use meno_proto::internal::v1::ContentName;
use meno_proto::v1::Event;
use meno_proto::v1::event::Body;
use meno_runtime::{Reason, Tasks};
use moka::sync::Cache;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::author::{Author, Wait};
use super::gate::Gate;
use super::orders::{LEASE, Orders, Turn};
use super::shelf::Try;
use super::{Shelf, Shelves};
use crate::library::Library;

/// How soon an order that another replica placed, or a wait that has ended, is noticed.
const POLL_INTERVAL: Duration = Duration::from_secs(1);
const CHUNKS_IN_A_TURN: usize = 2;
const MOST_MENTIONS: u64 = 10_000;
const MENTION_AGAIN_AFTER: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Writer(Arc<Parts>);

struct Parts {
    author: Author,
    library: Library,
    shelves: Shelves,
    orders: Orders,
    /// The versions that were lately found to lack questions.
    mentioned: Cache<ContentName, ()>,
    ordered: Notify,
}

impl Writer {
    pub fn new(author: Author, library: Library, shelves: Shelves, database: Database) -> Self {
        let mentioned = Cache::builder().max_capacity(MOST_MENTIONS).time_to_live(MENTION_AGAIN_AFTER).build();
        Self(Arc::new(Parts { author, library, shelves, orders: Orders(database), mentioned, ordered: Notify::new() }))
    }

    pub fn model(&self) -> &str {
        self.0.author.model()
    }

    pub async fn waiting_for(&self, tenant: &str) -> Result<Option<String>, Error> {
        self.0.orders.waiting_for(tenant).await
    }

    /// Orders a version without waiting for the store. An order that is lost is placed at a later mention.
    pub fn mention(&self, content: &ContentName) {
        if self.0.mentioned.entry_by_ref(content).or_insert(()).is_fresh() {
            let (writer, content) = (self.clone(), content.clone());
            tokio::spawn(async move { writer.order(&content).await });
        }
    }

    async fn order(&self, content: &ContentName) -> Result<(), Error> {
        self.0.orders.place(content).await?;
        self.0.ordered.notify_one();
        Ok(())
    }

    /// Runs until shutdown, and then hands back its turn so that the next server need not wait for the lease.
    pub async fn run(self, tasks: Tasks) {
        // A new process may have new settings. If this fails, the waits run out by themselves.
        self.0.orders.end_waits().await.ok();
        let mut failing = false;
        loop {
            let taken = self.take_turn(&tasks).await;
            if let (Err(error), false) = (&taken, failing) {
                tracing::warn!(%error, "the question bank's writer cannot use its database");
            }
            failing = taken.is_err();
            let rest = if matches!(taken, Ok(true)) { Duration::ZERO } else { POLL_INTERVAL };
            tokio::select! {
                biased;
                () = tasks.stopping() => return,
                _ = timeout(rest, self.0.ordered.notified()) => {}
            }
        }
    }

    /// Says whether any tenant was due one.
    async fn take_turn(&self, tasks: &Tasks) -> Result<bool, Error> {
        let Some(turn) = self.0.orders.claim().await? else { return Ok(false) };
        let wait = tokio::select! {
            written = self.write(&turn) => written.err().map(|wait| wait.to_string()),
            () = self.hold(&turn) => None,
            () = tasks.stopping() => None,
        };
        if let (Some(waiting_for), 0) = (&wait, turn.waits) {
            tracing::warn!(tenant = turn.tenant, waiting_for, "the question bank's writer is waiting");
        }
        self.0.orders.release(turn, wait.as_deref()).await?;
        Ok(true)
    }

    /// Returns if another replica takes the turn over.
    async fn hold(&self, turn: &Turn) {
        loop {
            sleep(LEASE / 3).await;
            if matches!(self.0.orders.renew(turn).await, Ok(false)) {
                return;
            }
        }
    }

    /// One try at the next question of each of a lesson's first few unfinished chunks.
    async fn write(&self, turn: &Turn) -> Result<(), Wait> {
        let Some(name) = self.0.orders.serve_next(turn).await? else { return Ok(()) };
        let lesson = match self.0.library.read(&name).await {
            Err(status) if Reason::ContentNotFound.caused(&status) => return Ok(self.0.orders.close(&name).await?),
            read => read.map_err(|_| Wait::Session)?,
        };
        let shelves = self.0.shelves.all(&name).await.map_err(|_| Wait::Database)?;
        let (empty, mut seen) = (Shelf::default(), HashSet::new());
        let chunks = lesson.chunks().iter().filter(|chunk| seen.insert(&chunk.place));
        let mut unfinished: Vec<_> = chunks
            .filter_map(|chunk| {
                let shelf = shelves.get(&chunk.place).unwrap_or(&empty);
                Some((chunk, shelf, shelf.next_try(&chunk.questions, self.model())?))
            })
            .collect();
        // A chunk that the model always fails on, as one too long for it, must not hold up the rest.
        let Some(first) = (turn.waits as usize).checked_rem(unfinished.len()) else {
            return Ok(self.0.orders.close(&name).await?);
        };
        unfinished.rotate_left(first);
        unfinished.truncate(CHUNKS_IN_A_TURN);
        let tries = unfinished
            .iter()
            .map(|(chunk, shelf, next)| self.make_try(Gate::new(lesson.clone(), Arc::clone(chunk), shelf), next));
        let outcomes = join_all(tries).await;
        outcomes.into_iter().reduce(Result::or).unwrap_or(Ok(()))
    }

    async fn make_try(&self, gate: Gate, next: &Try) -> Result<(), Wait> {
        let chunk = gate.chunk.clone();
        let outcome = self.0.author.write(gate, next).await?;
        let record = |shelf: &mut Shelf| {
            shelf.record(next, outcome.clone());
            Ok(())
        };
        self.0.shelves.change(&chunk.place, record).await.map(drop).map_err(|_| Wait::Database)
    }
}

#[async_trait]
impl Consumer for Writer {
    fn name(&self) -> &'static str {
        "meno-generation"
    }

    fn kind(&self) -> &'static str {
        "content_published"
    }

    /// The event does not say whether it is of a lesson. An order for anything else is closed on its first turn.
    async fn consume(&self, event: Event) -> Result<(), BusError> {
        let Some(Body::ContentPublished(published)) = event.body else { return Ok(()) };
        let content =
            ContentName { tenant_id: event.tenant_id, content_id: event.stream_id, version: published.version };
        Ok(self.order(&content).await?)
    }
}
