//! Meno from the outside, on real stores. One binary, so that it is linked once.

#![cfg(test)]

/// Runs each `async fn(Backend)` on SQLite with the in-process bus, and on PostgreSQL with NATS.
macro_rules! on_both_backends {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[tokio::test]
            async fn embedded() {
                super::$test(meno_harness::Backend::Embedded).await;
            }

            #[tokio::test]
            async fn servers() {
                super::$test(meno_harness::Backend::Servers).await;
            }
        }
    )+};
}

mod access;
mod benching;
mod bus;
mod chaos;
mod commands;
mod content;
mod deploying;
mod examining;
mod examples;
mod faults;
mod limiting;
mod llm;
mod observing;
mod practising;
mod races;
mod reading;
mod records;
mod refusals;
mod regrading;
mod released;
mod reporting;
mod reviewing;
mod serving;
mod speaking;
mod store;
mod teaching;

use meno_proto::v1::Event;
use tonic::{Code, Status};

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Status>, code: Code, reason: &str) {
    assert_eq!(meno_harness::refusal(result), (code, reason.to_owned()));
}

fn kinds(events: &[Event]) -> Vec<&'static str> {
    events.iter().map(|event| event.body.as_ref().unwrap().kind()).collect()
}
