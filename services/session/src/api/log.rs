//! `meno.internal.v1.SessionLogService`. Its callers act for every tenant, so each session is named in full.

use meno_proto::internal::v1::session_log_service_server::SessionLogService;
use meno_proto::internal::v1::{
    HasEndedRequest, HasEndedResponse, ListUngradedRequest, ListUngradedResponse, MarkGradedRequest,
    MarkGradedResponse, ReadStreamRequest, ReadStreamResponse,
};
use tonic::{Request, Response, Status};

use super::SessionApi;
use crate::store;

const UNGRADED_PAGE: u32 = 100;

#[tonic::async_trait]
impl SessionLogService for SessionApi {
    async fn read_stream(&self, request: Request<ReadStreamRequest>) -> Result<Response<ReadStreamResponse>, Status> {
        let ReadStreamRequest { session, after_sequence } = request.into_inner();
        let session = session.unwrap_or_default();
        let stream = store::stream(&session.tenant_id, &session.session_id)?;
        let page = self.0.store.read(&stream, after_sequence, u32::MAX).await?;
        Ok(Response::new(ReadStreamResponse { events: page.events, more: page.more }))
    }

    async fn has_ended(&self, request: Request<HasEndedRequest>) -> Result<Response<HasEndedResponse>, Status> {
        let session = request.into_inner().session.unwrap_or_default();
        let state = self.0.store.load(&store::stream(&session.tenant_id, &session.session_id)?).await?;
        Ok(Response::new(HasEndedResponse { ended: state.open_prompt().is_none() }))
    }

    async fn list_ungraded(
        &self,
        request: Request<ListUngradedRequest>,
    ) -> Result<Response<ListUngradedResponse>, Status> {
        let after = request.into_inner().after.unwrap_or_default();
        Ok(Response::new(ListUngradedResponse { sessions: self.0.store.index.ungraded(&after, UNGRADED_PAGE).await? }))
    }

    async fn mark_graded(&self, request: Request<MarkGradedRequest>) -> Result<Response<MarkGradedResponse>, Status> {
        for sessions in request.get_ref().sessions.chunks(UNGRADED_PAGE as usize) {
            self.0.store.index.mark_graded(sessions).await?;
        }
        Ok(Response::new(MarkGradedResponse {}))
    }
}
