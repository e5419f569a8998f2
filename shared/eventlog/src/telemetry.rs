//! The log's metrics and spans. They name services, tenants, streams and kinds of event, and never a learner.

use std::time::Duration;

use meno_proto::v1::Event;
use meno_runtime::trace::follow;
use metrics::{counter, gauge, histogram};
use tracing::Span;

use crate::{Consumer, Database, Envelope, Error};

const MEASURE_EVERY: Duration = Duration::from_secs(1);

pub(crate) fn committed(service: &'static str, took: Duration) {
    histogram!("meno_commit_duration_seconds", "service" => service).record(took);
}

pub(crate) fn relayed(service: &'static str, events: usize) {
    counter!("meno_events_relayed_total", "service" => service).increment(events as u64);
}

/// Called with 0 as well, since an alert cannot see a counter rise from nothing.
pub(crate) fn relay_failures(service: &'static str, failures: u64) {
    counter!("meno_relay_failures_total", "service" => service).increment(failures);
}

/// Called with 0 as well, for the same reason.
pub(crate) fn parked(consumer: &dyn Consumer, events: u64) {
    counter!("meno_events_parked_total", "consumer" => consumer.name()).increment(events);
}

/// Runs apart from the relay, so that it stays right while the relay waits on a bus or another replica has the lease.
pub(crate) async fn watch_outbox(database: Database) {
    loop {
        if let Err(error) = measure_outbox(&database).await {
            tracing::debug!(%error, "the outbox cannot be measured");
        }
        tokio::time::sleep(MEASURE_EVERY).await;
    }
}

async fn measure_outbox(database: &Database) -> Result<(), Error> {
    let query = database.dialect(
        "SELECT CAST(count(*) AS REAL), unixepoch('subsec') - min(queued_at_ms) / 1000.0 FROM outbox",
        "SELECT count(*)::FLOAT8, (extract(epoch FROM now()) - min(queued_at_ms) / 1000.0)::FLOAT8 FROM outbox",
    );
    let (rows, age): (f64, Option<f64>) = database.fetch_first(query).await?.unwrap_or_default();
    gauge!("meno_outbox_rows", "service" => database.service()).set(rows);
    gauge!("meno_outbox_oldest_age_seconds", "service" => database.service()).set(age.unwrap_or(0.0).max(0.0));
    Ok(())
}

pub(crate) fn publishing(envelope: &Envelope) -> Span {
    let span = tracing::info_span!(
        parent: None,
        "publish",
        otel.name = format_args!("publish {}", envelope.kind),
        otel.kind = "producer",
        messaging.message.id = envelope.id(),
    );
    if !span.is_disabled() {
        follow(&span, &envelope.stamp().traceparent);
    }
    span
}

pub(crate) fn consuming(consumer: &dyn Consumer, event: &Event) -> Span {
    let Event { source, tenant_id, stream_id, sequence, .. } = event;
    let span = tracing::info_span!(
        parent: None,
        "consume",
        otel.name = format_args!("process {}", consumer.kind()),
        otel.kind = "consumer",
        "messaging.consumer.group.name" = consumer.name(),
        messaging.message.id = format_args!("{source}/{tenant_id}/{stream_id}/{sequence}"),
    );
    follow(&span, &event.traceparent);
    span
}
