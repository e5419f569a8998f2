//! Writing, checking and publishing content.

mod content;
mod draft;
mod editor;
mod examples;
mod outline;

use askama::Template;
use axum::Router;
use axum::routing::{get, post};
use meno_content::EXAMPLES;
use meno_proto::v1::{ListContentRequest, ListContentResponse};

use crate::page::{Page, ROWS, render};
use crate::prelude::*;
use crate::visitor::{Staff, Visitor};

pub fn routes() -> Router {
    Router::new()
        .route("/author", get(list))
        .route("/author/new", get(editor::blank).post(editor::submit))
        .route("/author/examples", post(examples::publish))
        .route("/content/{content_id}", get(content::show))
        .route("/content/{content_id}/edit", get(editor::open))
        .route("/content/{content_id}/questions", post(content::rule_on_question))
}

#[derive(Template)]
#[template(path = "author/list.html")]
struct List {
    visitor: Visitor,
    listed: ListContentResponse,
}

async fn list(Staff(visitor): Staff) -> Page {
    let request = ListContentRequest { page_size: ROWS, page_token: visitor.place.text("page") };
    let listed = visitor.api.library().list_content(request).await?.into_inner();
    render(List { visitor, listed }).await
}
