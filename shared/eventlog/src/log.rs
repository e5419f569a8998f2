//! Writing and reading streams of events.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Instant;

use meno_proto::v1::Event;
use meno_runtime::page;
use prost::Message;
use tokio::sync::{Notify, watch};

use crate::committer::Committer;
use crate::{Commit, Database, Error, Receipt, RequestKey, Stream, telemetry};

/// Bounds what one read holds in memory.
pub(crate) const MAX_PAGE_EVENTS: u32 = 200;
/// Streams share this many signals, so watchers cost no memory here and an append wakes few of them.
const SIGNALS: usize = 256;

#[derive(Debug, Clone)]
pub struct Log {
    database: Database,
    committer: Committer,
    signals: Arc<Signals>,
}

#[derive(Debug)]
struct Signals {
    relay: Notify,
    watchers: Vec<watch::Sender<()>>,
    hasher: RandomState,
}

#[derive(Debug, Default)]
pub struct Page<E = Event> {
    pub events: Vec<E>,
    /// Whether the stream goes on after these.
    pub more: bool,
}

impl Log {
    pub fn new(database: Database) -> Self {
        let watchers = (0..SIGNALS).map(|_| watch::Sender::new(())).collect();
        let signals = Arc::new(Signals { relay: Notify::new(), watchers, hasher: RandomState::new() });
        Self { committer: Committer::start(database.clone()), database, signals }
    }

    pub fn database(&self) -> &Database {
        &self.database
    }

    /// Returns once the commit is durable.
    pub async fn write(&self, commit: Commit) -> Result<(), Error> {
        let started = Instant::now();
        let signals: Vec<_> = commit.steps.appends.iter().filter_map(|event| self.signal(&event.stream_id)).collect();
        self.committer.write(commit).await?;
        telemetry::committed(self.database.service(), started.elapsed());
        self.wake(signals);
        Ok(())
    }

    /// The sequence of the stream's newest event, or 0 if it has none.
    pub async fn head(&self, stream: &Stream) -> Result<u32, Error> {
        #[derive(sqlx::FromRow)]
        struct Head {
            #[sqlx(try_from = "i64")]
            sequence: u32,
        }

        let query = stream.query("SELECT sequence FROM streams WHERE tenant = $1 AND source = $2 AND stream_id = $3");
        Ok(self.database.fetch_first(query).await?.map_or(0, |Head { sequence }| sequence))
    }

    /// The events that follow `after`: as many as fit in one gRPC message, and at most `limit`.
    pub async fn read(&self, stream: &Stream, after: u32, limit: u32) -> Result<Page, Error> {
        let Page { events, more } = self.read_encoded(stream, after, limit).await?;
        let events = events.iter().map(|encoded| Event::decode(encoded.as_slice()).map_err(Error::Corrupt));
        Ok(Page { events: events.collect::<Result<_, _>>()?, more })
    }

    /// The same events as they are stored, for passing on.
    pub async fn read_encoded(&self, stream: &Stream, after: u32, limit: u32) -> Result<Page<Vec<u8>>, Error> {
        let limit = limit.min(MAX_PAGE_EVENTS);
        let query = stream.query(
            "SELECT encoded FROM events WHERE tenant = $1 AND source = $2 AND stream_id = $3 AND sequence > $4
             ORDER BY sequence LIMIT $5",
        );
        let rows: Vec<(Vec<u8>,)> = self.database.fetch(query.bind(after).bind(limit + 1)).await?;

        let (found, mut bytes) = (rows.len(), 0);
        let fitting = rows.into_iter().take(limit as usize).map_while(|(encoded,)| {
            bytes += encoded.len();
            (bytes <= page::MAX_BYTES).then_some(encoded)
        });
        let events: Vec<_> = fitting.collect();
        Ok(Page { more: events.len() < found, events })
    }

    pub async fn receipt(&self, request: &RequestKey) -> Result<Option<Receipt>, Error> {
        let query = "SELECT fingerprint, stream_id, sequence FROM receipts WHERE tenant = $1 AND owner = $2 AND request_id = $3";
        self.database.fetch_first(request.query(query)).await
    }

    /// Resolves after this process next appends to the stream, and sometimes sooner. Call it before reading, and
    /// poll as well, since other replicas' appends give no signal.
    pub fn appended(&self, stream: &Stream) -> impl Future<Output = ()> + use<> {
        let signal = self.signal(&stream.id).map(watch::Sender::subscribe);
        async move {
            if let Some(mut signal) = signal {
                signal.changed().await.ok();
            }
        }
    }

    pub(crate) async fn written(&self) {
        self.signals.relay.notified().await;
    }

    /// Tells the relay, and these watchers, of an append.
    pub(crate) fn wake<'a>(&self, watchers: impl IntoIterator<Item = &'a watch::Sender<()>>) {
        self.signals.relay.notify_one();
        for signal in watchers {
            signal.send_replace(());
        }
    }

    pub(crate) fn signal(&self, stream_id: &str) -> Option<&watch::Sender<()>> {
        let slot = self.signals.hasher.hash_one(stream_id) % SIGNALS as u64;
        self.signals.watchers.get(usize::try_from(slot).ok()?)
    }
}
