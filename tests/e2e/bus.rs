//! How a running Meno logs in to NATS. The buses' own suite is in `shared/eventlog`.

use meno_harness::{Backend, Stack, eventually};

use crate::store::{open, outbox_size};

#[tokio::test]
async fn a_password_in_the_nats_url_is_used_and_a_wrong_one_is_logged() {
    let (stack, nats) = (
        Stack::new(Backend::Embedded).await,
        meno_harness::Nats::start_with(&["--user", "meno", "--pass", "p@ss"]).await,
    );
    let url = |password: &str| nats.url().replace("//", &format!("//meno:{password}@"));
    let mut refused = stack.serve(&["--nats-url", &url("guess")]).await;
    refused.client().learner(1).await;
    refused.process.wait_for("uthorization").await;
    assert!(!refused.process.output().contains("guess"));
    refused.process.crash();

    let (_meno, mut stack) = (stack.serve(&["--nats-url", &url("p%40ss")]).await, stack);
    let log = open(&mut stack, Backend::Embedded).await;
    eventually("the outbox is empty", async || (outbox_size(&log).await == 0).then_some(())).await;
}
