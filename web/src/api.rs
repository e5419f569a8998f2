//! The public API, called as one visitor.

use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderValue, Request};
use meno_proto::v1::assessment_service_client::AssessmentServiceClient;
use meno_proto::v1::caller_service_client::CallerServiceClient;
use meno_proto::v1::content_service_client::ContentServiceClient;
use meno_proto::v1::event_service_client::EventServiceClient;
use meno_proto::v1::question_bank_service_client::QuestionBankServiceClient;
use meno_proto::v1::report_service_client::ReportServiceClient;
use meno_proto::v1::review_service_client::ReviewServiceClient;
use meno_proto::v1::session_service_client::SessionServiceClient;
use meno_proto::v1::voice_service_client::VoiceServiceClient;
use meno_proto::v1::{
    Content, ContentKind, ContentVersion, GetAssessmentRequest, GetAssessmentResponse, GetContentRequest,
    GetSessionRequest, ListContentRequest, ListContentVersionsRequest, ListContentVersionsResponse,
    ReplaySessionRequest, ReplaySessionResponse, Session,
};
use meno_runtime::Channel;
use tonic::Status;
use tower::ServiceExt;

/// An outline is many times the size of its source.
const CONTENT_BYTES: usize = 256 << 20;
pub const LARGEST_PAGE: u32 = 200;

/// Where each service's public calls go.
#[derive(Clone)]
pub struct Peers {
    pub session: Channel,
    pub generation: Channel,
    pub assessment: Channel,
}

#[derive(Clone)]
pub struct Api(Peers);

impl Api {
    pub fn new(peers: &Peers, authorization: Option<&HeaderValue>) -> Self {
        let signed = |channel: &Channel| {
            let authorization = authorization.cloned();
            Channel::new(channel.clone().map_request(move |mut request: Request<_>| {
                request.headers_mut().extend(authorization.clone().map(|value| (AUTHORIZATION, value)));
                request
            }))
        };
        let Peers { session, generation, assessment } = peers;
        Self(Peers { session: signed(session), generation: signed(generation), assessment: signed(assessment) })
    }

    pub fn callers(&self) -> CallerServiceClient<Channel> {
        CallerServiceClient::new(self.0.session.clone())
    }

    pub fn library(&self) -> ContentServiceClient<Channel> {
        ContentServiceClient::new(self.0.session.clone()).max_decoding_message_size(CONTENT_BYTES)
    }

    pub fn sessions(&self) -> SessionServiceClient<Channel> {
        SessionServiceClient::new(self.0.session.clone())
    }

    pub fn voice(&self) -> VoiceServiceClient<Channel> {
        VoiceServiceClient::new(self.0.session.clone())
    }

    pub fn events(&self) -> EventServiceClient<Channel> {
        EventServiceClient::new(self.0.session.clone())
    }

    pub fn bank(&self) -> QuestionBankServiceClient<Channel> {
        QuestionBankServiceClient::new(self.0.generation.clone())
    }

    pub fn grades(&self) -> AssessmentServiceClient<Channel> {
        AssessmentServiceClient::new(self.0.assessment.clone())
    }

    pub fn review(&self) -> ReviewServiceClient<Channel> {
        ReviewServiceClient::new(self.0.assessment.clone())
    }

    pub fn reports(&self) -> ReportServiceClient<Channel> {
        ReportServiceClient::new(self.0.assessment.clone())
    }

    pub async fn session(&self, session_id: &str) -> Result<Session, Status> {
        let request = GetSessionRequest { session_id: session_id.into() };
        Ok(self.sessions().get_session(request).await?.into_inner().session.unwrap_or_default())
    }

    /// With every exchange up to there. Zero means the end.
    pub async fn replay(&self, session_id: &str, up_to_sequence: u32) -> Result<ReplaySessionResponse, Status> {
        let page = |page_token| ReplaySessionRequest { session_id: session_id.into(), up_to_sequence, page_token };
        let mut whole = self.sessions().replay_session(page(String::new())).await?.into_inner();
        while !whole.next_page_token.is_empty() {
            let next = self.sessions().replay_session(page(whole.next_page_token)).await?.into_inner();
            whole.exchanges.extend(next.exchanges);
            whole.next_page_token = next.next_page_token;
        }
        Ok(whole)
    }

    pub async fn assessment(&self, session_id: &str, revision: u32) -> Result<GetAssessmentResponse, Status> {
        let request = GetAssessmentRequest { session_id: session_id.into(), revision };
        Ok(self.grades().get_assessment(request).await?.into_inner())
    }

    pub async fn content(&self, content_id: &str, version: u32) -> Result<Content, Status> {
        let request = GetContentRequest { content_id: content_id.into(), version, ..GetContentRequest::default() };
        Ok(self.library().get_content(request).await?.into_inner().content.unwrap_or_default())
    }

    pub async fn versions(
        &self,
        content_id: &str,
        page_size: u32,
        page_token: String,
    ) -> Result<ListContentVersionsResponse, Status> {
        let request = ListContentVersionsRequest { content_id: content_id.into(), page_size, page_token };
        Ok(self.library().list_content_versions(request).await?.into_inner())
    }

    pub async fn newest(&self, content_id: &str) -> Result<ContentVersion, Status> {
        Ok(self.versions(content_id, 1, String::new()).await?.versions.pop().unwrap_or_default())
    }

    pub async fn titles(&self) -> Result<Titles, Status> {
        let request = ListContentRequest { page_size: LARGEST_PAGE, page_token: String::new() };
        let mut content = self.library().list_content(request).await?.into_inner().content;
        content.retain(|one| one.kind() != ContentKind::SubjectPack);
        Ok(Titles(content))
    }
}

/// The first page of what has sessions, to name it and to offer it in filters. The rest goes by its id.
pub struct Titles(pub Vec<ContentVersion>);

impl Titles {
    pub fn find(&self, content_id: &str) -> Option<&ContentVersion> {
        self.0.iter().find(|one| one.content_id == content_id)
    }

    pub fn of<'a>(&'a self, content_id: &'a str) -> &'a str {
        self.find(content_id).map_or(content_id, |one| &one.title)
    }
}
