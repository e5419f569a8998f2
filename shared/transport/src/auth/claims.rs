//! What a token says.

use std::time::Duration;

use jsonwebtoken::get_current_timestamp;
use meno_runtime::{Caller, Role, id};
use serde::{Deserialize, Serialize};
use serde_json::Number;

pub const AUDIENCE: &str = "meno";
/// Events record the subject, so it is bounded like an id.
const MAX_CLAIM_BYTES: usize = 1_024;

/// All are optional here, so that a missing one is refused by name.
#[derive(Default, Serialize, Deserialize)]
pub struct Claims {
    /// It may also be a list, and is checked with the signature.
    #[serde(skip_deserializing)]
    aud: String,
    exp: Option<Number>,
    tenant: Option<String>,
    role: Option<String>,
    sub: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    content: Option<String>,
}

/// Nothing is verified, so this is only for a client to read its own token.
pub fn claimed_tenant(token: &str) -> Option<String> {
    jsonwebtoken::dangerous::insecure_decode_claims::<Claims>(token.trim()).ok()?.tenant
}

impl Claims {
    pub fn of(caller: &Caller, life: Duration) -> Self {
        Self {
            aud: AUDIENCE.into(),
            exp: Some(get_current_timestamp().saturating_add(life.as_secs()).into()),
            tenant: Some(caller.tenant.clone()),
            role: Some(caller.role.as_str().into()),
            sub: Some(caller.subject.clone()),
            context: caller.context.clone(),
            content: caller.content.clone(),
        }
    }

    pub fn seconds_left(&self) -> u64 {
        self.exp.as_ref().and_then(Number::as_u64).map_or(u64::MAX, |exp| exp.saturating_sub(get_current_timestamp()))
    }

    /// The error completes "the token …".
    pub fn caller(self) -> Result<Caller, String> {
        let required = |name, claim: Option<String>| {
            claim.filter(|claim| !claim.is_empty()).ok_or_else(|| format!("has no \"{name}\" claim"))
        };
        let (tenant, role, subject) =
            (required("tenant", self.tenant)?, required("role", self.role)?, required("sub", self.sub)?);
        let role: Role = role.parse().map_err(|roles| format!("has an unknown \"role\": {roles}"))?;
        for (name, claim) in [("tenant", Some(&tenant)), ("content", self.content.as_ref())] {
            if claim.is_some_and(|claim| !id::is_valid(claim)) {
                return Err(format!("has a \"{name}\" that is not {}", id::RULE));
            }
        }
        for (name, claim) in [("sub", Some(&subject)), ("context", self.context.as_ref())] {
            if claim.is_some_and(|claim| claim.len() > MAX_CLAIM_BYTES) {
                return Err(format!("has a \"{name}\" of over {MAX_CLAIM_BYTES} bytes"));
            }
        }
        Ok(Caller { context: self.context, content: self.content, ..Caller::new(&tenant, role, &subject) })
    }
}
