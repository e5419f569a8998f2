//! The versions whose questions are still to be written, and whose turn it is.
//!
//! A lease only saves replicas from paying for the same question twice. Nothing else rests on it, or on their clocks.

use std::time::{Duration, SystemTime};

use meno_eventlog::{Database, Error, Sql};
use meno_proto::internal::v1::ContentName;
use meno_runtime::epoch_ms;
use uuid::Uuid;

/// How long a tenant's writing stands still after its replica dies.
pub const LEASE: Duration = Duration::from_secs(9);
const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_mins(1);

#[derive(Clone)]
pub struct Orders(pub Database);

/// The right to write for one tenant.
#[derive(Debug)]
pub struct Turn {
    pub tenant: String,
    /// How many of the tenant's turns in a row have ended in a wait.
    pub waits: u32,
    holder: String,
}

impl Orders {
    pub async fn place(&self, content: &ContentName) -> Result<(), Error> {
        let join = Sql::new(
            "INSERT INTO turns (tenant, holder, due_at_ms, waits, waiting_for) VALUES ($1, '', 0, 0, '')
             ON CONFLICT DO NOTHING",
        );
        self.0.execute(join.bind(&content.tenant_id)).await?;
        let order = "INSERT INTO orders (tenant, content_id, version, served_at_ms) VALUES ($1, $2, $3, 0)
                     ON CONFLICT DO NOTHING";
        self.0.execute(about(content, order)).await.map(drop)
    }

    /// Claims the turn of the tenant that has been due for longest.
    pub async fn claim(&self) -> Result<Option<Turn>, Error> {
        // A time too far off means that a clock was set back.
        let due = Sql::new(
            "SELECT tenant, due_at_ms, waits FROM turns
             WHERE (due_at_ms <= $1 OR due_at_ms > $2)
               AND EXISTS (SELECT 1 FROM orders WHERE orders.tenant = turns.tenant)
             ORDER BY due_at_ms, tenant LIMIT 8",
        );
        let due: Vec<(String, i64, i64)> =
            self.0.fetch(due.bind(ms_in(Duration::ZERO)).bind(ms_in(2 * LONGEST_WAIT))).await?;
        for (tenant, due_at_ms, waits) in due {
            let turn = Turn { tenant, waits: waits.try_into().unwrap_or(0), holder: Uuid::now_v7().to_string() };
            let claim = turn.query("UPDATE turns SET holder = $2, due_at_ms = $3 WHERE tenant = $1 AND due_at_ms = $4");
            if self.0.execute(claim.bind(ms_in(LEASE)).bind(due_at_ms)).await? > 0 {
                return Ok(Some(turn));
            }
        }
        Ok(None)
    }

    /// Says whether the turn is still ours.
    pub async fn renew(&self, turn: &Turn) -> Result<bool, Error> {
        let renew = turn.query("UPDATE turns SET due_at_ms = $3 WHERE tenant = $1 AND holder = $2");
        Ok(self.0.execute(renew.bind(ms_in(LEASE))).await? > 0)
    }

    /// Sends the tenant to the back of the line, and further each time that it has something to wait for.
    pub async fn release(&self, turn: Turn, waiting_for: Option<&str>) -> Result<(), Error> {
        let (wait, waits) = match waiting_for {
            Some(_) => (FIRST_WAIT.saturating_mul(2_u32.saturating_pow(turn.waits)), turn.waits.saturating_add(1)),
            None => (Duration::ZERO, 0),
        };
        let release = turn.query(
            "UPDATE turns SET holder = '', due_at_ms = $3, waits = $4, waiting_for = $5
             WHERE tenant = $1 AND holder = $2",
        );
        let waiting_for = waiting_for.unwrap_or_default().replace('\0', "");
        self.0.execute(release.bind(ms_in(wait.min(LONGEST_WAIT))).bind(waits).bind(&waiting_for)).await.map(drop)
    }

    pub async fn end_waits(&self) -> Result<(), Error> {
        self.0
            .execute(Sql::new("UPDATE turns SET due_at_ms = 0, waits = 0 WHERE holder = '' AND waits > 0"))
            .await
            .map(drop)
    }

    /// A tenant's lessons take turns too. A version waits while its lesson has a newer one to write.
    pub async fn serve_next(&self, turn: &Turn) -> Result<Option<ContentName>, Error> {
        let next = Sql::new(
            "SELECT content_id, MAX(version) FROM orders WHERE tenant = $1
             GROUP BY content_id ORDER BY MAX(served_at_ms), content_id LIMIT 1",
        );
        let next: Option<(String, i64)> = self.0.fetch_first(next.bind(&turn.tenant)).await?;
        let Some((content_id, version)) = next else { return Ok(None) };
        let content =
            ContentName { tenant_id: turn.tenant.clone(), content_id, version: version.try_into().unwrap_or(0) };
        let serve = "UPDATE orders SET served_at_ms = $4 WHERE tenant = $1 AND content_id = $2 AND version = $3";
        self.0.execute(about(&content, serve).bind(ms_in(Duration::ZERO))).await?;
        Ok(Some(content))
    }

    pub async fn close(&self, content: &ContentName) -> Result<(), Error> {
        let close = "DELETE FROM orders WHERE tenant = $1 AND content_id = $2 AND version = $3";
        self.0.execute(about(content, close)).await.map(drop)
    }

    /// What the tenant's last turn ended in a wait for, if it did.
    pub async fn waiting_for(&self, tenant: &str) -> Result<Option<String>, Error> {
        let query = Sql::new("SELECT waiting_for FROM turns WHERE tenant = $1 AND waits > 0").bind(tenant);
        Ok(self.0.fetch_first(query).await?.map(|(waiting_for,)| waiting_for))
    }
}

impl Turn {
    fn query(&self, text: &'static str) -> Sql {
        Sql::new(text).bind(&self.tenant).bind(&self.holder)
    }
}

fn about(content: &ContentName, text: &'static str) -> Sql {
    Sql::new(text).bind(&content.tenant_id).bind(&content.content_id).bind(content.version)
}

/// The time after `wait`, in milliseconds since the epoch.
fn ms_in(wait: Duration) -> i64 {
    epoch_ms(SystemTime::now() + wait)
}
