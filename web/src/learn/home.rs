//! What there is to learn, and the sessions to go back to.

use askama::Template;
use meno_content::EXAMPLES;
use meno_proto::v1::{ContentKind, ListContentRequest, ListContentResponse, ListSessionsRequest, Session, Status};

use crate::api::Titles;
use crate::page::{Page, render};
use crate::prelude::*;
use crate::visitor::Visitor;

const CARDS: u32 = 24;
const RECENT: u32 = 6;

#[derive(Template)]
#[template(path = "learn/home.html")]
struct Home {
    visitor: Visitor,
    listed: ListContentResponse,
    titles: Titles,
    recent: Vec<Session>,
}

pub async fn show(visitor: Visitor) -> Page {
    let api = &visitor.api;
    let request = ListContentRequest { page_size: CARDS, page_token: visitor.place.text("page") };
    let mut listed = api.library().list_content(request).await?.into_inner();
    listed.content.retain(|one| one.kind() != ContentKind::SubjectPack);
    listed.content.sort_by_key(|one| one.kind);

    // On a laptop with no tokens, everyone's sessions are as good as the visitor's own.
    let learner_id = if visitor.is_signed_in() { visitor.caller.subject.clone() } else { String::new() };
    let request = ListSessionsRequest { learner_id, page_size: RECENT, ..ListSessionsRequest::default() };
    let recent = api.sessions().list_sessions(request).await?.into_inner().sessions;
    render(Home { titles: api.titles().await?, visitor, listed, recent }).await
}
