//! TLS, for serving and for calling. One certificate is a process's identity in both.

use std::io;
use std::path::PathBuf;

use tonic::transport::{Certificate, ClientTlsConfig, Identity, ServerTlsConfig};

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "TLS")]
pub struct TlsArgs {
    /// A PEM certificate chain to serve with, and to show to a Meno that asks for one
    #[arg(long = "tls-cert", env = "MENO_TLS_CERT", value_name = "FILE", requires = "key", hide_short_help = true)]
    cert: Option<PathBuf>,
    /// Its private key
    #[arg(long = "tls-key", env = "MENO_TLS_KEY", value_name = "FILE", requires = "cert", hide_short_help = true)]
    key: Option<PathBuf>,
    /// Serve only clients whose certificates this authority signed
    #[arg(
        long = "tls-client-ca",
        env = "MENO_TLS_CLIENT_CA",
        value_name = "FILE",
        requires = "cert",
        hide_short_help = true
    )]
    client_ca: Option<PathBuf>,
    /// The authority to trust when calling another Meno [default: the system's]
    #[arg(long = "tls-ca", env = "MENO_TLS_CA", value_name = "FILE", hide_short_help = true)]
    ca: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum TlsError {
    #[error("cannot read {flag} {}: {cause}", path.display())]
    Unreadable { flag: &'static str, path: PathBuf, cause: io::Error },
    #[error("{flag} {} is not in PEM format", path.display())]
    NotPem { flag: &'static str, path: PathBuf },
    #[error("cannot use the TLS settings")]
    Unusable(#[from] tonic::transport::Error),
}

impl TlsArgs {
    pub async fn server(&self) -> Result<Option<ServerTlsConfig>, TlsError> {
        let Some(identity) = self.identity().await? else { return Ok(None) };
        let config = ServerTlsConfig::new().identity(identity);
        Ok(Some(match pem("--tls-client-ca", self.client_ca.as_ref()).await? {
            Some(authority) => config.client_ca_root(Certificate::from_pem(authority)),
            None => config,
        }))
    }

    pub(crate) async fn client(&self) -> Result<ClientTlsConfig, TlsError> {
        let config = match pem("--tls-ca", self.ca.as_ref()).await? {
            Some(authority) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(authority)),
            None => ClientTlsConfig::new().with_native_roots(),
        };
        Ok(self.identity().await?.into_iter().fold(config, ClientTlsConfig::identity))
    }

    async fn identity(&self) -> Result<Option<Identity>, TlsError> {
        let (cert, key) = (pem("--tls-cert", self.cert.as_ref()).await?, pem("--tls-key", self.key.as_ref()).await?);
        Ok(cert.zip(key).map(|(cert, key)| Identity::from_pem(cert, key)))
    }
}

async fn pem(flag: &'static str, path: Option<&PathBuf>) -> Result<Option<Vec<u8>>, TlsError> {
    let Some(path) = path.cloned() else { return Ok(None) };
    match tokio::fs::read(&path).await {
        Ok(bytes) if String::from_utf8_lossy(&bytes).contains("-----BEGIN ") => Ok(Some(bytes)),
        Ok(_) => Err(TlsError::NotPem { flag, path }),
        Err(cause) => Err(TlsError::Unreadable { flag, path, cause }),
    }
}
