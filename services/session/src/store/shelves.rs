//! The erased sessions whose recordings are still to be looked for.

use std::time::SystemTime;

use meno_eventlog::{Database, Error, Sql, Stream};
use meno_proto::Source;
use meno_runtime::{epoch_ms, now_ms};

/// No room stays open for as long.
const WATCHED_MS: i64 = 48 * 60 * 60 * 1_000;
const LONGEST_WAIT_MS: i64 = 10 * 60 * 1_000;
const BATCH: u32 = 50;

pub struct ErasedShelves(pub(super) Database);

pub struct Erased {
    pub stream: Stream,
    erased_at_ms: i64,
}

/// Runs in the transaction that erases, even in a process that has no store of recordings: the next one may.
pub(super) fn watch(stream: &Stream) -> Sql {
    let insert =
        Sql::new("INSERT INTO erased_shelves (tenant, session_id, erased_at_ms, due_ms) VALUES ($1, $2, $3, $3)");
    insert.bind(&stream.tenant).bind(&stream.id).bind(now_ms())
}

impl ErasedShelves {
    pub async fn due(&self, now: SystemTime) -> Result<Vec<Erased>, Error> {
        let query = Sql::new(
            "SELECT tenant, session_id, erased_at_ms FROM erased_shelves WHERE due_ms <= $1 ORDER BY due_ms LIMIT $2",
        );
        let rows: Vec<(String, String, i64)> = self.0.fetch(query.bind(epoch_ms(now)).bind(BATCH)).await?;
        let erased = |(tenant, id, erased_at_ms): (String, String, i64)| Erased {
            stream: Stream::new(Source::Session, &tenant, &id),
            erased_at_ms,
        };
        Ok(rows.into_iter().map(erased).collect())
    }

    /// The wait doubles each time.
    pub async fn cleared(&self, erased: &Erased, now: SystemTime) -> Result<(), Error> {
        let (now, row) = (epoch_ms(now), |text| Sql::new(text).bind(&erased.stream.tenant).bind(&erased.stream.id));
        let age = now - erased.erased_at_ms;
        let statement = if age > WATCHED_MS {
            row("DELETE FROM erased_shelves WHERE tenant = $1 AND session_id = $2")
        } else {
            row("UPDATE erased_shelves SET due_ms = $3 WHERE tenant = $1 AND session_id = $2")
                .bind(now + age.min(LONGEST_WAIT_MS))
        };
        self.0.execute(statement).await.map(drop)
    }
}
