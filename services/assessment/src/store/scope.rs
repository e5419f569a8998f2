//! The sessions that a list or a report is about.

use meno_eventlog::Sql;
use meno_proto::v1::SessionFilter;
use meno_runtime::page::Tokens;
use meno_runtime::{Caller, Limits, id};
use tonic::Status;

#[derive(Debug, Clone)]
pub struct Scope {
    pub tenant: String,
    pub content: Option<String>,
    pub context: Option<String>,
    pub learner: Option<String>,
}

impl Scope {
    /// What the filter asks for, within what the caller may see.
    pub fn new(caller: &Caller, filter: Option<&SessionFilter>, limits: &Limits) -> Result<Self, Status> {
        let content = filter.map(|filter| filter.content_id.as_str()).filter(|id| !id.is_empty());
        let context = filter.and_then(|filter| filter.context_id.as_deref());
        let learner = filter.map(|filter| filter.learner_id.as_str()).filter(|id| !id.is_empty());
        let content = caller.confine_content(content)?;
        content.map_or(Ok(()), |content| id::check_well_formed("content_id", content))?;
        limits.check_id("context_id", context.unwrap_or_default())?;
        limits.check_id("learner_id", learner.unwrap_or_default())?;
        Ok(Self {
            tenant: caller.tenant.clone(),
            content: content.map(Into::into),
            context: caller.confine_context(context)?.map(Into::into),
            learner: caller.confine_learner(learner)?.map(Into::into),
        })
    }

    /// Adds a `WHERE` clause to a query whose table of sessions is named `g`.
    pub fn filter(&self, query: Sql) -> Sql {
        query
            .push("WHERE g.tenant =", &self.tenant)
            .push_some("AND g.content_id =", self.content.as_ref())
            .push_some("AND g.context_id =", self.context.as_deref().map(str::as_bytes))
            .push_some("AND g.learner_id =", self.learner.as_deref().map(str::as_bytes))
    }

    /// `query` names the call, and its other filters.
    pub fn tokens(&self, query: &str) -> Tokens {
        Tokens::new(&[query.as_bytes(), format!("{self:?}").as_bytes()])
    }
}
