//! Says at start what cannot be reached. None of it stops the server, since each may come back.

use meno_eventlog::{NatsBus, NatsOptions};
use meno_llm::Llm;
use meno_runtime::Tasks;
use meno_transport::Verifier;

use super::Settings;

pub fn start(settings: &Settings, background: &Tasks) -> anyhow::Result<()> {
    background.spawn_until_stopped(identity_provider(settings.auth.verifier()?));
    if let Some(url) = settings.stores.nats_url.clone() {
        background.spawn_until_stopped(nats(url, settings.stores.nats_options()));
    }
    Ok(())
}

async fn identity_provider(verifier: Verifier) {
    match verifier.fetch_keys().await {
        Some(Ok(0)) => tracing::warn!("the identity provider's tokens are refused: it has no key that Meno can use"),
        Some(Err(problem)) => tracing::warn!("the identity provider's tokens are refused for now: {problem}"),
        Some(Ok(_)) | None => {}
    }
}

async fn nats(url: String, options: NatsOptions) {
    if let Err(problem) = NatsBus::check(&url, &options).await {
        tracing::warn!("events will wait in the outbox: {problem}");
    }
}

pub async fn language_model(llm: Llm) {
    match llm.probe().await {
        Ok(server) => tracing::info!("the language model answers: {server}"),
        Err(problem) => tracing::warn!("the language model cannot be used, so templates stand in: {problem}"),
    }
}
