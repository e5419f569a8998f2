//! A token, from a link or a form, becomes a cookie that no script can read.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use serde::Deserialize;

use crate::form::Posted;
use crate::place::Place;
use crate::visitor::Visitor;
use crate::{Console, Failure};

/// The prefix keeps a neighbouring subdomain from setting it.
const NAME: &str = "__Host-meno";
/// Lax, since the link that signs a learner in is on another site.
const ATTRIBUTES: &str = "Path=/; Secure; HttpOnly; SameSite=Lax";
/// Browsers drop a longer cookie, and say nothing.
const MAX_TOKEN_BYTES: usize = 4_000;

pub fn routes(console: Arc<Console>) -> Router {
    Router::new()
        .route("/sign-in", get(async || Redirect::to("/")).post(sign_in))
        .route("/sign-out", post(sign_out))
        .with_state(console)
}

pub fn token(headers: &HeaderMap) -> Option<&str> {
    let cookies = headers.get_all(COOKIE).into_iter().flat_map(|header| header.as_bytes().split(|&byte| byte == b';'));
    let mut cookies = cookies.filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='));
    cookies.find_map(|(name, token)| (name == NAME).then_some(token))
}

/// Checks the token, and sends the browser on, so that the token stays out of its address bar and history.
pub async fn admit(console: Arc<Console>, parts: &Parts, token: &str, next: &str) -> Result<Response, Failure> {
    let token = token.trim();
    let is_of_a_token = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    if token.len() > MAX_TOKEN_BYTES || !token.bytes().all(is_of_a_token) {
        let problem = format!("that is not a token of at most {MAX_TOKEN_BYTES} letters, digits, dots and dashes");
        return Err(Failure::SignedOut { problem: Some(problem) });
    }
    let visitor = Visitor::of(console, parts, Some(token)).await?;
    let cookie = visitor.is_signed_in().then(|| [(SET_COOKIE, format!("{NAME}={token}; {ATTRIBUTES}"))]);
    Ok((cookie, Redirect::to(next)).into_response())
}

#[derive(Deserialize)]
struct SignIn {
    token: String,
    next: String,
}

async fn sign_in(State(console): State<Arc<Console>>, parts: Parts, form: Posted<SignIn>) -> Result<Response, Failure> {
    let SignIn { token, next } = form.fields;
    admit(console, &parts, &token, &Place::of(&next.parse().unwrap_or_default()).with("token", "")).await
}

async fn sign_out() -> impl IntoResponse {
    ([(SET_COOKIE, format!("{NAME}=; Max-Age=0; {ATTRIBUTES}"))], Redirect::to("/"))
}
