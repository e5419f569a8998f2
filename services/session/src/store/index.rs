//! The tables that find sessions. They change only in the transaction that stores the event behind the change.

use meno_eventlog::{Database, Error, Sql};
use meno_proto::internal::v1::SessionName;
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, Status};

use crate::state::status_after;

pub struct Index(Database);

#[derive(Debug, Default)]
pub struct Filter<'a> {
    pub learner_id: Option<&'a str>,
    pub content_id: Option<&'a str>,
    pub context_id: Option<&'a str>,
    pub status: Option<Status>,
}

pub(super) fn changes(event: &Event) -> Vec<Sql> {
    let row = |text| Sql::new(text).bind(&event.tenant_id).bind(&event.stream_id);
    match (&event.body, &event.session) {
        (Some(Body::SessionStarted(_)), Some(session)) => vec![
            row("INSERT INTO sessions (tenant, session_id, learner_id, content_id, context_id, sitting, status)
                 VALUES ($1, $2, $3, $4, $5, $6, $7)")
            .bind(session.learner_id.as_bytes())
            .bind(&session.content_id)
            .bind(session.context_id.as_bytes())
            .bind(session.sitting)
            .bind(i32::from(Status::Active)),
        ],
        (Some(Body::SessionEnded(ended)), _) => vec![
            row("UPDATE sessions SET status = $3 WHERE tenant = $1 AND session_id = $2")
                .bind(i32::from(status_after(ended.reason()))),
            row("INSERT INTO ungraded (tenant, session_id) VALUES ($1, $2)"),
        ],
        _ => Vec::new(),
    }
}

impl Index {
    pub(super) fn new(database: Database) -> Self {
        Self(database)
    }

    /// The id of a learner's newest session on some content and context. Only that one can be open.
    pub async fn last_sitting(
        &self,
        tenant: &str,
        learner_id: &str,
        content_id: &str,
        context_id: &str,
    ) -> Result<Option<String>, Error> {
        let query = Sql::new(
            "SELECT session_id FROM sessions WHERE tenant = $1 AND learner_id = $2 AND content_id = $3 AND context_id = $4
             ORDER BY sitting DESC LIMIT 1",
        );
        let query = query.bind(tenant).bind(learner_id.as_bytes()).bind(content_id).bind(context_id.as_bytes());
        Ok(self.0.fetch_first(query).await?.map(|(id,)| id))
    }

    /// Session ids, newest first: they are version 7 UUIDs, which sort by time.
    pub async fn list(
        &self,
        tenant: &str,
        filter: &Filter<'_>,
        before: Option<&str>,
        limit: u32,
    ) -> Result<Vec<String>, Error> {
        let query = Sql::new("SELECT session_id FROM sessions")
            .push("WHERE tenant =", tenant)
            .push_some("AND learner_id =", filter.learner_id.map(str::as_bytes))
            .push_some("AND content_id =", filter.content_id)
            .push_some("AND context_id =", filter.context_id.map(str::as_bytes))
            .push_some("AND status =", filter.status.map(i32::from))
            .push_some("AND session_id <", before)
            .push("ORDER BY session_id DESC LIMIT", limit);
        Ok(self.0.fetch(query).await?.into_iter().map(|(id,)| id).collect())
    }

    pub async fn ungraded(&self, after: &SessionName, limit: u32) -> Result<Vec<SessionName>, Error> {
        let query = Sql::new(
            "SELECT tenant, session_id FROM ungraded WHERE (tenant, session_id) > ($1, $2)
             ORDER BY tenant, session_id LIMIT $3",
        );
        let rows = self.0.fetch(query.bind(&after.tenant_id).bind(&after.session_id).bind(limit)).await?;
        Ok(rows.into_iter().map(|(tenant_id, session_id)| SessionName { tenant_id, session_id }).collect())
    }

    pub async fn mark_graded(&self, sessions: &[SessionName]) -> Result<(), Error> {
        let delete = sessions.iter().fold(Sql::new("DELETE FROM ungraded WHERE FALSE"), |delete, session| {
            delete.push("OR tenant =", &session.tenant_id).push("AND session_id =", &session.session_id)
        });
        self.0.execute(delete).await.map(drop)
    }
}
