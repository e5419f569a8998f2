//! W3C trace context, as calls and events carry it.

use std::collections::HashMap;

use opentelemetry::propagation::TextMapPropagator;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use tracing::Span;
use tracing::field::Empty;
use tracing_opentelemetry::OpenTelemetrySpanExt;

pub const HEADER: &str = "traceparent";

/// The span of a gRPC call. No span holds anything that a caller sent.
pub fn call_span(path: &str) -> Span {
    tracing::info_span!(
        "call",
        otel.name = path.trim_start_matches('/'),
        otel.kind = "server",
        otel.status_code = Empty,
        rpc.system = "grpc",
        rpc.grpc.status_code = Empty,
    )
}

/// The context that a call came with, or none. It is stored and becomes a NATS header, so a malformed one is dropped.
pub fn received(headers: &http::HeaderMap) -> &str {
    let is_well_formed = |value: &&str| {
        value.split('-').map(str::len).eq([2, 32, 16, 2])
            && value.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f' | b'-'))
    };
    headers.get(HEADER).and_then(|value| value.to_str().ok()).filter(is_well_formed).unwrap_or_default()
}

/// Makes `span`, which must not have been entered yet, a part of the trace that `traceparent` names.
pub fn follow(span: &Span, traceparent: &str) {
    if !span.is_disabled() && !traceparent.is_empty() {
        let headers = HashMap::from([(HEADER.to_owned(), traceparent.to_owned())]);
        // This fails only where no traces are exported.
        span.set_parent(TraceContextPropagator::new().extract(&headers)).ok();
    }
}

/// What names `span` to another process, where traces are exported.
pub fn parent(span: &Span) -> Option<String> {
    let mut headers = HashMap::new();
    TraceContextPropagator::new().inject_context(&span.context(), &mut headers);
    headers.remove(HEADER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_well_formed_trace_context_is_kept() {
        let kept = |header: &str| {
            let request = http::Request::builder().header(HEADER, header).body(()).unwrap();
            received(request.headers()).to_owned()
        };
        let valid = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
        assert_eq!(kept(valid), valid);
        assert_eq!(kept("00-abc-def-01"), "");
        assert_eq!(kept(&valid.replace('a', " ")), "");
    }
}
