//! One run: learners work while something is done to the cluster, and then all that it holds is written down.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use futures::future::join_all;
use futures::{StreamExt, stream};
use meno_harness::{Client, PATIENCE};
use meno_proto::v1::review_service_client::ReviewServiceClient;
use meno_proto::v1::{ListSafetyFlagsRequest, ReplaySessionRequest, SafetyFlag};
use nix::sys::signal::Signal;
use tempfile::TempDir;
use tokio::time::{Instant, sleep};
use tonic::Status;

use super::cluster::{Cluster, Ports};
use super::course::{MODES, Tenant};
use super::history::{History, View};
use super::platform::{Platform, Retry, if_found};
use super::pupil::Pupil;
use super::stores;

const PUPILS_PER_TENANT: usize = 6;
const READS_AT_ONCE: usize = 8;

pub struct Load {
    pub seed: u64,
    /// Milliseconds between two calls of one learner.
    pub pace: Range<usize>,
    pub retry: Retry,
    pub port: fn(&Ports) -> u16,
}

impl Load {
    /// Straight to the replicas, with little rest.
    pub const BRISK: Self = Self { seed: 1, pace: 10..60, retry: Retry::Unavailable, port: |ports| ports.own };

    pub async fn during(&self, cluster: &Cluster, trouble: impl AsyncFnOnce(&RefCell<History>)) -> History {
        let (history, home_time) = (RefCell::default(), Cell::new(false));
        let platform = async |tenant: Tenant| {
            let replicas = cluster.clients(tenant.id(), "platform", self.port).await;
            for (file_name, source) in MODES.map(|mode| tenant.content(mode)) {
                replicas[0].publish_file(&file_name, source).await;
            }
            Platform { tenant, replicas, retry: self.retry, history: &history }
        };
        let platforms = join_all(Tenant::BOTH.map(platform)).await;
        let consumers = stores::consumers(&cluster.nats.lock().await.0).await;
        let pupils = platforms.iter().flat_map(|platform| {
            (0..PUPILS_PER_TENANT).map(move |number| Pupil::new(platform, number, self.seed, self.pace.clone()))
        });
        let trouble = async {
            trouble(&history).await;
            home_time.set(true);
        };
        tokio::join!(join_all(pupils.map(|pupil| pupil.study(&home_time))), trouble);

        let behind = settle(cluster, consumers).await;
        history.borrow_mut().failures.extend(behind.map(|name| (name, "the consumer is gone or behind".to_owned())));
        for tenant in Tenant::BOTH {
            ask_the_api(cluster, tenant, &history).await;
        }
        let (mut history, url) = (history.into_inner(), &cluster.database_url);
        history.events = stores::events(url).await;
        history.heads = stores::ids(url, "streams WHERE sequence > 0").await;
        let every_event = history.events.iter().map(meno_eventlog::Envelope::id).collect();
        history.copies.push(stores::bus_copy(&cluster.nats.lock().await.0, every_event).await);
        history
    }
}

/// Waits for the work that goes on behind the API, and gives the `consumers` that are gone or never caught up. Any
/// other work that is left, the checker will name.
async fn settle(cluster: &Cluster, mut consumers: BTreeMap<String, bool>) -> impl Iterator<Item = String> {
    let began = Instant::now();
    loop {
        let work_is_left = stores::work_is_left(&cluster.database_url).await;
        consumers = consumers.into_keys().map(|name| (name, false)).collect();
        consumers.extend(stores::consumers(&cluster.nats.lock().await.0).await);
        if (!work_is_left && consumers.values().all(|&is_done| is_done)) || began.elapsed() > PATIENCE {
            return consumers.into_iter().filter_map(|(name, is_done)| (!is_done).then_some(name));
        }
        sleep(Duration::from_millis(250)).await;
    }
}

async fn ask_the_api(cluster: &Cluster, tenant: Tenant, history: &RefCell<History>) {
    let admin = async |tenant: Tenant| {
        let replicas = cluster.clients(tenant.id(), "admin", |ports| ports.own).await;
        Platform { tenant, replicas, retry: Retry::Unavailable, history }
    };
    let (owner, stranger) = (admin(tenant).await, admin(tenant.other()).await);
    let ids: Vec<String> = (history.borrow().conversations().into_iter())
        .filter_map(|(id, acks)| (acks[0].tenant == tenant).then(|| id.to_owned()))
        .collect();
    let view = async |(number, id): (usize, String)| {
        let read = async |client: &Client| {
            let request = ReplaySessionRequest { session_id: id.clone(), ..ReplaySessionRequest::default() };
            let replay = if_found(client.sessions().replay_session(request).await)?;
            Ok((replay.map(tonic::Response::into_inner), if_found(client.try_assessment(&id).await)?))
        };
        let (replay, grade) = owner.call(&id, number % 2, &read).await.unwrap_or_default();
        let shown_to_stranger = stranger.call(&id, number % 2, &read).await.unwrap_or_default() != (None, None);
        history.borrow_mut().views.insert(id, View { replay: replay.unwrap_or_default(), grade, shown_to_stranger });
    };
    stream::iter(ids).enumerate().for_each_concurrent(READS_AT_ONCE, view).await;
    let flags = owner.call("flags", 0, list_flags).await.unwrap_or_default();
    history.borrow_mut().flags.extend(flags.into_iter().map(|flag| (tenant, flag)));
}

async fn list_flags(client: &Client) -> Result<Vec<SafetyFlag>, Status> {
    let (mut flags, mut request) = (Vec::new(), ListSafetyFlagsRequest::default());
    loop {
        let page =
            ReviewServiceClient::new(client.assessment.clone()).list_safety_flags(request.clone()).await?.into_inner();
        flags.extend(page.flags);
        if page.next_page_token.is_empty() {
            return Ok(flags);
        }
        request.page_token = page.next_page_token;
    }
}

/// The replicas' logs and the faults' times, in a folder that goes unless it is kept.
pub struct Logs(TempDir);

impl Logs {
    pub fn keep(self) -> PathBuf {
        self.0.keep()
    }
}

/// Ends every process, and adds those that had ended by themselves to the history.
pub async fn shut_down(cluster: Cluster, history: &mut History) -> Logs {
    let folder = TempDir::with_prefix("meno-faults-").unwrap();
    for (place, replica) in &cluster.replicas {
        let (mut replica, name) = (replica.lock().await, format!("{}-{}", place.service.name(), place.replica));
        replica.stop(Signal::SIGKILL).await;
        history.failures.extend(replica.mishaps.iter().map(|mishap| (name.clone(), mishap.clone())));
        std::fs::write(folder.path().join(format!("{name}.log")), &replica.log).unwrap();
    }
    let faults: Vec<_> = history.faults.iter().map(|(fault, when)| format!("{when:.1?} {:?}", fault.harm)).collect();
    std::fs::write(folder.path().join("faults.log"), faults.join("\n")).unwrap();
    Logs(folder)
}
