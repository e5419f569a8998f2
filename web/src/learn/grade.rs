//! A grade as its learner sees it, whoever is looking.

use askama::Template;
use axum::extract::Path;
use meno_proto::v1::{
    Annotation, Appeal, AppealGradeRequest, Assessment, GetAssessmentResponse, ItemResult, Mode, Session,
};
use meno_runtime::{Reason, Role};
use serde::Deserialize;

use crate::Failure;
use crate::api::Api;
use crate::form::{Posted, typed};
use crate::page::{Page, ROWS, Window, done, render};
use crate::prelude::*;
use crate::visitor::Visitor;

#[derive(Template)]
#[template(path = "learn/grade.html")]
struct Released {
    visitor: Visitor,
    title: String,
    grade: Assessment,
    items: Window<ItemResult>,
    notes: Vec<Annotation>,
    appeals: Vec<Appeal>,
}

#[derive(Template)]
#[template(path = "learn/no_grade.html")]
struct NoGrade {
    visitor: Visitor,
    title: String,
    session: Session,
    wait: Wait,
}

enum Wait {
    TheEnd,
    Grading,
    AnInstructor,
}

impl Released {
    fn may_appeal(&self) -> bool {
        self.visitor.caller.role != Role::Instructor && self.appeals.iter().all(|appeal| appeal.resolve_time.is_some())
    }
}

pub async fn show(visitor: Visitor, Path(session_id): Path<String>) -> Page {
    let session = visitor.api.session(&session_id).await?;
    let title = visitor.api.newest(&session.content_id).await?.title;
    match released(&visitor.api, &session).await? {
        Err(wait) => render(NoGrade { visitor, title, session, wait }).await,
        Ok(GetAssessmentResponse { assessment, annotations: mut notes, appeals, .. }) => {
            notes.retain(|note| note.shared);
            let mut grade = assessment.unwrap_or_default();
            let items = Window::new(std::mem::take(&mut grade.items), ROWS as usize, visitor.place.number("page"));
            render(Released { visitor, title, grade, items, notes, appeals }).await
        }
    }
}

async fn released(api: &Api, session: &Session) -> Result<Result<GetAssessmentResponse, Wait>, Failure> {
    let newest = match api.assessment(&session.session_id, 0).await {
        Err(status) if Reason::SessionOpen.caused(&status) => return Ok(Err(Wait::TheEnd)),
        Err(status) if Reason::GradePending.caused(&status) => return Ok(Err(Wait::Grading)),
        Err(status) if Reason::GradeNotReleased.caused(&status) || Reason::GradeFailed.caused(&status) => {
            return Ok(Err(Wait::AnInstructor));
        }
        newest => newest?,
    };
    // Staff are given revisions that the learner is not.
    Ok(match newest.revisions.iter().rfind(|revision| revision.released) {
        None => Err(Wait::AnInstructor),
        Some(released) if Some(released) == newest.revisions.last() => Ok(newest),
        Some(released) => Ok(api.assessment(&session.session_id, released.revision).await?),
    })
}

#[derive(Deserialize)]
pub struct Plea {
    reason: String,
}

pub async fn appeal(visitor: Visitor, Path(session_id): Path<String>, form: Posted<Plea>) -> Page {
    let back = format!("/grades/{session_id}");
    let (request_id, reason) = (form.request_id, typed(&form.fields.reason));
    let request = AppealGradeRequest { request_id, session_id, reason, item_id: String::new() };
    visitor.api.grades().appeal_grade(request).await?;
    Ok(done(&back, "appealed"))
}
