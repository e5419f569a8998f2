//! The gRPC edge: it finds the caller, and hands the request on.

mod accounts;
mod content;
mod events;
mod log;
mod session;
mod voice;

use std::sync::Arc;

use meno_runtime::Caller;
use tonic::{Request, Response, Status};

use crate::Service;

/// Implements each of this service's gRPC services, public and internal.
#[derive(Clone)]
pub struct SessionApi(pub(crate) Arc<Service>);

impl SessionApi {
    /// Runs a write on a task of its own, so that a client that hangs up does not cancel it.
    async fn write<In, Out, Work>(
        &self,
        request: Request<In>,
        work: impl FnOnce(Arc<Service>, Caller, In) -> Work,
    ) -> Result<Response<Out>, Status>
    where
        Out: Send + 'static,
        Work: Future<Output = Result<Out, Status>> + Send + 'static,
    {
        let (caller, request) = Caller::of(request)?;
        self.0.calls.complete(Box::pin(work(self.0.clone(), caller, request))).await.map(Response::new)
    }
}
