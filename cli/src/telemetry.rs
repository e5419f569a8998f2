//! Logs and traces. Neither ever holds a learner's words or name.

use std::io::{self, IsTerminal};

use anyhow::{Context, anyhow};
use opentelemetry::trace::TracerProvider;
use opentelemetry_otlp::{SpanExporter, WithExportConfig, WithTonicConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::trace::{Sampler, SdkTracerProvider};
use tonic::transport::ClientTlsConfig;
use tracing::{Level, Metadata};
use tracing_subscriber::filter::{FilterExt, filter_fn};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{EnvFilter, Layer};

use crate::output::{LogFormat, WithTraceId};

#[derive(clap::Args)]
#[command(next_help_heading = "Logging")]
pub struct TelemetryArgs {
    /// What to log, such as "debug" or "warn,meno=info"
    #[arg(long, env = "MENO_LOG", value_name = "FILTER", global = true)]
    log: Option<String>,
    #[arg(
        long,
        env = "MENO_LOG_FORMAT",
        value_name = "FORMAT",
        global = true,
        default_value = "text",
        hide_short_help = true
    )]
    /// How each line is written
    pub log_format: LogFormat,
    /// Send traces to this OTLP/gRPC collector [default: `$OTEL_EXPORTER_OTLP_ENDPOINT`]
    #[arg(long, env = "MENO_OTLP_URL", value_name = "URL", global = true, hide_short_help = true)]
    otlp_url: Option<String>,
    /// The share of calls to trace, among those that bring no trace context
    #[arg(
        long,
        env = "MENO_TRACE_RATIO",
        value_name = "0..1",
        global = true,
        default_value_t = 1.0,
        hide_short_help = true
    )]
    trace_ratio: f64,
}

/// Sends the last spans when it is dropped, which must happen outside the runtime and before it stops.
pub struct Telemetry(Option<SdkTracerProvider>);

impl TelemetryArgs {
    /// Needs a runtime to have been entered.
    pub fn install(&self, default_log: &str, service: &'static str) -> anyhow::Result<Telemetry> {
        let wanted = EnvFilter::try_new(self.log.as_deref().unwrap_or(default_log));
        let wanted = wanted.map_err(|error| anyhow!("--log cannot be read: {error}"))?;
        let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).log_internal_errors(false);
        let lines = match self.log_format {
            LogFormat::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
            LogFormat::Json => {
                std::panic::set_hook(Box::new(|panic| LogFormat::Json.fatal(&panic.to_string())));
                lines.json().flatten_event(true).with_span_list(false).map_event_format(WithTraceId).boxed()
            }
        };

        let provider = self.provider(service)?;
        let is_ours = |metadata: &Metadata| metadata.target().starts_with("meno") && *metadata.level() <= Level::INFO;
        let spans = provider.as_ref().map(|provider| {
            tracing_opentelemetry::layer().with_tracer(provider.tracer("meno")).with_filter(filter_fn(is_ours))
        });
        // Libraries' debugging lines show whole messages.
        let may_be_logged = |metadata: &Metadata| {
            metadata.is_event() && (metadata.target().starts_with("meno") || *metadata.level() <= Level::INFO)
        };
        let lines = lines.with_filter(filter_fn(may_be_logged).and(wanted));
        // A layer's own filter would still let a span be made, and HTTP/2 has several for each frame.
        let is_tracing = spans.is_some();
        let is_of_use = filter_fn(move |metadata| may_be_logged(metadata) || is_tracing && is_ours(metadata));
        tracing_subscriber::registry().with(lines).with(spans).with(is_of_use).init();
        Ok(Telemetry(provider))
    }

    fn provider(&self, service: &'static str) -> anyhow::Result<Option<SdkTracerProvider>> {
        anyhow::ensure!((0.0..=1.0).contains(&self.trace_ratio), "--trace-ratio must be from 0 to 1");
        let standard = || std::env::var("OTEL_EXPORTER_OTLP_ENDPOINT").ok().filter(|url| !url.is_empty());
        let Some(url) = self.otlp_url.clone().or_else(standard) else { return Ok(None) };
        let url = if url.contains("://") { url } else { format!("http://{url}") };
        let mut exporter = SpanExporter::builder().with_tonic().with_endpoint(&url);
        if url.starts_with("https:") {
            exporter = exporter.with_tls_config(ClientTlsConfig::new().with_native_roots());
        }
        let provider = SdkTracerProvider::builder()
            .with_batch_exporter(exporter.build().context("cannot use --otlp-url")?)
            .with_sampler(Sampler::ParentBased(Box::new(Sampler::TraceIdRatioBased(self.trace_ratio))))
            .with_resource(Resource::builder().with_service_name(service).build());
        Ok(Some(provider.build()))
    }
}

impl Drop for Telemetry {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.0.as_ref().map(SdkTracerProvider::shutdown) {
            tracing::warn!(%error, "the last traces could not be sent");
        }
    }
}
