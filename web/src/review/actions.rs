//! The forms that change a grade, a flag or an appeal.

use axum::extract::Path;
use meno_proto::v1::{
    AcknowledgeSafetyFlagRequest, AnnotateGradeRequest, Annotation, ExampleRef, GradeRef, ItemOverride, Override,
    OverrideGradeRequest, ReleaseGradesRequest, ResolveAppealRequest, RetryGradingRequest, Verdict,
};
use meno_runtime::Reason;
use serde::Deserialize;
use tonic::Status;

use crate::form::{Posted, typed, unreadable};
use crate::page::{Page, done};
use crate::visitor::Staff;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Release {
    /// Each is a session's id and the revision that the instructor saw, with a space between.
    grade: Vec<String>,
    back: String,
}

pub async fn release(Staff(visitor): Staff, form: Posted<Release>) -> Page {
    let grade = |chosen: &String| {
        let (session_id, revision) = chosen.split_once(' ')?;
        Some(GradeRef { session_id: session_id.into(), expected_revision: revision.parse().ok()? })
    };
    let grades: Vec<_> =
        form.fields.grade.iter().map(grade).collect::<Option<_>>().ok_or_else(|| unreadable("a grade"))?;
    if grades.is_empty() {
        return Err(Reason::InvalidField.status("tick the grades to release first").into());
    }
    visitor.api.review().release_grades(ReleaseGradesRequest { request_id: form.request_id, grades }).await?;
    Ok(done(&form.fields.back, "released"))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Note {
    text: String,
    item: String,
    turn: u32,
    shared: bool,
}

pub async fn annotate(Staff(visitor): Staff, Path(session_id): Path<String>, form: Posted<Note>) -> Page {
    let back = format!("/review/{session_id}");
    let Note { text, item: item_id, turn: sequence, shared } = form.fields;
    let annotation = Some(Annotation { text: typed(&text), item_id, sequence, shared, ..Annotation::default() });
    let request = AnnotateGradeRequest { request_id: form.request_id, session_id, annotation };
    visitor.api.review().annotate_grade(request).await?;
    Ok(done(&back, "annotated"))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Change {
    revision: u32,
    /// Scores are percentages, and an empty one is left as it is.
    score: String,
    /// What `score` was filled with: an earlier override's.
    standing_score: String,
    item: Vec<String>,
    item_score: Vec<String>,
    reason: String,
    example_point: String,
    example_turn: u32,
    example_verdict: String,
    withdraw: bool,
    release: bool,
}

impl Change {
    fn read(&self) -> Result<Override, Status> {
        let mut items = Vec::new();
        for (item_id, score) in self.item.iter().zip(&self.item_score) {
            items.extend(share(score)?.map(|score| ItemOverride { item_id: item_id.clone(), score }));
        }
        let example = ExampleRef {
            session_id: String::new(),
            sequence: self.example_turn,
            key_id: self.example_point.clone(),
            verdict: Verdict::from_str_name(&self.example_verdict).unwrap_or_default().into(),
        };
        Ok(Override {
            score: share(&self.score)?.filter(|_| !(self.withdraw && self.score == self.standing_score)),
            items,
            reason: typed(&self.reason),
            examples: Some(example).filter(|example| !example.key_id.is_empty()).into_iter().collect(),
            withdraw_earlier: self.withdraw,
        })
    }
}

fn share(percent: &str) -> Result<Option<f64>, Status> {
    if percent.trim().is_empty() {
        return Ok(None);
    }
    let number = percent.trim().parse().ok().filter(|number| (0.0..=100.0).contains(number));
    number
        .map(|number: f64| Some(number / 100.0))
        .ok_or_else(|| Reason::InvalidField.status("a score is from 0 to 100"))
}

pub async fn override_grade(Staff(visitor): Staff, Path(session_id): Path<String>, form: Posted<Change>) -> Page {
    let back = format!("/review/{session_id}");
    let Posted { fields, request_id } = form;
    let (change, expected_revision, release) = (Some(fields.read()?), fields.revision, fields.release);
    let request = OverrideGradeRequest { request_id, session_id, expected_revision, change, release };
    visitor.api.review().override_grade(request).await?;
    Ok(done(&back, "overridden"))
}

#[derive(Deserialize)]
pub struct Answer {
    reply: String,
}

pub async fn resolve_appeal(Staff(visitor): Staff, Path(session_id): Path<String>, form: Posted<Answer>) -> Page {
    let back = format!("/review/{session_id}");
    let request = ResolveAppealRequest { request_id: form.request_id, session_id, reply: typed(&form.fields.reply) };
    visitor.api.review().resolve_appeal(request).await?;
    Ok(done(&back, "answered"))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct About {
    session: String,
    turn: u32,
    note: String,
}

pub async fn acknowledge(Staff(visitor): Staff, form: Posted<About>) -> Page {
    let About { session: session_id, turn: sequence, note } = form.fields;
    let request =
        AcknowledgeSafetyFlagRequest { request_id: form.request_id, session_id, sequence, note: typed(&note) };
    visitor.api.review().acknowledge_safety_flag(request).await?;
    Ok(done("/review/flags", "acknowledged"))
}

pub async fn retry(Staff(visitor): Staff, form: Posted<About>) -> Page {
    let request = RetryGradingRequest { request_id: form.request_id, session_id: form.fields.session };
    visitor.api.review().retry_grading(request).await?;
    Ok(done("/review/failures", "retrying"))
}
