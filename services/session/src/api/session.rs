//! `meno.v1.SessionService`.

use meno_proto::v1::session_service_server::SessionService;
use meno_proto::v1::{
    CloseSessionRequest, CloseSessionResponse, GetSessionRequest, GetSessionResponse, ListMessagesRequest,
    ListMessagesResponse, ListSessionsRequest, ListSessionsResponse, ReplaySessionRequest, ReplaySessionResponse,
    StartSessionRequest, StartSessionResponse, SubmitTurnRequest, SubmitTurnResponse,
};
use meno_runtime::Caller;
use tonic::{Request, Response, Status};

use super::SessionApi;
use crate::commands::Outcome;

#[tonic::async_trait]
impl SessionService for SessionApi {
    async fn start_session(
        &self,
        request: Request<StartSessionRequest>,
    ) -> Result<Response<StartSessionResponse>, Status> {
        self.write(request, |service, caller, request| async move {
            let Outcome { state, exchange, .. } = service.start(caller, request).await?;
            Ok(StartSessionResponse { session: Some(state.view()), reply: exchange.reply })
        })
        .await
    }

    async fn submit_turn(&self, request: Request<SubmitTurnRequest>) -> Result<Response<SubmitTurnResponse>, Status> {
        self.write(request, |service, caller, request| async move {
            service.submit_turn(caller, request).await.map(SubmitTurnResponse::from)
        })
        .await
    }

    async fn close_session(
        &self,
        request: Request<CloseSessionRequest>,
    ) -> Result<Response<CloseSessionResponse>, Status> {
        self.write(request, |service, caller, request| async move {
            Ok(CloseSessionResponse { session: Some(service.close(caller, request).await?.view()) })
        })
        .await
    }

    async fn get_session(&self, request: Request<GetSessionRequest>) -> Result<Response<GetSessionResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        let state = self.0.visible(&caller, &request.session_id).await?;
        Ok(Response::new(GetSessionResponse { session: Some(state.view()) }))
    }

    async fn list_sessions(
        &self,
        request: Request<ListSessionsRequest>,
    ) -> Result<Response<ListSessionsResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        self.0.list_sessions(&caller, request).await.map(Response::new)
    }

    async fn list_messages(
        &self,
        request: Request<ListMessagesRequest>,
    ) -> Result<Response<ListMessagesResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        self.0.list_messages(&caller, request).await.map(Response::new)
    }

    async fn replay_session(
        &self,
        request: Request<ReplaySessionRequest>,
    ) -> Result<Response<ReplaySessionResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        self.0.replay(&caller, request).await.map(Response::new)
    }
}

impl From<Outcome> for SubmitTurnResponse {
    fn from(Outcome { state, exchange, category }: Outcome) -> Self {
        let judgement = exchange.judgement.unwrap_or_default();
        Self {
            session: Some(state.view()),
            reply: exchange.reply,
            intent: judgement.intent,
            verdict: judgement.verdict,
            category: category.into(),
            aside: exchange.aside,
            withdrawn_sequence: exchange.withdrawn_sequence,
        }
    }
}
