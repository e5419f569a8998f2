//! What keeps other sites out of a visitor's console.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS,
};
use axum::http::{HeaderValue, Uri};
use axum::middleware::Next;
use axum::response::Response;

use crate::{Console, Failure, args};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    media-src 'self' blob:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; img-src 'self'";

/// A browser says where a form came from in one of two headers. A request with neither is not a browser's.
pub async fn refuse_other_sites(request: Request, next: Next) -> Result<Response, Failure> {
    let headers = request.headers();
    let is_own = match (headers.get("sec-fetch-site"), headers.get(ORIGIN)) {
        (Some(site), _) => site == "same-origin" || site == "none",
        (None, Some(origin)) => Uri::try_from(origin.as_bytes()).is_ok_and(|origin| {
            origin.scheme().is_some() && origin.authority() == args::authority(request.uri(), headers).as_ref()
        }),
        (None, None) => true,
    };
    if is_own || request.method().is_safe() { Ok(next.run(request).await) } else { Err(Failure::OtherSite) }
}

pub async fn add_headers(State(console): State<Arc<Console>>, request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    let policy =
        console.config.args.image_origins.iter().fold(POLICY.to_owned(), |policy, origin| policy + " " + origin);
    headers.insert(CONTENT_SECURITY_POLICY, policy.try_into().unwrap_or(HeaderValue::from_static(POLICY)));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(X_FRAME_OPTIONS, HeaderValue::from_static("DENY"));
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    // School computers are shared.
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}
