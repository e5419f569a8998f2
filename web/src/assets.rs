//! The files that pages load, all from the binary.

use std::sync::LazyLock;

use axum::Router;
use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::get;
use meno_runtime::short_digest;

use crate::Failure;

macro_rules! files {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../assets/", $name)))),+] };
}

const FILES: &[(&str, &str)] = &files![
    "base.css",
    "parts.css",
    "pages.css",
    "console.js",
    "page.js",
    "chat.js",
    "voice.js",
    "editor.js",
    "live.js",
    "icon.svg"
];

/// It is in each file's address, so browsers may keep them for good.
static VERSION: LazyLock<String> =
    LazyLock::new(|| short_digest(&FILES.iter().map(|(_, text)| text.as_bytes()).collect::<Vec<_>>()));

pub fn address(name: &str) -> String {
    format!("/assets/{}/{name}", *VERSION)
}

pub fn routes() -> Router {
    Router::new().route("/assets/{version}/{name}", get(file))
}

async fn file(Path((version, name)): Path<(String, String)>) -> Result<impl IntoResponse, Failure> {
    let (_, text) = FILES.iter().find(|(own, _)| *own == name).ok_or(Failure::NoSuchPage)?;
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    // During a rollout a page can come from another version, whose file this must not be kept as.
    let keep = if version == *VERSION { "public, max-age=31536000, immutable" } else { "no-store" };
    Ok(([(CONTENT_TYPE, kind), (CACHE_CONTROL, keep)], *text))
}
