//! Does a schedule's harm to a cluster, and mends it.

use std::cell::RefCell;
use std::time::Duration;

use futures::{StreamExt, stream};
use meno_harness::{Link, PATIENCE};
use nix::sys::signal::Signal;
use tokio::time::{Instant, sleep};

use super::cluster::{Cluster, Service};
use super::history::History;
use super::schedule::{Fault, Harm};
use super::stores;

const STORM: usize = 5;
const AT_ONCE: usize = 3;
const ACKS_TO_RECOVER: usize = 20;
/// Long enough for a proxy to close its connections.
const MOMENT: Duration = Duration::from_millis(100);

/// Faults come in storms. After each, the cluster must be seen to recover, however slow the machine is.
pub async fn inflict(cluster: &Cluster, faults: &[Fault], history: &RefCell<History>) {
    let (began, acks) = (Instant::now(), || history.borrow().acks.len());
    let strike = async |fault: &Fault| {
        let from = began.elapsed();
        strike(cluster, fault, history).await;
        history.borrow_mut().faults.push((*fault, from..began.elapsed()));
    };
    for storm in faults.chunks(STORM) {
        let before = acks();
        let due = stream::iter(storm).then(async |fault| {
            sleep(fault.after).await;
            fault
        });
        due.for_each_concurrent(AT_ONCE, &strike).await;
        let after = acks();
        history.borrow_mut().acks_in_storms += after - before;

        // A call that is never answered ends as a failure, so this wait ends too.
        while acks() < after + ACKS_TO_RECOVER {
            if !history.borrow().failures.is_empty() {
                return;
            }
            sleep(MOMENT).await;
        }
    }
}

async fn strike(cluster: &Cluster, fault: &Fault, history: &RefCell<History>) {
    match fault.harm {
        Harm::Kill(place) => {
            let mut replica = cluster.replicas[&place].lock().await;
            replica.stop(Signal::SIGKILL).await;
            sleep(fault.lasts).await;
            replica.start().await;
        }
        Harm::Pause(place) => {
            let replica = cluster.replicas[&place].lock().await;
            replica.signal(Signal::SIGSTOP);
            sleep(fault.lasts).await;
            replica.signal(Signal::SIGCONT);
        }
        Harm::Break(place, wire, link) => {
            let proxy = cluster.links[&(place, wire)].lock().await;
            proxy.set(link);
            sleep(fault.lasts).await;
            if link == Link::OneWay {
                proxy.set(Link::Cut);
                sleep(MOMENT).await;
            }
            proxy.set(Link::Open);
        }
        Harm::RestartPostgres => {
            let mut postgres = cluster.postgres.lock().await;
            postgres.crash();
            sleep(fault.lasts).await;
            postgres.restart().await;
        }
        Harm::RestartNats => {
            let (nats, _) = &mut *cluster.nats.lock().await;
            nats.crash();
            sleep(fault.lasts).await;
            nats.restart().await;
        }
        Harm::WipeStream => wipe(cluster, fault.lasts, history).await,
        Harm::RollingRestart(service) => roll(cluster, service).await,
    }
}

pub async fn roll(cluster: &Cluster, service: Service) {
    for place in service.places() {
        let mut replica = cluster.replicas[&place].lock().await;
        replica.stop(Signal::SIGTERM).await;
        replica.start().await;
    }
}

/// The stream is read first, since a republish would make up for whatever a relay had lost.
async fn wipe(cluster: &Cluster, unnoticed_for: Duration, history: &RefCell<History>) {
    let (nats, way_in) = &mut *cluster.nats.lock().await;
    let relayed = stores::relayed(&cluster.database_url).await;
    way_in.set(Link::Cut);
    sleep(MOMENT).await;
    let copy = stores::bus_copy(nats, relayed).await;
    history.borrow_mut().copies.push(copy);
    nats.wipe().await;
    way_in.set(Link::Open);

    sleep(unnoticed_for).await;
    let began = Instant::now();
    while let Err(error) = cluster.run(&["republish"]).await {
        assert!(began.elapsed() < PATIENCE, "meno republish keeps failing: {error}");
        sleep(MOMENT).await;
    }
}
