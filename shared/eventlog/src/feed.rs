//! A tenant's events in one order, which a reader can leave and come back to.
//!
//! Events are ordered by their mark. On PostgreSQL that comes from the writing transaction's id, and the feed stops
//! short of the oldest transaction that is still running, so an event that commits late is never passed over.

use std::fmt;
use std::str::FromStr;

use meno_runtime::page;

use crate::database::Kind;
use crate::log::MAX_PAGE_EVENTS;
use crate::{Envelope, Error, Log, Sql};

/// The place just after an event, or by default the start, whose text is empty.
///
/// It names its event, so it outlives a restore or a move that kept that event, and is refused after one that did not.
#[derive(Debug, Clone, Default, PartialEq, Eq, sqlx::FromRow)]
pub struct Position {
    mark: i64,
    stream_id: String,
    source: String,
    sequence: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, sqlx::FromRow)]
pub struct FeedEntry {
    #[sqlx(flatten)]
    pub position: Position,
    #[sqlx(flatten)]
    pub envelope: Envelope,
}

impl Log {
    /// The events that follow `after`: as many as fit in one gRPC message, and at most `limit`. Only an empty page
    /// means that the reader has caught up.
    pub async fn feed(&self, tenant: &str, after: Position, limit: u32) -> Result<Vec<FeedEntry>, Error> {
        if after != Position::default() && !self.knows(tenant, &after).await? {
            return Err(Error::UnknownPosition);
        }
        let query = after.query(
            "SELECT tenant, mark, stream_id, source, sequence, kind, encoded FROM events
             WHERE tenant = $1 AND mark >= $2 AND (mark, stream_id, source, sequence) > ($2, $3, $4, $5)",
            tenant,
        );
        let settled = match self.database().kind() {
            Kind::Sqlite => query,
            Kind::Postgres => query
                .text("AND mark < (SELECT pg_snapshot_xmin(pg_current_snapshot())::TEXT::BIGINT + shift FROM feed)"),
        };
        let query = settled.push("ORDER BY mark, stream_id, source, sequence LIMIT", limit.min(MAX_PAGE_EVENTS));

        let mut bytes = 0;
        let fits = |entry: &FeedEntry| {
            bytes += entry.envelope.encoded.len();
            bytes <= page::MAX_BYTES
        };
        Ok(self.database().fetch(query).await?.into_iter().take_while(fits).collect())
    }

    /// Whether the position's event is stored, or was until its stream was erased.
    async fn knows(&self, tenant: &str, position: &Position) -> Result<bool, Error> {
        let query = position.query(
            "SELECT TRUE FROM events WHERE tenant = $1 AND stream_id = $3 AND source = $4 AND sequence = $5 AND mark = $2
             UNION ALL
             SELECT TRUE FROM streams
             WHERE tenant = $1 AND stream_id = $3 AND source = $4 AND erased AND sequence > $5 AND mark >= $2",
            tenant,
        );
        Ok(self.database().fetch_first::<(bool,)>(query).await?.is_some())
    }
}

impl Position {
    /// Binds `$1` to `$5`.
    fn query(&self, text: &'static str, tenant: &str) -> Sql {
        Sql::new(text).bind(tenant).bind(self.mark).bind(&self.stream_id).bind(&self.source).bind(self.sequence)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::default() {
            return Ok(());
        }
        write!(formatter, "{}:{}:{}:{}", self.mark, self.sequence, self.source, self.stream_id)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |text: &str| text.parse().map_err(|_| Error::UnknownPosition);
        match *text.splitn(4, ':').collect::<Vec<_>>() {
            [""] => Ok(Self::default()),
            [mark, sequence, source, stream_id] if !text.contains('\0') => Ok(Self {
                mark: number(mark)?,
                stream_id: stream_id.into(),
                source: source.into(),
                sequence: number(sequence)?,
            }),
            _ => Err(Error::UnknownPosition),
        }
    }
}
