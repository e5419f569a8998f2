//! The tower layer that every call passes before its handler.

mod arrival;
mod places;
mod policy;
mod streams;

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use futures::future::BoxFuture;
use http::header::AUTHORIZATION;
use http::{HeaderMap, Request, Response};
use meno_runtime::{Caller, Rates, Reason, Role, trace};
use tonic::body::Body;
use tonic::{Code, Status};
use tower::{Layer, Service};
use tracing::{Instrument, Span};

use self::places::{Place, Places};
use self::policy::Access;
use crate::Verifier;

/// The tenant that a client believes it acts in. It chooses nothing: a call from any other tenant is refused.
pub const TENANT_HEADER: &str = "meno-tenant";

#[derive(Clone)]
pub struct Gate(Arc<Checks>);

struct Checks {
    verifier: Verifier,
    rates: Rates,
    calls: Places,
    /// Apart from the calls, since they stay open for hours and must not crowd out a turn.
    streams: Places,
}

#[derive(Clone)]
pub struct Gated<S> {
    checks: Arc<Checks>,
    inner: S,
}

impl Gate {
    pub fn new(verifier: Verifier, rates: Rates, max_calls: usize) -> Self {
        let [calls, streams] = ["calls", "streams"].map(|noun| Places::new(noun, max_calls, verifier.guards_the_api()));
        Self(Arc::new(Checks { verifier, rates, calls, streams }))
    }
}

impl<S> Layer<S> for Gate {
    type Service = Gated<S>;

    fn layer(&self, inner: S) -> Gated<S> {
        Gated { checks: self.0.clone(), inner }
    }
}

impl<S> Service<Request<Body>> for Gated<S>
where
    S: Service<Request<Body>, Response = Response<Body>, Future: Send> + Clone + Send + 'static,
{
    type Response = Response<Body>;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<Response<Body>, S::Error>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, mut request: Request<Body>) -> Self::Future {
        let (checks, spare) = (self.checks.clone(), self.inner.clone());
        // The one that was polled is the one that is ready.
        let mut inner = std::mem::replace(&mut self.inner, spare);
        Box::pin(async move {
            let (began, path) = (Instant::now(), request.uri().path().to_owned());
            let access = policy::of(&path);
            if matches!(access, Access::Open) {
                return inner.call(request).await;
            }
            let is_stream = streams::is_one(&path);
            let places = if is_stream { &checks.streams } else { &checks.calls };
            let (caller, place) = match checks.admit(&access, request.headers(), places).await {
                Ok(admitted) => admitted,
                Err(refusal) => {
                    metrics::counter!("meno_refusals_total", "code" => format!("{:?}", refusal.code())).increment(1);
                    return Ok(refusal.into_http());
                }
            };
            let received = trace::received(request.headers());
            // The services poll each other, and that is nobody's trace.
            let is_housekeeping = matches!(access, Access::Internal) && received.is_empty();
            let span = if is_housekeeping { Span::none() } else { trace::call_span(&path) };
            trace::follow(&span, received);
            let traceparent = trace::parent(&span).unwrap_or_else(|| received.to_owned());
            request.extensions_mut().insert(Caller { traceparent, ..caller });

            let request = if place.is_some() { request.map(arrival::with_deadline) } else { request };
            let response = inner.call(request).instrument(span.clone()).await?;
            record(&path, response.headers(), began.elapsed(), &span);
            Ok(match place {
                Some(place) if is_stream => response.map(|stream| streams::holding(stream, place)),
                _ => response,
            })
        })
    }
}

impl Checks {
    /// A call between services is part of one that was already admitted, so no limit applies to it.
    async fn admit(
        &self,
        access: &Access,
        headers: &HeaderMap,
        places: &Places,
    ) -> Result<(Caller, Option<Place>), Status> {
        let Access::Roles(roles) = access else {
            if !self.verifier.guards_the_internal_api() {
                return Ok((Caller::local(), None));
            }
            let caller = self.verifier.verify(bearer(headers)?).await?;
            return if caller.role == Role::Service { Ok((caller, None)) } else { Err(forbidden(&caller)) };
        };
        let caller = if self.verifier.guards_the_api() {
            self.verifier.verify(bearer(headers)?).await?
        } else {
            Caller::local()
        };
        // The learner's own first, so that one who floods does not use up the tenant's.
        if caller.role == Role::Learner {
            self.rates.admit_learner(&caller.tenant, &caller.subject)?;
        }
        if caller.role != Role::Admin && !roles.contains(&caller.role) {
            return Err(forbidden(&caller));
        }
        self.check_tenant(&caller, headers)?;
        self.rates.admit_tenant(&caller.tenant)?;
        let place = places.take(&caller)?;
        Ok((caller, Some(place)))
    }

    fn check_tenant(&self, Caller { tenant, .. }: &Caller, headers: &HeaderMap) -> Result<(), Status> {
        if headers.get(TENANT_HEADER).is_none_or(|meant| meant == tenant) {
            return Ok(());
        }
        let cause = if self.verifier.guards_the_api() { "the token is" } else { "a server that takes no tokens is" };
        Err(Reason::PermissionDenied.status(format!("the call is for another tenant, and {cause} for \"{tenant}\"")))
    }
}

fn bearer(headers: &HeaderMap) -> Result<&str, Status> {
    let value = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let token = value.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
    token.ok_or_else(|| Reason::Unauthenticated.status("this server needs a token, as \"authorization: Bearer TOKEN\""))
}

fn forbidden(caller: &Caller) -> Status {
    Reason::PermissionDenied.status(format!("the {} role may not make this call", caller.role.as_str()))
}

/// An error comes in the headers, unless it is one in the middle of a stream.
fn record(path: &str, headers: &HeaderMap, took: Duration, span: &Span) {
    let code = headers.get("grpc-status").map_or(Code::Ok, |code| Code::from_bytes(code.as_bytes()));
    span.record("rpc.grpc.status_code", i32::from(code));
    if matches!(code, Code::Internal | Code::Unavailable) {
        span.record("otel.status_code", "error");
    }
    // Callers could make up paths without end, and each would be a series.
    let method = if code == Code::Unimplemented { "unknown" } else { path.trim_start_matches('/') }.to_owned();
    metrics::counter!("meno_calls_total", "method" => method.clone(), "code" => format!("{code:?}")).increment(1);
    metrics::histogram!("meno_call_seconds", "method" => method).record(took);
}
