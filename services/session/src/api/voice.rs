//! `meno.v1.VoiceService`.

use meno_proto::v1::voice_service_server::VoiceService;
use meno_proto::v1::{
    CreateRoomTokenRequest, CreateRoomTokenResponse, GetRecordingRequest, GetSpokenReplyRequest,
    GetSpokenReplyResponse, GetVoiceSettingsRequest, GetVoiceSettingsResponse, LinkRoomRecordingRequest,
    LinkRoomRecordingResponse, ReportInterruptionRequest, ReportInterruptionResponse, ReportSilenceRequest,
    ReportSilenceResponse, SubmitRecordingRequest, SubmitRecordingResponse,
};
use meno_runtime::Caller;
use tonic::{Request, Response, Status};

use super::SessionApi;
use crate::queries::Pieces;

#[tonic::async_trait]
impl VoiceService for SessionApi {
    type GetRecordingStream = Pieces;

    async fn get_voice_settings(
        &self,
        request: Request<GetVoiceSettingsRequest>,
    ) -> Result<Response<GetVoiceSettingsResponse>, Status> {
        Ok(Response::new(self.0.voice_settings(&Caller::of(request)?.0)))
    }

    async fn submit_recording(
        &self,
        request: Request<SubmitRecordingRequest>,
    ) -> Result<Response<SubmitRecordingResponse>, Status> {
        self.write(request, |service, caller, request| {
            Box::pin(async move { service.submit_recording(caller, request).await })
        })
        .await
    }

    async fn get_spoken_reply(
        &self,
        request: Request<GetSpokenReplyRequest>,
    ) -> Result<Response<GetSpokenReplyResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        self.0.spoken_reply(&caller, request).await.map(Response::new)
    }

    async fn report_silence(
        &self,
        request: Request<ReportSilenceRequest>,
    ) -> Result<Response<ReportSilenceResponse>, Status> {
        self.write(request, |service, caller, request| async move {
            let format = request.reply_format();
            let outcome = service.report_silence(caller, request).await?;
            let audio = service.synthesise(outcome.spoken(), format).await;
            Ok(ReportSilenceResponse { session: Some(outcome.state.view()), reply: outcome.exchange.reply, audio })
        })
        .await
    }

    async fn report_interruption(
        &self,
        request: Request<ReportInterruptionRequest>,
    ) -> Result<Response<ReportInterruptionResponse>, Status> {
        self.write(request, |service, caller, request| async move {
            Ok(ReportInterruptionResponse { session: Some(service.report_interruption(caller, request).await?.view()) })
        })
        .await
    }

    async fn create_room_token(
        &self,
        request: Request<CreateRoomTokenRequest>,
    ) -> Result<Response<CreateRoomTokenResponse>, Status> {
        let authorization = request.metadata().get("authorization").cloned();
        let bearer = authorization.as_ref().and_then(|value| Some(value.to_str().ok()?.split_once(' ')?.1.trim()));
        let (caller, request) = Caller::of(request)?;
        self.0.create_room_token(&caller, bearer, &request).await.map(Response::new)
    }

    async fn link_room_recording(
        &self,
        request: Request<LinkRoomRecordingRequest>,
    ) -> Result<Response<LinkRoomRecordingResponse>, Status> {
        self.write(request, |service, caller, request| async move {
            Ok(LinkRoomRecordingResponse { session: Some(service.link_room_recording(caller, request).await?.view()) })
        })
        .await
    }

    async fn get_recording(&self, request: Request<GetRecordingRequest>) -> Result<Response<Pieces>, Status> {
        let (caller, request) = Caller::of(request)?;
        self.0.recording(&caller, request).await.map(Response::new)
    }
}
