//! Spreads calls over every address that a name has, since one HTTP/2 connection would pin them all to one replica.

use std::error::Error;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use http_body_util::BodyExt;
use tokio::time::{Instant, timeout};
use tonic::body::Body;
use tonic::transport::{Channel, ClientTlsConfig, Endpoint, Uri};
use tonic::{Code, Status};
use tower::ServiceExt;

use crate::Address;
use crate::address::is_tls;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
const PING_INTERVAL: Duration = Duration::from_secs(3);
/// How soon a new replica gets calls, and one that failed gets another try.
const REFRESH: Duration = Duration::from_secs(2);

pub struct Replicas {
    address: Address,
    tls: Option<ClientTlsConfig>,
    call_timeout: Duration,
    known: Mutex<Known>,
    turn: AtomicUsize,
}

#[derive(Default)]
struct Known {
    replicas: Vec<Arc<Replica>>,
    refreshed: Option<Instant>,
}

struct Replica {
    socket: SocketAddr,
    channel: Channel,
    /// Since its last call failed: when it next gets one.
    rests_until: Mutex<Option<Instant>>,
}

impl Replicas {
    pub fn new(
        address: Address,
        tls: Option<ClientTlsConfig>,
        call_timeout: Duration,
    ) -> Result<Self, tonic::transport::Error> {
        // Settings that cannot work are refused now, and not at the first call.
        if let (Some(tls), Some(url)) = (&tls, address.0.iter().find(|url| is_tls(url))) {
            Endpoint::from(url.clone()).tls_config(tls.clone())?;
        }
        Ok(Self { address, tls, call_timeout, known: Mutex::default(), turn: AtomicUsize::new(0) })
    }

    /// Goes on to the next replica where one cannot be reached, or says that it is unavailable, as it does when it has
    /// lost its database. Every call of Meno's is safe to send twice.
    pub async fn call(&self, request: http::Request<Body>) -> Result<http::Response<Body>, Status> {
        let (head, body) = request.into_parts();
        let body = axum::body::to_bytes(axum::body::Body::new(body), usize::MAX).await;
        let body = body.map_err(|error| Status::new(Code::Internal, error.to_string()))?;

        let (mut cause, mut refusal) = ("its name has no address".to_owned(), None);
        for replica in self.in_turn().await {
            let request = http::Request::from_parts(head.clone(), Body::new(axum::body::Body::from(body.clone())));
            let answer = timeout(self.call_timeout, replica.channel.clone().oneshot(request)).await;
            let served = matches!(&answer, Ok(Ok(response)) if !is_unavailable(response));
            *lock(&replica.rests_until) = (!served).then(|| Instant::now() + REFRESH);
            match answer {
                Ok(Ok(response)) if served => return Ok(response.map(unavailable_if_cut)),
                Ok(Ok(response)) => refusal = Some(response),
                Ok(Err(error)) => cause = root_cause(&error),
                Err(_) => return Err(Status::unavailable(format!("{} did not answer in time", self.address))),
            }
        }
        refusal.ok_or_else(|| Status::unavailable(format!("cannot reach {}: {cause}", self.address)))
    }

    /// Round robin, with those that are resting at the end.
    async fn in_turn(&self) -> Vec<Arc<Replica>> {
        if self.is_due_for_refresh() {
            self.refresh().await;
        }
        let replicas = self.known().replicas.clone();
        let (resting, mut ready): (Vec<_>, Vec<_>) = replicas.into_iter().partition(|replica| replica.is_resting());
        let first = self.turn.fetch_add(1, Ordering::Relaxed).checked_rem(ready.len());
        ready.rotate_left(first.unwrap_or(0));
        // One call finds out whether a replica is back, so that a frozen one does not hold up its whole share.
        if let Some(first) = ready.first()
            && let Some(until) = &mut *lock(&first.rests_until)
        {
            *until = Instant::now() + REFRESH;
        }
        ready.extend(resting);
        ready
    }

    /// While any replica is known, one call looks the names up and the others do not wait for it.
    fn is_due_for_refresh(&self) -> bool {
        let mut known = self.known();
        let due = known.replicas.is_empty() || known.refreshed.is_none_or(|refreshed| refreshed.elapsed() >= REFRESH);
        if due {
            known.refreshed = Some(Instant::now());
        }
        due
    }

    async fn refresh(&self) {
        let mut found = Vec::new();
        for url in &self.address.0 {
            let name = (host(url), url.port_u16().unwrap_or(if is_tls(url) { 443 } else { 80 }));
            let sockets = timeout(CONNECT_TIMEOUT, tokio::net::lookup_host(name)).await.ok().and_then(Result::ok);
            found.extend(sockets.into_iter().flatten().map(|socket| (url, socket)));
        }
        let mut known = self.known();
        let replica = |(url, socket)| {
            let same = known.replicas.iter().find(|replica| replica.socket == socket);
            same.cloned().or_else(|| self.replica(url, socket).ok().map(Arc::new))
        };
        let replicas: Vec<_> = found.into_iter().filter_map(replica).collect();
        // A name server that fails must not take away the replicas that still answer.
        if !replicas.is_empty() {
            known.replicas = replicas;
        }
    }

