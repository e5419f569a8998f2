//! Sessions as an instructor sees them: keys, judgements and all.

mod live;
mod recording;
mod step;

use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::routing::{get, post};
use meno_proto::v1::{CloseSessionRequest, ListSessionsRequest, ListSessionsResponse, SessionFilter, Status};
use serde::de::IgnoredAny;

use crate::api::Titles;
use crate::form::Posted;
use crate::page::{Page, ROWS, done, filter, render};
use crate::prelude::*;
use crate::visitor::{Staff, Visitor};

pub fn routes() -> Router {
    Router::new()
        .route("/sessions", get(list))
        .route("/sessions/{session_id}", get(step::show))
        .route("/sessions/{session_id}/live", get(live::follow))
        .route("/sessions/{session_id}/recordings/{name}", get(recording::play))
        .route("/sessions/{session_id}/close", post(close))
}

#[derive(Template)]
#[template(path = "replay/list.html")]
struct List {
    visitor: Visitor,
    titles: Titles,
    listed: ListSessionsResponse,
}

async fn list(Staff(visitor): Staff) -> Page {
    let SessionFilter { content_id, context_id, learner_id } = filter(&visitor.place);
    let status = visitor.place.get("status").and_then(Status::from_str_name).unwrap_or_default().into();
    let page_token = visitor.place.text("page");
    let request = ListSessionsRequest { learner_id, content_id, context_id, status, page_size: ROWS, page_token };
    let listed = visitor.api.sessions().list_sessions(request).await?.into_inner();
    render(List { titles: visitor.api.titles().await?, visitor, listed }).await
}

async fn close(Staff(visitor): Staff, Path(session_id): Path<String>, form: Posted<IgnoredAny>) -> Page {
    let back = format!("/sessions/{session_id}");
    visitor.api.sessions().close_session(CloseSessionRequest { request_id: form.request_id, session_id }).await?;
    Ok(done(&back, "closed"))
}
