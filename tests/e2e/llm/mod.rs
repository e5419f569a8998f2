//! Meno with a language model: a fake one that behaves and misbehaves to order, and for `make test-llm` a real one.

/// Runs each `async fn(Layout)` in one process on both backends, and with the four services apart.
macro_rules! in_every_layout {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use meno_harness::Backend;

            use crate::llm::rig::Layout;

            #[tokio::test]
            async fn embedded() {
                super::$test(Layout::Together(Backend::Embedded)).await;
            }

            #[tokio::test]
            async fn servers() {
                super::$test(Layout::Together(Backend::Servers)).await;
            }

            #[tokio::test]
            async fn apart() {
                super::$test(Layout::Apart).await;
            }
        }
    )+};
}

mod accounts;
mod bank;
mod doctor;
mod fake;
mod good;
mod misbehaving;
mod misdeed;
mod reading;
mod real;
mod rig;
mod script;
mod wording;
