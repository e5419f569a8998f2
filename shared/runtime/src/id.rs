//! The ids that may enter a NATS subject or a text column: tenants', content's and sessions'.

use tonic::Status;

use crate::Reason;

pub const RULE: &str = "1 to 128 letters, digits, \"-\" and \"_\"";

pub fn is_valid(id: &str) -> bool {
    (1..=128).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

pub fn check_well_formed(field: &str, id: &str) -> Result<(), Status> {
    if is_valid(id) { Ok(()) } else { Err(Reason::InvalidField.field(field, format!("must be {RULE}"))) }
}

/// An id that Meno could not have made is as unknown as any other.
pub fn check_session(session_id: &str) -> Result<(), Status> {
    match session_id {
        "" => Err(Reason::InvalidField.field("session_id", "is required")),
        _ if is_valid(session_id) => Ok(()),
        _ => Err(no_such_session()),
    }
}

pub fn no_such_session() -> Status {
    Reason::SessionNotFound.status("there is no session with that id")
}
