//! Reads PostgreSQL and NATS with none of Meno's code in between.

use std::collections::{BTreeMap, BTreeSet};

use async_nats::jetstream;
use async_nats::jetstream::consumer::{AckPolicy, pull};
use async_nats::jetstream::stream::Stream;
use futures::{StreamExt, TryStreamExt};
use meno_eventlog::Envelope;
use meno_harness::{Nats, PATIENCE, eventually};
use sqlx::postgres::PgRow;
use sqlx::{AssertSqlSafe, Connection, FromRow, PgConnection};

use super::history::{BusCopy, Message};

/// Gives a query the tables of both services that keep a log.
const BOTH_LOGS: &str = "WITH
    events AS (TABLE meno_session.events UNION ALL TABLE meno_assessment.events),
    streams AS (TABLE meno_session.streams UNION ALL TABLE meno_assessment.streams),
    outbox AS (TABLE meno_session.outbox UNION ALL TABLE meno_assessment.outbox)";
const ID: &str = "concat_ws('/', source, tenant, stream_id, sequence)";

/// Waits for a database that is down.
async fn fetch<T: for<'r> FromRow<'r, PgRow> + Send + Unpin>(url: &str, query: &str) -> Vec<T> {
    let attempt = async || {
        let mut connection = PgConnection::connect(url).await.ok()?;
        match sqlx::query_as(AssertSqlSafe(format!("{BOTH_LOGS} {query}"))).fetch_all(&mut connection).await {
            // Class 42 is a mistake in the query.
            Err(sqlx::Error::Database(error)) if error.code().is_some_and(|code| code.starts_with("42")) => {
                panic!("{error}")
            }
            rows => rows.ok(),
        }
    };
    eventually("the database answers", attempt).await
}

/// The ids of the events that these rows name.
pub async fn ids(url: &str, rows: &str) -> BTreeSet<String> {
    fetch::<(String,)>(url, &format!("SELECT {ID} FROM {rows}")).await.into_iter().map(|(id,)| id).collect()
}

pub async fn events(url: &str) -> Vec<Envelope> {
    let query = "SELECT tenant, source, stream_id, sequence, kind, encoded FROM events ORDER BY 1, 2, 3, 4";
    fetch(url, query).await
}

pub async fn relayed(url: &str) -> BTreeSet<String> {
    ids(url, "events LEFT JOIN outbox USING (tenant, source, stream_id, sequence) WHERE position IS NULL").await
}

/// Whether any event is still to be relayed, any session to be graded or any flag to be listed.
pub async fn work_is_left(url: &str) -> bool {
    let query = "SELECT TRUE FROM outbox UNION ALL SELECT TRUE FROM events GROUP BY tenant, stream_id
        HAVING count(*) FILTER (WHERE kind IN ('session_ended', 'safety_flagged'))
             > count(*) FILTER (WHERE kind IN ('grade_recorded', 'safety_flag_listed'))";
    !fetch::<(bool,)>(url, query).await.is_empty()
}

async fn stream(nats: &Nats) -> Stream {
    let attempt =
        async || jetstream::new(async_nats::connect(nats.url()).await.ok()?).get_stream("MENO_EVENTS").await.ok();
    eventually("NATS has the stream", attempt).await
}

/// Meno's own consumers, each with whether it has dealt with all of its messages.
pub async fn consumers(nats: &Nats) -> BTreeMap<String, bool> {
    let durable = stream(nats).await.consumers().try_filter_map(async |info| {
        Ok(info.config.durable_name.map(|name| (name, info.num_pending == 0 && info.num_ack_pending == 0)))
    });
    durable.try_collect().await.unwrap()
}

pub async fn bus_copy(nats: &Nats, relayed: BTreeSet<String>) -> BusCopy {
    let stream = stream(nats).await;
    let count = stream.cached_info().state.messages.try_into().unwrap();
    let config = pull::Config { ack_policy: AckPolicy::None, ..pull::Config::default() };
    let messages = stream.create_consumer(config).await.unwrap().messages().await.unwrap().take(count);
    let messages = messages.map_ok(|it| Message {
        id: it.headers.as_ref().and_then(|headers| headers.get("ce-id")).map(ToString::to_string).unwrap_or_default(),
        subject: it.subject.to_string(),
        payload: it.payload.to_vec(),
    });
    let messages = tokio::time::timeout(PATIENCE, messages.try_collect()).await.expect("the stream is read");
    BusCopy { relayed, messages: messages.unwrap() }
}
