//! An identity provider's public keys, which it changes from time to time.

use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use jsonwebtoken::jwk::{Jwk, PublicKeyUse};
use jsonwebtoken::{AlgorithmFamily, DecodingKey};
use meno_runtime::{Reason, http_client};
use serde::Deserialize;
use tokio::sync::Mutex;
use tokio::time::Instant;
use tonic::Status;
use url::{Host, Url};

use super::AuthError;

const TIMEOUT: Duration = Duration::from_secs(3);
const MAX_BYTES: usize = 1 << 20;
/// How long a key that the provider has withdrawn is still accepted.
const MAX_AGE: Duration = Duration::from_mins(5);
/// Tokens that name unknown keys must not make Meno flood the provider.
const MIN_INTERVAL: Duration = Duration::from_secs(5);

pub struct Jwks {
    url: Url,
    client: reqwest::Client,
    keys: RwLock<Vec<(Option<String>, DecodingKey)>>,
    /// When they were last asked for, and whether they came. It is held while they are fetched.
    attempt: Mutex<Option<(Instant, bool)>>,
}

#[derive(Deserialize)]
struct Set {
    /// Read one by one, so that a key of an unknown type spoils no other.
    keys: Vec<serde_json::Value>,
}

impl Jwks {
    pub fn new(url: Url) -> Result<Self, AuthError> {
        let is_local = match url.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        };
        if url.scheme() != "https" && !is_local {
            return Err(AuthError::PlainJwks);
        }
        let client = http_client().timeout(TIMEOUT).https_only(!is_local).build().map_err(unreadable)?;
        Ok(Self { url, client, keys: RwLock::default(), attempt: Mutex::default() })
    }

    /// While the provider is down, the keys that are known go on working, and an unknown one is worth another try.
    pub async fn key(&self, id: Option<&str>) -> Result<Option<DecodingKey>, Status> {
        let known = self.find(id);
        let (mut attempt, wait) = match (self.attempt.try_lock(), known.is_some()) {
            (Ok(attempt), true) => (attempt, MAX_AGE),
            (Err(_), true) => return Ok(known),
            (Ok(attempt), false) => (attempt, MIN_INTERVAL),
            (Err(_), false) => (self.attempt.lock().await, MIN_INTERVAL),
        };
        if attempt.is_none_or(|(when, _)| when.elapsed() >= wait) {
            // Noted first, so that callers who hang up cannot get round the interval.
            *attempt = Some((Instant::now(), false));
            let fetched = self.count().await.inspect_err(|error| tracing::warn!("{error}"));
            *attempt = Some((Instant::now(), fetched.is_ok()));
        }
        match (self.find(id), *attempt) {
            (None, Some((_, false))) => {
                Err(Reason::PeerUnavailable.status("the identity provider's keys cannot be read"))
            }
            (key, _) => Ok(key),
        }
    }

    /// Fetches the keys.
    pub async fn count(&self) -> Result<usize, AuthError> {
        let response = self.client.get(self.url.clone()).send().await.and_then(reqwest::Response::error_for_status);
        let (mut response, mut body) = (response.map_err(unreadable)?, Vec::new());
        while let Some(chunk) = response.chunk().await.map_err(unreadable)?.filter(|_| body.len() < MAX_BYTES) {
            body.extend(chunk);
        }
        let set: Set =
            serde_json::from_slice(&body).map_err(|_| AuthError::Jwks("it is not a JSON Web Key Set".into()))?;
        let keys: Vec<_> = set.keys.into_iter().filter_map(signing_key).collect();
        let count = keys.len();
        *self.keys.write().unwrap_or_else(PoisonError::into_inner) = keys;
        Ok(count)
    }

    /// A token need not name the only key that there is.
    fn find(&self, id: Option<&str>) -> Option<DecodingKey> {
        let keys = self.keys.read().unwrap_or_else(PoisonError::into_inner);
        let is_meant = |known: &Option<String>| if id.is_some() { known.as_deref() == id } else { keys.len() == 1 };
        keys.iter().find(|(known, _)| is_meant(known)).map(|(_, key)| key.clone())
    }
}

fn signing_key(json: serde_json::Value) -> Option<(Option<String>, DecodingKey)> {
    let jwk: Jwk = serde_json::from_value(json).ok()?;
    let key = DecodingKey::from_jwk(&jwk).ok().filter(|key| key.family() != AlgorithmFamily::Hmac)?;
    jwk.common.public_key_use.is_none_or(|usage| usage == PublicKeyUse::Signature).then_some((jwk.common.key_id, key))
}

fn unreadable(error: reqwest::Error) -> AuthError {
    AuthError::Jwks(error.without_url().to_string())
}
