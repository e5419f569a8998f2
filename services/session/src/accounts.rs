//! What each tenant has spent on language models, day by day, and what a call may still spend.

use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{Timestamp, ToSpan};
use meno_eventlog::{Database, Error, Sql};
use meno_proto::internal::v1::Allowance;
use meno_proto::v1::{DailyUsage, Fallback, ModelUse};
use moka::sync::Cache;
use tokio::time::Instant;

use crate::state::count;

/// How long one replica may be blind to what the others spend.
const STALENESS: Duration = Duration::from_secs(1);
const CACHED_TENANTS: u64 = 10_000;
/// The shares of a reply's time, in percent, by which models must have read the message and worded the reply. The
/// rest is for storing it.
const READ_BY: u32 = 35;
const WORDED_BY: u32 = 88;

pub struct Accounts {
    database: Database,
    spent_today: Cache<String, u64>,
}

/// What models may spend on one reply.
#[derive(Clone, Copy)]
pub struct Purse {
    opened: Instant,
    time: Duration,
    over_budget: bool,
}

impl Accounts {
    pub fn new(database: Database) -> Self {
        Self { database, spent_today: Cache::builder().max_capacity(CACHED_TENANTS).time_to_live(STALENESS).build() }
    }

    pub async fn purse(&self, tenant: &str, tokens_per_day: Option<u64>, time: Duration) -> Purse {
        Purse { opened: Instant::now(), time, over_budget: self.is_over(tenant, tokens_per_day).await }
    }

    /// Accounts that cannot be read allow nothing.
    pub async fn is_over(&self, tenant: &str, tokens_per_day: Option<u64>) -> bool {
        let Some(budget) = tokens_per_day else { return false };
        if let Some(spent) = self.spent_today.get(tenant) {
            return spent >= budget;
        }
        let Ok(days) = self.usage(tenant, 1).await else { return true };
        let spent = days.iter().map(|day| day.input_tokens + day.output_tokens).sum();
        self.spent_today.insert(tenant.into(), spent);
        spent >= budget
    }

    /// Apart from the turn's own write, since tokens are spent even on a turn that is not stored.
    pub async fn charge(&self, tenant: &str, uses: &[ModelUse]) {
        if uses.is_empty() {
            return;
        }
        for used in uses {
            let outcome = used.fallback().as_str_name();
            metrics::counter!("meno_model_calls_total", "fallback" => outcome).increment(1);
            metrics::counter!("meno_model_tokens_total")
                .increment(u64::from(used.input_tokens) + u64::from(used.output_tokens));
        }
        let total = |part: fn(&ModelUse) -> u32| uses.iter().map(|used| i64::from(part(used))).sum::<i64>();
        let add = Sql::new(
            "INSERT INTO model_usage AS day (tenant, date, calls, fallbacks, input_tokens, output_tokens, latency_ms)
             VALUES ($1, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (tenant, date) DO UPDATE SET calls = day.calls + $3, fallbacks = day.fallbacks + $4,
                 input_tokens = day.input_tokens + $5, output_tokens = day.output_tokens + $6,
                 latency_ms = day.latency_ms + $7",
        )
        .bind(tenant)
        .bind(today().to_string())
        .bind(count(uses.len()))
        .bind(total(|used| u32::from(used.fallback() != Fallback::Unspecified)))
        .bind(total(|used| used.input_tokens))
        .bind(total(|used| used.output_tokens))
        .bind(total(|used| used.latency_ms));
        if let Err(error) = self.database.execute(add).await {
            tracing::warn!(tenant, %error, "the use of a model could not be added to the accounts");
        }
        self.spent_today.invalidate(tenant);
    }

    pub async fn usage(&self, tenant: &str, days: u16) -> Result<Vec<DailyUsage>, Error> {
        let query = Sql::new(
            "SELECT date, calls, fallbacks, input_tokens, output_tokens, latency_ms FROM model_usage
             WHERE tenant = $1 AND date > $2 ORDER BY date DESC",
        );
        let since = today().saturating_sub(i32::from(days).days());
        let rows: Vec<(String, i64, i64, i64, i64, i64)> =
            self.database.fetch(query.bind(tenant).bind(since.to_string())).await?;
        let days = rows.into_iter().map(|(date, calls, fallbacks, input, output, latency)| DailyUsage {
            date,
            calls: calls.unsigned_abs(),
            fallbacks: fallbacks.unsigned_abs(),
            input_tokens: input.unsigned_abs(),
            output_tokens: output.unsigned_abs(),
            latency_ms: latency.unsigned_abs(),
        });
        Ok(days.collect())
    }
}

impl Purse {
    pub fn for_reading(self) -> Allowance {
        self.until(READ_BY)
    }

    pub fn for_wording(self) -> Allowance {
        self.until(WORDED_BY)
    }

    fn until(self, percent: u32) -> Allowance {
        let left = (self.time * percent / 100).saturating_sub(self.opened.elapsed());
        Allowance { time_ms: left.as_millis().try_into().unwrap_or(u32::MAX), over_budget: self.over_budget }
    }
}

fn today() -> Date {
    Offset::UTC.to_datetime(Timestamp::now()).date()
}
