//! Deletes old dry runs. Each holds a result for every session that it covered, and no grade rests on any.

use std::time::Duration;

use meno_eventlog::{Database, Error, Sql};
use meno_runtime::now_ms;

const KEPT_MS: i64 = 7 * 24 * 3_600_000;
const INTERVAL: Duration = Duration::from_hours(1);

/// Of a dry run that starts now.
pub fn expiry_ms() -> i64 {
    now_ms() + KEPT_MS
}

/// Runs until it is dropped.
pub async fn forever(database: Database) {
    loop {
        if let Err(error) = expired(&database).await {
            tracing::warn!(%error, "old dry runs could not be deleted");
        }
        tokio::time::sleep(INTERVAL).await;
    }
}

/// One at a time, so that no write waits long. One that is still at work would go on adding results.
async fn expired(database: &Database) -> Result<(), Error> {
    let next = || Sql::new("SELECT tenant, regrade_id FROM regrades WHERE expires_ms < $1 AND due_ms IS NULL LIMIT 1");
    while let Some((tenant, regrade_id)) = database.fetch_first::<(String, String)>(next().bind(now_ms())).await? {
        let deletes = [
            "DELETE FROM regrade_results WHERE tenant = $1 AND regrade_id = $2",
            "DELETE FROM regrades WHERE tenant = $1 AND regrade_id = $2",
        ];
        database.batch(deletes.map(|delete| Sql::new(delete).bind(&tenant).bind(&regrade_id)).into()).await?;
    }
    Ok(())
}
