//! Appending and reading.

use futures::future::join_all;
use meno_eventlog::{Commit, Error, MAX_EVENT_BYTES, Receipt, RequestKey, Sql, Stream};
use meno_harness::Backend;
use meno_proto::Source;

use crate::support::{append, fresh, note, notes, open, outbox_size, stream, turns};

on_both_backends!(
    an_append_must_match_the_head,
    of_appends_that_race_exactly_one_is_stored,
    a_commit_is_stored_whole_or_not_at_all,
    a_request_has_one_receipt,
    streams_are_apart_by_tenant_source_and_id,
    a_read_is_paged_by_count_and_by_size,
    an_old_binary_opens_a_newer_schema,
    a_batch_is_whole_and_has_no_rule_on_rows,
    every_type_of_value_can_be_null,
);

async fn an_append_must_match_the_head(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let stream = stream("s");
    assert!(matches!(append(&log, &turns(&stream, 1, &["starts at 2"])).await, Err(Error::Conflict)));

    let stored = turns(&stream, 0, &["one", "two \0 🦀 שלום"]);
    append(&log, &stored).await.unwrap();
    for head in [0, 1, 3] {
        assert!(matches!(append(&log, &turns(&stream, head, &["late"])).await, Err(Error::Conflict)), "{head}");
    }
    assert_eq!(log.head(&stream).await.unwrap(), 2);
    assert_eq!(log.read(&stream, 0, 10).await.unwrap().events, stored);
}

async fn of_appends_that_race_exactly_one_is_stored(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let stream = stream("s");
    for head in [0, 2] {
        let events = turns(&stream, head, &["first", "second"]);
        let results = join_all((0..16).map(|_| append(&log, &events))).await;
        assert_eq!(results.iter().filter(|result| result.is_ok()).count(), 1);
        assert_eq!(results.iter().filter(|result| matches!(result, Err(Error::Conflict))).count(), 15);
    }
    assert_eq!(outbox_size(&log).await, 4);
}

async fn a_commit_is_stored_whole_or_not_at_all(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let request = RequestKey { tenant: "default".into(), owner: "o".into(), id: "r".into() };
    let good = || {
        let receipt = Receipt { fingerprint: vec![1], stream_id: "a".into(), sequence: 1 };
        Commit::default().receipt(&request, receipt).append(&turns(&stream("a"), 0, &["fine"])).unwrap()
    };
    for spoilt in
        [good().append(&turns(&stream("b"), 5, &["a gap"])).unwrap(), good().with(Sql::new("DELETE FROM notes"))]
    {
        assert!(matches!(log.write(spoilt).await, Err(Error::Conflict)));
    }
    let huge = turns(&stream("b"), 0, &[&"x".repeat(MAX_EVENT_BYTES)]);
    assert!(matches!(good().append(&huge), Err(Error::TooLarge(_))));

    assert_eq!(log.head(&stream("a")).await.unwrap(), 0);
    assert_eq!(log.receipt(&request).await.unwrap(), None);
    assert_eq!(outbox_size(&log).await, 0);
    log.write(good().and(Sql::new("DELETE FROM notes"))).await.unwrap();
}

async fn a_request_has_one_receipt(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let key = |tenant: &str, owner: &str| RequestKey { tenant: tenant.into(), owner: owner.into(), id: "r\0".into() };
    let receipt = |sequence| Receipt { fingerprint: vec![0, 255], stream_id: "s".into(), sequence };
    let write = async |key: RequestKey, sequence| log.write(Commit::default().receipt(&key, receipt(sequence))).await;

    write(key("north", "a\0"), 1).await.unwrap();
    assert!(matches!(write(key("north", "a\0"), 2).await, Err(Error::Conflict)));
    write(key("north", "a\0b"), 3).await.unwrap();
    write(key("south", "a\0"), 4).await.unwrap();
    assert_eq!(log.receipt(&key("north", "a\0")).await.unwrap(), Some(receipt(1)));
}

async fn streams_are_apart_by_tenant_source_and_id(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let streams = [
        stream("s"),
        stream("t"),
        Stream::new(Source::Content, "default", "s"),
        Stream::new(Source::Session, "other", "s"),
    ];
    for stream in &streams {
        append(&log, &turns(stream, 0, &["only"])).await.unwrap();
    }
    for stream in &streams {
        assert_eq!(log.read(stream, 0, 10).await.unwrap().events, turns(stream, 0, &["only"]));
    }
}

async fn a_read_is_paged_by_count_and_by_size(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let (stream, text) = (stream("s"), "x".repeat(200 << 10));
    append(&log, &turns(&stream, 0, &[text.as_str(); 20])).await.unwrap();
    for (after, limit, count, more) in [(0, 3, 3, true), (0, 100, 15, true), (15, 5, 5, false), (20, 5, 0, false)] {
        let page = log.read(&stream, after, limit).await.unwrap();
        assert_eq!(
            page.events.iter().map(|event| event.sequence).collect::<Vec<_>>(),
            (after + 1..=after + count).collect::<Vec<_>>()
        );
        assert_eq!(page.more, more);
    }
}

async fn an_old_binary_opens_a_newer_schema(backend: Backend) {
    let (mut stack, log) = fresh(backend).await;
    append(&log, &turns(&stream("s"), 0, &["kept"])).await.unwrap();
    for newer in [
        "INSERT INTO log_migrations (version, description, success, checksum, execution_time) VALUES (9999, 'newer', TRUE, $1, 0)",
        "INSERT INTO service_migrations (version, description, success, checksum, execution_time) VALUES (9999, 'newer', TRUE, $1, 0)",
    ] {
        log.database().execute(Sql::new(newer).bind(vec![0])).await.unwrap();
    }
    log.database().close().await;
    assert_eq!(open(&mut stack, backend).await.head(&stream("s")).await.unwrap(), 1);
}

async fn a_batch_is_whole_and_has_no_rule_on_rows(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    log.database().batch(vec![Sql::new("DELETE FROM notes"), note("a")]).await.unwrap();
    assert!(matches!(log.database().batch(vec![note("b"), note("a")]).await, Err(Error::Conflict)));
    log.database().batch(Vec::new()).await.unwrap();
    assert_eq!(notes(&log).await, ["a"]);
}

async fn every_type_of_value_can_be_null(backend: Backend) {
    type Note = (Option<String>, Option<i64>, Option<f64>, Option<bool>, Option<Vec<u8>>);
    let (_stack, log) = fresh(backend).await;
    let rows = [Note::default(), (Some("a".into()), Some(-1), Some(0.1), Some(true), Some(vec![0]))];
    for (name, order, score, passed, words) in rows.clone() {
        let insert = Sql::new(r#"INSERT INTO notes (name, "order", score, passed, words) VALUES ($1, $2, $3, $4, $5)"#);
        log.database().execute(insert.bind(name).bind(order).bind(score).bind(passed).bind(words)).await.unwrap();
    }
    let query = Sql::new(r#"SELECT name, "order", score, passed, words FROM notes"#).text("ORDER BY id");
    assert_eq!(log.database().fetch::<Note>(query).await.unwrap(), rows);
}
