//! The flags that configure a server, whether `serve` runs it or another command does.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use meno_runtime::{Limits, Tenants};
use tonic::transport::Uri;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Storage")]
pub struct Settings {
    /// Where SQLite keeps its files [default: "meno" in the user's data folder]
    #[arg(long, env = "MENO_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Use PostgreSQL in place of SQLite
    #[arg(long, env = "MENO_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    pub database_url: Option<String>,
    /// The most PostgreSQL connections that each service opens
    #[arg(long, env = "MENO_DATABASE_CONNECTIONS", value_name = "N", default_value_t = 10, hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub database_connections: u32,
    /// Publish events on NATS JetStream; separate a cluster's servers with commas
    #[arg(long, env = "MENO_NATS_URL", value_name = "URL", hide_env_values = true)]
    pub nats_url: Option<String>,
    /// How long NATS keeps events, if Meno has to create the stream
    #[arg(long, env = "MENO_NATS_RETENTION_DAYS", value_name = "N", default_value_t = 30, hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    nats_retention_days: u16,
    /// A YAML file of each tenant's settings
    #[arg(long, env = "MENO_TENANTS", value_name = "FILE", help_heading = "Tenants")]
    tenants: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
}

impl Settings {
    pub fn data_dir(&self) -> anyhow::Result<PathBuf> {
        let default = || dirs::data_local_dir().map(|data| data.join("meno"));
        self.data_dir.clone().or_else(default).context("this user has no data folder; name one with --data-dir")
    }

    pub fn nats_retention(&self) -> Duration {
        Duration::from_hours(24 * u64::from(self.nats_retention_days))
    }

    pub async fn tenants(&self) -> anyhow::Result<Tenants> {
        let Some(path) = &self.tenants else { return Ok(Tenants::default()) };
        let read = async { anyhow::Ok(Tenants::from_yaml(&meno_content::decode(&tokio::fs::read(path).await?)?)?) };
        read.await.with_context(|| format!("cannot read --tenants {}", path.display()))
    }
}

/// Takes `host:port` as well as `http://host:port`.
pub fn parse_url(text: &str) -> Result<Uri, String> {
    let url = if text.contains("://") { text.to_owned() } else { format!("http://{text}") };
    let uri = url.parse::<Uri>().ok().filter(|uri| uri.scheme_str() == Some("http") && uri.host().is_some());
    uri.ok_or_else(|| "expected an address such as http://127.0.0.1:50051".to_owned())
}
