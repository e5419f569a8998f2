//! `meno.v1.RecordsService`. It is here since this service can reach every event: its own, and the session service's.

mod erase;
mod export;

use std::sync::Arc;

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use meno_proto::internal::v1::LearnerName;
use meno_proto::v1::records_service_server::RecordsService;
use meno_proto::v1::{
    EraseLearnerRequest, EraseLearnerResponse, ExportEventsRequest, ExportEventsResponse, ExportLearnerRequest,
    ExportLearnerResponse,
};
use meno_runtime::Caller;
use tonic::{Request, Response, Status};

use crate::AssessmentApi;

#[tonic::async_trait]
impl RecordsService for AssessmentApi {
    type ExportEventsStream = BoxStream<'static, Result<ExportEventsResponse, Status>>;
    type ExportLearnerStream = BoxStream<'static, Result<ExportLearnerResponse, Status>>;

    async fn export_events(
        &self,
        request: Request<ExportEventsRequest>,
    ) -> Result<Response<Self::ExportEventsStream>, Status> {
        let (caller, request) = Caller::of(request)?;
        Ok(Response::new(Arc::clone(&self.0).export_events(caller, &request)?.boxed()))
    }

    async fn export_learner(
        &self,
        request: Request<ExportLearnerRequest>,
    ) -> Result<Response<Self::ExportLearnerStream>, Status> {
        let (caller, request) = Caller::of(request)?;
        let events = Arc::clone(&self.0).export_learner(self.learner(&caller, request.learner_id)?);
        Ok(Response::new(events.map_ok(|event| ExportLearnerResponse { event: Some(event) }).boxed()))
    }

    async fn erase_learner(
        &self,
        request: Request<EraseLearnerRequest>,
    ) -> Result<Response<EraseLearnerResponse>, Status> {
        let ((caller, request), service) = (Caller::of(request)?, Arc::clone(&self.0));
        let learner = self.learner(&caller, request.learner_id)?;
        let session_count = self.0.calls.complete(async move { service.erase_learner(&caller, learner).await }).await?;
        Ok(Response::new(EraseLearnerResponse { session_count }))
    }
}

impl AssessmentApi {
    fn learner(&self, caller: &Caller, learner_id: String) -> Result<LearnerName, Status> {
        self.0.limits.require_id("learner_id", &learner_id)?;
        let Caller { tenant, content, context, .. } = caller.clone();
        Ok(LearnerName { tenant_id: tenant, learner_id, content_id: content, context_id: context })
    }
}
