//! Recordings in a real S3-compatible server, which checks every signature: `rclone serve s3`.

use std::process::Command;

use meno_harness::{Backend, Process, Stack, free_port};

use super::recording::{assert_linked_played_and_erased, serve_recording};
use super::server::{Server, record};
use super::{SUMS, begin};

#[tokio::test]
#[ignore = "make test-voice"]
async fn audio_in_a_bucket_is_linked_played_and_erased_and_an_outage_costs_no_turn() {
    let (server, stack) = (Server::start().await, Stack::new(Backend::Embedded).await);
    let (root, address) = (stack.folder.path().join("s3"), format!("127.0.0.1:{}", free_port()));
    std::fs::create_dir_all(root.join("school")).unwrap();
    let mut rclone = Command::new("rclone");
    // The test writes to the folder as an Egress would. With no cache at all, rclone spins and can deadlock.
    rclone
        .args(["serve", "s3", "--auth-key", "key,secret", "--dir-cache-time", "500ms", "--addr", &address])
        .arg(&root);
    let mut s3 = Process::spawn(&mut rclone);
    s3.wait_for("Starting s3 server").await;

    let mut command = server.command(&stack);
    command.envs([("AWS_ACCESS_KEY_ID", "key"), ("AWS_SECRET_ACCESS_KEY", "secret"), ("AWS_ALLOW_HTTP", "true")]);
    command.env("AWS_ENDPOINT", format!("http://{address}"));
    let meno = serve_recording(command, &stack, "s3://school/meno/audio", true).await;
    assert_linked_played_and_erased(&meno, &root.join("school/meno/audio")).await;

    s3.crash();
    let mut learner = begin(&meno.client(), SUMS).await;
    record(&mut learner, "Four").await;
    let turn = learner.replay().await.exchanges.remove(1);
    assert_eq!((turn.learner_text.as_str(), turn.hearing.unwrap().recording), ("Four", None));
}
