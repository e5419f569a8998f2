//! A shared secret, which both signs tokens and checks them.

use std::time::Duration;

use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header};
use meno_runtime::{Caller, Role};

use super::AuthError;
use super::claims::Claims;

/// Marks the tokens that are signed with the services' own secret.
pub const SERVICE_KEY_ID: &str = "meno-service";
const MIN_BYTES: usize = 16;

#[derive(Clone)]
pub struct Secret {
    encoding: EncodingKey,
    pub(super) decoding: DecodingKey,
}

impl Secret {
    pub(super) fn new(name: &'static str, secret: &str) -> Result<Self, AuthError> {
        // A secret that was saved to a file often has a line break that its other users do not.
        let secret = secret.trim_end_matches(['\r', '\n']).as_bytes();
        if secret.len() < MIN_BYTES {
            return Err(AuthError::ShortSecret(name));
        }
        Ok(Self { encoding: EncodingKey::from_secret(secret)?, decoding: DecodingKey::from_secret(secret)? })
    }

    pub fn sign(&self, caller: &Caller, life: Duration) -> Result<String, AuthError> {
        let kid = (caller.role == Role::Service).then(|| SERVICE_KEY_ID.into());
        let header = Header { kid, ..Header::new(Algorithm::HS256) };
        Ok(jsonwebtoken::encode(&header, &Claims::of(caller, life), &self.encoding)?)
    }
}
