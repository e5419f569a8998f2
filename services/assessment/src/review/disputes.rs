//! The questions that learners have said are wrong.

use meno_eventlog::Sql;
use meno_proto::v1::{Dispute, ListDisputesRequest, ListDisputesResponse};
use meno_runtime::Caller;
use tonic::Status;

use crate::Service;
use crate::store::{Scope, cut, narrow, page_size, text};

type Row = (String, Vec<u8>, Vec<u8>, Vec<u8>, i64, String);

impl Service {
    pub(crate) async fn disputes(
        &self,
        caller: &Caller,
        request: ListDisputesRequest,
    ) -> Result<ListDisputesResponse, Status> {
        let scope = Scope::new(caller, request.filter.as_ref(), &self.limits)?;
        let (tokens, size) = (scope.tokens("disputes"), page_size(request.page_size));
        let offset: u32 = tokens.read(&request.page_token)?.unwrap_or(0);
        // Spelt as a cross join, which makes SQLite start from the few disputes.
        let query = Sql::new(
            "SELECT g.content_id, t.item_id, t.question_id, t.question, COUNT(*) AS sessions, MAX(g.session_id)
             FROM troubles t CROSS JOIN grades g",
        );
        let query = (scope.filter(query))
            .text("AND t.tenant = g.tenant AND t.session_id = g.session_id AND t.dispute")
            .text("AND NOT t.ruled AND NOT g.preview")
            .text("GROUP BY g.content_id, t.item_id, t.question_id, t.question")
            .push("ORDER BY sessions DESC, g.content_id, t.item_id, t.question_id, t.question LIMIT", size + 1)
            .push("OFFSET", offset);
        let mut rows: Vec<Row> = self.store.database().fetch(query).await?;
        let next = cut(&mut rows, size).map(|_| tokens.write(&offset.saturating_add(size)));
        let dispute = |(content_id, item_id, question_id, question, sessions, newest_session_id): Row| Dispute {
            content_id,
            item_id: text(&item_id),
            question_id: text(&question_id),
            question: text(&question),
            sessions: narrow(sessions),
            newest_session_id,
        };
        Ok(ListDisputesResponse {
            disputes: rows.into_iter().map(dispute).collect(),
            next_page_token: next.unwrap_or_default(),
        })
    }
}
