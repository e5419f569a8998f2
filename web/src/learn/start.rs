//! The way into a session.

use askama::Template;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use meno_proto::v1::{ContentKind, ContentVersion, ListSessionsRequest, StartSessionRequest};
use meno_runtime::Reason;
use serde::Deserialize;
use uuid::Uuid;

use crate::form::Posted;
use crate::page::{Page, render};
use crate::prelude::*;
use crate::visitor::Visitor;

#[derive(Template)]
#[template(path = "learn/start.html")]
struct Start {
    visitor: Visitor,
    content: ContentVersion,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Begin {
    /// Empty where the name will do.
    learner: String,
    name: String,
    class: String,
    version: u32,
    preview: bool,
    restart: bool,
}

/// A learner goes straight in, unless it is an exam: a link alone must not use up a sitting.
pub async fn show(visitor: Visitor, Path(content_id): Path<String>) -> Page {
    let content = visitor.api.newest(&content_id).await?;
    if visitor.is_learner() {
        let may_start = content.kind() != ContentKind::Objective || visitor.caller.content.is_some();
        let request = ListSessionsRequest {
            content_id: content_id.clone(),
            context_id: Some(visitor.caller.context.clone().unwrap_or_default()),
            page_size: 1,
            ..ListSessionsRequest::default()
        };
        if let Some(last) = visitor.api.sessions().list_sessions(request).await?.into_inner().sessions.pop() {
            return Ok(Redirect::to(&format!("/chat/{}", last.session_id)).into_response());
        }
        if !may_start {
            return Err(Reason::PermissionDenied.status("an exam needs a link of its own").into());
        }
        if content.kind() != ContentKind::Objective {
            let fields = Begin { name: visitor.place.text("name"), ..Begin::default() };
            return begin(visitor, Path(content_id), Posted { fields, request_id: Uuid::now_v7().to_string() }).await;
        }
    }
    render(Start { visitor, content }).await
}

pub async fn begin(visitor: Visitor, Path(content_id): Path<String>, form: Posted<Begin>) -> Page {
    let Begin { learner, name, class, version, preview, restart } = form.fields;
    let is_own = visitor.learns_as_self() || preview && learner.is_empty();
    let request = StartSessionRequest {
        request_id: form.request_id,
        learner_id: if is_own { &visitor.caller.subject } else { learner.or(name.trim()) }.into(),
        learner_name: name.trim().into(),
        content_id,
        content_version: version,
        context_id: class.trim().into(),
        preview,
        restart,
        ..StartSessionRequest::default()
    };
    let session = visitor.api.sessions().start_session(request).await?.into_inner().session.unwrap_or_default();
    Ok(Redirect::to(&format!("/chat/{}", session.session_id)).into_response())
}
