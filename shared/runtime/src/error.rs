//! The one place where failures become gRPC statuses.

use std::collections::HashMap;
use std::time::Duration;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, FieldViolation, StatusExt};

const DOMAIN: &str = "meno";

/// Why a call failed. Clients match on the names in [`Reason::parts`], so those never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    InvalidField,
    LimitExceeded,
    InvalidContent,
    UnreadableKey,
    ContentNotFound,
    SessionNotFound,
    SessionOpen,
    GradePending,
    GradeFailed,
    RequestIdReused,
    SessionEnded,
    VersionMismatch,
    WrongKind,
    TurnLimitReached,
    Unauthenticated,
    PermissionDenied,
    RateLimited,
    Overloaded,
    RequestStalled,
    QuestionNotFound,
    LastQuestion,
    NoSittingsLeft,
    GradeNotReleased,
    RevisionNotFound,
    FlagNotFound,
    RegradeNotFound,
    RecordingNotFound,
    StaleRevision,
    AppealOpen,
    NoOpenAppeal,
    StaleSequence,
    Contended,
    StoreUnavailable,
    PeerUnavailable,
    NewerData,
    ShuttingDown,
    NotServed,
    Internal,
}

impl Reason {
    fn parts(self) -> (Code, &'static str) {
        match self {
            Self::InvalidField => (Code::InvalidArgument, "INVALID_FIELD"),
            Self::LimitExceeded => (Code::InvalidArgument, "LIMIT_EXCEEDED"),
            Self::InvalidContent => (Code::InvalidArgument, "INVALID_CONTENT"),
            Self::UnreadableKey => (Code::InvalidArgument, "UNREADABLE_KEY"),
            Self::ContentNotFound => (Code::NotFound, "CONTENT_NOT_FOUND"),
            Self::SessionNotFound => (Code::NotFound, "SESSION_NOT_FOUND"),
            Self::SessionOpen => (Code::NotFound, "SESSION_OPEN"),
            Self::GradePending => (Code::NotFound, "GRADE_PENDING"),
            Self::GradeFailed => (Code::NotFound, "GRADE_FAILED"),
            Self::RequestIdReused => (Code::AlreadyExists, "REQUEST_ID_REUSED"),
            Self::SessionEnded => (Code::FailedPrecondition, "SESSION_ENDED"),
            Self::VersionMismatch => (Code::FailedPrecondition, "VERSION_MISMATCH"),
            Self::WrongKind => (Code::FailedPrecondition, "WRONG_KIND"),
            Self::TurnLimitReached => (Code::FailedPrecondition, "TURN_LIMIT_REACHED"),
            Self::Unauthenticated => (Code::Unauthenticated, "UNAUTHENTICATED"),
            Self::PermissionDenied => (Code::PermissionDenied, "PERMISSION_DENIED"),
            Self::RateLimited => (Code::ResourceExhausted, "RATE_LIMITED"),
            Self::Overloaded => (Code::ResourceExhausted, "OVERLOADED"),
            Self::RequestStalled => (Code::DeadlineExceeded, "REQUEST_STALLED"),
            Self::QuestionNotFound => (Code::NotFound, "QUESTION_NOT_FOUND"),
            Self::LastQuestion => (Code::FailedPrecondition, "LAST_QUESTION"),
            Self::NoSittingsLeft => (Code::FailedPrecondition, "NO_SITTINGS_LEFT"),
            Self::GradeNotReleased => (Code::NotFound, "GRADE_NOT_RELEASED"),
            Self::RevisionNotFound => (Code::NotFound, "REVISION_NOT_FOUND"),
            Self::FlagNotFound => (Code::NotFound, "FLAG_NOT_FOUND"),
            Self::RegradeNotFound => (Code::NotFound, "REGRADE_NOT_FOUND"),
            Self::RecordingNotFound => (Code::NotFound, "RECORDING_NOT_FOUND"),
            Self::StaleRevision => (Code::Aborted, "STALE_REVISION"),
            Self::AppealOpen => (Code::FailedPrecondition, "APPEAL_OPEN"),
            Self::NoOpenAppeal => (Code::FailedPrecondition, "NO_OPEN_APPEAL"),
            Self::StaleSequence => (Code::Aborted, "STALE_SEQUENCE"),
            Self::Contended => (Code::Unavailable, "CONTENDED"),
            Self::StoreUnavailable => (Code::Unavailable, "STORE_UNAVAILABLE"),
            Self::PeerUnavailable => (Code::Unavailable, "PEER_UNAVAILABLE"),
            Self::NewerData => (Code::Unavailable, "NEWER_DATA"),
            Self::ShuttingDown => (Code::Unavailable, "SHUTTING_DOWN"),
            Self::NotServed => (Code::Unimplemented, "NOT_SERVED"),
            Self::Internal => (Code::Internal, "INTERNAL"),
        }
    }

    pub fn status(self, message: impl Into<String>) -> Status {
        self.status_with(message, Vec::new())
    }

    /// A status that blames one field of the request.
    pub fn field(self, field: &str, problem: impl Into<String>) -> Status {
        let problem = problem.into();
        self.status_with(format!("{field} {problem}"), vec![FieldViolation::new(field, problem)])
    }

    pub fn status_with(self, message: impl Into<String>, violations: Vec<FieldViolation>) -> Status {
        let (code, name) = self.parts();
        let mut details = ErrorDetails::with_error_info(name, DOMAIN, HashMap::new());
        if !violations.is_empty() {
            details.set_bad_request(violations);
        }
        Status::with_error_details(code, message, details)
    }

    pub fn retry_after(self, message: impl Into<String>, delay: Duration) -> Status {
        let (code, name) = self.parts();
        let mut details = ErrorDetails::with_error_info(name, DOMAIN, HashMap::new());
        details.set_retry_info(Some(delay));
        Status::with_error_details(code, message, details)
    }

    pub fn caused(self, status: &Status) -> bool {
        status.get_details_error_info().is_some_and(|info| info.reason == self.parts().1)
    }
}

/// Gives a reason to the errors that tonic raises before any handler runs. Every route sits behind this.
pub fn explain_transport_error<B>(mut response: http::Response<B>) -> http::Response<B> {
    let bare = Status::from_header_map(response.headers()).filter(|status| status.details().is_empty());
    let explained = bare.and_then(|status| match status.code() {
        Code::OutOfRange => Some(Reason::LimitExceeded.status(format!(
            "the request is too large for --max-content-bytes or --max-message-chars ({})",
            status.message()
        ))),
        Code::Unimplemented => Some(Reason::NotServed.status("this address does not serve that call")),
        Code::Internal => {
            Some(Reason::InvalidField.status(format!("the request cannot be read: {}", status.message())))
        }
        _ => None,
    });
    if let Some(status) = explained
        && let Err(error) = status.add_header(response.headers_mut())
    {
        tracing::error!(%error, "an error could not be written as headers");
    }
    response
}
