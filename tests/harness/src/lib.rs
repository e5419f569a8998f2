//! Starts Meno, PostgreSQL and NATS for tests and benchmarks, and plays the learner.
//!
//! Everything listens on loopback, lives in a scratch folder, and ends when its value is dropped.

#![expect(
    clippy::expect_used,
    clippy::missing_panics_doc,
    clippy::panic,
    clippy::unwrap_used,
    reason = "a harness fails its test by panicking"
)]

mod client;
mod learner;
mod lesson;
mod meno;
mod nats;
mod postgres;
mod process;
mod proxy;
mod stack;
mod tls;

use std::time::Duration;

pub use client::{Channel, Client, new_id, refusal};
pub use learner::Learner;
pub use lesson::{EXPLANATION, lesson};
pub use meno::{Meno, built, judge_args, meno};
pub use nats::{Nats, Published};
pub use postgres::Postgres;
pub use process::{Process, free_port};
pub use proxy::{Link, Proxy};
pub use stack::{Backend, Services, Stack};
pub use tls::{Certificates, Identity};

/// Only a hung test waits this long. No test measures speed.
pub const PATIENCE: Duration = Duration::from_mins(1);

/// Polls until `probe` gives a value.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let polling = async {
        loop {
            match probe().await {
                Some(value) => return value,
                None => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE, polling).await.unwrap_or_else(|_| panic!("gave up waiting until {what}"))
}
