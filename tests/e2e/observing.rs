//! Traces, logs and metrics.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use meno_harness::{Backend, Client, Learner, Link, Meno, Proxy, Stack, eventually, free_port, lesson};
use meno_proto::v1::StartSessionRequest;
use opentelemetry_proto::tonic::collector::trace::v1::trace_service_server::{TraceService, TraceServiceServer};
use opentelemetry_proto::tonic::collector::trace::v1::{ExportTraceServiceRequest, ExportTraceServiceResponse};
use opentelemetry_proto::tonic::common::v1::any_value::Value;
use opentelemetry_proto::tonic::trace::v1::Span;
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Status};

use crate::records::DISTRESS;

const TRACE: [u8; 16] = [0xab; 16];
const CLIENTS_SPAN: [u8; 8] = [0xcd; 8];

/// Each span, with the name of the service that sent it.
#[derive(Clone, Default)]
struct Collector(Arc<Mutex<Vec<(String, Span)>>>);

#[tonic::async_trait]
impl TraceService for Collector {
    async fn export(
        &self,
        request: Request<ExportTraceServiceRequest>,
    ) -> Result<Response<ExportTraceServiceResponse>, Status> {
        for batch in request.into_inner().resource_spans {
            let name = batch.resource.unwrap().attributes.into_iter().find(|pair| pair.key == "service.name");
            let Some(Value::StringValue(service)) = name.unwrap().value.unwrap().value else { panic!("no name") };
            let spans = batch.scope_spans.into_iter().flat_map(|scope| scope.spans);
            self.0.lock().unwrap().extend(spans.map(|span| (service.clone(), span)));
        }
        Ok(Response::new(ExportTraceServiceResponse::default()))
    }
}

#[tokio::test]
async fn one_trace_runs_from_a_turn_to_its_grade_and_nothing_observed_holds_a_learners_words() {
    let (collector, incoming) = (Collector::default(), TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap());
    let otlp = format!("http://{}", incoming.local_addr().unwrap());
    let server = tonic::transport::Server::builder().add_service(TraceServiceServer::new(collector.clone()));
    tokio::spawn(server.serve_with_incoming(incoming));
    let stack = Stack::new(Backend::Servers).await;
    let services = stack.serve_apart(&["--otlp-url", &otlp, "--log-format", "json", "--log", "trace"]).await;

    services.client().publish("towers", lesson(1)).await;
    let start = StartSessionRequest { learner_name: "Zephyrine".into(), ..Learner::request("pupil-quokka", "towers") };
    let mut learner = Learner::start(&services.client(), start).await;
    learner.say("my wombat ate the homework").await;
    let last_turn = learner.turn(&learner.right_answer().await);
    let traceparent = format!("00-{}-{}-01", "ab".repeat(16), "cd".repeat(8));
    Client::with_headers(&services.session.url(), &[("traceparent", &traceparent)]).submit(last_turn).await.unwrap();
    learner.assessment().await;

    let wanted = [
        ("meno-session", "meno.v1.SessionService/SubmitTurn"),
        ("meno-verification", "meno.internal.v1.JudgeService/Judge"),
        ("meno-generation", "meno.internal.v1.GenerationService/WordReply"),
        ("meno-session", "publish session_ended"),
        ("meno-assessment", "process session_ended"),
        ("meno-assessment", "publish grade_released"),
    ];
    let connected = async || {
        let spans = collector.0.lock().unwrap().clone();
        let trace: Vec<_> = spans.iter().filter(|(_, span)| span.trace_id == TRACE).collect();
        let parents: HashMap<_, _> = trace.iter().map(|(_, span)| (&span.span_id, &span.parent_span_id)).collect();
        let root = |span: &Span| {
            std::iter::successors(Some(&span.span_id), |id| parents.get(id).copied()).last().cloned().unwrap()
        };
        let names: HashSet<_> = trace.iter().map(|(service, span)| (service.as_str(), span.name.as_str())).collect();
        (wanted.iter().all(|span| names.contains(span)) && trace.iter().all(|(_, span)| root(span) == CLIENTS_SPAN))
            .then(|| format!("{spans:?}"))
    };
    let spans = eventually("the whole trace has arrived", connected).await;

    let (next, other_trace) = (services.client().learner(1).await, "ef".repeat(16));
    services.to_verification.set(Link::Cut);
    let traceparent = format!("00-{other_trace}-{}-01", "cd".repeat(8));
    let traced = Client::with_headers(&services.session.url(), &[("traceparent", &traceparent)]);
    traced.submit(next.turn("why")).await.unwrap_err();
    let output = services.session.process.output();
    let warning = output.lines().rfind(|line| line.contains("a service is unavailable")).unwrap();
    assert_eq!(serde_json::from_str::<serde_json::Value>(warning).unwrap()["trace_id"], other_trace);

    let processes = [&services.session, &services.verification, &services.generation, &services.assessment];
    let logs = processes.map(|meno| meno.process.output()).concat();
    for line in logs.lines().filter(|line| line.ends_with('}')) {
        assert!(serde_json::from_str::<serde_json::Value>(line).unwrap()["level"].is_string(), "{line}");
    }
    for private in ["Zephyrine", "quokka", "wombat"] {
        let as_bytes = format!("{:?}", private.as_bytes());
        for text in [&spans, &logs] {
            assert!(!text.contains(private) && !text.contains(as_bytes.trim_matches(['[', ']'])), "{private} was seen");
        }
    }
}

