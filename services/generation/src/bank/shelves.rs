//! Stores each chunk's shelf, and keeps the ones that learners are using at hand.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use meno_eventlog::{Database, Error, Sql};
use meno_proto::internal::v1::ContentName;
use meno_runtime::{Reason, digest, off_thread};
use moka::ops::compute::Op;
use moka::sync::Cache;
use tokio::time::{Instant, timeout};
use tonic::Status;

use super::shelf::Shelf;

/// How long a change that another replica made can go unseen.
const FRESH_FOR: Duration = Duration::from_secs(3);
/// How long a learner may wait for the store.
const PATIENCE: Duration = Duration::from_millis(300);
const CACHE_BYTES: u64 = 32 << 20;
const ENTRY_BYTES: usize = 512;
const TRIES_AT_A_CHANGE: usize = 8;

/// A chunk, in every version of its content in which its text is the same.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Place {
    tenant: String,
    content_id: String,
    digest: Vec<u8>,
}

impl Place {
    pub fn new(content: &ContentName, chunk_text: &str) -> Self {
        Self::with_digest(content, digest(&[chunk_text.as_bytes()]).into())
    }

    fn with_digest(content: &ContentName, digest: Vec<u8>) -> Self {
        Self { tenant: content.tenant_id.clone(), content_id: content.content_id.clone(), digest }
    }

    fn query(&self, text: &'static str) -> Sql {
        Sql::new(text).bind(&self.tenant).bind(&self.content_id).bind(self.digest.as_slice())
    }
}

#[derive(Clone)]
pub struct Shelves {
    database: Database,
    /// An entry outlives its freshness, so that an outage does not bring back a rejected question.
    known: Cache<Place, Known>,
}

#[derive(Clone)]
struct Known {
    shelf: Arc<Shelf>,
    /// Zero where there is no row.
    revision: i64,
    bytes: usize,
    since: Instant,
}

impl Known {
    fn empty() -> Self {
        Self { shelf: Arc::default(), revision: 0, bytes: 0, since: Instant::now() }
    }
}

impl Shelves {
    pub fn new(database: Database) -> Self {
        let weight = |_: &Place, known: &Known| u32::try_from(ENTRY_BYTES + known.bytes).unwrap_or(u32::MAX);
        Self { database, known: Cache::builder().weigher(weight).max_capacity(CACHE_BYTES).build() }
    }

    /// For a learner's turn, so it is quick and cannot fail: where the store does, it gives what was last known.
    pub async fn glance(&self, place: &Place) -> Arc<Shelf> {
        if let Some(known) = self.known.get(place).filter(|known| known.since.elapsed() < FRESH_FOR) {
            return known.shelf;
        }
        let read = timeout(PATIENCE, self.read(place)).await.ok().and_then(Result::ok);
        self.remember(place, read.unwrap_or_else(Known::empty))
    }

    /// Every shelf of a content, as it is stored now.
    pub async fn all(&self, content: &ContentName) -> Result<HashMap<Place, Shelf>, Status> {
        let query = Sql::new("SELECT digest, shelf FROM shelves WHERE tenant = $1 AND content_id = $2");
        let rows: Vec<(Vec<u8>, Vec<u8>)> =
            self.database.fetch(query.bind(&content.tenant_id).bind(&content.content_id)).await?;
        let content = content.clone();
        let read = move |(digest, json): (_, Vec<u8>)| Ok((Place::with_digest(&content, digest), decode(&json)?));
        off_thread(|| rows.into_iter().map(read).collect()).await?
    }

    /// Applies `change` to the stored shelf, and again if another change got there first.
    pub async fn change(
        &self,
        place: &Place,
        change: impl Fn(&mut Shelf) -> Result<(), Status>,
    ) -> Result<Arc<Shelf>, Status> {
        for _ in 0..TRIES_AT_A_CHANGE {
            let before = self.read(place).await?;
            let mut shelf = Shelf::clone(&before.shelf);
            change(&mut shelf)?;
            if shelf == *before.shelf {
                return Ok(self.remember(place, before));
            }
            let json = serde_json::to_vec(&shelf).map_err(|error| Reason::Internal.status(error.to_string()))?;
            let after = Known { shelf: shelf.into(), revision: before.revision + 1, bytes: json.len(), ..before };
            let write = place.query(
                "INSERT INTO shelves (tenant, content_id, digest, revision, shelf) VALUES ($1, $2, $3, $4, $5)
                 ON CONFLICT (tenant, content_id, digest) DO UPDATE SET revision = $4, shelf = $5
                 WHERE shelves.revision = $4 - 1",
            );
            if self.database.execute(write.bind(after.revision).bind(json)).await? > 0 {
                self.remember(place, after.clone());
                return Ok(after.shelf);
            }
        }
        Err(Error::Conflict.into())
    }

    async fn read(&self, place: &Place) -> Result<Known, Status> {
        let query =
            place.query("SELECT revision, shelf FROM shelves WHERE tenant = $1 AND content_id = $2 AND digest = $3");
        let row: Option<(i64, Vec<u8>)> = self.database.fetch_first(query).await?;
        let Some((revision, json)) = row else { return Ok(Known::empty()) };
        Ok(Known { shelf: decode(&json)?.into(), revision, bytes: json.len(), since: Instant::now() })
    }

    /// Keeps the later revision, since a slow read may end after a change, and counts it as fresh.
    fn remember(&self, place: &Place, seen: Known) -> Arc<Shelf> {
        let mut shelf = seen.shelf.clone();
        self.known.entry_by_ref(place).and_compute_with(|held| {
            let later = held.map(moka::Entry::into_value).filter(|held| held.revision > seen.revision).unwrap_or(seen);
            shelf = later.shelf.clone();
            Op::Put(Known { since: Instant::now(), ..later })
        });
        shelf
    }
}

fn decode(json: &[u8]) -> Result<Shelf, Status> {
    serde_json::from_slice(json)
        .map_err(|_| Reason::NewerData.status("a newer version of Meno wrote this question bank; try again"))
}
