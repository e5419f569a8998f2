//! What the log tells an operator.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use meno_eventlog::{BusError, Consumer, Sql};
use meno_harness::{Backend, eventually};
use meno_proto::v1::{Event, SessionRef};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use opentelemetry::trace::TracerProvider;
use opentelemetry_sdk::trace::SdkTracerProvider;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

use crate::bus::consumed_by;
use crate::recorder::Recorder;
use crate::support::{append, drained, fresh, relay, stream, turns};

on_both_backends!(the_outbox_is_measured_while_the_bus_is_down, a_parked_event_is_counted);

async fn reaches(metrics: &PrometheusHandle, name: &str, wanted: impl Fn(f64) -> bool) {
    let value = || metrics.render().lines().find_map(|line| line.strip_prefix(name)?.rsplit(' ').next()?.parse().ok());
    eventually(name, async || value().filter(|value| wanted(*value))).await;
}

fn is(wanted: u32) -> impl Fn(f64) -> bool {
    move |value| (value - f64::from(wanted)).abs() < f64::EPSILON
}

async fn the_outbox_is_measured_while_the_bus_is_down(backend: Backend) {
    let recorder = PrometheusBuilder::new().build_recorder();
    let (metrics, _installed) = (recorder.handle(), metrics::set_default_local_recorder(&recorder));
    let (_stack, log) = fresh(backend).await;
    append(&log, &turns(&stream("s"), 0, &["one", "two"])).await.unwrap();
    let an_hour_ago = Sql::new("UPDATE outbox SET queued_at_ms = queued_at_ms - 3600000 WHERE sequence = 1");
    log.database().execute(an_hour_ago).await.unwrap();

    let failing = relay(&log, Recorder::new(|_| true)).await;
    reaches(&metrics, r#"meno_outbox_rows{service="session"}"#, is(2)).await;
    reaches(&metrics, "meno_outbox_oldest_age_seconds", |age| (3599.0..7200.0).contains(&age)).await;
    reaches(&metrics, "meno_relay_failures_total", |failures| failures > 0.0).await;
    reaches(&metrics, "meno_commit_duration_seconds_count", is(1)).await;
    failing.stop(meno_harness::PATIENCE).await;

    relay(&log, Recorder::new(|_| false)).await;
    reaches(&metrics, "meno_events_relayed_total", is(2)).await;
    reaches(&metrics, "meno_outbox_rows", is(0)).await;
    reaches(&metrics, "meno_outbox_oldest_age_seconds", is(0)).await;
}

async fn a_parked_event_is_counted(backend: Backend) {
    let recorder = PrometheusBuilder::new().build_recorder();
    let (metrics, _installed) = (recorder.handle(), metrics::set_default_local_recorder(&recorder));
    let (_stack, log) = consumed_by(backend, Recorder::new(|_| true)).await;
    reaches(&metrics, r#"meno_events_parked_total{consumer="recorder"}"#, is(0)).await;
    append(&log, &turns(&stream("s"), 0, &["poison"])).await.unwrap();
    reaches(&metrics, "meno_events_parked_total", is(1)).await;
}

/// Notes the trace that it is called in.
#[derive(Default)]
struct Traced(Mutex<Option<String>>);

#[async_trait]
impl Consumer for Traced {
    fn name(&self) -> &'static str {
        "traced"
    }

    fn kind(&self) -> &'static str {
        "turn_taken"
    }

    async fn consume(&self, _: Event) -> Result<(), BusError> {
        *self.0.lock().unwrap() = meno_runtime::trace::parent(&tracing::Span::current());
        Ok(())
    }
}

/// One test for both buses, since a process has one subscriber.
#[tokio::test]
async fn spans_join_the_events_trace_and_hold_nothing_of_the_learner() {
    const TRACE: &str = "0af7651916cd43dd8448eb211c80319c";
    let output = tempfile::NamedTempFile::new().unwrap();
    let spans =
        tracing_subscriber::fmt::layer().json().with_span_events(FmtSpan::NEW).with_writer(output.reopen().unwrap());
    let traces = tracing_opentelemetry::layer().with_tracer(SdkTracerProvider::builder().build().tracer("test"));
    tracing_subscriber::registry()
        .with(tracing_subscriber::EnvFilter::new("meno_eventlog"))
        .with(spans)
        .with(traces)
        .init();

    for (backend, id) in [(Backend::Embedded, "in-process"), (Backend::Servers, "on-nats")] {
        let consumer = Arc::new(Traced::default());
        let (_stack, log) = consumed_by(backend, consumer.clone()).await;
        let mut events = turns(&stream(id), 0, &["a secret"]);
        events[0].traceparent = format!("00-{TRACE}-b7ad6b7169203331-01");
        events[0].session = Some(SessionRef { learner_id: "a secret".into(), ..SessionRef::default() });
        append(&log, &events).await.unwrap();
        assert!(eventually("it is consumed", async || consumer.0.lock().unwrap().clone()).await.contains(TRACE));
        drained(&log).await;

        let written = std::fs::read_to_string(output.path()).unwrap();
        for kind in [r#""otel.kind":"producer""#, r#""otel.kind":"consumer""#] {
            assert!(written.lines().any(|line| line.contains(id) && line.contains(kind)), "{kind}");
        }
        assert!(!written.contains("a secret"));
    }
}
