//! The flags that configure a server, whether `serve` runs it or another command does.

use std::path::PathBuf;

use anyhow::{Context, bail};
use meno_judge::JudgeArgs;
use meno_llm::LlmArgs;
use meno_runtime::{Limits, Tenants};
use meno_session::{Speech, SpeechArgs};
use meno_transport::{AuthArgs, TlsArgs};
use meno_web::ConsoleArgs;

use super::Stores;

#[derive(Clone, clap::Args)]
pub struct Settings {
    #[command(flatten)]
    pub stores: Stores,
    /// A YAML file of each tenant's settings
    #[arg(long, env = "MENO_TENANTS", value_name = "FILE", help_heading = "Tenants")]
    tenants: Option<PathBuf>,
    #[command(flatten)]
    pub llm: LlmArgs,
    #[command(flatten)]
    pub judge: JudgeArgs,
    #[command(flatten)]
    pub speech: Box<SpeechArgs>,
    #[command(flatten)]
    pub auth: AuthArgs,
    #[command(flatten)]
    pub tls: TlsArgs,
    #[command(flatten)]
    pub console: ConsoleArgs,
    #[command(flatten)]
    pub limits: Limits,
}

/// Refuses a tenant whose audio is to be recorded, if there is nowhere to keep it.
pub fn check_recording(tenants: &Tenants, speech: &Speech) -> anyhow::Result<()> {
    match tenants.recording().next() {
        Some(tenant) if speech.archive.is_none() => {
            bail!("the tenant {tenant:?} has record_audio, which needs --recordings")
        }
        _ => Ok(()),
    }
}

impl Settings {
    pub async fn tenants(&self) -> anyhow::Result<Tenants> {
        let Some(path) = &self.tenants else { return Ok(Tenants::default()) };
        let read = async { anyhow::Ok(Tenants::from_yaml(&meno_content::decode(&tokio::fs::read(path).await?)?)?) };
        read.await.with_context(|| format!("cannot read --tenants {}", path.display()))
    }
}
