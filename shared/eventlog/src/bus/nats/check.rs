//! Says what keeps Meno from using NATS, and changes nothing.

use std::error::Error;
use std::io;
use std::path::PathBuf;

use async_nats::jetstream::ErrorCode;
use async_nats::jetstream::context::{GetStreamErrorKind, RequestError, RequestErrorKind};
use async_nats::{ConnectError, ConnectErrorKind, jetstream};

use super::{NatsBus, NatsOptions, STREAM, TIMEOUT};

const OFF: [ErrorCode; 2] = [ErrorCode::JETSTREAM_NOT_ENABLED, ErrorCode::JETSTREAM_NOT_ENABLED_FOR_ACCOUNT];

/// No message holds the URL, which may hold a password.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NatsProblem {
    #[error("the NATS URL cannot be used: {0}")]
    Url(String),
    #[error("{} cannot be used for NATS: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("NATS cannot be reached: {0}")]
    Unreachable(String),
    #[error("TLS to NATS cannot be set up; check the CA and the client certificate: {0}")]
    Tls(String),
    #[error("NATS refused the credentials; check the user and password or token in its URL, or the credentials file")]
    Credentials,
    #[error("NATS has JetStream off, for the server or for this account; start it with --jetstream")]
    NoJetStream,
}

impl NatsBus {
    pub async fn check(url: &str, options: &NatsOptions) -> Result<(), NatsProblem> {
        let (servers, options) = options.resolve(url).await?;
        let connected = tokio::time::timeout(2 * TIMEOUT, options.connect(servers)).await;
        let client = connected.map_err(|_| NatsProblem::Unreachable("it did not answer".into()))??;
        let jetstream = jetstream::ContextBuilder::new().timeout(TIMEOUT).build(client);
        // Not the account's details, which the client cannot read from server 2.9.
        let Err(error) = jetstream.get_stream(STREAM).await else { return Ok(()) };
        let request = error.source().and_then(|cause| cause.downcast_ref::<RequestError>());
        match (error.kind(), request.map(RequestError::kind)) {
            (GetStreamErrorKind::JetStream(cause), _) if cause.error_code() == ErrorCode::STREAM_NOT_FOUND => Ok(()),
            (GetStreamErrorKind::JetStream(cause), _) if OFF.contains(&cause.error_code()) => {
                Err(NatsProblem::NoJetStream)
            }
            (_, Some(RequestErrorKind::NoResponders)) => Err(NatsProblem::NoJetStream),
            _ => Err(NatsProblem::Unreachable(error.to_string())),
        }
    }
}

impl From<ConnectError> for NatsProblem {
    fn from(error: ConnectError) -> Self {
        // This is how a certificate that fails its checks arrives.
        let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
        let refused_certificate = cause.is_some_and(|cause| cause.kind() == io::ErrorKind::InvalidData);
        match error.kind() {
            ConnectErrorKind::Authentication | ConnectErrorKind::AuthorizationViolation => Self::Credentials,
            kind if kind == ConnectErrorKind::Tls || refused_certificate => Self::Tls(error.to_string()),
            _ => Self::Unreachable(error.to_string()),
        }
    }
}
