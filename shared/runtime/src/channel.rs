//! How a service reaches another. Either way it uses the generated client, so there is one code path.

use futures::TryFutureExt;
use tonic::body::Body;
use tonic::service::Routes;
use tonic::{Code, Status};
use tower::ServiceExt;
use tower::util::BoxCloneSyncService;
use tracing::{Instrument, Span};

use crate::{Reason, identify, trace};

pub type Channel = BoxCloneSyncService<http::Request<Body>, http::Response<Body>, Status>;

/// A channel to services in this process.
pub fn in_memory(routes: Routes) -> Channel {
    let routes = routes.prepare();
    Channel::new(tower::service_fn(move |request: http::Request<Body>| {
        // The services poll each other, and that is nobody's trace.
        let span = if Span::current().is_none() { Span::none() } else { trace::call_span(request.uri().path()) };
        routes.clone().oneshot(identify(request)).map_err(|never| match never {}).instrument(span)
    }))
}

/// What our caller is told when `peer` fails us. It is never their fault, so it is always worth a retry.
pub fn peer_failure(peer: &str, status: &Status) -> Status {
    if status.code() == Code::Unavailable {
        tracing::warn!(peer, error = status.message(), "a service is unavailable");
    } else {
        tracing::error!(peer, code = ?status.code(), error = status.message(), "a service failed a call");
    }
    Reason::PeerUnavailable.status(format!("the {peer} service is unavailable; try again"))
}
