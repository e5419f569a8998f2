//! Stores regrades, and reports on them.

use meno_eventlog::{Commit, Error, Sql, Stream};
use meno_proto::Source;
use meno_proto::v1::{
    GetRegradeRequest, GetRegradeResponse, ListRegradeResultsRequest, ListRegradeResultsResponse, ListRegradesRequest,
    ListRegradesResponse, Regrade, RegradeOutcome, RegradeResult, StartRegradeRequest, StartRegradeResponse,
};
use meno_runtime::page::Tokens;
use meno_runtime::{Caller, Reason, id};
use prost::Message;
use tonic::Status;
use uuid::Uuid;

use super::{prune, remaining};
use crate::Service;
use crate::store::{Scope, cut, fitting, narrow, page_size};

impl Service {
    pub(crate) async fn start_regrade(
        &self,
        caller: &Caller,
        request: StartRegradeRequest,
    ) -> Result<StartRegradeResponse, Status> {
        let write = self.write(caller, &request.request_id, "StartRegrade", &request)?;
        if self.earlier(&write).await?.is_none() {
            let plan = self.complete_plan(caller, request.plan.unwrap_or_default()).await?;
            let filter = plan.filter.clone().unwrap_or_default();
            let regrade = Regrade {
                regrade_id: Uuid::now_v7().to_string(),
                plan: Some(plan.clone()),
                author: caller.subject.clone(),
                create_time: write.envelope().time,
                ..Regrade::default()
            };
            let session_id = Some(&plan.session_id).filter(|id| !id.is_empty());
            let insert = Sql::new(
                "INSERT INTO regrades
                 (tenant, regrade_id, content_id, content_version, context_id, session_id, standing, regrade, expires_ms,
                  due_ms, wakes)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, 0)",
            );
            let insert = (insert.bind(&caller.tenant).bind(&regrade.regrade_id).bind(filter.content_id))
                .bind(plan.content_version)
                .bind(filter.context_id.map(String::into_bytes))
                .bind(session_id)
                .bind(session_id.is_none() && !plan.dry_run)
                .bind(regrade.encode_to_vec())
                .bind(plan.dry_run.then(prune::expiry_ms));
            let guard = session_id.map(|id| Stream::new(Source::Assessment, &caller.tenant, id));
            let commit = guard.iter().fold(write.commit(&regrade.regrade_id, 0), Commit::guard);
            // A copy of this request may get there first, and its receipt then serves.
            self.store.write(commit.with(insert)).await?;
            self.regrade_started.notify_one();
        }
        let regrade_id = self.earlier(&write).await?.ok_or(Error::Conflict)?.stream_id;
        Ok(StartRegradeResponse { regrade: self.get_regrade(caller, GetRegradeRequest { regrade_id }).await?.regrade })
    }

    pub(crate) async fn get_regrade(
        &self,
        caller: &Caller,
        request: GetRegradeRequest,
    ) -> Result<GetRegradeResponse, Status> {
        let regrade = self.regrade(caller, &request.regrade_id).await?;
        Ok(GetRegradeResponse { regrade: Some(self.with_progress(&caller.tenant, regrade).await?) })
    }

    pub(crate) async fn regrades(
        &self,
        caller: &Caller,
        request: ListRegradesRequest,
    ) -> Result<ListRegradesResponse, Status> {
        let scope = Scope::new(caller, request.filter.as_ref(), &self.limits)?;
        if scope.learner.is_some() {
            return Err(Reason::InvalidField.field("filter.learner_id", "must be empty"));
        }
        let (tokens, size) = (scope.tokens("regrades"), page_size(request.page_size));
        let query = (scope.filter(Sql::new("SELECT g.regrade FROM regrades g")))
            .push_some("AND g.regrade_id <", tokens.read::<String>(&request.page_token)?)
            .push("ORDER BY g.regrade_id DESC LIMIT", size + 1);
        let mut stored: Vec<Regrade> = self.store.messages(query).await?;
        let size = size.min(fitting(&stored));
        let next = cut(&mut stored, size).map(|last| tokens.write(&last.regrade_id));
        let mut regrades = Vec::new();
        for regrade in stored {
            regrades.push(self.with_progress(&caller.tenant, regrade).await?);
        }
        Ok(ListRegradesResponse { regrades, next_page_token: next.unwrap_or_default() })
    }

    pub(crate) async fn regrade_results(
        &self,
        caller: &Caller,
        request: ListRegradeResultsRequest,
    ) -> Result<ListRegradeResultsResponse, Status> {
        let regrade_id = self.regrade(caller, &request.regrade_id).await?.regrade_id;
        let tokens = Tokens::new(&[b"results", regrade_id.as_bytes(), &[u8::from(request.include_unchanged)]]);
        let size = page_size(request.page_size);
        let query = (Sql::new("SELECT result FROM regrade_results WHERE tenant = $1 AND regrade_id = $2"))
            .bind(&caller.tenant)
            .bind(&regrade_id)
            .push_some("AND outcome <>", (!request.include_unchanged).then_some(i32::from(RegradeOutcome::Unchanged)))
            .push_some("AND session_id >", tokens.read::<String>(&request.page_token)?)
            .push("ORDER BY session_id LIMIT", size + 1);
        let mut results: Vec<RegradeResult> = self.store.messages(query).await?;
        let size = size.min(fitting(&results));
        let next = cut(&mut results, size).map(|last| tokens.write(&last.session_id));
        Ok(ListRegradeResultsResponse { results, next_page_token: next.unwrap_or_default() })
    }

    /// A caller who is confined to a context sees only the regrades that are confined to it too.
    async fn regrade(&self, caller: &Caller, regrade_id: &str) -> Result<Regrade, Status> {
        let not_found = || Reason::RegradeNotFound.status("there is no regrade with that id");
        if !id::is_valid(regrade_id) {
            return Err(not_found());
        }
        let query = Scope::new(caller, None, &self.limits)?.filter(Sql::new("SELECT g.regrade FROM regrades g"));
        self.store.messages(query.push("AND g.regrade_id =", regrade_id)).await?.pop().ok_or_else(not_found)
    }

    async fn with_progress(&self, tenant: &str, mut regrade: Regrade) -> Result<Regrade, Status> {
        let of_job = |query| Sql::new(query).bind(tenant).bind(&regrade.regrade_id);
        let due = of_job("SELECT COUNT(*) FROM regrades WHERE tenant = $1 AND regrade_id = $2 AND due_ms IS NOT NULL");
        let counts = of_job(
            "SELECT outcome, COUNT(*) FROM regrade_results WHERE tenant = $1 AND regrade_id = $2 GROUP BY outcome",
        );
        // Counted before the results, so that those are all there once nothing is left.
        let left = match self.store.count(due).await? {
            0 => 0,
            _ => self.store.count(remaining("SELECT COUNT(*)", tenant, &regrade)).await?,
        };
        let counts: Vec<(i64, i64)> = self.store.database().fetch(counts).await?;
        let of = |wanted: RegradeOutcome| {
            counts
                .iter()
                .find(|(outcome, _)| *outcome == i64::from(i32::from(wanted)))
                .map_or(0, |(_, count)| narrow(*count))
        };
        regrade.sessions_done = narrow(counts.iter().map(|(_, count)| count).sum());
        regrade.sessions_changed = of(RegradeOutcome::Changed);
        regrade.sessions_kept_higher = of(RegradeOutcome::KeptHigher);
        regrade.sessions_failed = of(RegradeOutcome::Failed);
        regrade.session_count = regrade.sessions_done + left;
        regrade.done = left == 0;
        Ok(regrade)
    }
}
