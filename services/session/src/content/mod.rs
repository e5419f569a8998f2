//! Published content. A version never changes, so its cached copy is always right.

mod publish;

use std::sync::Arc;

use meno_content::Lesson;
use meno_eventlog::{Log, Sql};
use meno_proto::v1::ContentKind;
use meno_runtime::{Reason, id, off_thread};
use moka::sync::Cache;
use tokio::sync::Semaphore;
use tonic::Status;

use crate::state::{Unreadable, count};

const CACHE_BYTES: u64 = 128 << 20;
/// Parsing a large file takes a core for seconds, and turns come first.
const PARALLEL_PARSES: usize = 2;

pub struct Library {
    log: Log,
    /// By tenant, content id and version, with each lesson's stored size.
    cache: Cache<(String, String, u32), (Arc<Lesson>, u32)>,
    parses: Semaphore,
}

/// An id that could never have been published is as unknown as any other.
pub fn check_id(content_id: &str) -> Result<(), Status> {
    match content_id {
        "" => Err(Reason::InvalidField.field("content_id", "is required")),
        _ if id::is_valid(content_id) => Ok(()),
        _ => Err(Reason::ContentNotFound.status(format!("there is no such content: an id is {}", id::RULE))),
    }
}

impl Library {
    pub fn new(log: Log) -> Self {
        let cache = Cache::builder().max_capacity(CACHE_BYTES).weigher(|_, (_, size): &(_, u32)| *size).build();
        Self { log, cache, parses: Semaphore::new(PARALLEL_PARSES) }
    }

    /// A lesson and its version. Zero asks for the newest.
    pub async fn find(&self, tenant: &str, content_id: &str, version: u32) -> Result<(u32, Arc<Lesson>), Status> {
        let version = match version {
            0 => self.newest(tenant, content_id).await?.ok_or_else(|| {
                Reason::ContentNotFound.status(format!("no content has been published as \"{content_id}\""))
            })?,
            version => version,
        };
        Ok((version, self.version(tenant, content_id, version).await?))
    }

    pub async fn version(&self, tenant: &str, content_id: &str, version: u32) -> Result<Arc<Lesson>, Status> {
        let key = (tenant.to_owned(), content_id.to_owned(), version);
        if let Some((lesson, _)) = self.cache.get(&key) {
            return Ok(lesson);
        }
        let query = Sql::new(
            "SELECT kind, parsed FROM content_versions WHERE tenant = $1 AND content_id = $2 AND version = $3",
        );
        let row = self.log.database().fetch_first(query.bind(tenant).bind(content_id).bind(version)).await?;
        let (kind, parsed): (i64, Vec<u8>) =
            row.ok_or_else(|| Reason::ContentNotFound.status(format!("\"{content_id}\" has no version {version}")))?;
        if kind != i64::from(i32::from(ContentKind::Lesson)) {
            return Err(Unreadable.into());
        }
        let size = count(parsed.len());
        let lesson =
            Arc::new(off_thread(move || serde_json::from_slice::<Lesson>(&parsed)).await?.map_err(|_| Unreadable)?);
        self.cache.insert(key, (lesson.clone(), size));
        Ok(lesson)
    }

    async fn newest(&self, tenant: &str, content_id: &str) -> Result<Option<u32>, Status> {
        let query = Sql::new(
            "SELECT version FROM content_versions WHERE tenant = $1 AND content_id = $2 ORDER BY version DESC LIMIT 1",
        );
        let row: Option<(i64,)> = self.log.database().fetch_first(query.bind(tenant).bind(content_id)).await?;
        Ok(row.and_then(|(version,)| version.try_into().ok()))
    }
}
