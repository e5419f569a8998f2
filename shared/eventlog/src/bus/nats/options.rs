//! How Meno and NATS prove themselves to each other.

use std::path::{Path, PathBuf};

use async_nats::{ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;

use super::{NatsProblem, TIMEOUT};

/// A user and password, or a token, go in the URL: `nats://user:password@host` or `nats://token@host`. A `tls://` URL
/// requires TLS, as does a certificate here.
#[derive(Debug, Clone, Default)]
pub struct NatsOptions {
    /// A `.creds` file, with a user's JWT and seed.
    pub credentials: Option<PathBuf>,
    /// The PEM certificates to trust, in place of the system's.
    pub ca: Option<PathBuf>,
    /// PEM files: a certificate, and its key.
    pub client_certificate: Option<(PathBuf, PathBuf)>,
}

impl NatsOptions {
    /// `url` may list several servers, with commas between them.
    pub(super) async fn resolve(&self, url: &str) -> Result<(Vec<ServerAddr>, ConnectOptions), NatsProblem> {
        let servers = url.split(',').map(|server| server.trim().parse()).collect::<Result<Vec<ServerAddr>, _>>();
        let servers = servers.map_err(|error| NatsProblem::Url(error.to_string()))?;
        let mut options = login(servers.first()).name("meno").connection_timeout(TIMEOUT);
        if let Some(file) = &self.credentials {
            options = options.credentials_file(file).await.map_err(|error| unusable(file, &error))?;
        }
        if let Some(file) = &self.ca {
            options = options.add_root_certificates(pem(file).await?).require_tls(true);
        }
        if let Some((certificate, key)) = &self.client_certificate {
            options = options.add_client_certificate(pem(certificate).await?, pem(key).await?).require_tls(true);
        }
        Ok((servers, options))
    }
}

/// The client does not read these from a URL by itself.
fn login(server: Option<&ServerAddr>) -> ConnectOptions {
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    match server.map(|server| (server.username(), server.password())) {
        Some((Some(user), Some(password))) => ConnectOptions::with_user_and_password(decoded(user), decoded(password)),
        Some((Some(token), None)) => ConnectOptions::with_token(decoded(token)),
        _ => ConnectOptions::new(),
    }
}

/// The client reads the file at each connection, and would retry a wrong path for ever.
async fn pem(file: &Path) -> Result<PathBuf, NatsProblem> {
    let bytes = tokio::fs::read(file).await.map_err(|error| unusable(file, &error))?;
    let is_pem = String::from_utf8_lossy(&bytes).contains("-----BEGIN ");
    is_pem.then(|| file.into()).ok_or_else(|| unusable(file, &"it is not a PEM file"))
}

fn unusable(file: &Path, cause: &dyn std::fmt::Display) -> NatsProblem {
    NatsProblem::File { path: file.into(), cause: cause.to_string() }
}
