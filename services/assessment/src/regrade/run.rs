//! Runs the regrades of one content, oldest first.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::{StreamExt, stream};
use meno_eventlog::{Commit, Error, Sql};
use meno_proto::v1::{Event, Regrade, RegradePlan, Rubric};
use meno_runtime::{Caller, Reason, Role, now_ms};
use prost::Message;
use tokio::sync::Mutex;
use tonic::Status;

use super::compare::{Decision, compare, failed};
use super::remaining;
use crate::Service;
use crate::grade::{Grade, adjustments, attempts};
use crate::grading::Opinion;
use crate::peers::{Content, is_lasting};
use crate::record::{Record, Why};
use crate::store::{self, TRIES, append, millis};

const BATCH: u32 = 100;
const PARALLEL_SESSIONS: usize = 4;
/// A grade that was committing while a regrade was stored did not wake it. None takes this long to commit.
const SECOND_LOOK_MS: i64 = 15_000;

struct Job<'a> {
    service: &'a Service,
    tenant: &'a str,
    content_id: &'a str,
    regrade: &'a Regrade,
    plan: RegradePlan,
    standing: bool,
    versions: Mutex<BTreeMap<u32, Arc<Content>>>,
}

impl Service {
    pub(super) async fn run_due(self: Arc<Self>, tenant: String, content_id: String) -> Result<(), Status> {
        let due = Sql::new(
            "SELECT regrade, standing, wakes FROM regrades WHERE tenant = $1 AND content_id = $2 AND due_ms <= $3
             ORDER BY regrade_id LIMIT 100",
        );
        let due = due.bind(&tenant).bind(&content_id).bind(now_ms());
        for (encoded, standing, wakes) in self.store.database().fetch::<(Vec<u8>, bool, i64)>(due).await? {
            let regrade = Regrade::decode(encoded.as_slice()).map_err(Error::Corrupt)?;
            let second_look = millis(regrade.create_time) + SECOND_LOOK_MS;
            let next = (standing && now_ms() < second_look).then_some(second_look);
            let plan = regrade.plan.clone().unwrap_or_default();
            let versions = Mutex::default();
            Job {
                service: &self,
                tenant: &tenant,
                content_id: &content_id,
                regrade: &regrade,
                plan,
                standing,
                versions,
            }
            .run()
            .await?;
            // If a new grade has woken it meanwhile, it stays due.
            let rest = Sql::new("UPDATE regrades SET due_ms = $1 WHERE tenant = $2 AND regrade_id = $3 AND wakes = $4");
            self.store.database().execute(rest.bind(next).bind(&tenant).bind(&regrade.regrade_id).bind(wakes)).await?;
        }
        Ok(())
    }
}

