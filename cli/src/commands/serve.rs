//! `meno serve`.

use std::time::Duration;

use crate::server::{Folder, PlanArgs, Server, Settings, Shape, Stores};
use crate::signals::stop_signal;

/// Serve the gRPC API and the web console
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno serve
  meno serve --database-url postgres://meno@db/meno --nats-url nats://nats:4222
  meno serve --only verification --listen 127.0.0.1:50052")]
pub struct Serve {
    /// How long calls under way may take to finish, after SIGTERM or Ctrl-C
    #[arg(long, env = "MENO_DRAIN_SECONDS", value_name = "N", default_value_t = 10)]
    drain_seconds: u16,
    #[command(flatten)]
    pub plan: PlanArgs,
    #[command(flatten)]
    settings: Settings,
}

impl Serve {
    pub async fn run(self) -> anyhow::Result<()> {
        let plan = self.plan.check(&self.settings)?;
        let folder = if matches!(plan.shape, Shape::All) { claim_folder(&self.settings.stores)? } else { None };
        let told_to_stop = stop_signal()?;
        let server = Server::start(&self.settings, plan, folder).await?;
        if self.settings.stores.nats_url.is_some() {
            server.reserve_outboxes_for_nats().await?;
        }
        tracing::info!("listening on {}", server.url());

        told_to_stop.await;
        tracing::info!("stopping");
        tokio::select! {
            () = server.stop(Duration::from_secs(self.drain_seconds.into())) => {}
            _ = tokio::signal::ctrl_c() => {}
        }
        Ok(())
    }
}

fn claim_folder(stores: &Stores) -> anyhow::Result<Option<Folder>> {
    let claimed = stores.claim_folder();
    // On PostgreSQL the folder only tells other commands where the server is, so replicas can do without it.
    if stores.database_url.is_some() { Ok(claimed.ok()) } else { claimed.map(Some) }
}
