//! Holds content, and decides and records each turn.
//!
//! `api` is the gRPC edge. A write goes to `commands`, which ask a pure `modes` module what happens next, have
//! `peers` judge and word it, and append to the `store`. A read goes to `queries`. Both see a session as the `state`
//! that its events fold to. `speech` has the rules of being heard, which come before any mode's.

mod access;
mod accounts;
mod api;
mod backlog;
mod clock;
mod commands;
mod content;
mod modes;
mod peers;
mod prompts;
mod queries;
mod recordings;
mod records;
mod rubric;
mod speech;
mod state;
mod store;
mod voice;

use std::sync::Arc;

use meno_eventlog::{Log, Schema};
use meno_runtime::{Channel, Limits, Rates, Tasks, Tenants};
pub use meno_speech::{Speech, SpeechArgs};

use crate::accounts::Accounts;
pub use crate::api::SessionApi;
use crate::content::Library;
use crate::peers::{Judge, Writer};
pub use crate::prompts::key as answer_key;
use crate::store::Store;

pub fn schema() -> Schema {
    Schema {
        service: "session",
        sqlite: sqlx::migrate!("migrations/sqlite"),
        postgres: sqlx::migrate!("migrations/postgres"),
    }
}

pub struct Config {
    pub log: Log,
    pub verification: Channel,
    pub generation: Channel,
    pub limits: Limits,
    pub tenants: Tenants,
    pub rates: Rates,
    pub speech: Speech,
    /// Writes run here, and watches end when these stop.
    pub calls: Tasks,
}

struct Service {
    library: Library,
    store: Store,
    accounts: Accounts,
    judge: Judge,
    writer: Writer,
    limits: Limits,
    tenants: Tenants,
    rates: Rates,
    speech: Speech,
    calls: Tasks,
}

impl SessionApi {
    pub fn new(config: Config) -> Self {
        Self(Arc::new(Service {
            library: Library::new(config.log.clone()),
            accounts: Accounts::new(config.log.database().clone()),
            store: Store::new(config.log),
            judge: Judge::new(config.verification),
            writer: Writer::new(config.generation),
            limits: config.limits,
            tenants: config.tenants,
            rates: config.rates,
            speech: config.speech,
            calls: config.calls,
        }))
    }

    /// Starts the work that no call asks for.
    pub fn start(&self, background: &Tasks) {
        let service = self.0.clone();
        background.spawn_until_stopped(async move { service.expire_forever().await });
        if self.0.speech.archive.is_some() {
            let service = self.0.clone();
            background.spawn_until_stopped(async move { service.sweep_recordings_forever().await });
        }
        let service = self.0.clone();
        background.spawn_until_stopped(async move { service.measure_backlog_forever().await });
    }
}
