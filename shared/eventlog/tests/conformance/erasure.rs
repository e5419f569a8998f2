//! An erased stream leaves the database, its files and the bus, and nothing brings it back.

use std::sync::Arc;

use async_trait::async_trait;
use futures::future::join_all;
use meno_eventlog::{
    Bus, BusError, Commit, Consumer, Envelope, Erased, Error, Log, Position, Receipt, RequestKey, Sql, Stream,
    republish,
};
use meno_harness::{Backend, Nats, PATIENCE, Published};
use meno_proto::Source;
use meno_proto::v1::event::Body;
use meno_proto::v1::{ContentPublished, Event, GradeRecorded, SessionEnded, SessionErased, SessionRef};
use meno_runtime::Tasks;
use tokio::sync::Notify;

use crate::support::{
    append, drained, erase, files_with, follow, fresh, is_erased, nats_bus, note, notes, outbox_size, relay, stream,
    turns,
};

on_both_backends!(
    an_erasure_leaves_one_notice_and_touches_no_other_stream,
    an_erased_stream_takes_no_write_even_if_it_never_began,
    an_erasure_that_fails_changes_nothing,
    writes_that_race_an_erasure_are_removed_or_refused,
    an_erasure_clears_nats_of_every_services_events_but_the_notices,
    an_event_that_reaches_nats_late_is_cleared_though_its_sender_died,
    a_paused_relay_brings_nothing_back,
    a_republish_in_flight_brings_nothing_back,
);

fn request(tenant: &str, owner: &str, id: &str) -> RequestKey {
    RequestKey { tenant: tenant.into(), owner: owner.into(), id: id.into() }
}

async fn keep_receipt(log: &Log, request: &RequestKey, stream_id: &str) {
    let receipt = Receipt { fingerprint: vec![1], stream_id: stream_id.into(), sequence: 1 };
    log.write(Commit::default().receipt(request, receipt)).await.unwrap();
}

fn subjects(published: &[Published]) -> Vec<&str> {
    let mut subjects: Vec<_> = published.iter().map(|it| it.subject.trim_start_matches("meno.v1.")).collect();
    subjects.sort_unstable();
    subjects
}

async fn an_erasure_leaves_one_notice_and_touches_no_other_stream(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let (gone, others) = (stream("s"), [stream("t"), Stream::new(Source::Session, "other", "s")]);
    for stream in others.iter().chain([&gone]) {
        append(&log, &turns(stream, 0, &["one", "two"])).await.unwrap();
        keep_receipt(&log, &request(&stream.tenant, "ada", &stream.id), &stream.id).await;
    }
    let envelope = Event { request_id: "why".into(), session: Some(SessionRef::default()), ..Event::default() };
    let erase =
        async || log.erase(&gone, &envelope, vec![note("also"), Sql::new("DELETE FROM notes WHERE FALSE")]).await;
    assert_eq!(erase().await.unwrap(), Erased::Now { events: 2 });
    assert_eq!(erase().await.unwrap(), Erased::Already);

    let notice = gone.events(2, &Event { session: None, ..envelope.clone() }, [Body::SessionErased(SessionErased {})]);
    assert_eq!(log.read(&gone, 0, 10).await.unwrap().events, notice);
    assert!(is_erased(&log, &gone).await);
    assert_eq!(log.receipt(&request("default", "ada", "s")).await.unwrap(), None);
    assert_eq!((outbox_size(&log).await, notes(&log).await), (5, vec!["also".into()]));
    for other in &others {
        assert!(!is_erased(&log, other).await);
        assert_eq!(log.read(other, 0, 10).await.unwrap().events.len(), 2);
        assert!(log.receipt(&request(&other.tenant, "ada", &other.id)).await.unwrap().is_some());
    }
}

async fn an_erased_stream_takes_no_write_even_if_it_never_began(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let (gone, kept) = (stream("gone"), stream("kept"));
    assert_eq!(erase(&log, &gone).await, Erased::Now { events: 0 });
    for head in 0..3 {
        assert!(matches!(append(&log, &turns(&gone, head, &["late"])).await, Err(Error::Conflict)), "{head}");
    }
    assert!(matches!(log.write(Commit::default().with(note("late")).guard(&gone)).await, Err(Error::Conflict)));

    log.write(Commit::default().with(note("fine")).guard(&kept)).await.unwrap();
    assert_eq!((log.head(&kept).await.unwrap(), notes(&log).await), (0, vec!["fine".into()]));
    log.write(Commit::default().guard(&kept).append(&turns(&kept, 0, &["first"])).unwrap()).await.unwrap();
}

