//! Checks a file, shows what it would give, and publishes it.

use askama::Template;
use axum::extract::{Path, Request};
use axum::response::IntoResponse;
use meno_proto::v1::{Content, Diagnostic, GetContentRequest, PublishContentResponse};
use meno_runtime::Reason;
use tonic::{Code, Status};
use tonic_types::StatusExt;

use super::draft::{Draft, FORMATS, too_large};
use super::outline::{Kind, Outlined};
use crate::Failure;
use crate::page::{Page, done, render};
use crate::prelude::*;
use crate::visitor::{Staff, Visitor};

const DIAGNOSTICS: usize = 100;
const NEWER: &str = "this text is not based on the newest version under that name, and would replace it. Open that \
    version in another tab to compare them, then press Check to go on";

#[derive(Template)]
#[template(path = "author/editor.html")]
struct Editor {
    visitor: Visitor,
    draft: Draft,
    /// Errors where there is no preview, and warnings where there is one.
    remarks: Vec<Remark>,
    unlisted: usize,
    preview: Option<(Content, Outlined)>,
}

struct Remark {
    line: u32,
    message: String,
    source: String,
}

impl Editor {
    fn new(visitor: Visitor, draft: Draft, diagnostics: Vec<Diagnostic>) -> Self {
        let unlisted = diagnostics.len().saturating_sub(DIAGNOSTICS);
        let remark = |Diagnostic { line, message }| Remark { line, message, source: draft.line(line).into() };
        let remarks = diagnostics.into_iter().take(DIAGNOSTICS).map(remark).collect();
        Self { visitor, draft, remarks, unlisted, preview: None }
    }
}

pub async fn blank(Staff(visitor): Staff) -> Page {
    let draft = Draft { name: visitor.caller.content.clone().unwrap_or_default(), ..Draft::default() };
    render(Editor::new(visitor, draft, Vec::new())).await
}

pub async fn open(Staff(visitor): Staff, Path(content_id): Path<String>) -> Page {
    let mut draft = Draft { name: content_id.clone(), ..Draft::default() };
    let version = visitor.place.number("version");
    let request = GetContentRequest { content_id, version, include_source: true, include_outline: false };
    let file = visitor.api.library().get_content(request).await?.into_inner();
    draft.seen = format!("{} {}", draft.name, file.content.unwrap_or_default().version);
    draft.base_url = file.base_url;
    draft.take(&file.file_name, &file.source).map_err(|problem| Reason::InvalidContent.status(problem))?;
    render(Editor::new(visitor, draft, Vec::new())).await
}

pub async fn submit(Staff(visitor): Staff, request: Request) -> Page {
    let mut draft = Draft::read(request, visitor.limits()).await?;
    match check(&visitor, &mut draft).await {
        Ok(published) if draft.publish => {
            Ok(done(&format!("/content/{}", published.content.unwrap_or_default().content_id), "published"))
        }
        Ok(PublishContentResponse { content, warnings, outline }) => {
            let mut content = content.unwrap_or_default();
            let outlined = Outlined::new(&mut content, outline.unwrap_or_default(), draft.page);
            render(Editor { preview: Some((content, outlined)), ..Editor::new(visitor, draft, warnings) }).await
        }
        Err(status) if status.code() == Code::Unauthenticated => Err(status.into()),
        Err(status) => {
            let page = render(Editor::new(visitor, draft, errors(&status))).await?;
            Ok((Failure::from(status).http_status(), page).into_response())
        }
    }
}

async fn check(visitor: &Visitor, draft: &mut Draft) -> Result<PublishContentResponse, Status> {
    let refuse = |problem: &str| Err(Reason::InvalidField.status(problem));
    match &draft.refused_file {
        Some(problem) => refuse(problem),
        None if draft.text.trim().is_empty() => {
            refuse("there is nothing to check yet; choose a file, or paste its text")
        }
        None if draft.name.is_empty() => refuse("give it a name, such as “photosynthesis”"),
        None if draft.text.len() > visitor.limits().max_content_bytes => refuse(&too_large(visitor.limits())),
        None => {
            let request = draft.request();
            let seen = std::mem::replace(&mut draft.seen, newest(visitor, &request.content_id).await?);
            let is_of_this = seen.split(' ').next() == Some(&request.content_id);
            if seen != draft.seen && (is_of_this || draft.publish) {
                return refuse(NEWER);
            }
            Ok(visitor.api.library().publish_content(request).await?.into_inner())
        }
    }
}

/// A content's id and its newest version, which is 0 before there is one.
async fn newest(visitor: &Visitor, content_id: &str) -> Result<String, Status> {
    match visitor.api.newest(content_id).await {
        Err(status) if Reason::ContentNotFound.caused(&status) => Ok(format!("{content_id} 0")),
        found => Ok(format!("{content_id} {}", found?.version)),
    }
}

fn errors(status: &Status) -> Vec<Diagnostic> {
    let violations = status.get_details_bad_request().filter(|_| Reason::InvalidContent.caused(status));
    let Some(violations) = violations else { return vec![Diagnostic { line: 0, message: status.message().into() }] };
    let error = |violation: tonic_types::FieldViolation| Diagnostic {
        line: violation.field.strip_prefix("source:").and_then(|line| line.parse().ok()).unwrap_or_default(),
        message: violation.description,
    };
    violations.field_violations.into_iter().map(error).collect()
}
