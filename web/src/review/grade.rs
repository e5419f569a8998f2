//! One grade: the transcript beside the rubric, and what can be done about it.

use askama::Template;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use meno_proto::v1::{
    Annotation, Appeal, Assessment, Content, Exchange, GetAssessmentResponse, Intent, ItemResult,
    ListSafetyFlagsRequest, Mode, Revision, SafetyFlag, Verdict,
};
use meno_runtime::Reason;

use super::quotes::Quotes;
use crate::page::{Page, ROWS, Window, render};
use crate::prelude::*;
use crate::visitor::{Staff, Visitor};

const TURNS: usize = 40;

#[derive(Template)]
#[template(path = "review/grade.html")]
struct Review {
    visitor: Visitor,
    content: Content,
    grade: Assessment,
    items: Window<ItemResult>,
    quotes: Quotes,
    turns: Window<Exchange>,
    revisions: Vec<Revision>,
    notes: Vec<Annotation>,
    appeals: Vec<Appeal>,
    flags: Vec<SafetyFlag>,
}

impl Review {
    fn is_newest(&self) -> bool {
        self.revisions.last().is_none_or(|newest| newest.revision == self.grade.revision)
    }

    /// A link to a turn, which may be on another page of the transcript.
    fn link_to(&self, sequence: &impl std::borrow::Borrow<u32>) -> String {
        let sequence = *sequence.borrow();
        let is_here = self.turns.items.iter().any(|turn| turn.sequence == sequence);
        let page = if is_here { String::new() } else { self.visitor.place.with("at", sequence) };
        format!("{page}#turn-{sequence}")
    }
}

pub async fn show(Staff(visitor): Staff, Path(session_id): Path<String>) -> Page {
    let (api, place) = (&visitor.api, &visitor.place);
    let graded = match api.assessment(&session_id, place.number("revision")).await {
        Err(status) if Reason::SessionOpen.caused(&status) => {
            return Ok(Redirect::to(&format!("/sessions/{session_id}")).into_response());
        }
        graded => graded?,
    };
    let GetAssessmentResponse { assessment, revisions, annotations: notes, appeals } = graded;
    let mut grade = assessment.unwrap_or_default();

    let request =
        ListSafetyFlagsRequest { session_id: session_id.clone(), include_acknowledged: true, ..Default::default() };
    let flags = api.review().list_safety_flags(request).await?.into_inner().flags;
    let (content, replay) =
        tokio::try_join!(api.content(&grade.content_id, grade.content_version), api.replay(&session_id, 0))?;
    let turns = match replay.exchanges.iter().position(|turn| turn.sequence >= place.number("at")) {
        Some(index) if place.get("page").is_none() => Window::around(replay.exchanges, TURNS, index),
        _ => Window::new(replay.exchanges, TURNS, place.number("page")),
    };
    let quotes = Quotes::of(&grade);
    let items = Window::new(std::mem::take(&mut grade.items), ROWS as usize, place.number("part"));
    render(Review { visitor, content, grade, items, quotes, turns, revisions, notes, appeals, flags }).await
}
