//! Sessions in the event log, with a cache of their folded states.

mod index;
mod shelves;

use std::time::Duration;

pub use index::Filter;
use meno_eventlog::{Commit, Error, Log, Page, Receipt, RequestKey, Stream};
use meno_proto::Source;
use meno_proto::v1::Event;
use meno_proto::v1::event::Body;
use meno_runtime::id;
use moka::sync::Cache;
use prost::Message;
use tonic::Status;

use self::index::Index;
use self::shelves::ErasedShelves;
use crate::state::{State, Unreadable, count};

const CACHE_BYTES: u64 = 64 << 20;
/// Bounds how long a replica that did not erase a session holds it in memory. It serves none of it meanwhile.
const CACHE_LIFE: Duration = Duration::from_mins(5);

pub struct Store {
    pub log: Log,
    pub index: Index,
    pub erased_shelves: ErasedShelves,
    /// Only a hint: another replica may have written since. Nothing but a successful append may rest on it.
    cache: Cache<Stream, State>,
}

/// Whether a write was stored, or lost a race and stored nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
pub enum Race {
    Won,
    Lost,
}

impl Race {
    pub fn of(written: Result<(), Error>) -> Result<Self, Status> {
        match written {
            Ok(()) => Ok(Self::Won),
            Err(Error::Conflict) => Ok(Self::Lost),
            Err(error) => Err(error.into()),
        }
    }
}

/// The stream of the session that a caller names.
pub fn stream(tenant: &str, session_id: &str) -> Result<Stream, Status> {
    id::check_session(session_id)?;
    Ok(Stream::new(Source::Session, tenant, session_id))
}

impl Store {
    pub fn new(log: Log) -> Self {
        let cache = Cache::builder()
            .max_capacity(CACHE_BYTES)
            .time_to_live(CACHE_LIFE)
            .weigher(|_, state| weight(state))
            .build();
        Self {
            index: Index::new(log.database().clone()),
            erased_shelves: ErasedShelves(log.database().clone()),
            log,
            cache,
        }
    }

    pub fn cached(&self, stream: &Stream) -> Option<State> {
        self.cache.get(stream)
    }

    /// The session as the database has it now.
    pub async fn load(&self, stream: &Stream) -> Result<State, Status> {
        let state = self.fold(stream, self.cached(stream), u32::MAX, |_| {}).await?;
        self.cache.insert(stream.clone(), state.clone());
        Ok(state)
    }

    /// The session as it was after the event `up_to`, from its events alone. `visit` sees each of them.
    pub async fn replay(&self, stream: &Stream, up_to: u32, visit: impl FnMut(&Event)) -> Result<State, Status> {
        self.fold(stream, None, up_to, visit).await
    }

    async fn fold(
        &self,
        stream: &Stream,
        mut state: Option<State>,
        up_to: u32,
        mut visit: impl FnMut(&Event),
    ) -> Result<State, Status> {
        loop {
            let after = state.as_ref().map_or(0, |state| state.sequence);
            let page = self.read(stream, after, up_to - after).await?;
            for event in &page.events {
                match &mut state {
                    Some(state) => state.evolve(event)?,
                    None => state = Some(State::begin(event)?),
                }
                visit(event);
            }
            if !page.more || page.events.last().is_none_or(|last| last.sequence >= up_to) {
                return state.ok_or_else(id::no_such_session);
            }
        }
    }

    /// Fails on a body that this version does not know, which it could only pass on as an empty event.
    pub async fn read(&self, stream: &Stream, after: u32, limit: u32) -> Result<Page, Status> {
        let page = self.log.read(stream, after, limit).await?;
        if page.events.iter().any(|event| event.body.is_none()) {
            return Err(Unreadable.into());
        }
        if page.events.iter().any(|event| matches!(event.body, Some(Body::SessionErased(_)))) {
            self.cache.invalidate(stream);
            return Err(id::no_such_session());
        }
        if page.events.is_empty() && self.cached(stream).is_none() && self.log.head(stream).await? == 0 {
            return Err(id::no_such_session());
        }
        Ok(page)
    }

    /// Stores the events of one request, with its receipt. `after` is the session that the request answers with.
    pub async fn append(
        &self,
        request: &RequestKey,
        fingerprint: &[u8],
        events: &[Event],
        after: &State,
    ) -> Result<Race, Status> {
        let receipt =
            Receipt { fingerprint: fingerprint.into(), stream_id: after.id().into(), sequence: after.sequence };
        let commit = Commit::default().receipt(request, receipt);
        // With no event, nothing else would keep a receipt from outliving an erasure.
        self.write(if events.is_empty() { commit.guard(&after.setup.stream) } else { commit }, events, after).await
    }

    pub async fn erase(&self, stream: &Stream, envelope: &Event) -> Result<(), Status> {
        let also = index::erasure(stream).into_iter().chain([shelves::watch(stream)]);
        self.log.erase(stream, envelope, also.collect()).await?;
        self.cache.invalidate(stream);
        Ok(())
    }

    /// Stores events that no request caused.
    pub async fn append_unasked(&self, events: &[Event], after: &State) -> Result<Race, Status> {
        self.write(Commit::default(), events, after).await
    }

    async fn write(&self, commit: Commit, events: &[Event], after: &State) -> Result<Race, Status> {
        let expiry = index::expiry(after).filter(|_| !events.is_empty());
        let commit = events.iter().flat_map(index::changes).chain(expiry).fold(commit.append(events)?, Commit::with);
        let race = Race::of(self.log.write(commit).await)?;
        if race == Race::Won {
            self.cache.insert(after.setup.stream.clone(), after.clone());
        }
        Ok(race)
    }
}

/// Roughly the bytes that a state holds.
fn weight(state: &State) -> u32 {
    let item_ids: usize = state.setup.item_ids.iter().map(|id| size_of::<String>() + id.len()).sum();
    let unconfirmed = state.floor.unconfirmed().map_or(0, str::len);
    count(1024 + item_ids + unconfirmed + state.open_prompt().map_or(0, Message::encoded_len))
}
