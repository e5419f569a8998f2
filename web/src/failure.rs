//! The one place where a failure becomes a page that says what to do next.

use askama::Template;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use meno_runtime::Reason;
use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::page::render;
use crate::place::Place;
use crate::prelude::*;
use crate::visitor::Visitor;

#[derive(Debug, Clone)]
pub enum Failure {
    /// With what is wrong with the token, if there is one.
    SignedOut {
        problem: Option<String>,
    },
    OtherSite,
    OtherHost,
    NoTokens,
    NoSuchPage,
    Refused(Status),
}

impl From<Status> for Failure {
    fn from(status: Status) -> Self {
        if Reason::Unauthenticated.caused(&status) {
            return Self::SignedOut { problem: Some(status.message().into()) };
        }
        Self::Refused(status)
    }
}

impl Failure {
    /// Whether the API blamed a field, whose name would mean nothing to a visitor.
    fn names_a_field(&self) -> bool {
        matches!(self, Self::Refused(status) if status.get_details_bad_request().is_some())
    }

    pub fn http_status(&self) -> StatusCode {
        match self {
            Self::SignedOut { .. } => StatusCode::UNAUTHORIZED,
            Self::OtherSite | Self::OtherHost | Self::NoTokens => StatusCode::FORBIDDEN,
            Self::NoSuchPage => StatusCode::NOT_FOUND,
            Self::Refused(status) if Reason::LimitExceeded.caused(status) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Refused(status) => match status.code() {
                Code::InvalidArgument => StatusCode::UNPROCESSABLE_ENTITY,
                Code::NotFound => StatusCode::NOT_FOUND,
                Code::PermissionDenied => StatusCode::FORBIDDEN,
                Code::Aborted | Code::AlreadyExists | Code::FailedPrecondition => StatusCode::CONFLICT,
                Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
                Code::Unavailable | Code::DeadlineExceeded | Code::Cancelled => StatusCode::SERVICE_UNAVAILABLE,
                _ => StatusCode::INTERNAL_SERVER_ERROR,
            },
        }
    }
}

/// The page is drawn by [`explain`], which knows who the visitor is.
impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.http_status(), axum::Extension(self)).into_response()
    }
}

#[derive(Template)]
#[template(path = "failure.html")]
struct FailurePage {
    visitor: Option<Visitor>,
    failure: Failure,
    /// Where to try again.
    here: String,
}

pub async fn explain(request: Request, next: Next) -> Response {
    let here = if request.method().is_safe() { Place::of(request.uri()).with("token", "") } else { "/".into() };
    let mut response = next.run(request).await;
    let Some(failure) = response.extensions_mut().remove::<Failure>() else { return response };
    if let Failure::Refused(status) = &failure
        && response.status() == StatusCode::INTERNAL_SERVER_ERROR
    {
        tracing::error!(code = ?status.code(), error = status.message(), "a page of the console failed");
    }
    let visitor = response.extensions_mut().remove();
    (response.status(), render(FailurePage { visitor, failure, here }).await).into_response()
}
