//! Meno's event log on SQLite or PostgreSQL, with its outbox and buses.
//!
//! A [`Log`] appends a [`Commit`] atomically, with an outbox row for each event. A [`Relay`] drains the outbox into
//! a [`Bus`], which hands each event to its [`Consumer`]s.

pub mod archive;
mod bus;
mod commit;
mod committer;
mod database;
mod delivery;
mod erase;
mod error;
mod feed;
mod lease;
mod log;
mod relay;
mod republish;
mod scrub;
mod sql;
mod step;
mod telemetry;

pub use bus::{Bus, BusError, Consumer, Envelope, InProcessBus, NatsBus, NatsOptions, NatsProblem, Refill};
pub use commit::{Commit, MAX_EVENT_BYTES, Receipt, RequestKey, Stream};
pub use database::{Database, DatabaseProblem, Location, Schema};
pub use delivery::Failure;
pub use erase::Erased;
pub use error::Error;
pub use feed::{FeedEntry, Position};
pub use log::{Log, Page};
pub use relay::Relay;
pub use republish::republish;
pub use sql::{Sql, Value};
