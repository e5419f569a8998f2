//! The session service's content, as this service reaches it.

use std::sync::Arc;
use std::time::Duration;

use futures::future::{BoxFuture, Shared};
use futures::{FutureExt, TryFutureExt};
use meno_guard::Items;
use meno_proto::internal::v1::library_service_client::LibraryServiceClient;
use meno_proto::internal::v1::{ContentName, KeyedItem, ReadContentRequest, ReadContentResponse};
use meno_proto::v1::{ContentKind, OpenPrompt, ReadingLevel, Rubric};
use meno_questions::Question;
use meno_runtime::{Channel, Limits, Reason, off_thread, peer_failure};
use moka::sync::Cache;
use prost::Message;
use tonic::{Code, Status};

use crate::bank::Place;

/// Questions, steps and solutions make a content this many times the size of its source, at most.
const GROWTH: usize = 64;
const CACHE_KIB: u64 = 256 << 10;
const UNUSED_FOR: Duration = Duration::from_mins(30);
const MOST_READS: u64 = 1_000;
const READ_TIMEOUT: Duration = Duration::from_secs(30);

/// One version.
pub struct Content {
    pub name: ContentName,
    pub kind: ContentKind,
    pub reading_level: ReadingLevel,
    pub items: Vec<Arc<Item>>,
    pub rubric: Option<Rubric>,
    /// What tells one item's words from another's.
    pub index: Items,
    bytes: usize,
}

pub struct Item {
    pub id: String,
    /// Counts from 0.
    pub position: usize,
    pub title: String,
    pub text: String,
    pub place: Place,
    /// A chunk's own.
    pub questions: Vec<Question>,
    /// A problem's own prompt, then its steps'.
    pub prompts: Vec<OpenPrompt>,
}

type Read = Result<Arc<Content>, Status>;

#[derive(Clone)]
pub struct Library {
    client: LibraryServiceClient<Channel>,
    /// A version never changes.
    versions: Cache<ContentName, Arc<Content>>,
    reads: Cache<ContentName, Shared<BoxFuture<'static, Read>>>,
}

impl Library {
    pub fn new(session: Channel, limits: &Limits) -> Self {
        let most_bytes = limits.max_content_bytes.max(Limits::default().max_content_bytes).saturating_mul(GROWTH);
        let kib = |_: &ContentName, content: &Arc<Content>| u32::try_from(1 + content.bytes / 1024).unwrap_or(u32::MAX);
        Self {
            client: LibraryServiceClient::new(session).max_decoding_message_size(most_bytes),
            versions: Cache::builder().weigher(kib).max_capacity(CACHE_KIB).time_to_idle(UNUSED_FOR).build(),
            reads: Cache::builder().max_capacity(MOST_READS).time_to_live(READ_TIMEOUT).build(),
        }
    }

    /// Callers who want one version share a read, and it goes on for the next even if they all give up.
    pub async fn read(&self, name: &ContentName) -> Read {
        if name.version == 0 {
            return self.fetch(name).await;
        }
        if let Some(content) = self.versions.get(name) {
            return Ok(content);
        }
        let start = || {
            let read = tokio::spawn(self.clone().fetch_in_time(name.clone()));
            read.unwrap_or_else(|error| Err(Reason::Internal.status(error.to_string()))).boxed().shared()
        };
        let read = self.reads.get_with_by_ref(name, start).await;
        self.reads.invalidate(name);
        read
    }

    async fn fetch_in_time(self, name: ContentName) -> Read {
        let late = |_| peer_failure("session", &Status::unavailable("the content was not sent in time"));
        tokio::time::timeout(READ_TIMEOUT, self.fetch(&name)).await.map_err(late)?
    }

    async fn fetch(&self, name: &ContentName) -> Read {
        let request = ReadContentRequest { content: Some(name.clone()) };
        let response = match self.client.clone().read_content(request).await {
            Ok(response) => response.into_inner(),
            Err(status) if status.code() == Code::NotFound => {
                return Err(Reason::ContentNotFound.status(status.message()));
            }
            Err(status) => return Err(peer_failure("session", &status)),
        };
        let name = ContentName { version: response.version, ..name.clone() };
        let content = Arc::new(off_thread(|| Content::new(name, response)).await?);
        self.versions.insert(content.name.clone(), content.clone());
        Ok(content)
    }
}

impl Content {
    fn new(name: ContentName, response: ReadContentResponse) -> Self {
        let (kind, bytes) = (response.kind(), response.encoded_len());
        let items: Vec<_> = response
            .items
            .into_iter()
            .enumerate()
            .map(|(position, keyed)| Arc::new(Item::new(&name, position, keyed)))
            .collect();
        let texts: Vec<_> = items.iter().map(|item| format!("{}\n\n{}", item.title, item.text)).collect();
        let index = Items::new(texts.iter().map(String::as_str));
        let (reading_level, rubric) = (response.reading_level.unwrap_or_default(), response.rubric);
        Self { name, kind, reading_level, items, rubric, bytes: bytes + index.weight(), index }
    }

    /// None, unless it is a lesson.
    pub fn chunks(&self) -> &[Arc<Item>] {
        if self.kind == ContentKind::Lesson { &self.items } else { &[] }
    }
}

impl Item {
    fn new(content: &ContentName, position: usize, keyed: KeyedItem) -> Self {
        let item = keyed.item.unwrap_or_default();
        Self {
            place: Place::new(content, &item.text),
            id: item.item_id,
            position,
            title: item.title,
            text: item.text,
            questions: keyed.questions.into_iter().map(Question::from).collect(),
            prompts: keyed.prompts,
        }
    }
}
