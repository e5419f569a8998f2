//! The conformance suite that both buses pass, and the relay that feeds them.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use meno_eventlog::{Bus, BusError, Consumer, Envelope, InProcessBus, Log, NatsBus, Relay};
use meno_harness::{Backend, PATIENCE, Stack, eventually};
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, SessionEnded};
use meno_runtime::Tasks;
use sqlx::Connection;

use crate::store::{append, append_unknown, fresh, outbox_size, stream, turns};

on_both_backends!(
    a_consumer_gets_every_event_of_its_kind,
    an_event_that_fails_is_offered_again,
    an_event_that_always_fails_is_parked_and_blocks_no_other,
    first_copies_keep_their_order_through_failures_and_rival_relays,
    a_store_that_has_fed_nats_keeps_its_outbox_for_nats,
);

/// Records what it is offered, as stream id and sequence, and fails where `fails` says so of the offers so far.
struct Recorder {
    offers: Mutex<Vec<(String, u32)>>,
    fails: fn(&[(String, u32)]) -> bool,
    accepted: Mutex<Vec<(String, u32)>>,
}

impl Recorder {
    fn new(fails: fn(&[(String, u32)]) -> bool) -> Arc<Self> {
        Arc::new(Self { offers: Mutex::default(), fails, accepted: Mutex::default() })
    }

    fn offer(&self, stream_id: &str, sequence: u32) -> Result<(), BusError> {
        let mut offers = self.offers.lock().unwrap();
        offers.push((stream_id.into(), sequence));
        if (self.fails)(&offers) {
            return Err("an injected failure".into());
        }
        self.accepted.lock().unwrap().push((stream_id.into(), sequence));
        Ok(())
    }

    async fn accepts(&self, count: usize) -> Vec<(String, u32)> {
        let enough = async || Some(self.accepted.lock().unwrap().clone()).filter(|accepted| accepted.len() >= count);
        let mut accepted = eventually("the events are delivered", enough).await;
        accepted.sort();
        accepted
    }
}

#[async_trait]
impl Consumer for Recorder {
    fn name(&self) -> &'static str {
        "recorder"
    }

    fn kind(&self) -> &'static str {
        "turn_taken"
    }

    async fn consume(&self, event: Event) -> Result<(), BusError> {
        self.offer(&event.stream_id, event.sequence)
    }
}

#[async_trait]
impl Bus for Recorder {
    async fn publish(&self, envelope: &Envelope) -> Result<(), BusError> {
        tokio::task::yield_now().await;
        self.offer(&envelope.stream_id, envelope.sequence.try_into()?)
    }

    fn subscribe(&self, _: Arc<dyn Consumer>, _: &Tasks) {}

    fn is_nats(&self) -> bool {
        false
    }
}

async fn nats_bus(url: &str) -> Arc<dyn Bus> {
    Arc::new(NatsBus::connect(url, Duration::from_hours(1)).await.unwrap())
}

async fn relay(log: &Log, bus: Arc<dyn Bus>) -> Tasks {
    let tasks = Tasks::default();
    Relay::start(log.clone(), bus, &tasks).await.unwrap();
    tasks
}

async fn consumed_by(backend: Backend, consumer: Arc<Recorder>) -> (Stack, Log) {
    let (mut stack, log) = fresh(backend).await;
    let bus = match backend {
        Backend::Embedded => Arc::new(InProcessBus::default()),
        Backend::Servers => nats_bus(&stack.nats().url()).await,
    };
    bus.subscribe(consumer, &Tasks::default());
    relay(&log, bus).await;
    (stack, log)
}

async fn drained(log: &Log) {
    eventually("the outbox is empty", async || (outbox_size(log).await == 0).then_some(())).await;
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

#[tokio::test]
async fn a_password_in_the_nats_url_is_used_and_a_wrong_one_is_logged() {
    let (stack, nats) = (
        Stack::new(Backend::Embedded).await,
        meno_harness::Nats::start_with(&["--user", "meno", "--pass", "p@ss"]).await,
    );
    let url = |password: &str| nats.url().replace("//", &format!("//meno:{password}@"));
    let mut refused = stack.serve(&["--nats-url", &url("guess")]).await;
    refused.client().learner(1).await;
    refused.process.wait_for("uthorization").await;
    assert!(!refused.process.output().contains("guess"));
    refused.process.crash();

    let (_meno, mut stack) = (stack.serve(&["--nats-url", &url("p%40ss")]).await, stack);
    drained(&crate::store::open(&mut stack, Backend::Embedded).await).await;
}
