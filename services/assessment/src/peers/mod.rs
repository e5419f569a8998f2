//! The other services, as this one reaches them.

mod judge;
mod sessions;

use meno_runtime::Reason;
use tonic::{Code, Status};

pub use self::judge::{Judge, SECOND_OPINION_TIME};
pub use self::sessions::{Content, Sessions};

/// Whether the same work would fail in the same way again. Anything else is taken for a peer that is down.
pub fn is_lasting(status: &Status) -> bool {
    matches!(status.code(), Code::InvalidArgument | Code::FailedPrecondition)
        || [Reason::ContentNotFound, Reason::GradeFailed, Reason::Internal].iter().any(|reason| reason.caused(status))
}
