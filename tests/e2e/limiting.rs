//! Rates, load shedding and TLS.

use std::path::Path;

use meno_harness::{Backend, Certificates, Learner, Link, Stack, lesson};
use meno_proto::v1::ListSessionsRequest;
use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::access::{AUTH, client};
use crate::assert_refused;

#[track_caller]
fn assert_told_to_wait<T: std::fmt::Debug>(result: Result<T, Status>, reason: &str) {
    let status = result.unwrap_err();
    assert!(status.get_details_retry_info().unwrap().retry_delay.unwrap() > std::time::Duration::ZERO);
    assert_refused::<()>(Err(status), Code::ResourceExhausted, reason);
}

#[tokio::test]
async fn a_learner_or_a_tenant_over_its_rate_is_told_to_wait_and_holds_up_no_other() {
    let stack = Stack::new(Backend::Embedded).await;
    let tenants = stack.folder.path().join("tenants.yaml");
    std::fs::write(&tenants, "default:\n  learner_calls_per_minute: 1\nsouth:\n  calls_per_minute: 1\n").unwrap();
    let meno = stack.serve(&[&AUTH[..], &["--tenants", tenants.to_str().unwrap()]].concat()).await;
    let platform = client(&meno, "platform", "host", &[]);
    platform.publish("towers", lesson(2)).await;

    for (caller, learner_id) in [(&client(&meno, "learner", "sam", &[]), "sam"), (&platform, "kim")] {
        let learner = Learner::start(caller, Learner::request(learner_id, "towers")).await;
        assert_told_to_wait(caller.submit(learner.turn("A")).await, "RATE_LIMITED");
        assert_eq!(Learner { client: platform.clone(), ..learner }.stored().await.sequence, 1);
    }

    let south = client(&meno, "platform", "host", &["--tenant", "south"]);
    south.sessions().list_sessions(ListSessionsRequest::default()).await.unwrap();
    assert_told_to_wait(south.sessions().list_sessions(ListSessionsRequest::default()).await, "RATE_LIMITED");
    platform.sessions().list_sessions(ListSessionsRequest::default()).await.unwrap();
}

#[tokio::test]
async fn a_full_replica_sheds_new_calls_and_finishes_those_that_it_has() {
    let stack = Stack::new(Backend::Servers).await;
    let services = stack.serve_apart(&["--max-calls", "1"]).await;
    let (client, learner) = (services.client(), services.client().learner(2).await);

    services.to_verification.set(Link::Stalled);
    let (turn, ()) = tokio::join!(client.submit(learner.turn("hint")), async {
        services.to_verification.holding().await;
        assert_told_to_wait(client.start(Learner::request("kim", &learner.session.content_id)).await, "OVERLOADED");
        services.to_verification.set(Link::Open);
    });
    turn.unwrap();
    client.start(Learner::request("kim", &learner.session.content_id)).await.unwrap();
}

#[tokio::test]
async fn with_mutual_tls_the_services_reach_each_other_and_a_client_needs_a_certificate() {
    let (mut stack, certificates) = (Stack::new(Backend::Servers).await, Certificates::generate());
    let path = |path: &Path| path.to_str().unwrap().to_owned();
    let (ca, server, client) = (path(&certificates.ca), &certificates.server, &certificates.client);
    let serving = ["--tls-cert", &path(&server.certificate), "--tls-key", &path(&server.key), "--tls-client-ca", &ca];
    stack.peers_use_tls = true;
    let services = stack.serve_apart(&[&serving[..], &["--tls-ca", &ca]].concat()).await;

    let file = stack.folder.path().join("towers.md");
    std::fs::write(&file, lesson(1)).unwrap();
    let learn = async |scheme: &str, args: &[&str]| {
        let mut command = stack.command();
        let url = format!("{scheme}://127.0.0.1:{}", services.session.port);
        command.arg("learn").arg(&file).args(["--server", &url]).args(args);
        tokio::process::Command::from(command).output().await.unwrap()
    };
    let identity = ["--tls-cert", &path(&client.certificate), "--tls-key", &path(&client.key)];
    let trusted = learn("https", &[&identity[..], &["--tls-ca", &ca]].concat()).await;
    assert!(String::from_utf8_lossy(&trusted.stdout).contains("Today we'll explore"), "{trusted:?}");
    for (scheme, args) in [("https", &["--tls-ca", &ca][..]), ("https", &identity), ("http", &[])] {
        let refused = learn(scheme, args).await;
        assert!(!refused.status.success() && refused.stdout.is_empty(), "{refused:?}");
    }
}
