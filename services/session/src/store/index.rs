//! The tables that find sessions. They change only in the transaction that stores the event behind the change.

use std::time::{Duration, SystemTime};

use meno_eventlog::{Database, Error, Sql, Stream};
use meno_proto::Source;
use meno_proto::internal::v1::{SessionName, Unseen};
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, StartSessionRequest, Status};
use meno_runtime::{epoch_ms, now_ms};

use crate::state::{State, status_after};

/// Stands for the sequence of an erasure, which is not known beforehand and which no event can follow.
const ERASED: u32 = u32::MAX;

pub struct Index(Database);

#[derive(Debug, Default)]
pub struct Filter<'a> {
    pub learner_id: Option<&'a str>,
    pub content_id: Option<&'a str>,
    pub context_id: Option<&'a str>,
    pub status: Option<Status>,
    pub preview: Option<bool>,
}

pub(super) fn changes(event: &Event) -> Vec<Sql> {
    let row = |text| Sql::new(text).bind(&event.tenant_id).bind(&event.stream_id);
    match (&event.body, &event.session) {
        (Some(Body::SessionStarted(_)), Some(session)) => vec![
            row("INSERT INTO sessions (tenant, session_id, learner_id, content_id, context_id, sitting, status, preview)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8)")
            .bind(session.learner_id.as_bytes())
            .bind(&session.content_id)
            .bind(session.context_id.as_bytes())
            .bind(session.sitting)
            .bind(i32::from(Status::Active))
            .bind(session.preview),
        ],
        (Some(Body::SessionEnded(ended)), _) => vec![
            row("UPDATE sessions SET status = $3, expires_at_ms = NULL WHERE tenant = $1 AND session_id = $2")
                .bind(i32::from(status_after(ended.reason()))),
            unseen(&event.tenant_id, &event.stream_id, event.sequence, false),
        ],
        (Some(Body::SafetyFlagged(_)), _) => vec![unseen(&event.tenant_id, &event.stream_id, event.sequence, true)],
        _ => Vec::new(),
    }
}

fn unseen(tenant: &str, session_id: &str, sequence: u32, is_flag: bool) -> Sql {
    let list = "INSERT INTO unseen (tenant, session_id, sequence, since_ms, is_flag) VALUES ($1, $2, $3, $4, $5)";
    Sql::new(list).bind(tenant).bind(session_id).bind(sequence).bind(now_ms()).bind(is_flag)
}

pub(super) fn erasure(stream: &Stream) -> Vec<Sql> {
    let delete = Sql::new("DELETE FROM sessions WHERE tenant = $1 AND session_id = $2");
    vec![delete.bind(&stream.tenant).bind(&stream.id), unseen(&stream.tenant, &stream.id, ERASED, false)]
}

/// For a session that can expire.
pub(super) fn expiry(state: &State) -> Option<Sql> {
    let expires_at = epoch_ms(state.expires()?);
    let update = Sql::new("UPDATE sessions SET expires_at_ms = $3 WHERE tenant = $1 AND session_id = $2");
    Some(update.bind(&state.setup.stream.tenant).bind(state.id()).bind(expires_at))
}

impl Index {
    pub(super) fn new(database: Database) -> Self {
        Self(database)
    }

    /// The id of a learner's newest session on some content and context. Only that one can be open.
    pub async fn last_sitting(&self, tenant: &str, start: &StartSessionRequest) -> Result<Option<String>, Error> {
        let query = Sql::new("SELECT session_id FROM sessions")
            .push("WHERE tenant =", tenant)
            .push("AND learner_id =", start.learner_id.as_bytes())
            .push("AND content_id =", &start.content_id)
            .push("AND context_id =", start.context_id.as_bytes())
            .push("AND preview =", start.preview)
            .text("ORDER BY sitting DESC LIMIT 1");
        Ok(self.0.fetch_first(query).await?.map(|(id,)| id))
    }

    /// Session ids, newest first: they are version 7 UUIDs, which sort by time.
    pub async fn list(
        &self,
        tenant: &str,
        filter: &Filter<'_>,
        before: Option<&str>,
        limit: u32,
    ) -> Result<Vec<String>, Error> {
        let query = Sql::new("SELECT session_id FROM sessions")
            .push("WHERE tenant =", tenant)
            .push_some("AND learner_id =", filter.learner_id.map(str::as_bytes))
            .push_some("AND content_id =", filter.content_id)
            .push_some("AND context_id =", filter.context_id.map(str::as_bytes))
            .push_some("AND status =", filter.status.map(i32::from))
            .push_some("AND preview =", filter.preview)
            .push_some("AND session_id <", before)
            .push("ORDER BY session_id DESC LIMIT", limit);
        Ok(self.0.fetch(query).await?.into_iter().map(|(id,)| id).collect())
    }

    pub async fn overdue(&self, now: SystemTime, limit: u32) -> Result<Vec<Stream>, Error> {
        let query = Sql::new(
            "SELECT tenant, session_id FROM sessions WHERE expires_at_ms <= $1 ORDER BY expires_at_ms LIMIT $2",
        );
        let rows: Vec<(String, String)> = self.0.fetch(query.bind(epoch_ms(now)).bind(limit)).await?;
        Ok(rows.iter().map(|(tenant, id)| Stream::new(Source::Session, tenant, id)).collect())
    }

    pub async fn unseen(&self, after: &SessionName, limit: u32) -> Result<Vec<Unseen>, Error> {
        let query = Sql::new(
            "SELECT tenant, session_id, MAX(sequence), MAX(since_ms) FROM unseen WHERE (tenant, session_id) > ($1, $2)
             GROUP BY tenant, session_id ORDER BY tenant, session_id LIMIT $3",
        );
        let rows = self.0.fetch(query.bind(&after.tenant_id).bind(&after.session_id).bind(limit)).await?;
        let unseen = |(tenant_id, session_id, sequence, since_ms): (_, _, i64, _)| Unseen {
            session: Some(SessionName { tenant_id, session_id }),
            sequence: sequence.try_into().unwrap_or(ERASED),
            erased: sequence == i64::from(ERASED),
            since_ms,
        };
        Ok(rows.into_iter().map(unseen).collect())
    }

    /// How long assessment has left anything unseen, and how long a safety flag.
    pub async fn longest_unseen(&self) -> Result<[Duration; 2], Error> {
        let query = Sql::new("SELECT MIN(since_ms), MIN(since_ms) FILTER (WHERE is_flag) FROM unseen");
        let (any, flag): (Option<i64>, Option<i64>) = self.0.fetch_first(query).await?.unwrap_or_default();
        let now = now_ms();
        let age = |since: i64| Duration::from_millis((now - since).try_into().unwrap_or(0));
        Ok([any, flag].map(|since| since.map_or(Duration::ZERO, age)))
    }

    pub async fn mark_seen(&self, seen: &[Unseen]) -> Result<(), Error> {
        let named = seen.iter().filter_map(|seen| Some((seen.session.as_ref()?, seen.sequence)));
        let delete = named.fold(Sql::new("DELETE FROM unseen WHERE FALSE"), |delete, (session, sequence)| {
            delete
                .push("OR tenant =", &session.tenant_id)
                .push("AND session_id =", &session.session_id)
                .push("AND sequence <=", sequence)
        });
        self.0.execute(delete).await.map(drop)
    }
}
