//! What waits for an instructor: grades, safety flags and parked sessions.

use std::str::FromStr;

use meno_eventlog::Sql;
use meno_proto::v1::{
    GradeSummary, GradingFailure, ListGradingFailuresRequest, ListGradingFailuresResponse, ListReviewQueueRequest,
    ListReviewQueueResponse, ListSafetyFlagsRequest, ListSafetyFlagsResponse, QueuePart, SafetyFlag,
};
use meno_runtime::{Caller, id};
use tonic::Status;

use crate::Service;
use crate::store::{Scope, cut, millis, page_size};

impl Service {
    pub(crate) async fn queue(
        &self,
        caller: &Caller,
        request: ListReviewQueueRequest,
    ) -> Result<ListReviewQueueResponse, Status> {
        let scope = Scope::new(caller, request.filter.as_ref(), &self.limits)?;
        let (tokens, size) = (scope.tokens(&format!("queue {}", request.part)), page_size(request.page_size));
        let part = match request.part() {
            QueuePart::Unspecified => "",
            QueuePart::NeedsReview => "AND g.needs_review",
            QueuePart::Ready => "AND NOT g.needs_review AND NOT g.appeal_open",
            QueuePart::Appeals => "AND g.appeal_open",
        };
        let matching = |select| scope.filter(Sql::new(select)).text("AND g.queued").text(part);

        let mut query = matching("SELECT g.summary FROM grades g");
        if let Some(Place::<f64> { rank, session_id, .. }) = tokens.read(&request.page_token)? {
            query = query.push_list("AND (g.confidence, g.session_id) >", [rank.into(), session_id.into()]);
        }
        let query = query.push("ORDER BY g.confidence, g.session_id LIMIT", size + 1);
        let mut grades: Vec<GradeSummary> = self.store.messages(query).await?;
        let next = cut(&mut grades, size).map(|last| {
            let confidence = last.newest.as_ref().map_or(0.0, |newest| newest.confidence);
            tokens.write(&format!("{confidence} {} 0", last.session_id))
        });
        let total_size = self.store.count(matching("SELECT COUNT(*) FROM grades g")).await?;
        Ok(ListReviewQueueResponse { grades, next_page_token: next.unwrap_or_default(), total_size })
    }

    /// A preview's flags are listed too: whoever typed it may still need help.
    pub(crate) async fn flags(
        &self,
        caller: &Caller,
        request: ListSafetyFlagsRequest,
    ) -> Result<ListSafetyFlagsResponse, Status> {
        let scope = Scope::new(caller, request.filter.as_ref(), &self.limits)?;
        let session_id = Some(&request.session_id).filter(|id| !id.is_empty());
        session_id.map_or(Ok(()), |id| id::check_well_formed("session_id", id))?;
        let tokens = scope.tokens(&format!("flags {} {}", request.session_id, request.include_acknowledged));
        let size = page_size(request.page_size);
        let open = if request.include_acknowledged { "" } else { "AND NOT g.acknowledged" };
        let matching = |select| scope.filter(Sql::new(select)).push_some("AND g.session_id =", session_id).text(open);

        let mut query = matching("SELECT g.flag FROM flags g");
        if let Some(Place::<i64> { rank, session_id, sequence }) = tokens.read(&request.page_token)? {
            let after = [rank.into(), session_id.into(), sequence.into()];
            query = query.push_list("AND (g.raised_ms, g.session_id, g.sequence) >", after);
        }
        let query = query.push("ORDER BY g.raised_ms, g.session_id, g.sequence LIMIT", size + 1);
        let mut flags: Vec<SafetyFlag> = self.store.messages(query).await?;
        let next = cut(&mut flags, size)
            .map(|last| tokens.write(&format!("{} {} {}", millis(last.raise_time), last.session_id, last.sequence)));
        let total_size = self.store.count(matching("SELECT COUNT(*) FROM flags g")).await?;
        Ok(ListSafetyFlagsResponse { flags, next_page_token: next.unwrap_or_default(), total_size })
    }

    pub(crate) async fn failures(
        &self,
        caller: &Caller,
        request: ListGradingFailuresRequest,
    ) -> Result<ListGradingFailuresResponse, Status> {
        let scope = Scope::new(caller, request.filter.as_ref(), &self.limits)?;
        let (tokens, size) = (scope.tokens("failures"), page_size(request.page_size));
        let query = (scope.filter(Sql::new("SELECT g.failure FROM failures g")))
            .push_some("AND g.session_id >", tokens.read::<String>(&request.page_token)?)
            .push("ORDER BY g.session_id LIMIT", size + 1);
        let mut failures: Vec<GradingFailure> = self.store.messages(query).await?;
        let next = cut(&mut failures, size).map(|last| tokens.write(&last.session_id));
        let total_size = self.store.count(scope.filter(Sql::new("SELECT COUNT(*) FROM failures g"))).await?;
        Ok(ListGradingFailuresResponse { failures, next_page_token: next.unwrap_or_default(), total_size })
    }
}

/// The last row of a page, as its token holds it: three words.
struct Place<T> {
    rank: T,
    session_id: String,
    sequence: u32,
}

impl<T: FromStr> FromStr for Place<T> {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let [rank, session_id, sequence] = text.split(' ').collect::<Vec<_>>()[..] else { return Err(()) };
        let session_id = id::is_valid(session_id).then(|| session_id.into()).ok_or(())?;
        Ok(Self { rank: rank.parse().map_err(drop)?, session_id, sequence: sequence.parse().map_err(drop)? })
    }
}
