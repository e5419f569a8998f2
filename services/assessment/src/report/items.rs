//! Each item's difficulty, disputes and common wrong answers.

use meno_eventlog::Sql;
use meno_proto::v1::{ItemStatistics, ListItemStatisticsRequest, ListItemStatisticsResponse, QuestionCount};
use meno_runtime::Caller;
use tonic::Status;

use super::Class;
use crate::Service;
use crate::store::{cut, narrow, page_size, text};

const COMMONEST: u32 = 5;

#[derive(sqlx::FromRow)]
struct Totals {
    content_id: String,
    item_id: Vec<u8>,
    reached: i64,
    attempted: i64,
    score: Option<f64>,
    right_first_time: Option<f64>,
}

#[derive(sqlx::FromRow)]
struct Trouble {
    content_id: String,
    item_id: Vec<u8>,
    question_id: Vec<u8>,
    question: Vec<u8>,
    dispute: bool,
    answer: Vec<u8>,
    sessions: i64,
}

impl Service {
    pub(crate) async fn item_statistics(
        &self,
        caller: &Caller,
        request: ListItemStatisticsRequest,
    ) -> Result<ListItemStatisticsResponse, Status> {
        let class = self.class(caller, request.filter.as_ref(), request.sittings)?;
        let (tokens, size) = (class.tokens("items"), page_size(request.page_size));
        let offset: u32 = tokens.read(&request.page_token)?.unwrap_or(0);
        // Spelt as a cross join, which makes SQLite choose the grades first.
        let query = Sql::new(
            "SELECT g.content_id, i.item_id, COUNT(*) AS reached, COUNT(i.score) AS attempted, AVG(i.score) AS score,
                    AVG(i.right_first_time) AS right_first_time
             FROM grades g CROSS JOIN items i",
        );
        let query = (class.filter(query).text("AND i.tenant = g.tenant AND i.session_id = g.session_id"))
            .push("GROUP BY g.content_id, i.item_id ORDER BY g.content_id, MIN(i.position), i.item_id LIMIT", size + 1)
            .push("OFFSET", offset);
        let totals = async { Ok::<Vec<Totals>, Status>(self.store.database().fetch(query).await?) };
        // One content has few enough items that their troubles can all be counted, without waiting for the page.
        let (mut items, troubles) = if class.scope.content.is_some() {
            tokio::try_join!(totals, self.troubles(&class, None))?
        } else {
            let items = totals.await?;
            let troubles = if items.is_empty() { Vec::new() } else { self.troubles(&class, Some(&items)).await? };
            (items, troubles)
        };
        let next = cut(&mut items, size).map(|_| tokens.write(&offset.saturating_add(size)));
        let items = items.iter().map(|item| statistics(item, &troubles)).collect();
        Ok(ListItemStatisticsResponse { items, next_page_token: next.unwrap_or_default() })
    }

    /// The commonest of each kind for each item, commonest first.
    async fn troubles(&self, class: &Class, only: Option<&[Totals]>) -> Result<Vec<Trouble>, Status> {
        let query = Sql::new(
            "SELECT * FROM (
                SELECT g.content_id, t.item_id, t.question_id, t.question, t.dispute, t.answer, COUNT(*) AS sessions,
                       ROW_NUMBER() OVER (
                           PARTITION BY g.content_id, t.item_id, t.dispute
                           ORDER BY COUNT(*) DESC, t.question_id, t.answer, t.question
                       ) AS place
                FROM grades g CROSS JOIN troubles t",
        );
        let mut query = class.filter(query).text("AND t.tenant = g.tenant AND t.session_id = g.session_id");
        if let Some(items) = only {
            query = query.push_list("AND g.content_id IN", items.iter().map(|item| (&item.content_id).into()));
            query = query.push_list("AND t.item_id IN", items.iter().map(|item| item.item_id.as_slice().into()));
        }
        let query = query
            .text("GROUP BY g.content_id, t.item_id, t.question_id, t.answer, t.dispute, t.question) AS ranked")
            .push("WHERE place <=", COMMONEST);
        Ok(self.store.database().fetch(query.text("ORDER BY place")).await?)
    }
}

fn statistics(item: &Totals, troubles: &[Trouble]) -> ItemStatistics {
    let counts = |dispute: bool| {
        let own =
            |one: &&Trouble| one.dispute == dispute && one.item_id == item.item_id && one.content_id == item.content_id;
        let count = |one: &Trouble| QuestionCount {
            question_id: text(&one.question_id),
            question: text(&one.question),
            answer: text(&one.answer),
            sessions: narrow(one.sessions),
        };
        troubles.iter().filter(own).map(count).collect()
    };
    ItemStatistics {
        content_id: item.content_id.clone(),
        item_id: text(&item.item_id),
        reached: narrow(item.reached),
        attempted: narrow(item.attempted),
        difficulty: item.score.map(|score| 1.0 - score),
        right_first_time: item.right_first_time,
        disputes: counts(true),
        wrong_answers: counts(false),
    }
}
