//! An instructor's own scores, and the judged examples that come with them.

use meno_proto::v1::event::Body;
use meno_proto::v1::{
    Assessment, GradeOverridden, Override, OverrideGradeRequest, OverrideGradeResponse, RevisionCause, Verdict,
};
use meno_runtime::{Caller, Reason, peer_failure};
use tonic::Status;

use super::{check_count, check_item, check_revision, graded, require_text};
use crate::Service;
use crate::grade::{Grade, settle};
use crate::record::{Record, Why};

const MAX_OVERRIDES: usize = 100;
const MAX_ITEMS: usize = 2_000;
const MAX_EXAMPLES: usize = 40;

impl Service {
    pub(crate) async fn override_grade(
        &self,
        caller: &Caller,
        request: OverrideGradeRequest,
    ) -> Result<OverrideGradeResponse, Status> {
        let write = self.write(caller, &request.request_id, "OverrideGrade", &request)?;
        let mut change = request.change.unwrap_or_default();
        check(&mut change, &request.session_id)?;
        let answers =
            if change.examples.is_empty() { Vec::new() } else { self.answers(caller, &request.session_id).await? };

        let decide = |record: &Record| {
            let newest = graded(caller, record)?;
            check_revision(&newest.assessment, request.expected_revision)?;
            check_against(&change, &newest.assessment, &answers)?;
            let earlier = record.revisions.iter().filter(|(step, _)| step.cause() == RevisionCause::Override);
            check_count("overrides of one grade", earlier.count() + 1, MAX_OVERRIDES)?;
            let grade = Grade { assessment: apply(&change, newest.assessment.clone()), basis: newest.basis.clone() };
            let revised =
                record.revise(grade, Why::Override { reason: &change.reason }, request.release || !newest.is_exam());
            Ok([vec![Body::GradeOverridden(GradeOverridden { change: Some(change.clone()) })], revised].concat())
        };
        let mut record = self.act(&write, &request.session_id, decide).await?;
        Ok(OverrideGradeResponse { assessment: record.revisions.pop().map(|(_, grade)| grade.assessment) })
    }

    /// The sequences of the turns that may become examples. A learner in distress is never one.
    async fn answers(&self, caller: &Caller, session_id: &str) -> Result<Vec<u32>, Status> {
        graded(caller, &self.known(caller, session_id).await?)?;
        let transcript = self.transcript(&caller.tenant, session_id).await;
        let turns = transcript.map_err(|status| peer_failure("session", &status))?.turns;
        Ok(turns.iter().filter(|turn| !turn.text.trim().is_empty()).map(|turn| turn.sequence).collect())
    }
}

fn apply(change: &Override, mut grade: Assessment) -> Assessment {
    grade.override_score = change.score;
    for item in &mut grade.items {
        let given = change.items.iter().rfind(|one| one.item_id == item.item_id).map(|one| one.score);
        item.override_score = given.or(item.override_score.filter(|_| !change.withdraw_earlier));
    }
    settle(grade)
}

fn check(change: &mut Override, session_id: &str) -> Result<(), Status> {
    let invalid = |field, problem| Err(Reason::InvalidField.field(field, problem));
    require_text("change.reason", &change.reason)?;
    check_count("items in one override", change.items.len(), MAX_ITEMS)?;
    check_count("examples in one override", change.examples.len(), MAX_EXAMPLES)?;
    if change.score.is_none() && change.items.is_empty() && !change.withdraw_earlier {
        return invalid("change", "needs a score, an item's score, or withdraw_earlier");
    }
    if change.score.is_some_and(|score| !(0.0..=1.0).contains(&score)) {
        return invalid("change.score", "must be from 0 to 1");
    }
    if change.items.iter().any(|item| !(0.0..=1.0).contains(&item.score)) {
        return invalid("change.items.score", "must be from 0 to 1");
    }
    if change.items.iter().any(|item| item.item_id.is_empty()) {
        return invalid("change.items.item_id", "is required");
    }
    for example in &mut change.examples {
        if !matches!(
            example.verdict(),
            Verdict::Correct | Verdict::Partial | Verdict::Contradictory | Verdict::Incorrect
        ) {
            return invalid("change.examples.verdict", "must be correct, partial, contradictory or incorrect");
        }
        if !example.session_id.is_empty() && example.session_id != session_id {
            return invalid("change.examples.session_id", "must be the session that is overridden");
        }
        session_id.clone_into(&mut example.session_id);
    }
    Ok(())
}

fn check_against(change: &Override, grade: &Assessment, answers: &[u32]) -> Result<(), Status> {
    change.items.iter().try_for_each(|item| check_item("change.items.item_id", grade, &item.item_id))?;
    for example in &change.examples {
        if !grade.items.iter().flat_map(|item| &item.expectations).any(|one| one.key_id == example.key_id) {
            return Err(Reason::InvalidField.field("change.examples.key_id", "is not an expectation of this exam"));
        }
        if !answers.contains(&example.sequence) {
            return Err(Reason::InvalidField.field("change.examples.sequence", "is not one of the learner's answers"));
        }
    }
    Ok(())
}
