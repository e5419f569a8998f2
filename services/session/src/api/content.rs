//! `meno.v1.ContentService`.

use meno_proto::v1::content_service_server::ContentService;
use meno_proto::v1::{PublishContentRequest, PublishContentResponse};
use tonic::{Request, Response, Status};

use super::SessionApi;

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
}
