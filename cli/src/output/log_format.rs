//! How lines on standard error are written: for a person, or as JSON for a collector.

use std::fmt;
use std::time::SystemTime;

use opentelemetry::trace::TraceContextExt;
use tracing::{Event, Subscriber};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl LogFormat {
    /// For a command line that cannot be parsed.
    pub fn guess() -> Self {
        let line =
            std::env::args_os().map(|word| word.to_string_lossy().replace('=', " ")).collect::<Vec<_>>().join(" ");
        let flag = line.split(' ').skip_while(|&word| word != "--log-format").nth(1).map(String::from);
        let asked = flag.or_else(|| std::env::var("MENO_LOG_FORMAT").ok());
        if asked.as_deref() == Some("json") { Self::Json } else { Self::Text }
    }

    /// Written past the log's filter, since a process's last words must never be left out.
    pub fn fatal(self, message: &str) {
        match self {
            Self::Text => super::note(format_args!("error: {message}")),
            Self::Json => super::note(serde_json::json!({
                "timestamp": prost_types::Timestamp::from(SystemTime::now()).to_string(),
                "level": "ERROR",
                "message": message,
                "target": "meno",
            })),
        }
    }
}

/// Adds the trace that it was written in to each line of a JSON format.
pub struct WithTraceId<F>(pub F);

impl<S, N, F> FormatEvent<S, N> for WithTraceId<F>
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
    F: FormatEvent<S, N>,
{
    fn format_event(&self, context: &FmtContext<'_, S, N>, mut writer: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        let span = opentelemetry::Context::current().span().span_context().clone();
        if !span.is_valid() {
            return self.0.format_event(context, writer, event);
        }
        let mut line = String::new();
        self.0.format_event(context, Writer::new(&mut line), event)?;
        let fields = line.trim_end().strip_suffix('}').ok_or(fmt::Error)?;
        writeln!(writer, r#"{fields},"trace_id":"{}","span_id":"{}"}}"#, span.trace_id(), span.span_id())
    }
}
