//! `meno.internal.v1.SessionLogService`. Its callers act for every tenant, so each session is named in full.

use meno_proto::internal::v1::session_log_service_server::SessionLogService;
use meno_proto::internal::v1::{
    EraseSessionsRequest, EraseSessionsResponse, HasEndedRequest, HasEndedResponse, ListLearnerSessionsRequest,
    ListLearnerSessionsResponse, ListUnseenRequest, ListUnseenResponse, MarkSeenRequest, MarkSeenResponse,
    ReadFeedRequest, ReadFeedResponse, ReadStreamRequest, ReadStreamResponse,
};
use tonic::{Request, Response, Status};

use super::SessionApi;
use crate::store;

const UNSEEN_PAGE: u32 = 100;

#[tonic::async_trait]
impl SessionLogService for SessionApi {
    async fn read_stream(&self, request: Request<ReadStreamRequest>) -> Result<Response<ReadStreamResponse>, Status> {
        let ReadStreamRequest { session, after_sequence } = request.into_inner();
        let session = session.unwrap_or_default();
        let stream = store::stream(&session.tenant_id, &session.session_id)?;
        let page = self.0.store.log.read_encoded(&stream, after_sequence, u32::MAX).await?;
        Ok(Response::new(ReadStreamResponse { events: page.events, more: page.more }))
    }

    async fn has_ended(&self, request: Request<HasEndedRequest>) -> Result<Response<HasEndedResponse>, Status> {
        let session = request.into_inner().session.unwrap_or_default();
        let state = self.0.store.load(&store::stream(&session.tenant_id, &session.session_id)?).await?;
        Ok(Response::new(HasEndedResponse { ended: state.open_prompt().is_none() }))
    }

    async fn list_unseen(&self, request: Request<ListUnseenRequest>) -> Result<Response<ListUnseenResponse>, Status> {
        let after = request.into_inner().after.unwrap_or_default();
        Ok(Response::new(ListUnseenResponse { sessions: self.0.store.index.unseen(&after, UNSEEN_PAGE).await? }))
    }

    async fn mark_seen(&self, request: Request<MarkSeenRequest>) -> Result<Response<MarkSeenResponse>, Status> {
        for sessions in request.get_ref().sessions.chunks(UNSEEN_PAGE as usize) {
            self.0.store.index.mark_seen(sessions).await?;
        }
        Ok(Response::new(MarkSeenResponse {}))
    }

    async fn list_learner_sessions(
        &self,
        request: Request<ListLearnerSessionsRequest>,
    ) -> Result<Response<ListLearnerSessionsResponse>, Status> {
        let ListLearnerSessionsRequest { learner, before } = request.into_inner();
        let session_ids = self.0.sessions_of(&learner.unwrap_or_default(), before.as_deref()).await?;
        Ok(Response::new(ListLearnerSessionsResponse { session_ids }))
    }

    async fn erase_sessions(
        &self,
        request: Request<EraseSessionsRequest>,
    ) -> Result<Response<EraseSessionsResponse>, Status> {
        self.write(request, |service, _, request| async move {
            Ok(EraseSessionsResponse { session_ids: service.erase_sessions(request).await? })
        })
        .await
    }

    async fn read_feed(&self, request: Request<ReadFeedRequest>) -> Result<Response<ReadFeedResponse>, Status> {
        Ok(Response::new(ReadFeedResponse { events: self.0.feed(request.into_inner()).await? }))
    }
}
