//! A learner's sessions as a whole, for export and erasure, and a tenant's events as one feed.

use futures::future::try_join_all;
use meno_eventlog::Stream;
use meno_proto::Source;
use meno_proto::internal::v1::{EraseSessionsRequest, FeedEvent, LearnerName, ReadFeedRequest};
use meno_runtime::id;
use tonic::Status;

use crate::Service;
use crate::store::Filter;

const LIST_PAGE: u32 = 200;
/// Few enough to erase well within a call's deadline.
const ERASURE_PAGE: u32 = 20;

impl Service {
    pub async fn sessions_of(&self, learner: &LearnerName, before: Option<&str>) -> Result<Vec<String>, Status> {
        Ok(self.store.index.list(&learner.tenant_id, &filter(learner)?, before, LIST_PAGE).await?)
    }

    /// Erases some of the learner's sessions, and names them. None means that none is left.
    pub async fn erase_sessions(&self, request: EraseSessionsRequest) -> Result<Vec<String>, Status> {
        let (learner, envelope) = (request.learner.unwrap_or_default(), request.envelope.unwrap_or_default());
        let ids = self.store.index.list(&learner.tenant_id, &filter(&learner)?, None, ERASURE_PAGE).await?;
        let streams: Vec<_> = ids.iter().map(|id| Stream::new(Source::Session, &learner.tenant_id, id)).collect();
        // First, so that a call that fails here still finds the sessions when it is sent again.
        try_join_all(streams.iter().map(|stream| self.clear_recordings(stream))).await?;
        for stream in &streams {
            self.store.erase(stream, &envelope).await?;
        }
        Ok(ids)
    }

    pub async fn feed(&self, request: ReadFeedRequest) -> Result<Vec<FeedEvent>, Status> {
        id::check_well_formed("tenant_id", &request.tenant_id)?;
        let entries = self.store.log.feed(&request.tenant_id, request.after.parse()?, u32::MAX).await?;
        let events = entries
            .into_iter()
            .map(|entry| FeedEvent { position: entry.position.to_string(), encoded: entry.envelope.encoded });
        Ok(events.collect())
    }
}

fn filter(learner: &LearnerName) -> Result<Filter<'_>, Status> {
    id::check_well_formed("tenant_id", &learner.tenant_id)?;
    Ok(Filter {
        learner_id: Some(&learner.learner_id),
        content_id: learner.content_id.as_deref(),
        context_id: learner.context_id.as_deref(),
        ..Filter::default()
    })
}
