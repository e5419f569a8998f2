//! One atomic write: events, the receipt of the request that caused them, and the service's own rows.

use meno_proto::Source;
use meno_proto::v1::Event;
use meno_proto::v1::event::Body;
use prost::Message;

use crate::{Error, Sql};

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
    pub(crate) statements: Vec<Sql>,
    pub(crate) stream_ids: Vec<String>,
}

impl Commit {
    /// Each event is written only if its stream's head is the event just before it.
    pub fn append(mut self, events: &[Event]) -> Result<Self, Error> {
        for event in events {
            let encoded = event.encode_to_vec();
            if encoded.len() > MAX_EVENT_BYTES {
                return Err(Error::TooLarge(encoded.len()));
            }
            let row = |text| {
                Sql::new(text).bind(&event.tenant_id).bind(&event.source).bind(&event.stream_id).bind(event.sequence)
            };
            self.statements.extend([
                row(if event.sequence == 1 {
                    "INSERT INTO streams (tenant, source, stream_id, sequence) VALUES ($1, $2, $3, $4)"
                } else {
                    "UPDATE streams SET sequence = $4
                     WHERE tenant = $1 AND source = $2 AND stream_id = $3 AND sequence = $4 - 1"
                }),
                row("INSERT INTO events (tenant, source, stream_id, sequence, kind, encoded) VALUES ($1, $2, $3, $4, $5, $6)")
                    .bind(event.body.as_ref().map_or("", Body::kind))
                    .bind(encoded),
                row("INSERT INTO outbox (tenant, source, stream_id, sequence) VALUES ($1, $2, $3, $4)"),
            ]);
            self.stream_ids.push(event.stream_id.clone());
        }
        Ok(self)
    }

    /// Fails the commit if the request already has a receipt.
    pub fn receipt(self, request: &RequestKey, receipt: Receipt) -> Self {
        let insert = request.query(
            "INSERT INTO receipts (tenant, owner, request_id, fingerprint, stream_id, sequence)
             VALUES ($1, $2, $3, $4, $5, $6)",
        );
        self.with(insert.bind(receipt.fingerprint).bind(&receipt.stream_id).bind(receipt.sequence))
    }

    /// Adds a change to the service's own tables. It fails the commit if it changes no row or breaks a unique index.
    pub fn with(mut self, statement: Sql) -> Self {
        self.statements.push(statement);
        self
    }
}
