//! `meno.v1.CallerService`.

use meno_proto::v1::caller_service_server::CallerService;
use meno_proto::v1::{GetCallerRequest, GetCallerResponse};
use tonic::{Request, Response, Status};

use crate::Caller;

#[derive(Clone, Copy)]
pub struct CallerApi;

#[tonic::async_trait]
impl CallerService for CallerApi {
    async fn get_caller(&self, request: Request<GetCallerRequest>) -> Result<Response<GetCallerResponse>, Status> {
        let (Caller { tenant, role, subject, context, content, .. }, _) = Caller::of(request)?;
        let role = role.as_str().into();
        Ok(Response::new(GetCallerResponse {
            tenant_id: tenant,
            role,
            subject,
            context_id: context,
            content_id: content,
        }))
    }
}
