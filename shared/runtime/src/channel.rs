//! How a service reaches another. Either way it uses the generated client, so there is one code path.

use std::error::Error;
use std::time::Duration;

use tonic::body::Body;
use tonic::service::Routes;
use tonic::transport::{Endpoint, Uri};
use tonic::{Code, Status};
use tower::util::BoxCloneSyncService;
use tower::{BoxError, ServiceBuilder};

use crate::{Reason, identify};

pub type Channel = BoxCloneSyncService<http::Request<Body>, http::Response<Body>, Status>;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
const PING_INTERVAL: Duration = Duration::from_secs(5);

/// A channel to services in this process.
pub fn in_memory(routes: Routes) -> Channel {
    Channel::new(ServiceBuilder::new().map_err(|never| match never {}).map_request(identify).service(routes.prepare()))
}

/// A channel to another process. It connects on first use, and again after a failure.
pub fn remote(address: Uri, call_timeout: Duration) -> Channel {
    let endpoint = Endpoint::from(address.clone())
        .connect_timeout(CONNECT_TIMEOUT)
        .http2_keep_alive_interval(PING_INTERVAL)
        .keep_alive_timeout(PING_INTERVAL);
    let unreachable = move |error: BoxError| {
        let causes = std::iter::successors(Some::<&dyn Error>(error.as_ref()), |&error| error.source());
        Status::unavailable(format!("cannot reach {address}: {}", causes.last().unwrap_or(error.as_ref())))
    };
    Channel::new(ServiceBuilder::new().map_err(unreachable).timeout(call_timeout).service(endpoint.connect_lazy()))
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
