//! Both buses, and the relay that feeds them.

use std::sync::Arc;
use std::time::Duration;

use meno_eventlog::{InProcessBus, Log};
use meno_harness::{Backend, PATIENCE, Stack, eventually};
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, SessionEnded};
use meno_runtime::Tasks;
use sqlx::Connection;

use crate::recorder::Recorder;
use crate::support::{append, append_unknown, drained, fresh, nats_bus, outbox_size, relay, stream, turns};

on_both_backends!(
    a_consumer_gets_every_event_of_its_kind,
    an_event_that_fails_is_offered_again,
    an_event_that_always_fails_is_parked_and_blocks_no_other,
    first_copies_keep_their_order_through_failures_and_rival_relays,
    a_store_that_has_fed_nats_keeps_its_outbox_for_nats,
);

pub async fn consumed_by(backend: Backend, consumer: Arc<dyn meno_eventlog::Consumer>) -> (Stack, Log) {
    let (mut stack, log) = fresh(backend).await;
    let bus = match backend {
        Backend::Embedded => Arc::new(InProcessBus::default()),
        Backend::Servers => nats_bus(&stack.nats().url()).await,
    };
    bus.subscribe(consumer, &Tasks::default());
    relay(&log, bus).await;
    (stack, log)
}

async fn a_consumer_gets_every_event_of_its_kind(backend: Backend) {
    let consumer = Recorder::new(|_| false);
    let (_stack, log) = consumed_by(backend, consumer.clone()).await;
    append(&log, &stream("a").events(0, &Event::default(), [Body::SessionEnded(SessionEnded::default())]))
        .await
        .unwrap();
    append(&log, &turns(&stream("b"), 0, &["one", "two"])).await.unwrap();
    assert_eq!(consumer.accepts(2).await, [("b".into(), 1), ("b".into(), 2)]);
    drained(&log).await;
}

async fn an_event_that_fails_is_offered_again(backend: Backend) {
    let consumer = Recorder::new(|offers| offers.len() < 3);
    let (_stack, log) = consumed_by(backend, consumer.clone()).await;
    append(&log, &turns(&stream("a"), 0, &["one"])).await.unwrap();
    assert_eq!(consumer.accepts(1).await, [("a".into(), 1)]);
}

async fn an_event_that_always_fails_is_parked_and_blocks_no_other(backend: Backend) {
    let consumer = Recorder::new(|offers| offers.last() == Some(&("a".into(), 1)));
    let (_stack, log) = consumed_by(backend, consumer.clone()).await;
    append(&log, &[turns(&stream("a"), 0, &["poison", "fine"]), turns(&stream("b"), 0, &["fine"])].concat())
        .await
        .unwrap();
    assert_eq!(consumer.accepts(2).await, [("a".into(), 2), ("b".into(), 1)]);
    let offers = || consumer.offers.lock().unwrap().iter().filter(|offer| **offer == ("a".into(), 1)).count();
    eventually("the last delivery", async || (offers() >= 10).then_some(())).await;
    drained(&log).await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    assert_eq!(offers(), 10);
}

async fn first_copies_keep_their_order_through_failures_and_rival_relays(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let bus = Recorder::new(|offers| offers.len().is_multiple_of(37));
    relay(&log, bus.clone()).await;
    relay(&log, bus.clone()).await;
    let ids = ["a", "b", "c", "d"];
    for head in (0..100).step_by(10) {
        for id in ids {
            append(&log, &turns(&stream(id), head, &["turn"; 10])).await.unwrap();
        }
    }
    drained(&log).await;
    for id in ids {
        let mut newest = 0;
        for (_, sequence) in bus.accepted.lock().unwrap().iter().filter(|(stream_id, _)| stream_id == id) {
            assert!(*sequence <= newest + 1, "{id} got {sequence} after {newest}");
            newest = newest.max(*sequence);
        }
        assert_eq!(newest, 100);
    }
}

async fn a_store_that_has_fed_nats_keeps_its_outbox_for_nats(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let nats = meno_harness::Nats::start().await;
    append(&log, &turns(&stream("first"), 0, &["makes it a store that has fed NATS"])).await.unwrap();
    let feeding = relay(&log, nats_bus(&nats.url()).await).await;
    drained(&log).await;
    feeding.stop(PATIENCE).await;

    append(&log, &turns(&stream("a"), 0, &["for NATS"])).await.unwrap();
    relay(&log, Arc::new(InProcessBus::default())).await.stop(PATIENCE).await;
    assert_eq!(outbox_size(&log).await, 1);

    relay(&log, nats_bus(&nats.url()).await).await;
    assert_eq!(nats.published(|all| all.len() == 2).await[1].event.stream_id, "a");
}

#[tokio::test]
async fn an_event_that_commits_late_is_not_skipped() {
    let (mut stack, log) = fresh(Backend::Servers).await;
    append(&log, &turns(&stream("slow"), 0, &["early"])).await.unwrap();
    let bus = Recorder::new(|_| false);
    relay(&log, bus.clone()).await;
    drained(&log).await;

    let mut connection = sqlx::PgConnection::connect(&stack.postgres().url()).await.unwrap();
    let mut slow = connection.begin().await.unwrap();
    let take_a_position = "INSERT INTO meno_session.outbox (tenant, source, stream_id, sequence)
                           VALUES ('default', 'meno/session', 'slow', 1)";
    sqlx::query(take_a_position).execute(&mut *slow).await.unwrap();
    append(&log, &turns(&stream("quick"), 0, &["a later position"])).await.unwrap();
    bus.accepts(2).await;
    slow.commit().await.unwrap();
    assert_eq!(bus.accepts(3).await, [("quick".into(), 1), ("slow".into(), 1), ("slow".into(), 1)]);
}

#[tokio::test]
async fn nats_gets_the_stored_bytes_with_cloudevents_headers() {
    let (mut stack, log) = fresh(Backend::Servers).await;
    let traceparent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    let mut first = turns(&stream("s"), 0, &["one"]);
    first[0].time = Some("2026-03-01T09:30:00Z".parse().unwrap());
    first[0].traceparent = traceparent.into();
    append(&log, &first).await.unwrap();
    let unknown = append_unknown(&log, &stream("s")).await;

    relay(&log, nats_bus(&stack.nats().url()).await).await;
    let published = stack.nats().published(|all| all.len() == 2).await;
    assert_eq!(published[0].subject, "meno.v1.default.turn_taken.s");
    for (name, value) in [
        ("Nats-Msg-Id", "meno/session/default/s/1"),
        ("ce-id", "meno/session/default/s/1"),
        ("ce-source", "meno/session"),
        ("ce-subject", "s"),
        ("ce-sequence", "0000000001"),
        ("ce-type", "meno.v1.turn_taken"),
        ("ce-specversion", "1.0"),
        ("ce-time", "2026-03-01T09:30:00Z"),
        ("content-type", "application/protobuf"),
        ("traceparent", traceparent),
    ] {
        assert_eq!(published[0].headers.get(name).map(async_nats::HeaderValue::as_str), Some(value));
    }
    assert_eq!((published[1].subject.as_str(), &published[1].payload), ("meno.v1.default.from_the_future.s", &unknown));
}
