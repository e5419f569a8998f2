//! What both databases and both buses must do, on real servers. One binary, so that it is linked once.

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

mod archive;
mod bus;
mod erasure;
mod feed;
mod grouping;
mod nats_login;
mod opening;
mod rebuilding;
mod recorder;
mod store;
mod support;
mod telemetry;
