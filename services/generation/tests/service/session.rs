//! The session service's library and accounts.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard};

use meno_proto::internal::v1::account_service_server::{AccountService, AccountServiceServer};
use meno_proto::internal::v1::library_service_server::{LibraryService, LibraryServiceServer};
use meno_proto::internal::v1::{ChargeRequest, ChargeResponse, ContentName, ReadContentRequest, ReadContentResponse};
use meno_proto::v1::ModelUse;
use meno_runtime::{Channel, Reason};
use tonic::service::Routes;
use tonic::{Request, Response, Status};

#[derive(Clone, Default)]
pub struct Session(Arc<Mutex<State>>);

#[derive(Default)]
pub struct State {
    versions: Vec<(ContentName, ReadContentResponse)>,
    pub is_down: bool,
    pub reads: usize,
    pub over_budget: HashSet<String>,
    pub charged: Vec<(String, ModelUse)>,
}

impl Session {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    pub fn channel(&self) -> Channel {
        let routes = Routes::new(LibraryServiceServer::new(self.clone()));
        meno_runtime::in_memory(routes.add_service(AccountServiceServer::new(self.clone())))
    }

    pub fn store(&self, tenant: &str, content_id: &str, content: ReadContentResponse) -> ContentName {
        let mut name = ContentName { tenant_id: tenant.into(), content_id: content_id.into(), version: 0 };
        name.version = self.find(&name).map_or(0, |newest| newest.version) + 1;
        self.state().versions.push((name.clone(), ReadContentResponse { version: name.version, ..content }));
        name
    }

    pub fn find(&self, wanted: &ContentName) -> Option<ReadContentResponse> {
        let is_it = |name: &ContentName| *name == *wanted || ContentName { version: 0, ..name.clone() } == *wanted;
        self.state().versions.iter().rfind(|(name, _)| is_it(name)).map(|(_, content)| content.clone())
    }
}

#[tonic::async_trait]
impl LibraryService for Session {
    async fn read_content(
        &self,
        request: Request<ReadContentRequest>,
    ) -> Result<Response<ReadContentResponse>, Status> {
        self.state().reads += 1;
        if self.state().is_down {
            return Err(Status::unavailable("down"));
        }
        let found = self.find(&request.into_inner().content.unwrap());
        found.map(Response::new).ok_or_else(|| Reason::ContentNotFound.status("there is no such content"))
    }
}

#[tonic::async_trait]
impl AccountService for Session {
    async fn charge(&self, request: Request<ChargeRequest>) -> Result<Response<ChargeResponse>, Status> {
        let (ChargeRequest { tenant_id, uses }, mut state) = (request.into_inner(), self.state());
        state.charged.extend(uses.into_iter().map(|used| (tenant_id.clone(), used)));
        Ok(Response::new(ChargeResponse { over_budget: state.over_budget.contains(&tenant_id) }))
    }
}
