//! Traces, logs and metrics.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use meno_harness::{Backend, Client, Learner, Meno, Stack, eventually, free_port, lesson};
use meno_proto::v1::StartSessionRequest;
use opentelemetry_proto::tonic::collector::trace::v1::trace_service_server::{TraceService, TraceServiceServer};
use opentelemetry_proto::tonic::collector::trace::v1::{ExportTraceServiceRequest, ExportTraceServiceResponse};
use opentelemetry_proto::tonic::common::v1::any_value::Value;
use opentelemetry_proto::tonic::trace::v1::Span;
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Status};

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

#[tokio::test]
async fn metrics_count_calls_and_show_an_outbox_that_is_not_draining() {
    let (mut stack, port) = (Stack::new(Backend::Servers).await, free_port());
    let meno: Meno = stack.serve(&["--metrics-listen", &format!("127.0.0.1:{port}")]).await;
    get(port, "/readyz").await;
    let mut learner = meno.client().learner(1).await;
    let value = async |series: &str| {
        let metrics = get(port, "/metrics").await;
        metrics.lines().find_map(|line| line.strip_prefix(series)?.trim().parse::<f64>().ok())
    };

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
