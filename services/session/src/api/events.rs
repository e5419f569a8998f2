//! `meno.v1.EventService`.

use meno_proto::v1::event_service_server::EventService;
use meno_proto::v1::{ListEventsRequest, ListEventsResponse, WatchEventsRequest};
use meno_runtime::Caller;
use tonic::{Request, Response, Status};

use super::SessionApi;
use crate::queries::Watch;

#[tonic::async_trait]
impl EventService for SessionApi {
    type WatchEventsStream = Watch;

    async fn list_events(&self, request: Request<ListEventsRequest>) -> Result<Response<ListEventsResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        self.0.list_events(&caller, request).await.map(Response::new)
    }

    async fn watch_events(&self, request: Request<WatchEventsRequest>) -> Result<Response<Watch>, Status> {
        let (caller, request) = Caller::of(request)?;
        self.0.clone().watch_events(&caller, request).await.map(Response::new)
    }
}
