//! One atomic write: events, the receipt of the request that caused them, and the service's own rows.

use meno_proto::Source;
use meno_proto::v1::Event;
use meno_proto::v1::event::Body;

use crate::database::Rows;
use crate::step::Steps;
use crate::{Envelope, Error, Sql};

pub const MAX_EVENT_BYTES: usize = 256 << 10;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Stream {
    pub source: Source,
    pub tenant: String,
    pub id: String,
}

impl Stream {
    pub fn new(source: Source, tenant: &str, id: &str) -> Self {
        Self { source, tenant: tenant.into(), id: id.into() }
    }

    /// Numbers `bodies` from the one after `head`, and gives each the rest of its envelope from `shared`.
    pub fn events(&self, head: u32, shared: &Event, bodies: impl IntoIterator<Item = Body>) -> Vec<Event> {
        let event = |(body, sequence)| Event {
            source: self.source.as_str().into(),
            tenant_id: self.tenant.clone(),
            stream_id: self.id.clone(),
            sequence,
            body: Some(body),
            ..shared.clone()
        };
        bodies.into_iter().zip(head + 1..).map(event).collect()
    }

    /// Binds `$1` to `$3`.
    pub(crate) fn query(&self, text: &'static str) -> Sql {
        Sql::new(text).bind(&self.tenant).bind(self.source.as_str()).bind(&self.id)
    }
}

/// A request id is unique for its owner within a tenant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RequestKey {
    pub tenant: String,
    pub owner: String,
    pub id: String,
}

impl RequestKey {
    /// Binds `$1` to `$3`.
    pub(crate) fn query(&self, text: &'static str) -> Sql {
        Sql::new(text).bind(&self.tenant).bind(self.owner.as_bytes()).bind(self.id.as_bytes())
    }
}

/// Where a request left a stream. Its response is rebuilt from the events up to there, so none is stored.
#[derive(Debug, Clone, PartialEq, Eq, sqlx::FromRow)]
pub struct Receipt {
    /// Tells a repeat from another request under the same id.
    pub fingerprint: Vec<u8>,
    pub stream_id: String,
    #[sqlx(try_from = "i64")]
    pub sequence: u32,
}

#[derive(Debug, Default)]
#[must_use]
pub struct Commit {
    /// These run first, so that a commit and an erasure both lock a head before any row of the service's.
    pub(crate) steps: Steps,
    pub(crate) statements: Vec<(Sql, Rows)>,
}

impl Commit {
    /// Each event is written only if its stream's head is the event just before it, and the stream is not erased.
    pub fn append(mut self, events: &[Event]) -> Result<Self, Error> {
        for event in events {
            self.steps.appends.push(Envelope::of(event)?);
        }
        Ok(self)
    }

    /// Fails the commit if the request already has a receipt.
    pub fn receipt(mut self, request: &RequestKey, receipt: Receipt) -> Self {
        self.steps.receipts.push((request.clone(), receipt));
        self
    }

    /// Fails the commit if the stream is erased. An erasure that comes later waits for the commit, and sees its rows.
    pub fn guard(mut self, stream: &Stream) -> Self {
        self.steps.guards.push(stream.clone());
        self
    }

    /// Adds a change to the service's own tables. It fails the commit if it changes no row or breaks a unique index.
    pub fn with(mut self, statement: Sql) -> Self {
        self.statements.push((statement, Rows::AtLeastOne));
        self
    }

    /// Like [`Commit::with`], for a statement that may change no row.
    pub fn and(mut self, statement: Sql) -> Self {
        self.statements.push((statement, Rows::Any));
        self
    }
}
