//! How often a learner, and a tenant, may call this replica. A minute's calls may all come at once.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use moka::sync::Cache;
use tonic::Status;

use crate::{Limits, Reason, Tenants, digest};

const MAX_CALLERS: u64 = 200_000;

#[derive(Clone)]
pub struct Rates {
    limits: Limits,
    tenants: Arc<Tenants>,
    /// By a digest, so that no learner's id is kept. One that has been idle for a minute is as good as new.
    limiters: Cache<[u8; 32], Arc<DefaultDirectRateLimiter>>,
}

impl Rates {
    pub fn new(limits: Limits, tenants: Tenants) -> Self {
        let limiters = Cache::builder().max_capacity(MAX_CALLERS).time_to_idle(Duration::from_mins(1)).build();
        Self { limits, tenants: Arc::new(tenants), limiters }
    }

    pub fn admit_tenant(&self, tenant: &str) -> Result<(), Status> {
        let rate = self.tenants.get(tenant).calls_per_minute.unwrap_or(self.limits.tenant_calls_per_minute);
        self.admit(&[tenant.as_bytes()], rate, "tenant")
    }

    pub fn admit_learner(&self, tenant: &str, learner: &str) -> Result<(), Status> {
        let rate = self.tenants.get(tenant).learner_calls_per_minute.unwrap_or(self.limits.learner_calls_per_minute);
        self.admit(&[tenant.as_bytes(), learner.as_bytes()], rate, "learner")
    }

    fn admit(&self, key: &[&[u8]], rate: NonZeroU32, who: &str) -> Result<(), Status> {
        let limiter = self.limiters.get_with(digest(key), || Arc::new(RateLimiter::direct(Quota::per_minute(rate))));
        limiter.check().map_err(|until| {
            let message = format!("this {who} may make {rate} calls a minute (--{who}-calls-per-minute)");
            Reason::RateLimited.retry_after(message, until.wait_time_from(limiter.clock().now()))
        })
    }
}
