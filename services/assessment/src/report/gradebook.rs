//! One line for each session that counts.

use std::str::FromStr;

use meno_eventlog::Sql;
use meno_proto::v1::{GradeSummary, ListGradesRequest, ListGradesResponse};
use meno_runtime::{Caller, id};
use tonic::Status;

use crate::Service;
use crate::review::view;
use crate::store::{cut, page_size};

impl Service {
    pub(crate) async fn gradebook(
        &self,
        caller: &Caller,
        request: ListGradesRequest,
    ) -> Result<ListGradesResponse, Status> {
        let class = self.class(caller, request.filter.as_ref(), request.sittings)?;
        let mut page = self.grades(caller, &request).await?;
        page.total_size = self.store.count(class.filter(Sql::new("SELECT COUNT(*) FROM grades g"))).await?;
        Ok(page)
    }

    /// A page without its total.
    pub(super) async fn grades(
        &self,
        caller: &Caller,
        request: &ListGradesRequest,
    ) -> Result<ListGradesResponse, Status> {
        let class = self.class(caller, request.filter.as_ref(), request.sittings)?;
        let (tokens, size) = (class.tokens("grades"), page_size(request.page_size));
        let mut query = class.filter(Sql::new("SELECT g.summary FROM grades g"));
        if let Some(Place { content_id, context_id, learner_id, sitting }) = tokens.read(&request.page_token)? {
            let after = [content_id.into(), context_id.as_bytes().into(), learner_id.as_bytes().into(), sitting.into()];
            query = query.push_list("AND (g.content_id, g.context_id, g.learner_id, g.sitting) >", after);
        }
        let query = query.push("ORDER BY g.content_id, g.context_id, g.learner_id, g.sitting LIMIT", size + 1);
        let mut grades: Vec<GradeSummary> = self.store.messages(query).await?;
        let next = cut(&mut grades, size).map(|last| tokens.write(&place_of(last)));
        let grades = grades.into_iter().map(|grade| view::summary(caller, grade)).collect();
        Ok(ListGradesResponse { grades, next_page_token: next.unwrap_or_default(), total_size: 0 })
    }
}

struct Place {
    content_id: String,
    context_id: String,
    learner_id: String,
    sitting: u32,
}

/// Context and learner are free text, so a length divides them.
fn place_of(GradeSummary { content_id, context_id, learner_id, sitting, .. }: &GradeSummary) -> String {
    format!("{content_id} {sitting} {} {context_id}{learner_id}", context_id.len())
}

impl FromStr for Place {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let [content_id, sitting, length, rest] = text.splitn(4, ' ').collect::<Vec<_>>()[..] else { return Err(()) };
        let (context_id, learner_id) = rest.split_at_checked(length.parse().map_err(drop)?).ok_or(())?;
        Ok(Self {
            content_id: id::is_valid(content_id).then(|| content_id.into()).ok_or(())?,
            context_id: context_id.into(),
            learner_id: learner_id.into(),
            sitting: sitting.parse().map_err(drop)?,
        })
    }
}