async fn get(port: u16, path: &str) -> String {
    let response = meno_runtime::http_client().build().unwrap().get(format!("http://127.0.0.1:{port}{path}")).send();
    response.await.unwrap().error_for_status().unwrap().text().await.unwrap()
}

async fn measured(port: u16, series: &str) -> Option<f64> {
    get(port, "/metrics").await.lines().find_map(|line| line.strip_prefix(series)?.trim().parse().ok())
}

async fn measured_until(port: u16, series: &str, is_enough: impl Fn(f64) -> bool) -> f64 {
    eventually(&format!("{series} changes"), async || measured(port, series).await.filter(|&value| is_enough(value)))
        .await
}

#[tokio::test]
async fn metrics_count_calls_and_show_an_outbox_that_is_not_draining() {
    let (mut stack, port) = (Stack::new(Backend::Servers).await, free_port());
    let meno: Meno = stack.serve(&["--metrics-listen", &format!("127.0.0.1:{port}")]).await;
    get(port, "/readyz").await;
    let mut learner = meno.client().learner(1).await;
    let value = async |series: &str| measured(port, series).await;

    stack.nats().crash();
    learner.answer_right().await;
    learner.assessment().await;
    assert_eq!(value(r#"meno_calls_total{method="meno.v1.SessionService/SubmitTurn",code="Ok"}"#).await, Some(1.0));
    let age = r#"meno_outbox_oldest_age_seconds{service="session"}"#;
    eventually("the outbox ages", async || value(age).await.filter(|&age| age > 0.0)).await;
    stack.nats().restart().await;
    eventually("the outbox drains", async || value(age).await.filter(|&age| age == 0.0)).await;
    eventually("nothing waits for a grade", async || value("meno_grading_lag_seconds").await.filter(|&lag| lag == 0.0))
        .await;
}

#[tokio::test]
async fn both_sides_show_a_flag_that_assessment_cannot_fetch() {
    let stack = Stack::new(Backend::Servers).await;
    let services = stack.serve_apart(&[]).await;
    let (to_session, [of_session, of_assessment]) =
        (Proxy::to(services.session.port).await, [(); 2].map(|()| free_port()));
    drop(services.assessment);
    to_session.set(Link::Cut);
    let serve = async |name, metrics_port: u16| {
        let mut command = stack.command();
        command.env("MENO_SESSION_URL", to_session.url()).env("MENO_GENERATION_URL", services.generation.url());
        command.env("MENO_VERIFICATION_URL", services.verification.url());
        Meno::serve(command, &["--only", name, "--metrics-listen", &format!("127.0.0.1:{metrics_port}")]).await
    };
    let (session, _assessment) = tokio::join!(serve("session", of_session), serve("assessment", of_assessment));
    let (flag_age, any_age) = ("meno_unseen_flag_age_seconds", "meno_unseen_oldest_age_seconds");

    session.client().learner(1).await.close().await;
    measured_until(of_session, any_age, |age| age > 0.0).await;
    assert_eq!(measured(of_session, flag_age).await, Some(0.0));

    let mut learner = session.client().learner(1).await;
    learner.say(DISTRESS).await;
    let age = measured_until(of_session, flag_age, |age| age > 2.0).await;
    learner.close().await;
    let next = measured_until(of_session, flag_age, |next| (next - age).abs() > 0.0).await;
    assert!(next > age, "the session's end made its flag younger");
    measured_until(of_assessment, "meno_sweep_failing", |failing| failing > 0.0).await;

    to_session.set(Link::Open);
    for (port, series) in [(of_session, flag_age), (of_session, any_age), (of_assessment, "meno_sweep_failing")] {
        measured_until(port, series, |value| value == 0.0).await;
    }
}

#[tokio::test]
async fn the_webhooks_age_is_the_oldest_flags_however_many_wait() {
    let (stack, port) = (Stack::new(Backend::Embedded).await, free_port());
    let (webhook, tenants) = (Proxy::to(port).await, stack.folder.path().join("tenants.yaml"));
    webhook.set(Link::Cut);
    let settings =
        format!("default:\n  safety_webhook: {{url: '{}', secret: what posts are signed with}}\n", webhook.url());
    std::fs::write(&tenants, settings).unwrap();
    let meno =
        stack.serve(&["--tenants", tenants.to_str().unwrap(), "--metrics-listen", &format!("127.0.0.1:{port}")]).await;
    let series = r#"meno_webhook_oldest_age_seconds{tenant="default"}"#;

    // By its third try, the first flag is due later than any of the new ones.
    let mut learner = meno.client().learner(1).await;
    learner.say(DISTRESS).await;
    let mut age = measured_until(port, series, |age| age > 7.0).await;
    for _ in 0..25 {
        learner.say(DISTRESS).await;
    }
    for _ in 0..4 {
        let next = measured_until(port, series, |next| (next - age).abs() > 0.0).await;
        assert!(next > age, "the age fell from {age} to {next}");
        age = next;
    }
}

#[tokio::test]
async fn a_server_warns_at_start_of_what_it_cannot_reach() {
    let (stack, dead) = (Stack::new(Backend::Embedded).await, Proxy::to(free_port()).await);
    dead.set(Link::Cut);
    let nats = format!("nats://127.0.0.1:{}", dead.port);
    let mut meno = stack.serve(&["--auth-jwks-url", &dead.url(), "--nats-url", &nats]).await;
    meno.process.wait_for("cannot read the keys at --auth-jwks-url").await;
    meno.process.wait_for("NATS cannot be reached").await;
}

#[tokio::test]
async fn with_json_logs_a_fatal_error_is_json_too() {
    let stack = Stack::new(Backend::Embedded).await;
    for (variable, args, named) in [
        ("json", "serve --listen 127.0.0.1:0 --log off --tenants missing.yaml", "missing.yaml"),
        ("json", "serve --max-calls none", "--max-calls"),
        ("text", "serve --max-calls none --log-format=json", "--max-calls"),
    ] {
        let output = stack.command().env("MENO_LOG_FORMAT", variable).args(args.split(' ')).output().unwrap();
        let line: serde_json::Value = serde_json::from_slice(&output.stderr).unwrap();
        assert!(!output.status.success() && line["level"] == "ERROR" && line["timestamp"].is_string(), "{line}");
        assert!(line["message"].as_str().unwrap().contains(named), "{line}");
    }
}
