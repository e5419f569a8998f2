//! What each caller is shown of a grade.

use meno_proto::v1::{Assessment, GetAssessmentRequest, GetAssessmentResponse, GradeSummary, Revision, SecondOpinion};
use meno_runtime::{Caller, Reason};
use tonic::Status;

use crate::Service;
use crate::record::Record;

pub fn not_released() -> Status {
    Reason::GradeNotReleased.status("the grade waits for an instructor to release it")
}

impl Service {
    pub(crate) async fn assessment(
        &self,
        caller: &Caller,
        request: GetAssessmentRequest,
    ) -> Result<GetAssessmentResponse, Status> {
        let record = self.store.load_for(caller, &request.session_id).await?;
        if record.newest().is_none() {
            return Err(self.why_ungraded(caller, &record).await);
        }
        show(caller, record, request.revision)
    }
}

/// Revision zero means the newest that the caller may see.
fn show(caller: &Caller, record: Record, revision: u32) -> Result<GetAssessmentResponse, Status> {
    let Record { mut revisions, mut annotations, appeals, .. } = record;
    let is_staff = caller.is_staff();
    let exists = revision as usize <= revisions.len();
    revisions.retain(|(step, _)| is_staff || step.released);
    annotations.retain(|note| is_staff || note.shared);
    let (steps, grades): (Vec<_>, Vec<_>) = revisions.into_iter().unzip();
    let wanted =
        grades.into_iter().map(|grade| grade.assessment).rfind(|one| revision == 0 || one.revision == revision);
    let assessment = match wanted {
        Some(assessment) => assessment,
        None if exists => return Err(not_released()),
        None => return Err(Reason::RevisionNotFound.status(format!("the grade has no revision {revision}"))),
    };
    let (assessment, revisions) = if is_staff {
        (assessment, steps)
    } else {
        (for_learner(assessment), steps.iter().map(step_for_learner).collect())
    };
    Ok(GetAssessmentResponse { assessment: Some(assessment), revisions, annotations, appeals })
}

/// Expectations and levels are an exam's key, and it may be sat again.
fn for_learner(mut grade: Assessment) -> Assessment {
    for item in &mut grade.items {
        item.expectations.clear();
        item.levels.clear();
        item.disputed_question_ids.clear();
    }
    Assessment { needs_review: false, concerns: Vec::new(), second_opinion: SecondOpinion::Unspecified.into(), ..grade }
}

fn step_for_learner(step: &Revision) -> Revision {
    let Revision { revision, cause, score, released, create_time, .. } = *step;
    Revision { revision, cause, score, released, create_time, ..Revision::default() }
}

pub fn summary(caller: &Caller, summary: GradeSummary) -> GradeSummary {
    if caller.is_staff() {
        return summary;
    }
    GradeSummary { newest: None, concerns: Vec::new(), disputed: false, safety_flagged: false, ..summary }
}
