//! Published content. A version never changes, so its cached copy is always right.

pub mod describe;
mod listing;
mod outline;
mod publish;

use std::sync::Arc;

use meno_content::{Catalogue, Content};
use meno_eventlog::{Log, Sql};
use meno_problems::{AgeGroup, Subject};
use meno_proto::v1::{ContentKind, ReadingLevel};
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
    /// By tenant, content id and version, with each one's stored size.
    cache: Cache<(String, String, u32), (Arc<Content>, u32)>,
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

fn not_published(content_id: &str) -> Status {
    Reason::ContentNotFound.status(format!("no content has been published as \"{content_id}\""))
}

impl Library {
    pub fn new(log: Log) -> Self {
        let cache = Cache::builder().max_capacity(CACHE_BYTES).weigher(|_, (_, size): &(_, u32)| *size).build();
        Self { log, cache, parses: Semaphore::new(PARALLEL_PARSES) }
    }

    /// Content and its version. Zero asks for the newest.
    pub async fn find(&self, tenant: &str, content_id: &str, version: u32) -> Result<(u32, Arc<Content>), Status> {
        let version = match version {
            0 => self.newest(tenant, content_id).await?.ok_or_else(|| not_published(content_id))?,
            version => version,
        };
        Ok((version, self.version(tenant, content_id, version).await?))
    }

    pub async fn version(&self, tenant: &str, content_id: &str, version: u32) -> Result<Arc<Content>, Status> {
        let key = (tenant.to_owned(), content_id.to_owned(), version);
        if let Some((content, _)) = self.cache.get(&key) {
            return Ok(content);
        }
        let query = Sql::new(
            "SELECT kind, parsed FROM content_versions WHERE tenant = $1 AND content_id = $2 AND version = $3",
        );
        let row = self.log.database().fetch_first(query.bind(tenant).bind(content_id).bind(version)).await?;
        let (kind, parsed): (i64, Vec<u8>) =
            row.ok_or_else(|| Reason::ContentNotFound.status(format!("\"{content_id}\" has no version {version}")))?;
        let size = count(parsed.len());
        let content = Arc::new(off_thread(move || from_stored(kind, &parsed)).await?.ok_or(Unreadable)?);
        self.cache.insert(key, (content.clone(), size));
        Ok(content)
    }

    /// The newest version of each subject pack that the tenant has published.
    async fn catalogue(&self, tenant: &str) -> Result<Catalogue, Status> {
        let query = Sql::new(
            "SELECT content_id, max(version) FROM content_versions WHERE tenant = $1 AND kind = $2
             GROUP BY content_id ORDER BY content_id",
        );
        let query = query.bind(tenant).bind(i32::from(ContentKind::SubjectPack));
        let mut packs = Vec::new();
        for (id, version) in self.log.database().fetch::<(String, i64)>(query).await? {
            if let Content::Pack(pack) =
                &*self.version(tenant, &id, version.try_into().map_err(|_| Unreadable)?).await?
            {
                packs.push((Subject { id, version: version.to_string() }, Arc::new(pack.clone())));
            }
        }
        Ok(Catalogue { packs })
    }

    /// A built-in group, or one from the tenant's packs.
    pub async fn age_group(&self, tenant: &str, id: &str) -> Result<AgeGroup, Status> {
        if let Ok(built_in) = Catalogue::default().age_group(id) {
            return Ok(built_in.clone());
        }
        let found = self.catalogue(tenant).await?.age_group(id).cloned();
        found.map_err(|unknown| Reason::InvalidField.field("age_group", format!("is wrong: {unknown}")))
    }

    /// The content's own group. One that its pack has since dropped gives the default: no learner is kept out for that.
    pub async fn own_age_group(&self, tenant: &str, id: Option<&str>) -> Result<AgeGroup, Status> {
        match self.age_group(tenant, id.unwrap_or(AgeGroup::DEFAULT_ID)).await {
            Err(unknown) if Reason::InvalidField.caused(&unknown) => self.age_group(tenant, AgeGroup::DEFAULT_ID).await,
            found => found,
        }
    }

    async fn newest(&self, tenant: &str, content_id: &str) -> Result<Option<u32>, Status> {
        let query = Sql::new(
            "SELECT version FROM content_versions WHERE tenant = $1 AND content_id = $2 ORDER BY version DESC LIMIT 1",
        );
        let row: Option<(i64,)> = self.log.database().fetch_first(query.bind(tenant).bind(content_id)).await?;
        Ok(row.and_then(|(version,)| version.try_into().ok()))
    }
}

pub fn reading_level(group: AgeGroup) -> ReadingLevel {
    ReadingLevel {
        age_group: group.id,
        vocabulary: group.vocabulary,
        max_sentence_words: count(group.max_sentence_words),
        scaffolding_depth: group.scaffolding_depth,
        examples: group.examples,
    }
}

fn kind_of(content: &Content) -> ContentKind {
    match content {
        Content::Lesson(_) => ContentKind::Lesson,
        Content::ProblemSet(_) => ContentKind::ProblemSet,
        Content::Objective(_) => ContentKind::Objective,
        Content::Pack(_) => ContentKind::SubjectPack,
    }
}

/// `None` for what only a newer version can read.
fn from_stored(kind: i64, json: &[u8]) -> Option<Content> {
    match ContentKind::try_from(i32::try_from(kind).ok()?).ok()? {
        ContentKind::Lesson => serde_json::from_slice(json).map(Content::Lesson).ok(),
        ContentKind::ProblemSet => serde_json::from_slice(json).map(Content::ProblemSet).ok(),
        ContentKind::SubjectPack => serde_json::from_slice(json).map(Content::Pack).ok(),
        ContentKind::Objective => serde_json::from_slice(json).map(Content::Objective).ok(),
        ContentKind::Unspecified => None,
    }
}
