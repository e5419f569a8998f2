//! The public API's clients, on one server.

use std::fmt::Debug;

use meno_proto::v1::assessment_service_client::AssessmentServiceClient;
use meno_proto::v1::content_service_client::ContentServiceClient;
use meno_proto::v1::event_service_client::EventServiceClient;
use meno_proto::v1::session_service_client::SessionServiceClient;
use meno_proto::v1::{
    Assessment, Content, GetAssessmentRequest, PublishContentRequest, PublishContentResponse, StartSessionRequest,
    StartSessionResponse, SubmitTurnRequest, SubmitTurnResponse,
};
use tonic::metadata::MetadataMap;
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::Endpoint;
use tonic::{Code, Request, Response, Status};
use tonic_types::StatusExt;

use crate::{Learner, PATIENCE, eventually, lesson};

pub type Channel = InterceptedService<tonic::transport::Channel, Headers>;

#[derive(Clone)]
pub struct Client {
    pub channel: Channel,
    pub assessment: Channel,
}

/// What every call on a channel carries.
#[derive(Clone)]
pub struct Headers(MetadataMap);

impl Interceptor for Headers {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        request.metadata_mut().as_mut().extend(self.0.clone().into_headers());
        Ok(request)
    }
}

pub fn new_id() -> String {
    uuid::Uuid::now_v7().to_string()
}

/// A failed call's code and reason.
pub fn refusal<T: Debug>(result: Result<T, Status>) -> (Code, String) {
    let status = result.expect_err("the call is refused");
    let info = status.get_details_error_info().unwrap_or_else(|| panic!("no ErrorInfo in {status:?}"));
    (status.code(), info.reason)
}

impl Client {
    pub fn new(url: &str) -> Self {
        Self::with_headers(url, &[])
    }

    pub fn with_token(url: &str, token: &str) -> Self {
        Self::with_headers(url, &[("authorization", &format!("Bearer {token}"))])
    }

    pub fn with_headers(url: &str, headers: &[(&'static str, &str)]) -> Self {
        let mut metadata = MetadataMap::new();
        for &(name, value) in headers {
            metadata.insert(name, value.parse().unwrap());
        }
        let connection = Endpoint::from_shared(url.to_owned()).unwrap().timeout(PATIENCE).connect_lazy();
        let channel = InterceptedService::new(connection, Headers(metadata));
        Self { assessment: channel.clone(), channel }
    }

    pub fn sessions(&self) -> SessionServiceClient<Channel> {
        SessionServiceClient::new(self.channel.clone())
    }

    pub fn events(&self) -> EventServiceClient<Channel> {
        EventServiceClient::new(self.channel.clone())
    }

    pub async fn try_publish(&self, request: PublishContentRequest) -> Result<PublishContentResponse, Status> {
        ContentServiceClient::new(self.channel.clone()).publish_content(request).await.map(Response::into_inner)
    }

    pub async fn publish(&self, content_id: &str, lesson: impl Into<Vec<u8>>) -> Content {
        self.publish_file(&format!("{content_id}.md"), lesson).await
    }

    /// Under the id that the file's name gives.
    pub async fn publish_file(&self, file_name: &str, source: impl Into<Vec<u8>>) -> Content {
        let request = PublishContentRequest {
            content_id: file_name.split_once('.').unwrap().0.into(),
            file_name: file_name.into(),
            source: source.into(),
            ..PublishContentRequest::default()
        };
        self.try_publish(request).await.unwrap().content.unwrap()
    }

    /// A new learner, at the start of a lesson with this many chunks.
    pub async fn learner(&self, chunks: usize) -> Learner {
        let content = self.publish(&format!("towers-{chunks}"), lesson(chunks)).await;
        Learner::start(self, Learner::request(&new_id(), &content.content_id)).await
    }

    pub async fn start(&self, request: StartSessionRequest) -> Result<StartSessionResponse, Status> {
        self.sessions().start_session(request).await.map(Response::into_inner)
    }

    pub async fn submit(&self, request: SubmitTurnRequest) -> Result<SubmitTurnResponse, Status> {
        self.sessions().submit_turn(request).await.map(Response::into_inner)
    }

    pub async fn try_assessment(&self, session_id: &str) -> Result<Assessment, Status> {
        let mut client = AssessmentServiceClient::new(self.assessment.clone());
        let response =
            client.get_assessment(GetAssessmentRequest { session_id: session_id.into(), revision: 0 }).await?;
        Ok(response.into_inner().assessment.unwrap())
    }

    pub async fn assessment(&self, session_id: &str) -> Assessment {
        eventually("the session is graded", async || self.try_assessment(session_id).await.ok()).await
    }
}
