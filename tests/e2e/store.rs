//! Session's own tables, and the way into them for other tests. The stores' own suite is in `shared/eventlog`.

use meno_eventlog::{Commit, Database, Error, Location, Log, Sql, Stream};
use meno_harness::{Backend, Stack};
use meno_proto::Source;
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, TurnTaken};

on_both_backends!(one_index_allows_one_open_session);

pub async fn open(stack: &mut Stack, backend: Backend) -> Log {
    let location = match backend {
        Backend::Embedded => Location::Sqlite(stack.folder.path().into()),
        Backend::Servers => Location::Postgres { url: stack.postgres().url(), connections: 8 },
    };
    Log::new(Database::open(&location, meno_session::schema()).await.unwrap())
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

async fn one_index_allows_one_open_session(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let insert = async |id: &str, sitting: u32, status: u32| {
        let row = Sql::new(
            "INSERT INTO sessions (tenant, session_id, learner_id, content_id, context_id, sitting, status, preview)
             VALUES ('default', $1, $2, 'lesson', $2, $3, $4, FALSE)",
        );
        log.database().execute(row.bind(id).bind(vec![1]).bind(sitting).bind(status)).await
    };
    insert("ended", 1, 2).await.unwrap();
    insert("open", 2, 1).await.unwrap();
    assert!(matches!(insert("also open", 3, 1).await, Err(Error::Conflict)));
}
