//! The misconceptions and named errors that a class has shown.

use std::collections::HashMap;

use meno_eventlog::Sql;
use meno_proto::v1::{ListMisconceptionsRequest, ListMisconceptionsResponse, MisconceptionStatistics};
use meno_runtime::Caller;
use tonic::Status;

use crate::Service;
use crate::store::{cut, narrow, page_size, text};

#[derive(sqlx::FromRow)]
struct Held {
    content_id: String,
    misconception_id: Vec<u8>,
    description: Vec<u8>,
    fundamental: bool,
    learners: i64,
    uncorrected: i64,
}

impl Service {
    pub(crate) async fn misconceptions(
        &self,
        caller: &Caller,
        request: ListMisconceptionsRequest,
    ) -> Result<ListMisconceptionsResponse, Status> {
        let class = self.class(caller, request.filter.as_ref(), request.sittings)?;
        let (tokens, size) = (class.tokens("misconceptions"), page_size(request.page_size));
        let offset: u32 = tokens.read(&request.page_token)?.unwrap_or(0);
        let query = Sql::new(
            "SELECT g.content_id, m.misconception_id, m.description, m.fundamental,
                    COUNT(DISTINCT g.learner_id) AS learners,
                    COUNT(DISTINCT CASE WHEN NOT m.corrected THEN g.learner_id END) AS uncorrected
             FROM grades g CROSS JOIN misconceptions m",
        );
        let query = (class.filter(query).text("AND m.tenant = g.tenant AND m.session_id = g.session_id"))
            .text("GROUP BY g.content_id, m.misconception_id, m.description, m.fundamental")
            .push(
                "ORDER BY learners DESC, g.content_id, m.misconception_id, m.description, m.fundamental LIMIT",
                size + 1,
            )
            .push("OFFSET", offset);
        let mut held: Vec<Held> = self.store.database().fetch(query).await?;
        let next = cut(&mut held, size).map(|_| tokens.write(&offset.saturating_add(size)));

        let sizes = class.filter(Sql::new("SELECT g.content_id, COUNT(DISTINCT g.learner_id) FROM grades g"));
        let sizes: Vec<(String, i64)> = self.store.database().fetch(sizes.text("GROUP BY g.content_id")).await?;
        let sizes: HashMap<String, i64> = sizes.into_iter().collect();
        let statistics = |one: Held| MisconceptionStatistics {
            class_size: sizes.get(&one.content_id).copied().map_or(0, narrow),
            content_id: one.content_id,
            misconception_id: text(&one.misconception_id),
            text: text(&one.description),
            fundamental: one.fundamental,
            learners: narrow(one.learners),
            uncorrected: narrow(one.uncorrected),
        };
        let misconceptions = held.into_iter().map(statistics).collect();
        Ok(ListMisconceptionsResponse { misconceptions, next_page_token: next.unwrap_or_default() })
    }
}
