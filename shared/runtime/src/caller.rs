//! Who is calling. Handlers learn it from here, and never from a request's fields.

use std::time::SystemTime;

use meno_proto::v1::{Actor, Event};
use tonic::Status;

use crate::Reason;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Caller {
    pub tenant: String,
    pub role: Role,
    pub subject: String,
    /// The W3C trace context that the call came with, or empty.
    pub traceparent: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Admin,
    /// One of Meno's own services.
    Service,
}

impl Role {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Admin => "admin",
            Self::Service => "service",
        }
    }
}

impl Caller {
    /// Everyone who calls a server that has no authentication.
    pub fn local() -> Self {
        Self { tenant: "default".into(), role: Role::Admin, subject: "local".into(), traceparent: String::new() }
    }

    /// Splits a request into its caller and its message.
    pub fn of<T>(request: tonic::Request<T>) -> Result<(Self, T), Status> {
        let (_, mut extensions, message) = request.into_parts();
        let caller = extensions.remove().ok_or_else(|| Reason::Internal.status("the call has no caller"))?;
        Ok((caller, message))
    }

    /// What the events that this caller causes now have in common: their time, actor and trace.
    pub fn envelope(&self) -> Event {
        Event {
            time: Some(SystemTime::now().into()),
            actor: Some(Actor { subject: self.subject.clone(), role: self.role.as_str().into() }),
            traceparent: self.traceparent.clone(),
            ..Event::default()
        }
    }
}

/// Gives a request its [`Caller`]. Every route sits behind this, as a tower layer.
pub fn identify<B>(mut request: http::Request<B>) -> http::Request<B> {
    let header = request.headers().get("traceparent").and_then(|value| value.to_str().ok());
    let traceparent = header.filter(|value| is_traceparent(value)).unwrap_or_default().to_owned();
    request.extensions_mut().insert(Caller { traceparent, ..Caller::local() });
    request
}

/// The value is stored and becomes a NATS header, so anything malformed is dropped.
fn is_traceparent(value: &str) -> bool {
    value.split('-').map(str::len).eq([2, 32, 16, 2])
        && value.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f' | b'-'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn traceparent_of(header: &str) -> String {
        let request = http::Request::builder().header("traceparent", header).body(()).unwrap();
        identify(request).extensions().get::<Caller>().unwrap().traceparent.clone()
    }

    #[test]
    fn only_a_well_formed_trace_context_is_kept() {
        let valid = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
        assert_eq!(traceparent_of(valid), valid);
        assert_eq!(traceparent_of("00-abc-def-01"), "");
        assert_eq!(traceparent_of(&valid.replace('a', " ")), "");
    }
}
