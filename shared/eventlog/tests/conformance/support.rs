//! Stores, events and relays for the tests.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use meno_eventlog::{
    Bus, Commit, Database, Erased, Error, FeedEntry, Location, Log, NatsBus, Position, Relay, Schema, Sql, Stream,
};
use meno_harness::{Backend, Stack, eventually};
use meno_proto::Source;
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, TurnTaken};
use meno_runtime::Tasks;

pub fn schema(service: &'static str) -> Schema {
    Schema {
        service,
        sqlite: sqlx::migrate!("tests/conformance/migrations/sqlite"),
        postgres: sqlx::migrate!("tests/conformance/migrations/postgres"),
    }
}

pub fn postgres_at(url: String) -> Location {
    Location::Postgres { url, connections: 8 }
}

pub fn location(stack: &mut Stack, backend: Backend) -> Location {
    match backend {
        Backend::Embedded => Location::Sqlite(stack.folder.path().into()),
        Backend::Servers => postgres_at(stack.postgres().url()),
    }
}

pub async fn open_at(location: &Location) -> Log {
    Log::new(Database::open(location, schema("session")).await.unwrap())
}

pub async fn open(stack: &mut Stack, backend: Backend) -> Log {
    open_at(&location(stack, backend)).await
}

pub async fn fresh(backend: Backend) -> (Stack, Log) {
    let mut stack = Stack::new(backend).await;
    let log = open(&mut stack, backend).await;
    (stack, log)
}

pub fn stream(id: &str) -> Stream {
    Stream::new(Source::Session, "default", id)
}

pub fn turns(stream: &Stream, head: u32, texts: &[&str]) -> Vec<Event> {
    let turn = |text: &&str| Body::TurnTaken(TurnTaken { learner_text: (*text).into(), ..TurnTaken::default() });
    stream.events(head, &Event::default(), texts.iter().map(turn))
}

pub async fn append(log: &Log, events: &[Event]) -> Result<(), Error> {
    log.write(Commit::default().append(events)?).await
}

pub async fn outbox_size(log: &Log) -> i64 {
    log.database().fetch::<(i64,)>(Sql::new("SELECT count(*) FROM outbox")).await.unwrap()[0].0
}

/// Stores a second event as a newer version might: with a body that this one does not know. Returns its bytes.
pub async fn append_unknown(log: &Log, stream: &Stream) -> Vec<u8> {
    let mut event = turns(stream, 1, &[""]);
    event[0].body = None;
    append(log, &event).await.unwrap();
    // Field 999, of length 2.
    let encoded = [prost::Message::encode_to_vec(&event[0]), vec![0xba, 0x3e, 2, 8, 1]].concat();
    let update =
        Sql::new("UPDATE events SET kind = 'from_the_future', encoded = $1 WHERE stream_id = $2 AND sequence = 2");
    log.database().execute(update.bind(encoded.clone()).bind(&stream.id)).await.unwrap();
    encoded
}

pub async fn nats_bus(url: &str) -> Arc<dyn Bus> {
    let bus = NatsBus::connect(url, Duration::from_hours(1)).await.unwrap();
    bus.connected().await.unwrap();
    Arc::new(bus)
}

pub async fn relay(log: &Log, bus: Arc<dyn Bus>) -> Tasks {
    let tasks = Tasks::default();
    Relay::start(log.clone(), bus, &tasks).await.unwrap();
    tasks
}

pub async fn drained(log: &Log) {
    eventually("the outbox is empty", async || (outbox_size(log).await == 0).then_some(())).await;
}

pub async fn erase(log: &Log, stream: &Stream) -> Erased {
    log.erase(stream, &Event::default(), Vec::new()).await.unwrap()
}

pub async fn is_erased(log: &Log, stream: &Stream) -> bool {
    let query = Sql::new("SELECT erased FROM streams WHERE tenant = $1 AND source = $2 AND stream_id = $3");
    let query = query.bind(&stream.tenant).bind(stream.source.as_str()).bind(&stream.id);
    log.database().fetch_first(query).await.unwrap() == Some((true,))
}

pub fn note(name: &str) -> Sql {
    Sql::new("INSERT INTO notes (name) VALUES ($1)").bind(name)
}

pub async fn notes(log: &Log) -> Vec<String> {
    let rows = log.database().fetch(Sql::new("SELECT name FROM notes ORDER BY id")).await.unwrap();
    rows.into_iter().map(|(name,)| name).collect()
}

/// Reads the default tenant's feed in small pages, through each position's text, until it has `count` entries.
pub async fn follow(log: &Log, mut after: Position, count: usize) -> Vec<FeedEntry> {
    let mut entries = Vec::new();
    let read = async || loop {
        let page = log.feed("default", after.to_string().parse().unwrap(), 7).await.unwrap();
        let Some(last) = page.last() else { return (entries.len() >= count).then_some(()) };
        after = last.position.clone();
        entries.extend(page);
    };
    eventually("the feed has the events", read).await;
    entries
}

/// Such as `a/1`.
pub fn names(entries: &[FeedEntry]) -> Vec<String> {
    entries.iter().map(|entry| format!("{}/{}", entry.envelope.stream_id, entry.envelope.sequence)).collect()
}

/// The files under `folder` that hold `words`.
pub fn files_with(folder: &Path, words: &str) -> Vec<String> {
    // In another process: closing a file here would drop SQLite's locks on it.
    let grep = std::process::Command::new("grep").args(["-rlaF", words]).arg(folder).output().unwrap();
    String::from_utf8(grep.stdout).unwrap().lines().map(Into::into).collect()
}
