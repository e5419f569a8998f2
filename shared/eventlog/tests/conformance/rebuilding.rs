//! NATS holds only a copy, which comes back after it is lost.

use std::collections::BTreeMap;

use meno_eventlog::{Failure, republish};
use meno_harness::{Backend, Nats, Published};

use crate::bus::consumed_by;
use crate::recorder::Recorder;
use crate::support::{append, append_unknown, drained, fresh, nats_bus, relay, stream, turns};

on_both_backends!(a_republish_restores_the_same_ids_and_bytes_in_order, a_republish_says_when_the_bus_fails);

/// Each stream's ids and bytes, in the order of their arrival.
fn by_stream(published: Vec<Published>) -> BTreeMap<String, Vec<(String, Vec<u8>)>> {
    let mut streams = BTreeMap::<_, Vec<_>>::new();
    for Published { headers, payload, event, .. } in published {
        streams.entry(event.stream_id).or_default().push((headers.get("ce-id").unwrap().to_string(), payload));
    }
    streams
}

async fn a_republish_restores_the_same_ids_and_bytes_in_order(backend: Backend) {
    let ((_stack, log), mut nats) = (fresh(backend).await, Nats::start().await);
    for id in ["a", "B", "c"] {
        append(&log, &turns(&stream(id), 0, &["turn"; 100])).await.unwrap();
    }
    append(&log, &turns(&stream("newer"), 0, &["one"])).await.unwrap();
    append_unknown(&log, &stream("newer")).await;
    relay(&log, nats_bus(&nats.url()).await).await;
    drained(&log).await;
    let before = by_stream(nats.published(|all| all.len() == 302).await);

    nats.wipe().await;
    let (bus, mut progress) = (nats_bus(&nats.url()).await, Vec::new());
    let live = async {
        for head in 0..20 {
            append(&log, &turns(&stream("live"), head, &["turn"])).await.unwrap();
        }
    };
    let (count, ()) = tokio::join!(republish(&log, bus.as_ref(), |count| progress.push(count)), live);
    assert!(progress.len() > 1 && progress.last() == Some(&count.unwrap()), "{progress:?}");

    drained(&log).await;
    let mut after = by_stream(nats.published(|_| true).await);
    assert_eq!(after.remove("live").unwrap().len(), 20);
    assert_eq!(after, before);
}

async fn a_republish_says_when_the_bus_fails(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    append(&log, &turns(&stream("s"), 0, &["one", "two"])).await.unwrap();
    let bus = Recorder::new(|offers| offers.len() == 2);
    assert!(matches!(republish(&log, bus.as_ref(), drop).await, Err(Failure::Bus(_))));
}

#[tokio::test]
async fn a_stream_that_is_wiped_or_deleted_comes_back_with_its_consumers() {
    let consumer = Recorder::new(|_| false);
    let (mut stack, log) = consumed_by(Backend::Servers, consumer.clone()).await;
    let delivered = async |head: u32| {
        append(&log, &turns(&stream("s"), head, &["turn"])).await.unwrap();
        let arrived = async || consumer.accepted.lock().unwrap().contains(&("s".into(), head + 1)).then_some(());
        meno_harness::eventually("the turn is delivered", arrived).await;
    };
    delivered(0).await;
    stack.nats().wipe().await;
    delivered(1).await;
    let jetstream = async_nats::jetstream::new(async_nats::connect(stack.nats().url()).await.unwrap());
    jetstream.delete_stream("MENO_EVENTS").await.unwrap();
    delivered(2).await;
}
