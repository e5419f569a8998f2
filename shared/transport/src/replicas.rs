//! Spreads calls over every address that a name has, since one HTTP/2 connection would pin them all to one replica.

use std::error::Error;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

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
    failed: AtomicBool,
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

    /// Goes on to the next replica where one cannot be reached. Every call of Meno's is safe to send twice.
    pub async fn call(&self, request: http::Request<Body>) -> Result<http::Response<Body>, Status> {
        let (head, body) = request.into_parts();
        let body = axum::body::to_bytes(axum::body::Body::new(body), usize::MAX).await;
        let body = body.map_err(|error| Status::new(Code::Internal, error.to_string()))?;

        let mut cause = "its name has no address".to_owned();
        for replica in self.in_turn().await {
            let request = http::Request::from_parts(head.clone(), Body::new(axum::body::Body::from(body.clone())));
            let answer = timeout(self.call_timeout, replica.channel.clone().oneshot(request)).await;
            replica.failed.store(!matches!(answer, Ok(Ok(_))), Ordering::Relaxed);
            match answer {
                Ok(Ok(response)) => return Ok(response),
                Ok(Err(error)) => cause = root_cause(&error),
                Err(_) => return Err(Status::unavailable(format!("{} did not answer in time", self.address))),
            }
        }
        Err(Status::unavailable(format!("cannot reach {}: {cause}", self.address)))
    }

    /// Round robin, with those that have just failed at the end.
    async fn in_turn(&self) -> Vec<Arc<Replica>> {
        if self.is_due_for_refresh() {
            self.refresh().await;
        }
        let mut replicas = self.known().replicas.clone();
        let first = self.turn.fetch_add(1, Ordering::Relaxed).checked_rem(replicas.len());
        replicas.rotate_left(first.unwrap_or(0));
        replicas.sort_by_cached_key(|replica| replica.failed.load(Ordering::Relaxed));
        replicas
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
        for replica in &known.replicas {
            replica.failed.store(false, Ordering::Relaxed);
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
        Ok(Replica { socket, channel: endpoint.connect_lazy(), failed: AtomicBool::new(false) })
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn host(url: &Uri) -> &str {
    url.host().unwrap_or_default().trim_matches(['[', ']'])
}

fn root_cause(error: &dyn Error) -> String {
    std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
}
