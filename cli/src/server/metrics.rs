//! A plain HTTP port for Prometheus and for probes, apart from the API so that neither needs a token or TLS.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use axum::routing::get;
use http::StatusCode;
use meno_runtime::Tasks;
use metrics_exporter_prometheus::PrometheusBuilder;
use tokio::net::TcpListener;

/// Every histogram is of seconds, from a turn on a warm cache to a grade that waited out an outage.
const BUCKETS: [f64; 17] =
    [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 3.5, 5.0, 10.0, 30.0, 120.0, 600.0];
/// Samples pile up between scrapes unless they are folded into their buckets.
const UPKEEP: Duration = Duration::from_secs(5);

#[derive(Clone, Default)]
pub struct Readiness(Arc<AtomicBool>);

impl Readiness {
    pub fn set(&self, ready: bool) {
        self.0.store(ready, Ordering::Relaxed);
    }
}

pub async fn serve(address: SocketAddr, readiness: Readiness, background: &Tasks) -> anyhow::Result<()> {
    let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    let recorded = PrometheusBuilder::new().set_buckets(&BUCKETS)?.install_recorder()?;
    let upkept = recorded.clone();
    background.spawn_until_stopped(async move {
        loop {
            tokio::time::sleep(UPKEEP).await;
            upkept.run_upkeep();
        }
    });

    let ready = async move || {
        if readiness.0.load(Ordering::Relaxed) { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE }
    };
    let routes = axum::Router::new()
        .route("/metrics", get(async move || recorded.render()))
        .route("/livez", get(StatusCode::OK))
        .route("/readyz", get(ready));
    background.spawn_until_stopped(async move {
        if let Err(error) = axum::serve(listener, routes).await {
            tracing::error!(%error, "the metrics port failed");
        }
    });
    Ok(())
}
