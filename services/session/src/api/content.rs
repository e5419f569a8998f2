//! `meno.v1.ContentService`, and the internal `LibraryService`.

use meno_proto::internal::v1::library_service_server::LibraryService;
use meno_proto::internal::v1::{ContentName, ReadContentRequest, ReadContentResponse};
use meno_proto::v1::content_service_server::ContentService;
use meno_proto::v1::{
    GetContentRequest, GetContentResponse, ListContentRequest, ListContentResponse, ListContentVersionsRequest,
    ListContentVersionsResponse, PublishContentRequest, PublishContentResponse,
};
use meno_runtime::{Caller, off_thread};
use tonic::{Request, Response, Status};

use super::SessionApi;
use crate::content::{self, describe};
use crate::modes::Syllabus;

#[tonic::async_trait]
impl ContentService for SessionApi {
    async fn publish_content(
        &self,
        request: Request<PublishContentRequest>,
    ) -> Result<Response<PublishContentResponse>, Status> {
        self.write(request, |service, caller, request| async move {
            service.limits.check_content("source", &request.source)?;
            service.library.publish(&caller, request).await
        })
        .await
    }

    async fn list_content(
        &self,
        request: Request<ListContentRequest>,
    ) -> Result<Response<ListContentResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        self.0.library.list(&caller, request).await.map(Response::new)
    }

    async fn list_content_versions(
        &self,
        request: Request<ListContentVersionsRequest>,
    ) -> Result<Response<ListContentVersionsResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        self.0.library.list_versions(&caller, request).await.map(Response::new)
    }

    async fn get_content(&self, request: Request<GetContentRequest>) -> Result<Response<GetContentResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        self.0.library.get(&caller, request).await.map(Response::new)
    }
}

#[tonic::async_trait]
impl LibraryService for SessionApi {
    async fn read_content(
        &self,
        request: Request<ReadContentRequest>,
    ) -> Result<Response<ReadContentResponse>, Status> {
        let ContentName { tenant_id, content_id, version } = request.into_inner().content.unwrap_or_default();
        content::check_id(&content_id)?;
        let (version, content) = self.0.library.find(&tenant_id, &content_id, version).await?;
        let age_group = Syllabus::of(&content).and_then(|syllabus| syllabus.age_group);
        let level = content::reading_level(self.0.library.own_age_group(&tenant_id, age_group.as_deref()).await?);
        off_thread(move || Response::new(describe::keyed(version, &content, Some(level)))).await
    }
}
