//! Grades ended sessions from their events, and lets instructors review, regrade and report on them.
//!
//! Each session has a stream here, which folds into a `record`. `grading` starts it, with the pure functions in
//! `grade`; `review` and `regrade` add to it; and every append also rewrites the session's rows in the `store`'s
//! tables, which `report` reads. `records` exports and erases, and `webhook` tells a tenant of a safety flag.

mod api;
mod grade;
mod grading;
mod peers;
mod record;
mod records;
mod regrade;
mod report;
mod review;
mod store;
mod webhook;

use std::sync::Arc;

use meno_eventlog::{Bus, Log, Schema};
use meno_runtime::{Channel, Limits, Tasks, Tenants};
use tokio::sync::Notify;

use crate::peers::{Judge, Sessions};
use crate::store::Store;

pub struct Config {
    pub log: Log,
    pub session: Channel,
    /// Its calls must be given longer than [`SECOND_OPINION_TIME`].
    pub verification: Channel,
    pub limits: Limits,
    pub tenants: Tenants,
    /// Where writes run, so that a client that hangs up does not cancel one.
    pub calls: Tasks,
}

pub use crate::peers::SECOND_OPINION_TIME;

/// `AssessmentService`, `ReviewService`, `ReportService` and `RecordsService`.
#[derive(Clone)]
pub struct AssessmentApi(Arc<Service>);

struct Service {
    store: Store,
    sessions: Sessions,
    judge: Judge,
    limits: Limits,
    tenants: Tenants,
    calls: Tasks,
    regrade_started: Notify,
}

impl AssessmentApi {
    pub fn new(config: Config) -> Self {
        Self(Arc::new(Service {
            store: Store::new(config.log),
            sessions: Sessions::new(config.session),
            judge: Judge::new(config.verification),
            limits: config.limits,
            tenants: config.tenants,
            calls: config.calls,
            regrade_started: Notify::new(),
        }))
    }

    /// Starts grading, regrading and posting safety flags. Call it before the relays that feed `bus` start.
    pub fn start(&self, bus: &dyn Bus, background: &Tasks) {
        grading::start(&self.0, bus, background);
        regrade::start(&self.0, background);
        webhook::start(&self.0, background);
    }
}

pub fn schema() -> Schema {
    Schema {
        service: "assessment",
        sqlite: sqlx::migrate!("migrations/sqlite"),
        postgres: sqlx::migrate!("migrations/postgres"),
    }
}
