//! Meno's event log on SQLite or PostgreSQL, with its outbox and buses.
//!
//! A [`Log`] appends a [`Commit`] atomically, with an outbox row for each event. A [`Relay`] drains the outbox into
//! a [`Bus`], which hands each event to its [`Consumer`]s.

mod bus;
mod commit;
mod database;
mod error;
mod lease;
mod log;
mod relay;
mod sql;

pub use bus::{Bus, BusError, Consumer, Envelope, InProcessBus, NatsBus};
pub use commit::{Commit, MAX_EVENT_BYTES, Receipt, RequestKey, Stream};
pub use database::{Database, Location, Schema};
pub use error::Error;
pub use log::{Log, Page};
pub use relay::Relay;
pub use sql::Sql;
