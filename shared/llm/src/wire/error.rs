//! Reads a server's error response.

use std::time::{Duration, SystemTime};

use reqwest::header::{HeaderMap, RETRY_AFTER};
use serde_json::Value;

use crate::failure::{Failure, Parameter};

/// A failure, with the words of the server or of the network.
pub struct Fault {
    pub failure: Failure,
    /// It may quote the request and the key, so only the probe shows it, and redacts it first.
    pub detail: String,
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self { failure, detail: String::new() }
    }
}

pub fn read(status: u16, headers: &HeaderMap, body: &[u8]) -> Fault {
    let body: Value = serde_json::from_slice(body).unwrap_or_default();
    // Older vLLM has no envelope, and some servers put a bare string in it.
    let error = body.get("error").unwrap_or(&body);
    let field = |pointer: &str| error.pointer(pointer).and_then(Value::as_str).unwrap_or_default();
    let message = error.as_str().unwrap_or_else(|| field("/message"));
    let is = |code: &str| ["/code", "/type", "/details/error_code"].into_iter().any(|pointer| field(pointer) == code);
    let says = |words: &str| message.to_lowercase().contains(words);
    let refuses = |name: &str| field("/param") == name || (says("unsupported") && says(&format!("'{name}'")));

    let failure = match status {
        300..=399 => Failure::Redirected(status),
        401 | 403 => Failure::Key(status),
        402 => Failure::Quota,
        _ if is("insufficient_quota") || is("enforced_spend_limit_reached") => Failure::Quota,
        _ if is("model_not_found") => Failure::NoSuchModel,
        404 if says("model") => Failure::NoSuchModel,
        404 | 405 | 501 => Failure::NoSuchPath(status),
        408 | 409 | 429 | 500.. => Failure::Busy { status, retry_after: retry_after(headers) },
        _ if is("content_filter") => Failure::Refused,
        _ if refuses("max_tokens") && says("max_completion_tokens") && says("unsupported") => {
            Failure::Unsupported(Parameter::MaxTokens)
        }
        _ if refuses("temperature") => Failure::Unsupported(Parameter::Temperature),
        _ => Failure::BadRequest(status),
    };
    Fault { failure, detail: message.into() }
}

/// The header holds either seconds or a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    let wait = match value.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok()?,
        Err(_) => httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok()?,
    };
    Some(wait).filter(|wait| !wait.is_zero())
}
