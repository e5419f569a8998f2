//! Checks a regrade's plan, and fills in what it leaves out.

use std::collections::HashSet;

use meno_eventlog::Sql;
use meno_proto::v1::{Adjustment, AdjustmentKind, ContentKind, RegradePlan, SessionFilter};
use meno_runtime::{Caller, Reason, peer_failure};
use tonic::Status;

use crate::Service;
use crate::peers::Content;
use crate::review::{check_count, check_text, graded, require_text};
use crate::store::Scope;

const MAX_ADJUSTMENTS: usize = 100;

impl Service {
    pub(super) async fn complete_plan(&self, caller: &Caller, mut plan: RegradePlan) -> Result<RegradePlan, Status> {
        let invalid = |field, problem: &str| Reason::InvalidField.field(field, problem);
        if plan.dry_run { check_text("plan.reason", &plan.reason) } else { require_text("plan.reason", &plan.reason) }?;
        check_count("adjustments in one regrade", plan.adjustments.len(), MAX_ADJUSTMENTS)?;
        let ruled: HashSet<_> = plan.adjustments.iter().map(|one| (&one.item_id, &one.question_id)).collect();
        if ruled.len() < plan.adjustments.len() {
            return Err(invalid("plan.adjustments", "names the same item or question twice"));
        }
        if plan.keep_keys && plan.adjustments.is_empty() {
            return Err(invalid("plan.keep_keys", "leaves nothing to do without an adjustment"));
        }
        let Scope { tenant, mut content, mut context, learner } =
            Scope::new(caller, plan.filter.as_ref(), &self.limits)?;
        if learner.is_some() {
            return Err(invalid("plan.filter.learner_id", "must be empty; name a session to regrade one learner"));
        }

        let mut least_version = 0;
        if !plan.session_id.is_empty() {
            let record = self.known(caller, &plan.session_id).await?;
            let grade = &graded(caller, &record)?.assessment;
            if content.is_some_and(|id| id != grade.content_id) || context.is_some_and(|id| id != grade.context_id) {
                return Err(invalid("plan.filter", "does not match the session"));
            }
            (content, context) = (Some(grade.content_id.clone()), Some(grade.context_id.clone()));
            least_version = grade.content_version;
        }
        let content_id =
            content.ok_or_else(|| invalid("plan.filter.content_id", "is required, unless there is a session_id"))?;
        let content = match self.sessions.content(&tenant, &content_id, plan.content_version).await {
            Err(status) if Reason::ContentNotFound.caused(&status) || Reason::WrongKind.caused(&status) => Err(status),
            content => content.map_err(|status| peer_failure("session", &status)),
        }?;
        if content.kind() == ContentKind::SubjectPack {
            return Err(
                Reason::WrongKind.status("a subject pack has no sessions; regrade the problem sets that use it")
            );
        }
        if content.version < least_version {
            return Err(invalid(
                "plan.content_version",
                &format!("is earlier than the grade's own, which is {least_version}"),
            ));
        }
        for adjustment in &plan.adjustments {
            self.check_adjustment(&tenant, &content_id, &content, adjustment).await?;
        }
        plan.content_version = content.version;
        plan.filter = Some(SessionFilter { content_id, context_id: context, learner_id: String::new() });
        Ok(plan)
    }

    /// A slip in an id would silently change nothing. What a later version has dropped is known from the reports.
    async fn check_adjustment(
        &self,
        tenant: &str,
        content_id: &str,
        content: &Content,
        adjustment: &Adjustment,
    ) -> Result<(), Status> {
        let Adjustment { item_id, question_id, .. } = adjustment;
        self.limits.check_message("plan.adjustments.item_id", item_id)?;
        self.limits.check_message("plan.adjustments.question_id", question_id)?;
        if adjustment.kind() == AdjustmentKind::Unspecified {
            return Err(Reason::InvalidField.field("plan.adjustments.kind", "must be void, credit or restore"));
        }
        if has(content, item_id, question_id) {
            return Ok(());
        }
        let (table, question) =
            if question_id.is_empty() { ("items", None) } else { ("troubles", Some(question_id.as_bytes())) };
        let seen = (Sql::new("SELECT g.sitting FROM grades g JOIN").text(table))
            .push("t ON t.tenant = g.tenant AND t.session_id = g.session_id WHERE g.tenant =", tenant)
            .push("AND g.content_id =", content_id)
            .push("AND t.item_id =", item_id.as_bytes())
            .push_some("AND t.question_id =", question);
        if self.store.database().fetch_first::<(i64,)>(seen.text("LIMIT 1")).await?.is_some() {
            return Ok(());
        }
        let named = if question.is_some() {
            format!("question {question_id:?} in item {item_id:?}")
        } else {
            format!("item {item_id:?}")
        };
        Err(Reason::InvalidField.field("plan.adjustments", format!("names {named}, which {content_id} does not have")))
    }
}

/// An empty `question_id` asks about the item alone.
fn has(content: &Content, item_id: &str, question_id: &str) -> bool {
    let items = || content.items.iter().filter(|keyed| keyed.item.as_ref().is_some_and(|item| item.item_id == item_id));
    let criteria = || content.rubric.iter().flat_map(|rubric| &rubric.criteria).filter(|one| one.item_id == item_id);
    if question_id.is_empty() {
        return items().next().is_some() || criteria().next().is_some();
    }
    items().flat_map(|item| &item.questions).any(|question| question.question_id == question_id)
        || items().flat_map(|item| &item.prompts).any(|open| open.question_id == question_id)
        || criteria().flat_map(|criterion| &criterion.expectations).any(|one| one.key_id == question_id)
}
