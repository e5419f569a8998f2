//! Replicas share the work, and can be replaced one at a time.

use std::cell::Cell;
use std::time::Duration;

use futures::future::join_all;
use meno_harness::{Backend, Stack};
use meno_proto::v1::GetSessionRequest;
use nix::sys::signal::Signal;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::sleep;

use super::assert_sound;
use super::cluster::{Cluster, Service};
use super::inflict::roll;
use super::platform::is_unavailable;
use super::run::Load;

#[tokio::test(flavor = "multi_thread")]
async fn a_rolling_restart_under_load_fails_no_call_of_a_client_that_retries_unavailable() {
    let cluster = Cluster::start().await;
    let roll_everything = async |_: &_| {
        for service in Service::ALL {
            sleep(Duration::from_millis(300)).await;
            roll(&cluster, service).await;
        }
    };
    let history = Load::BRISK.during(&cluster, roll_everything).await;
    assert!(!history.retries.is_empty(), "no call met a replica that was stopping");
    assert_sound(cluster, history).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_graceful_stop_gives_a_busy_client_no_error_but_unavailable() {
    let stack = Stack::new(Backend::Embedded).await;
    let mut meno = stack.serve(&[]).await;
    let request = GetSessionRequest { session_id: meno.client().learner(1).await.id() };
    let mut others = Vec::new();
    for _ in 0..5 {
        let (clients, has_stopped) = ([(); 4].map(|()| meno.client()), Cell::new(false));
        for client in &clients {
            client.sessions().get_session(request.clone()).await.unwrap();
        }
        let call = async |client: &meno_harness::Client| {
            let mut errors = Vec::new();
            while !has_stopped.get() {
                errors.extend(client.sessions().get_session(request.clone()).await.err());
            }
            errors
        };
        let stop = async {
            sleep(Duration::from_millis(200)).await;
            meno.process.signal(Signal::SIGTERM);
            assert!(meno.process.exit().await.success());
            has_stopped.set(true);
        };
        let (errors, ()) = tokio::join!(join_all(clients.iter().cycle().take(8).map(call)), stop);
        others.extend(errors.into_iter().flatten().filter(|status| !is_unavailable(status)));
        meno.restart().await;
    }
    let others: Vec<_> = others.iter().map(|status| format!("{status:?}")).collect();
    assert!(others.is_empty(), "{}", others.join("\n"));
}

#[tokio::test(flavor = "multi_thread")]
async fn calls_between_services_spread_over_both_replicas() {
    let cluster = Cluster::start().await;
    let history = Load::BRISK.during(&cluster, async |_| ()).await;
    for service in [Service::Session, Service::Verification, Service::Generation] {
        let calls = join_all(service.places().map(|place| internal_calls(cluster.ports[&place].metrics))).await;
        let total: u64 = calls.iter().sum();
        assert!(calls.iter().all(|&served| 3 * served > total), "{service:?} served {calls:?}");
    }
    assert_sound(cluster, history).await;
}

async fn internal_calls(metrics_port: u16) -> u64 {
    let (mut connection, mut page) = (TcpStream::connect(("127.0.0.1", metrics_port)).await.unwrap(), String::new());
    connection.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").await.unwrap();
    connection.read_to_string(&mut page).await.unwrap();
    let series = page.lines().filter(|line| line.starts_with("meno_calls_total") && line.contains("meno.internal."));
    series.map(|line| line.rsplit_once(' ').unwrap().1.parse::<u64>().unwrap()).sum()
}
