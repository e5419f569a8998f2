//! HTTP clients, for model servers, downloads, identity providers and webhooks.

use std::time::Duration;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// A client that trusts the system's certificates. It has no overall deadline, so set one.
#[expect(deprecated, reason = "sqlx, async-nats and tonic use ring, and a second provider would make them ambiguous")]
pub fn http_client() -> reqwest::ClientBuilder {
    // This fails only where a provider is already installed.
    rustls::crypto::ring::default_provider().install_default().ok();
    reqwest::Client::builder().user_agent(concat!("meno/", env!("CARGO_PKG_VERSION"))).connect_timeout(CONNECT_TIMEOUT)
}
