//! A reader of the feed gets every event once, wherever it stops and starts.

use futures::future::join_all;
use meno_eventlog::{Error, Position, Stream};
use meno_harness::{Backend, Postgres};
use meno_proto::Source;
use sqlx::{Connection, Executor, PgConnection};

use crate::support::{append, append_unknown, erase, follow, fresh, names, open_at, postgres_at, stream, turns};

on_both_backends!(
    a_reader_beside_writers_gets_each_event_once_in_its_streams_order,
    the_feed_has_one_tenants_stored_bytes_in_pages_that_fit_a_message,
    a_position_outlives_the_erasure_of_its_event,
    a_position_from_elsewhere_is_refused,
);

async fn a_reader_beside_writers_gets_each_event_once_in_its_streams_order(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let ids = ["a", "B", "c", "D", "e", "F"];
    let write = async |id| {
        for head in (0..60).step_by(2) {
            append(&log, &turns(&stream(id), head, &["one", "two"])).await.unwrap();
        }
    };
    let (_, entries) = tokio::join!(join_all(ids.map(write)), follow(&log, Position::default(), 360));
    for id in ids {
        let own = entries.iter().filter(|entry| entry.envelope.stream_id == id);
        assert_eq!(own.map(|entry| entry.envelope.sequence).collect::<Vec<_>>(), (1..=60).collect::<Vec<_>>());
    }
}

async fn the_feed_has_one_tenants_stored_bytes_in_pages_that_fit_a_message(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let large = "x".repeat(200 << 10);
    append(&log, &turns(&Stream::new(Source::Session, "other", "large"), 0, &[large.as_str(); 20])).await.unwrap();
    append(&log, &turns(&stream("s"), 0, &["one"])).await.unwrap();
    let unknown = append_unknown(&log, &stream("s")).await;

    let entries = follow(&log, Position::default(), 2).await;
    assert_eq!((entries.len(), &entries[1].envelope.encoded), (2, &unknown));
    assert_eq!(entries[0].envelope.event().unwrap(), turns(&stream("s"), 0, &["one"])[0]);
    assert_eq!(log.feed("other", Position::default(), 100).await.unwrap().len(), 15);
}

async fn a_position_outlives_the_erasure_of_its_event(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    append(&log, &turns(&stream("s"), 0, &["turn"; 50])).await.unwrap();
    let last = follow(&log, Position::default(), 50).await.pop().unwrap().position;
    erase(&log, &stream("s")).await;
    assert_eq!(names(&follow(&log, last, 1).await), ["s/51"]);
}

async fn a_position_from_elsewhere_is_refused(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    append(&log, &turns(&stream("s"), 0, &["one"])).await.unwrap();
    let position = follow(&log, Position::default(), 1).await.remove(0).position;
    assert!(matches!(log.feed("other", position, 1).await, Err(Error::UnknownPosition)));
    for text in ["7", "a:b:c:d", "1:1:meno/session:\0", "99999999999999999999:1:meno/session:s"] {
        assert!(matches!(text.parse::<Position>(), Err(Error::UnknownPosition)), "{text}");
    }
}

#[tokio::test]
async fn a_transaction_that_commits_late_is_neither_skipped_nor_put_ahead_of_its_stream() {
    let (mut stack, log) = fresh(Backend::Servers).await;
    let mut slow = PgConnection::connect(&stack.postgres().url()).await.unwrap();
    let append_slowly = |id: &'static str, sequence: i64| {
        let append = "SELECT take_steps(FALSE, '{}', '{}', '{}', '{default}', '{meno/session}', ARRAY[$1], ARRAY[$2],
                      ARRAY[''], ARRAY[''::BYTEA], '{}', '{}', '{}', '{}', '{}', '{}')";
        sqlx::query(append).bind(id).bind(sequence)
    };
    slow.execute("SET search_path = meno_session; BEGIN").await.unwrap();
    slow.execute(append_slowly("slow", 1)).await.unwrap();
    append(&log, &turns(&stream("quick"), 0, &["commits first"])).await.unwrap();
    assert_eq!(log.feed("default", Position::default(), 10).await.unwrap(), []);

    slow.execute(append_slowly("quick", 2)).await.unwrap();
    slow.execute("COMMIT").await.unwrap();
    assert_eq!(names(&follow(&log, Position::default(), 3).await), ["slow/1", "quick/1", "quick/2"]);
}

#[tokio::test]
async fn a_restore_keeps_the_positions_in_its_dump_and_refuses_later_ones() {
    let (old, new) = tokio::join!(Postgres::start(), Postgres::start());
    let log = open_at(&postgres_at(old.url())).await;
    // Takes the old server's transaction ids far past the new one's.
    let mut connection = PgConnection::connect(&old.url()).await.unwrap();
    connection
        .execute("DO $$ BEGIN FOR i IN 1..5000 LOOP PERFORM txid_current(); COMMIT; END LOOP; END $$")
        .await
        .unwrap();
    append(&log, &turns(&stream("s"), 0, &["one", "two"])).await.unwrap();
    old.dump_into(&new);
    append(&log, &turns(&stream("s"), 2, &["lost"])).await.unwrap();
    let before = follow(&log, Position::default(), 3).await;

    let log = open_at(&postgres_at(new.url())).await;
    append(&log, &turns(&stream("a"), 0, &["new"])).await.unwrap();
    append(&log, &turns(&stream("s"), 2, &["in its place"])).await.unwrap();
    assert_eq!(names(&follow(&log, before[0].position.clone(), 3).await), ["s/2", "a/1", "s/3"]);
    assert!(matches!(log.feed("default", before[2].position.clone(), 1).await, Err(Error::UnknownPosition)));
}
