//! Shares the API's port with browsers: the console's pages, and gRPC-Web from the sites that are allowed it.

use std::convert::Infallible;
use std::time::Duration;

use axum::Router;
use futures::future::Either;
use futures::{FutureExt, TryFutureExt};
use http::header::{ACCESS_CONTROL_REQUEST_METHOD, CONTENT_TYPE, ORIGIN};
use http::{HeaderName, Method, Request, Response};
use meno_runtime::{Channel, Reason};
use meno_transport::{Credentials, Dialer};
use meno_web::{ConsoleArgs, Peers};
use tonic::body::Body;
use tower::util::BoxCloneSyncService;
use tower::{Service, ServiceExt};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::{Plan, Settings, Shape};

/// Starting an exam waits for the judge to load.
const CALL_TIMEOUT: Duration = Duration::from_mins(1);
const STATUS_HEADERS: [&str; 3] = ["grpc-status", "grpc-message", "grpc-status-details-bin"];

pub type Port = BoxCloneSyncService<Request<Body>, Response<Body>, Infallible>;

#[derive(Clone)]
pub struct Browsers {
    args: ConsoleArgs,
    console: Option<Router>,
    checks_tokens: bool,
}

impl Browsers {
    /// `own` reaches this process's services through the gate, so the console calls like any other client.
    pub async fn new(settings: &Settings, plan: &Plan, own: Channel) -> anyhow::Result<Self> {
        let args = settings.console.clone();
        let console = |peers, needs_tokens| {
            meno_web::router(meno_web::Config { peers, args: args.clone(), limits: settings.limits, needs_tokens })
        };
        let console = match &plan.shape {
            Shape::All if plan.is_lasting && !args.no_console => {
                Some(console(Peers { session: own.clone(), generation: own.clone(), assessment: own }, false))
            }
            Shape::Console { session, generation, assessment, needs_tokens } => {
                let dialer = Dialer { credentials: Credentials::None, tls: settings.tls.clone() };
                let dial = |address| dialer.dial(address, CALL_TIMEOUT);
                let (session, generation, assessment) =
                    tokio::try_join!(dial(session), dial(generation), dial(assessment))?;
                Some(console(Peers { session, generation, assessment }, *needs_tokens))
            }
            _ => None,
        };
        Ok(Self { args, console, checks_tokens: settings.auth.is_on() })
    }

    /// Calls go to `api`, and anything else to the console.
    pub fn share<S>(&self, api: S) -> Port
    where
        S: Service<Request<Body>, Response = Response<Body>, Error = Infallible, Future: Send>,
        S: Clone + Send + Sync + 'static,
    {
        let (browsers, api) = (self.clone(), tower::Layer::layer(&self.cors(), api));
        Port::new(tower::service_fn(move |request: Request<Body>| {
            if let Some(console) = browsers.console.as_ref().filter(|_| !is_a_call(&request)) {
                return console.clone().oneshot(request).map_ok(|page| page.map(Body::new)).boxed().left_future();
            }
            Either::Right(if browsers.is_misdirected(&request) {
                let refusal = Reason::PermissionDenied.status("this host name is not in --allowed-hosts");
                std::future::ready(Ok(refusal.into_http())).left_future()
            } else {
                api.clone().oneshot(request).right_future()
            })
        }))
    }

    /// A page's calls have an origin. Other clients may use any name, since no other site can choose it for them.
    fn is_misdirected(&self, request: &Request<Body>) -> bool {
        !self.checks_tokens
            && request.headers().contains_key(ORIGIN)
            && !self.args.is_own_host(request.uri(), request.headers())
    }

    fn cors(&self) -> CorsLayer {
        let origins = self.args.allowed_origins.iter().filter_map(|origin| origin.parse().ok());
        let cors = CorsLayer::new().vary([]);
        if self.args.allowed_origins.is_empty() {
            return cors;
        }
        (cors.allow_origin(AllowOrigin::list(origins)).vary([ORIGIN]))
            .allow_methods([Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(STATUS_HEADERS.map(HeaderName::from_static))
            .max_age(Duration::from_hours(2))
    }
}

fn is_a_call(request: &Request<Body>) -> bool {
    let headers = request.headers();
    headers.get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/grpc"))
        || headers.contains_key(ACCESS_CONTROL_REQUEST_METHOD)
}
