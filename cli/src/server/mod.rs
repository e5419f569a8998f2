//! A running Meno: its services on one port, and the work behind them.

mod browsers;
mod folder;
mod metrics;
mod plan;
mod probes;
mod routes;
mod settings;
mod stores;
mod wiring;

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::Context;
use meno_eventlog::{Database, Log, Relay};
use meno_proto::v1::caller_service_server::CallerServiceServer;
use meno_runtime::{CallerApi, Channel, Rates, Tasks, explain_transport_error};
use meno_transport::Gate;
use tonic::transport::server::TcpIncoming;
use tower::{ServiceBuilder, ServiceExt};

use self::browsers::{Browsers, Port};
pub use self::folder::{Claim, Folder};
use self::metrics::Readiness;
pub use self::plan::{Plan, PlanArgs, Shape};
use self::routes::Health;
pub use self::settings::{Settings, check_recording};
pub use self::stores::{Stores, schemas};
use self::wiring::{Wired, Wiring};

/// Frees what a client that vanished was holding, such as a watch.
const PING_INTERVAL: Duration = Duration::from_secs(30);
const STREAMS_PER_CONNECTION: u32 = 1_024;
/// Whatever the relays have not sent by then waits in the outbox.
const FLUSH: Duration = Duration::from_secs(2);

pub struct Server {
    scheme: &'static str,
    address: SocketAddr,
    health: Health,
    readiness: Readiness,
    calls: Tasks,
    background: Tasks,
    databases: Vec<Database>,
    logs: Vec<Log>,
    folder: Option<Folder>,
}

impl Server {
    pub async fn start(settings: &Settings, plan: Plan, folder: Option<Folder>) -> anyhow::Result<Self> {
        let tenants = settings.tenants().await?;
        let rates = Rates::new(settings.limits, tenants.clone());
        let gate = Gate::new(settings.auth.verifier()?, rates.clone(), settings.limits.max_calls);
        let tls = settings.tls.server().await?.filter(|_| plan.is_lasting);
        let scheme = if tls.is_some() { "https" } else { "http" };
        let mut transport = tonic::transport::Server::builder();
        if let Some(tls) = tls {
            transport = transport.tls_config(tls).context("cannot use --tls-cert and --tls-key")?;
        }
        let incoming = TcpIncoming::bind(plan.listen).with_context(|| format!("cannot listen on {}", plan.listen))?;
        let address = incoming.local_addr()?;

        let (calls, background, readiness) = (Tasks::default(), Tasks::default(), Readiness::default());
        if let Some(address) = plan.metrics_listen {
            metrics::serve(address, readiness.clone(), &background).await?;
        }
        let wiring = Wiring { settings, plan: &plan, tenants, rates, calls: &calls, background: &background };
        let Wired { mut served, databases, logs, .. } = wiring.build().await?;
        if matches!(plan.shape, Shape::All | Shape::Session { .. }) {
            served.add(CallerServiceServer::new(CallerApi));
        }
        let (routes, health) = served.finish().await?;
        let api = ServiceBuilder::new().layer(gate).map_response(explain_transport_error).service(routes.prepare());
        let own = Channel::new(api.clone().map_err(|never| match never {}));
        let browsers = Browsers::new(settings, &plan, own).await?;
        let port = browsers.share(ServiceBuilder::new().layer(tonic_web::GrpcWebLayer::new()).service(api));
        calls.spawn(serve(transport, port, incoming.with_nodelay(Some(true)), calls.clone()));
        readiness.set(true);

        let server = Self { scheme, address, health, readiness, calls, background, databases, logs, folder };
        if let Some(folder) = &server.folder {
            folder.announce(&server.url())?;
        }
        Ok(server)
    }

    /// A server that is given NATS means its events for NATS, even if it has yet to reach it.
    pub async fn reserve_outboxes_for_nats(&self) -> anyhow::Result<()> {
        for log in &self.logs {
            Relay::reserve_for_nats(log).await.context("cannot write to the database")?;
        }
        Ok(())
    }

    /// Where a client on this machine finds it.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("{}://{address}", self.scheme)
    }

    /// Takes no more calls, gives those under way `drain` to finish, and then relays their events.
    pub async fn stop(self, drain: Duration) {
        if let Some(folder) = &self.folder {
            folder.withdraw();
        }
        self.readiness.set(false);
        self.health.close().await;
        if !self.calls.stop(drain).await {
            tracing::warn!("stopping with connections still open");
        }
        self.background.stop(FLUSH).await;
        let close = futures::future::join_all(self.databases.iter().map(Database::close));
        tokio::time::timeout(FLUSH, close).await.ok();
    }
}

async fn serve(transport: tonic::transport::Server, port: Port, incoming: TcpIncoming, calls: Tasks) {
    let served = transport
        .accept_http1(true)
        .http2_keepalive_interval(Some(PING_INTERVAL))
        .max_concurrent_streams(STREAMS_PER_CONNECTION)
        .serve_with_incoming_shutdown(port, incoming, calls.stopping());
    if let Err(error) = served.await {
        tracing::error!(%error, "the server failed");
    }
}