async fn an_erasure_that_fails_changes_nothing(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    append(&log, &turns(&stream("s"), 0, &["kept"])).await.unwrap();
    assert!(log.erase(&stream("s"), &Event::default(), vec![note("twice"), note("twice")]).await.is_err());
    assert!(!is_erased(&log, &stream("s")).await);
    assert_eq!(log.read(&stream("s"), 0, 10).await.unwrap().events, turns(&stream("s"), 0, &["kept"]));
}

async fn writes_that_race_an_erasure_are_removed_or_refused(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    for round in 0..20 {
        let stream = stream(&round.to_string());
        let until_refused = async |commit: &dyn Fn(u32) -> Commit| {
            let mut written = 0;
            loop {
                match log.write(commit(written)).await {
                    Ok(()) => written += 1,
                    Err(Error::Conflict) => return written,
                    Err(error) => panic!("{error}"),
                }
            }
        };
        let turn = |head| Commit::default().append(&turns(&stream, head, &["racing"])).unwrap();
        let guarded = |number: u32| Commit::default().with(note(&number.to_string())).guard(&stream);
        let erase = async || {
            for _ in 0..round {
                log.head(&stream).await.unwrap();
            }
            log.erase(&stream, &Event::default(), vec![Sql::new("DELETE FROM notes")]).await.unwrap()
        };
        let (events, _, erased) =
            tokio::join!(until_refused(&turn), until_refused(&guarded), join_all([erase(), erase()]));

        assert!(erased.contains(&Erased::Now { events }) && erased.contains(&Erased::Already), "{erased:?}");
        assert_eq!(log.read(&stream, 0, 10).await.unwrap().events.len(), 1);
        assert_eq!((notes(&log).await.len(), outbox_size(&log).await), (0, round + 1));
    }
}

/// Deleting rows makes SQLite move their neighbours between pages, so erase many streams whose rows are mixed.
#[tokio::test]
async fn erased_words_leave_sqlites_files() {
    let (stack, log) = fresh(Backend::Embedded).await;
    let words = |id: usize| format!("<words of {id}>");
    for head in 0..20 {
        let mut commit = Commit::default();
        for id in 0..100 {
            let text = words(id).repeat(1 + (id * 7 + head as usize * 13).pow(2) % if id % 25 == 0 { 900 } else { 40 });
            let receipt = Receipt { fingerprint: vec![1], stream_id: id.to_string(), sequence: head + 1 };
            commit = commit.append(&turns(&stream(&id.to_string()), head, &[&text])).unwrap();
            commit = commit.receipt(&request("default", &words(id), &head.to_string()), receipt);
        }
        log.write(commit).await.unwrap();
    }
    let mut left = Vec::new();
    for id in (0..100).map(|step| step * 37 % 100) {
        assert!(!files_with(stack.folder.path(), &words(id)).is_empty());
        erase(&log, &stream(&id.to_string())).await;
        left.extend(files_with(stack.folder.path(), &words(id)));
    }
    assert_eq!(left, [""; 0]);
}

#[tokio::test]
async fn a_large_sqlite_file_is_rewritten_when_it_is_next_opened() {
    let (mut stack, log) = fresh(Backend::Embedded).await;
    let owed =
        async |log: &Log| log.database().fetch::<(bool,)>(Sql::new("PRAGMA user_version")).await.unwrap() == [(true,)];
    log.database().execute(Sql::new("INSERT INTO notes (words) VALUES (zeroblob(33 << 20))")).await.unwrap();
    append(&log, &turns(&stream("s"), 0, &["a secret"])).await.unwrap();
    erase(&log, &stream("s")).await;
    assert_eq!(files_with(stack.folder.path(), "a secret"), [""; 0]);
    assert!(owed(&log).await);
    log.database().close().await;
    assert!(!owed(&crate::support::open(&mut stack, Backend::Embedded).await).await);
}

