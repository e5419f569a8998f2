//! Health, reflection, gRPC-Web and shutdown, in one process and in four.

use meno_harness::{Backend, Link, Meno, Stack};
use meno_proto::v1::{GetSessionRequest, GetSessionResponse, WatchEventsRequest};
use nix::sys::signal::Signal;
use prost::Message;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tonic::Code;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use crate::assert_refused;

/// The Meno services that one version of reflection lists. Each must also be described.
macro_rules! reflected {
    ($meno:expr, $version:ident) => {{
        use tonic_reflection::pb::$version::ServerReflectionRequest;
        use tonic_reflection::pb::$version::server_reflection_client::ServerReflectionClient;
        use tonic_reflection::pb::$version::server_reflection_request::MessageRequest;
        use tonic_reflection::pb::$version::server_reflection_response::MessageResponse;

        let ask = async |request| {
            let request = ServerReflectionRequest { host: String::new(), message_request: Some(request) };
            let mut client = ServerReflectionClient::new($meno.client().channel);
            let mut responses =
                client.server_reflection_info(futures::stream::iter([request])).await.unwrap().into_inner();
            responses.message().await.unwrap().unwrap().message_response.unwrap()
        };
        let MessageResponse::ListServicesResponse(list) = ask(MessageRequest::ListServices(String::new())).await else {
            panic!("no list of services");
        };
        let mut names: Vec<String> = list.service.into_iter().map(|service| service.name).collect();
        for symbol in names.iter().map(String::as_str).chain([
            "meno.v1.Event",
            "google.rpc.ErrorInfo",
            "google.protobuf.Timestamp",
        ]) {
            let described = ask(MessageRequest::FileContainingSymbol(symbol.into())).await;
            assert!(matches!(described, MessageResponse::FileDescriptorResponse(_)), "{symbol}");
        }
        names.retain(|name| name.starts_with("meno."));
        names.sort();
        names
    }};
}

async fn assert_serves_and_stops(meno: &mut Meno, services: &[&str]) {
    let names: Vec<_> = services.iter().map(|service| format!("meno.v1.{service}Service")).collect();
    assert_eq!(reflected!(meno, v1), names);
    assert_eq!(reflected!(meno, v1alpha), names);
    let mut health = HealthClient::new(meno.client().channel);
    for service in names.into_iter().chain([String::new()]) {
        assert_eq!(
            health.check(HealthCheckRequest { service }).await.unwrap().get_ref().status(),
            ServingStatus::Serving
        );
    }

    let mut watch = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::Serving);
    meno.process.signal(Signal::SIGTERM);
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::NotServing);
    assert!(meno.process.exit().await.success());
    assert!(!meno.process.output().contains("still open"), "{}", meno.process.output());
}

#[tokio::test]
async fn one_process_serves_everything() {
    let stack = Stack::new(Backend::Embedded).await;
    assert_serves_and_stops(
        &mut stack.serve(&[]).await,
        &[
            "Assessment",
            "Caller",
            "Content",
            "Event",
            "QuestionBank",
            "Records",
            "Report",
            "Review",
            "Session",
            "Usage",
            "Verification",
            "Voice",
        ],
    )
    .await;
}

#[tokio::test]
async fn four_processes_teach_and_grade_a_lesson() {
    let stack = Stack::new(Backend::Servers).await;
    let mut services = stack.serve_apart(&[]).await;
    let mut learner = services.client().learner(2).await;
    learner.answer_wrong().await;
    learner.answer_right().await;
    learner.answer_right().await;
    assert_eq!(learner.assessment().await.score, Some(0.75));
    assert_refused(services.session.client().try_assessment(&learner.id()).await, Code::Unimplemented, "NOT_SERVED");

    assert_serves_and_stops(&mut services.verification, &["Verification"]).await;
    assert_serves_and_stops(&mut services.generation, &["QuestionBank"]).await;
    assert_serves_and_stops(&mut services.session, &["Caller", "Content", "Event", "Session", "Usage", "Voice"]).await;
    assert_serves_and_stops(&mut services.assessment, &["Assessment", "Records", "Report", "Review"]).await;
}

#[tokio::test]
async fn shutdown_finishes_a_turn_under_way_relays_it_and_ends_the_watches() {
    let mut stack = Stack::new(Backend::Servers).await;
    let mut services = stack.serve_apart(&[]).await;
    let mut learner = services.client().learner(2).await;
    let watch = WatchEventsRequest { session_id: learner.id(), after_sequence: 1 };
    let mut watch = learner.client.events().watch_events(watch).await.unwrap().into_inner();

    services.to_generation.set(Link::Stalled);
    let stop = async {
        services.to_generation.holding().await;
        services.session.process.signal(Signal::SIGTERM);
        assert_refused(watch.message().await, Code::Unavailable, "SHUTTING_DOWN");
        services.to_generation.set(Link::Open);
    };
    tokio::join!(learner.say("skip"), stop);
    assert!(services.session.process.exit().await.success());
    stack.nats().published(|all| all.iter().any(|message| message.subject.contains("turn_taken"))).await;
}

#[tokio::test]
async fn a_stalled_client_does_not_hold_up_shutdown() {
    let stack = Stack::new(Backend::Embedded).await;
    let mut meno = stack.serve(&["--drain-seconds", "1"]).await;
    let mut stalled = TcpStream::connect(("127.0.0.1", meno.port)).await.unwrap();
    stalled.write_all(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n").await.unwrap();
    stalled.read_u8().await.unwrap();
    meno.process.signal(Signal::SIGINT);
    assert!(meno.process.exit().await.success());
}

#[tokio::test]
async fn grpc_web_is_served_on_the_same_port() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let learner = meno.client().learner(1).await;
    let message = GetSessionRequest { session_id: learner.id() }.encode_to_vec();
    let frame = [&[0][..], &u32::try_from(message.len()).unwrap().to_be_bytes(), &message].concat();
    let head = format!(
        "POST /meno.v1.SessionService/GetSession HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\
         content-type: application/grpc-web+proto\r\ncontent-length: {}\r\n\r\n",
        frame.len()
    );

    let (mut connection, mut response) = (TcpStream::connect(("127.0.0.1", meno.port)).await.unwrap(), Vec::new());
    connection.write_all(&[head.as_bytes(), &frame].concat()).await.unwrap();
    connection.read_to_end(&mut response).await.unwrap();
    let expected = GetSessionResponse { session: Some(learner.session) }.encode_to_vec();
    assert!(
        response.windows(expected.len()).any(|window| window == expected),
        "{}",
        String::from_utf8_lossy(&response)
    );
}
