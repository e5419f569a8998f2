//! Keeps erased streams off the bus.
//!
//! A paused relay, a republish or a stalled link can deliver an event after its stream was cleared, and its sender
//! may die before it can say so. So the bus is searched again after each erasure, at intervals that double.
//! Replicas' clocks need not agree: a search that is early or late does no harm.

use std::collections::BTreeSet;

use meno_runtime::now_ms;

use crate::delivery::Failure;
use crate::{Bus, Database, Error, Sql, Stream};

const FIRST_WAIT_MS: i64 = 1_000;
/// The last search is about seven weeks after the erasure.
const LAST_WAIT_MS: i64 = FIRST_WAIT_MS << 21;
/// Few, since events wait meanwhile.
const STREAMS_AT_ONCE: u32 = 32;

pub(crate) fn schedule(stream: &Stream) -> Sql {
    Sql::new(
        "INSERT INTO scrubs (tenant, stream_id, due_at_ms, wait_ms) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
    )
    .bind(&stream.tenant)
    .bind(&stream.id)
    .bind(now_ms() + FIRST_WAIT_MS)
    .bind(FIRST_WAIT_MS)
}

/// The erased streams whose turn has come, as tenant and stream id.
pub(crate) async fn due(database: &Database) -> Result<Vec<(String, String)>, Error> {
    let query = Sql::new("SELECT tenant, stream_id FROM scrubs WHERE due_at_ms <= $1 ORDER BY due_at_ms LIMIT $2");
    database.fetch(query.bind(now_ms()).bind(STREAMS_AT_ONCE)).await
}

/// Clears streams that were due, and sets their next turn.
pub(crate) async fn run(database: &Database, bus: &dyn Bus, due: &[(String, String)]) -> Result<(), Failure> {
    let mut later = Vec::new();
    for (tenant, stream_id) in due {
        bus.forget(tenant, stream_id).await.map_err(Failure::Bus)?;
        let row = |text| Sql::new(text).bind(tenant).bind(stream_id);
        later.extend([
            row("DELETE FROM scrubs WHERE tenant = $1 AND stream_id = $2 AND wait_ms >= $3").bind(LAST_WAIT_MS),
            row("UPDATE scrubs SET due_at_ms = $3 + 2 * wait_ms, wait_ms = 2 * wait_ms WHERE tenant = $1 AND stream_id = $2")
                .bind(now_ms()),
        ]);
    }
    Ok(database.batch(later).await?)
}

/// Clears those of the streams just sent that were erased in the meantime, without waiting for their turn.
pub(crate) async fn after_sending(
    database: &Database,
    bus: &dyn Bus,
    sent: &BTreeSet<(String, String)>,
) -> Result<(), Failure> {
    let query =
        sent.iter().fold(Sql::new("SELECT tenant, stream_id FROM scrubs WHERE FALSE"), |query, (tenant, id)| {
            query.push("OR tenant =", tenant).push("AND stream_id =", id)
        });
    for (tenant, stream_id) in database.fetch::<(String, String)>(query).await? {
        bus.forget(&tenant, &stream_id).await.map_err(Failure::Bus)?;
    }
    Ok(())
}