impl Job<'_> {
    /// A session that fails for now holds up no other, and leaves the job due.
    async fn run(&self) -> Result<(), Status> {
        let (mut after, mut outcome) = (String::new(), Ok(()));
        loop {
            let batch = self.batch(&after).await?;
            let Some((last,)) = batch.last() else { return outcome };
            after.clone_from(last);
            let results = stream::iter(batch).map(|(session_id,)| self.session(session_id));
            let results: Vec<_> = results.buffer_unordered(PARALLEL_SESSIONS).collect().await;
            let all_failed = results.iter().all(Result::is_err);
            outcome = results.into_iter().fold(outcome, Result::and);
            if all_failed {
                return outcome;
            }
        }
    }

    async fn batch(&self, after: &str) -> Result<Vec<(String,)>, Error> {
        let mut batch = remaining("SELECT g.session_id", self.tenant, self.regrade).push("AND g.session_id >", after);
        if self.standing {
            // A grade that has only just come in waits for the earlier regrades. It has woken this one as well.
            let behind_an_earlier_one = "AND NOT EXISTS (
                SELECT 1 FROM regrades e WHERE e.tenant = g.tenant AND e.content_id = g.content_id AND e.standing
                AND e.content_version >= g.content_version AND (e.context_id IS NULL OR e.context_id = g.context_id)
                AND NOT EXISTS (
                    SELECT 1 FROM regrade_results r
                    WHERE r.tenant = g.tenant AND r.regrade_id = e.regrade_id AND r.session_id = g.session_id
                )
                AND e.due_ms IS NOT NULL AND e.regrade_id <";
            batch = batch.push(behind_an_earlier_one, &self.regrade.regrade_id).text(")");
        }
        self.service.store.database().fetch(batch.push("ORDER BY g.session_id LIMIT", BATCH)).await
    }

    async fn session(&self, session_id: String) -> Result<(), Status> {
        let store = &self.service.store;
        for _ in 0..TRIES {
            let record = match store.load(self.tenant, &session_id).await {
                Err(status) if Reason::SessionNotFound.caused(&status) => return Ok(()),
                record => record?,
            };
            let Some(old) = record.newest() else { return Ok(()) };
            let decision = self.work_out(old).await.map(|new| compare(old, new, self.plan.only_if_higher));
            let commit = match decision.and_then(|decision| self.commit(record.clone(), decision)) {
                Err(status) if is_lasting(&status) || Reason::SessionNotFound.caused(&status) => {
                    self.commit(record.clone(), failed(old, status.message()))?
                }
                commit => commit?,
            };
            if store.write(commit).await? || self.is_done(&session_id).await? {
                return Ok(());
            }
        }
        Err(Error::Conflict.into())
    }

    fn commit(&self, mut record: Record, Decision { mut result, revision }: Decision) -> Result<Commit, Status> {
        let mut commit = Commit::default().guard(&store::stream(&record));
        if let Some((grade, release)) = revision.filter(|_| !self.plan.dry_run) {
            let why = Why::Regrade { reason: &self.plan.reason, regrade_id: &self.regrade.regrade_id };
            let bodies = record.revise(grade, why, release);
            commit = append(commit, &mut record, &self.envelope(), bodies)?;
            result.revision = record.newest().map_or(0, |newest| newest.assessment.revision);
        }
        let insert = Sql::new(
            "INSERT INTO regrade_results (tenant, regrade_id, session_id, outcome, result) VALUES ($1, $2, $3, $4, $5)",
        );
        let insert = insert.bind(self.tenant).bind(&self.regrade.regrade_id).bind(record.session_id);
        Ok(commit.with(insert.bind(result.outcome).bind(result.encode_to_vec())))
    }

    async fn is_done(&self, session_id: &str) -> Result<bool, Status> {
        let left = remaining("SELECT COUNT(*)", self.tenant, self.regrade).push("AND g.session_id =", session_id);
        Ok(self.service.store.count(left).await? == 0)
    }

    /// The grade under this plan, before its overrides are carried over.
    async fn work_out(&self, old: &Grade) -> Result<Grade, Status> {
        let adjustments = adjustments::merge(&old.assessment.adjustments, &self.plan.adjustments);
        if self.plan.keep_keys && old.is_exam() {
            let mut same = old.clone();
            same.assessment.adjustments = adjustments;
            return Ok(same);
        }
        let mut transcript = self.service.transcript(self.tenant, &old.assessment.session_id).await?;
        if self.plan.keep_keys && !old.basis.judged_again {
            return Ok(attempts::grade(&transcript, adjustments));
        }
        // A grade never goes back to earlier keys, in whatever order regrades reach it.
        let wanted = if self.plan.keep_keys { 0 } else { self.plan.content_version };
        let content = self.content(wanted.max(old.assessment.content_version)).await?;
        transcript.session.content_version = content.version;
        if transcript.is_exam() {
            transcript.rubric = without_examples(&content);
            let opinion = if self.plan.dry_run { Opinion::NotWanted } else { Opinion::Wanted };
            return self.service.examine(self.tenant, &transcript, &content, adjustments, opinion).await;
        }
        self.service.rejudge(&mut transcript, &content).await?;
        let mut grade = attempts::grade(&transcript, adjustments);
        grade.basis.judged_again = true;
        Ok(grade)
    }

    async fn content(&self, version: u32) -> Result<Arc<Content>, Status> {
        let mut versions = self.versions.lock().await;
        if let Some(content) = versions.get(&version) {
            return Ok(Arc::clone(content));
        }
        let content = self.service.sessions.content(self.tenant, self.content_id, version).await?;
        Ok(Arc::clone(versions.entry(version).or_insert(Arc::new(content))))
    }

    /// The service acts, for whoever started the regrade.
    fn envelope(&self) -> Event {
        Caller::new(self.tenant, Role::Service, &self.regrade.author).envelope()
    }
}

fn without_examples(content: &Content) -> Rubric {
    let mut rubric = content.rubric.clone().unwrap_or_default();
    rubric.criteria.iter_mut().flat_map(|criterion| &mut criterion.expectations).for_each(|one| one.examples.clear());
    rubric
}
