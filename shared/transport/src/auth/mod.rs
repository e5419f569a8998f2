//! Bearer tokens: who signed one, and whom it names.

mod claims;
mod jwks;
mod secret;
#[cfg(test)]
mod tests;

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, AlgorithmFamily, DecodingKey, Validation};
use meno_runtime::{Caller, Reason, Role};
use tonic::Status;
use url::Url;

pub use self::claims::claimed_tenant;
use self::claims::{AUDIENCE, Claims};
use self::jwks::Jwks;
use self::secret::SERVICE_KEY_ID;
pub use self::secret::Secret;

/// For clocks that disagree.
const LEEWAY_SECONDS: u64 = 5;
/// A service's token that claims to live longer was not made by Meno.
const LONGEST_SERVICE_TOKEN_SECONDS: u64 = 600;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Access")]
pub struct AuthArgs {
    /// Require tokens, signed with this secret (HS256); prefer the variable to the flag
    #[arg(long, env = "MENO_AUTH_SECRET", value_name = "SECRET", hide_env_values = true)]
    auth_secret: Option<String>,
    /// Require tokens, signed by the identity provider whose keys are here
    #[arg(long, env = "MENO_AUTH_JWKS_URL", value_name = "URL", hide_short_help = true)]
    auth_jwks_url: Option<Url>,
    /// What the identity provider's tokens must have as "iss"
    #[arg(long, env = "MENO_AUTH_ISSUER", value_name = "ISSUER", requires = "auth_jwks_url", hide_short_help = true)]
    auth_issuer: Option<String>,
    /// What the services sign their calls to each other with, when they run apart
    #[arg(long, env = "MENO_SERVICE_SECRET", value_name = "SECRET", hide_env_values = true, hide_short_help = true)]
    service_secret: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum AuthError {
    #[error("{0} is too short to be safe; make one with `openssl rand -base64 32`")]
    ShortSecret(&'static str),
    #[error("MENO_SERVICE_SECRET must differ from MENO_AUTH_SECRET, or whoever mints tokens could act as a service")]
    SharedSecret,
    #[error("--auth-jwks-url must be https, unless it is on this machine")]
    PlainJwks,
    #[error("cannot read the keys at --auth-jwks-url: {0}")]
    Jwks(String),
    #[error("cannot sign a token: {0}")]
    Signing(#[from] jsonwebtoken::errors::Error),
}

pub struct Verifier {
    secret: Option<Secret>,
    jwks: Option<Jwks>,
    issuer: Option<String>,
    service_secret: Option<Secret>,
}

impl AuthArgs {
    pub fn is_on(&self) -> bool {
        self.auth_secret.is_some() || self.auth_jwks_url.is_some()
    }

    pub fn secret(&self) -> Result<Option<Secret>, AuthError> {
        self.auth_secret.as_deref().map(|secret| Secret::new("MENO_AUTH_SECRET", secret)).transpose()
    }

    pub fn service_secret(&self) -> Result<Option<Secret>, AuthError> {
        if self.service_secret.is_some() && self.service_secret == self.auth_secret {
            return Err(AuthError::SharedSecret);
        }
        self.service_secret.as_deref().map(|secret| Secret::new("MENO_SERVICE_SECRET", secret)).transpose()
    }

    pub fn verifier(&self) -> Result<Verifier, AuthError> {
        Ok(Verifier {
            secret: self.secret()?,
            jwks: self.auth_jwks_url.clone().map(Jwks::new).transpose()?,
            issuer: self.auth_issuer.clone(),
            service_secret: self.service_secret()?,
        })
    }
}

impl Verifier {
    pub(crate) fn guards_the_api(&self) -> bool {
        self.secret.is_some() || self.jwks.is_some()
    }

    pub(crate) fn guards_the_internal_api(&self) -> bool {
        self.guards_the_api() || self.service_secret.is_some()
    }

    /// How many keys the identity provider has, if there is one.
    pub async fn fetch_keys(&self) -> Option<Result<usize, AuthError>> {
        Some(self.jwks.as_ref()?.count().await)
    }

    /// The key decides the algorithm, so a token cannot pass a public key off as a secret.
    pub async fn verify(&self, token: &str) -> Result<Caller, Status> {
        let header = jsonwebtoken::decode_header(token).map_err(|_| refuse("is not a JSON Web Token"))?;
        let of_a_service = header.kid.as_deref() == Some(SERVICE_KEY_ID);
        let unknown_key = || refuse("is not signed with a key that this server knows");
        let claims = if header.alg.family() == AlgorithmFamily::Hmac {
            let secret = if of_a_service { &self.service_secret } else { &self.secret };
            decode(token, &secret.as_ref().ok_or_else(unknown_key)?.decoding, Validation::new(Algorithm::HS256))?
        } else {
            let jwks = self.jwks.as_ref().filter(|_| !of_a_service).ok_or_else(unknown_key)?;
            let key = jwks.key(header.kid.as_deref()).await?.ok_or_else(unknown_key)?;
            let mut validation = Validation::new_for_family(key.family());
            if let Some(issuer) = &self.issuer {
                validation.set_issuer(&[issuer]);
                validation.required_spec_claims.insert("iss".into());
            }
            decode(token, &key, validation)?
        };
        let is_short_lived = claims.seconds_left() <= LONGEST_SERVICE_TOKEN_SECONDS;
        let caller = claims.caller().map_err(|problem| refuse(&problem))?;
        match (of_a_service, caller.role) {
            (true, Role::Service) if is_short_lived => Ok(caller),
            (true, _) | (_, Role::Service) => Err(refuse("is not one of a service's own")),
            (false, _) => Ok(caller),
        }
    }
}

fn decode(token: &str, key: &DecodingKey, mut validation: Validation) -> Result<Claims, Status> {
    validation.set_audience(&[AUDIENCE]);
    validation.required_spec_claims.insert("aud".into());
    (validation.leeway, validation.validate_nbf) = (LEEWAY_SECONDS, true);
    jsonwebtoken::decode(token, key, &validation).map(|data| data.claims).map_err(|error| match error.kind() {
        ErrorKind::ExpiredSignature => refuse("has expired"),
        ErrorKind::ImmatureSignature => refuse("is not valid yet"),
        ErrorKind::InvalidAudience => refuse(&format!("does not have \"{AUDIENCE}\" as its \"aud\"")),
        ErrorKind::InvalidIssuer => refuse("is from another issuer"),
        ErrorKind::MissingRequiredClaim(claim) => refuse(&format!("has no \"{claim}\" claim")),
        ErrorKind::InvalidClaimFormat(_) | ErrorKind::Json(_) => refuse("has a claim of the wrong type"),
        _ => refuse("has a bad signature"),
    })
}

fn refuse(problem: &str) -> Status {
    Reason::Unauthenticated.status(format!("the token {problem}"))
}