    fn replica(&self, url: &Uri, socket: SocketAddr) -> Result<Replica, tonic::transport::Error> {
        let mut endpoint = Endpoint::from_shared(format!("{}://{socket}", url.scheme_str().unwrap_or("http")))?
            .origin(url.clone())
            .connect_timeout(CONNECT_TIMEOUT)
            .http2_keep_alive_interval(PING_INTERVAL)
            .keep_alive_timeout(PING_INTERVAL);
        if let Some(tls) = self.tls.clone().filter(|_| is_tls(url)) {
            endpoint = endpoint.tls_config(tls.domain_name(host(url)))?;
        }
        Ok(Replica { socket, channel: endpoint.connect_lazy(), rests_until: Mutex::default() })
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        lock(&self.known)
    }
}

impl Replica {
    fn is_resting(&self) -> bool {
        lock(&self.rests_until).is_some_and(|until| Instant::now() < until)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_unavailable(response: &http::Response<Body>) -> bool {
    response
        .headers()
        .get(Status::GRPC_STATUS)
        .is_some_and(|code| Code::from_bytes(code.as_bytes()) == Code::Unavailable)
}

/// A server's own error comes in the trailers, so one from the body is the connection's. tonic would call it `UNKNOWN`,
/// `INTERNAL` or `CANCELLED`.
fn unavailable_if_cut(answer: Body) -> Body {
    Body::new(answer.map_err(|cut| Status::unavailable(format!("the answer was cut short: {}", root_cause(&cut)))))
}

fn host(url: &Uri) -> &str {
    url.host().unwrap_or_default().trim_matches(['[', ']'])
}

fn root_cause(error: &dyn Error) -> String {
    std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use tonic::transport::Server;
    use tonic::transport::server::TcpIncoming;

    use super::*;

    /// Each answers every call with its own code, and `None` refuses connections.
    fn replicas(codes: &[Option<Code>]) -> Replicas {
        let serve = |code: &Option<Code>| {
            let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap();
            let address = incoming.local_addr().unwrap().to_string();
            if let Some(code) = *code {
                let answer = move |_| async move { Ok::<_, Infallible>(Status::new(code, "").into_http::<Body>()) };
                tokio::spawn(Server::builder().serve_with_incoming(tower::service_fn(answer), incoming));
            }
            address
        };
        let address = codes.iter().map(serve).collect::<Vec<_>>().join(",");
        Replicas::new(address.parse().unwrap(), None, Duration::from_mins(1)).unwrap()
    }

    async fn answer(replicas: &Replicas) -> Option<Code> {
        let response = replicas.call(http::Request::new(Body::empty())).await.ok()?;
        Status::from_header_map(response.headers()).map(|status| status.code())
    }

    #[tokio::test]
    async fn a_call_passes_over_replicas_that_are_gone_or_unavailable() {
        let replicas = replicas(&[None, Some(Code::Unavailable), Some(Code::Ok)]);
        for _ in 0..3 {
            assert_eq!(answer(&replicas).await, Some(Code::Ok));
        }
    }

    #[tokio::test]
    async fn a_replicas_own_refusal_is_passed_on() {
        assert_eq!(answer(&replicas(&[Some(Code::NotFound), Some(Code::Ok)])).await, Some(Code::NotFound));
        assert_eq!(answer(&replicas(&[Some(Code::Unavailable), None])).await, Some(Code::Unavailable));
    }

    #[tokio::test]
    async fn an_answer_that_is_cut_short_is_unavailable() {
        let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap();
        let address = incoming.local_addr().unwrap().to_string().parse().unwrap();
        let cut = Arc::new(tokio::sync::Notify::new());
        let told = cut.clone();
        let begin = move |_| {
            let told = told.clone();
            let broken = futures::stream::once(async move {
                told.notified().await;
                Err::<Vec<u8>, _>(std::io::Error::other("cut"))
            });
            async move { Ok::<_, Infallible>(http::Response::new(Body::new(axum::body::Body::from_stream(broken)))) }
        };
        tokio::spawn(Server::builder().serve_with_incoming(tower::service_fn(begin), incoming));

        let replicas = Replicas::new(address, None, Duration::from_mins(1)).unwrap();
        let answer = replicas.call(http::Request::new(Body::empty())).await.unwrap().into_body();
        cut.notify_one();
        assert_eq!(answer.collect().await.unwrap_err().code(), Code::Unavailable);
    }

    #[tokio::test(start_paused = true)]
    async fn a_replica_that_failed_rests_and_is_then_tried_by_one_call() {
        let replicas = replicas(&[None, None]);
        let failed = replicas.in_turn().await.remove(0);
        *lock(&failed.rests_until) = Some(Instant::now() + REFRESH);
        for due in [0, 1, 1] {
            let mut tries = 0;
            for _ in 0..6 {
                tries += usize::from(replicas.in_turn().await[0].socket == failed.socket);
            }
            assert_eq!(tries, due);
            tokio::time::advance(REFRESH).await;
        }
    }
}