async fn an_erasure_clears_nats_of_every_services_events_but_the_notices(backend: Backend) {
    let ((_stack, log), mut nats) = (fresh(backend).await, Nats::start().await);
    let (gone, grades) = (stream("s"), Stream::new(Source::Assessment, "default", "s"));
    let one = |stream: &Stream, head, body| stream.events(head, &Event::default(), [body]);
    let events = [
        turns(&gone, 0, &["a secret"; 3]),
        one(&gone, 3, Body::SessionEnded(SessionEnded::default())),
        one(&grades, 0, Body::GradeRecorded(GradeRecorded::default())),
        turns(&stream("t"), 0, &["kept"]),
        turns(&Stream::new(Source::Session, "other", "s"), 0, &["kept"]),
        one(&Stream::new(Source::Content, "default", "s"), 0, Body::ContentPublished(ContentPublished::default())),
    ];
    append(&log, &events.concat()).await.unwrap();
    relay(&log, nats_bus(&nats.url()).await).await;
    drained(&log).await;
    meno_harness::eventually("NATS writes its files", async || files_with(nats.folder(), "a secret").pop()).await;

    let mut left = vec!["default.content_published.s", "default.turn_taken.t", "other.turn_taken.s"];
    for stream in [&gone, &grades] {
        erase(&log, stream).await;
        drained(&log).await;
        left.insert(1, "default.session_erased.s");
        assert_eq!(subjects(&nats.published(|_| true).await), left);
    }
    nats.restart().await;
    assert_eq!(files_with(nats.folder(), "a secret"), [""; 0]);
    nats_bus(&nats.url()).await.forget("default", "s").await.unwrap();
    assert_eq!(subjects(&nats.published(|_| true).await), left);
}

async fn an_event_that_reaches_nats_late_is_cleared_though_its_sender_died(backend: Backend) {
    let ((_stack, log), nats) = (fresh(backend).await, Nats::start().await);
    append(&log, &turns(&stream("s"), 0, &["a secret"])).await.unwrap();
    let in_hand = follow(&log, Position::default(), 1).await.remove(0).envelope;
    erase(&log, &stream("s")).await;
    let bus = nats_bus(&nats.url()).await;
    relay(&log, bus.clone()).await;
    drained(&log).await;

    bus.publish(&in_hand).await.unwrap();
    nats.published(|all| subjects(all) == ["default.session_erased.s"]).await;
}

/// Holds a turn back until its stream has been erased, and another relay has cleared it from NATS.
struct Paused {
    bus: Arc<dyn Bus>,
    holding: Notify,
    resumed: Notify,
}

impl Paused {
    async fn before(nats: &Nats, log: &Log) -> Arc<Self> {
        append(log, &turns(&stream("s"), 0, &["a secret"])).await.unwrap();
        Arc::new(Self { bus: nats_bus(&nats.url()).await, holding: Notify::new(), resumed: Notify::new() })
    }

    async fn erase_meanwhile(&self, log: &Log) {
        self.holding.notified().await;
        erase(log, &stream("s")).await;
        let rival = relay(log, self.bus.clone()).await;
        drained(log).await;
        rival.stop(PATIENCE).await;
        // So that only the sender can clear up.
        log.database().execute(Sql::new("UPDATE scrubs SET due_at_ms = $1").bind(i64::MAX)).await.unwrap();
        self.resumed.notify_one();
    }
}

#[async_trait]
impl Bus for Paused {
    async fn publish(&self, envelope: &Envelope) -> Result<(), BusError> {
        if envelope.kind == "turn_taken" {
            self.holding.notify_one();
            self.resumed.notified().await;
        }
        self.bus.publish(envelope).await
    }

    async fn forget(&self, tenant: &str, stream_id: &str) -> Result<(), BusError> {
        self.bus.forget(tenant, stream_id).await
    }

    fn subscribe(&self, _: Arc<dyn Consumer>, _: &Tasks) {}

    fn is_nats(&self) -> bool {
        true
    }
}

async fn a_paused_relay_brings_nothing_back(backend: Backend) {
    let ((_stack, log), nats) = (fresh(backend).await, Nats::start().await);
    let paused = Paused::before(&nats, &log).await;
    let relay = relay(&log, paused.clone()).await;
    paused.erase_meanwhile(&log).await;
    assert!(relay.stop(PATIENCE).await);
    assert_eq!(subjects(&nats.published(|_| true).await), ["default.session_erased.s"]);
}

async fn a_republish_in_flight_brings_nothing_back(backend: Backend) {
    let ((_stack, log), nats) = (fresh(backend).await, Nats::start().await);
    let paused = Paused::before(&nats, &log).await;
    let (sent, ()) = tokio::join!(republish(&log, paused.as_ref(), drop), paused.erase_meanwhile(&log));
    sent.unwrap();
    assert_eq!(subjects(&nats.published(|_| true).await), ["default.session_erased.s"]);
}
