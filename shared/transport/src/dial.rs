//! Channels to other processes.

use std::sync::Arc;
use std::time::Duration;

use http::header::AUTHORIZATION;
use meno_runtime::{Caller, Channel, Reason, trace};
use tonic::Status;
use tonic::body::Body;
use tracing::Span;

use crate::replicas::Replicas;
use crate::{Address, Secret, TlsArgs, TlsError};

/// Signed afresh for each call, so that one that is overheard is soon of no use.
const TOKEN_LIFE: Duration = Duration::from_mins(1);

#[derive(Clone)]
pub enum Credentials {
    None,
    Token(String),
    Signed(Secret, Box<Caller>),
}

#[derive(Clone)]
pub struct Dialer {
    pub credentials: Credentials,
    pub tls: TlsArgs,
}

impl Dialer {
    /// The channel connects on first use, and again after a failure.
    pub async fn dial(&self, address: &Address, call_timeout: Duration) -> Result<Channel, TlsError> {
        let tls = if address.uses_tls() { Some(self.tls.client().await?) } else { None };
        let replicas = Arc::new(Replicas::new(address.clone(), tls, call_timeout)?);
        let credentials = Arc::new(self.credentials.clone());
        Ok(Channel::new(tower::service_fn(move |mut request: http::Request<Body>| {
            let (replicas, credentials) = (replicas.clone(), credentials.clone());
            async move {
                if let Some(token) = credentials.token()? {
                    let malformed = |_| Reason::Unauthenticated.status("the token has characters that no token has");
                    request.headers_mut().insert(AUTHORIZATION, format!("Bearer {token}").parse().map_err(malformed)?);
                }
                if let Some(parent) = trace::parent(&Span::current()).and_then(|parent| parent.parse().ok()) {
                    request.headers_mut().insert(trace::HEADER, parent);
                }
                replicas.call(request).await
            }
        })))
    }
}

impl Credentials {
    fn token(&self) -> Result<Option<String>, Status> {
        Ok(match self {
            Self::None => None,
            Self::Token(token) => Some(token.trim().to_owned()),
            Self::Signed(secret, caller) => {
                Some(secret.sign(caller, TOKEN_LIFE).map_err(|error| Reason::Internal.status(error.to_string()))?)
            }
        })
    }
}
