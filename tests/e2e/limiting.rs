//! Rates, load shedding and TLS.

use std::path::Path;

use futures::StreamExt;
use futures::stream::{self, FuturesUnordered};
use meno_harness::{Backend, Certificates, Client, Learner, Link, Stack, eventually, lesson};
use meno_proto::v1::records_service_client::RecordsServiceClient;
use meno_proto::v1::{ExportEventsRequest, ListSessionsRequest, ListSessionsResponse, WatchEventsRequest};
use tonic::{Code, Request, Response, Status};
use tonic_prost::ProstCodec;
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

/// Sends a call's headers, and never its body.
async fn stall(client: &Client) -> Result<Response<ListSessionsResponse>, Status> {
    let (mut grpc, nothing) =
        (tonic::client::Grpc::new(client.channel.clone()), stream::pending::<ListSessionsRequest>());
    grpc.ready().await.unwrap();
    let path = "/meno.v1.SessionService/ListSessions".parse().unwrap();
    grpc.client_streaming(Request::new(nothing), path, ProstCodec::default()).await
}

#[tokio::test]
async fn requests_that_stall_shut_nobody_else_out_and_lose_their_places() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[&AUTH[..], &["--max-calls", "8"]].concat()).await;
    let (slow, south) =
        (client(&meno, "platform", "host", &[]), client(&meno, "platform", "host", &["--tenant", "south"]));

    let mut stalled: FuturesUnordered<_> = (0..8).map(|_| stall(&slow)).collect();
    assert_told_to_wait(stalled.next().await.unwrap(), "OVERLOADED");
    south.sessions().list_sessions(ListSessionsRequest::default()).await.unwrap();
    while let Some(result) = stalled.next().await {
        assert_refused(result, Code::DeadlineExceeded, "REQUEST_STALLED");
    }
    slow.sessions().list_sessions(ListSessionsRequest::default()).await.unwrap();
}

#[tokio::test]
async fn open_streams_are_bounded_and_crowd_out_no_turn() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&["--max-calls", "2"]).await;
    let (client, mut learner) = (meno.client(), meno.client().learner(2).await);
    let request = WatchEventsRequest { session_id: learner.id(), after_sequence: 1 };
    let watch = async || client.events().watch_events(request.clone()).await;
    let export = async || {
        let request = ExportEventsRequest { cursor: String::new(), follow: true };
        RecordsServiceClient::new(client.channel.clone()).export_events(request).await
    };

    let (watching, _exporting) = (watch().await.unwrap(), export().await.unwrap());
    assert_told_to_wait(watch().await, "OVERLOADED");
    assert_told_to_wait(export().await, "OVERLOADED");
    learner.answer_right().await;
    drop(watching);
    eventually("the closed stream's place is free", async || watch().await.ok()).await;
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
