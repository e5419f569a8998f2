//! Commits that arrive together share a transaction, and nothing else.

use futures::future::join_all;
use meno_eventlog::{Commit, Error, Sql};
use meno_harness::Backend;
use sqlx::{Connection, Executor, PgConnection};

use crate::support::{append, fresh, note, notes, outbox_size, stream, turns};

on_both_backends!(a_commit_that_is_refused_fails_none_of_its_neighbours);

fn first_turn(id: &str) -> Commit {
    Commit::default().append(&turns(&stream(id), 0, &["hello"])).unwrap()
}

async fn a_commit_that_is_refused_fails_none_of_its_neighbours(backend: Backend) {
    let (_stack, log) = fresh(backend).await;
    let commits = [
        first_turn("a").with(note("a")),
        first_turn("gap").append(&turns(&stream("gap"), 5, &["late"])).unwrap().with(note("gap")),
        first_turn("b"),
        first_turn("broken").and(Sql::new("INSERT INTO scrubs (tenant) VALUES (NULL)")),
        first_turn("c").with(note("c")),
    ];
    let results = join_all(commits.map(|commit| log.write(commit))).await;
    assert!(
        matches!(results[..], [Ok(()), Err(Error::Conflict), Ok(()), Err(Error::Unavailable(_)), Ok(())]),
        "{results:?}"
    );
    let mut kept = notes(&log).await;
    kept.sort();
    assert_eq!((kept, outbox_size(&log).await), (vec!["a".into(), "c".into()], 3));
}

#[tokio::test]
async fn commits_that_wait_together_are_one_transaction() {
    let (_stack, log) = fresh(Backend::Servers).await;
    let results = join_all((0..20).map(|id| log.write(first_turn(&id.to_string())))).await;
    assert!(results.iter().all(Result::is_ok), "{results:?}");
    let transactions = Sql::new("SELECT count(*), count(DISTINCT xmin::TEXT) FROM events");
    assert_eq!(log.database().fetch::<(i64, i64)>(transactions).await.unwrap(), [(20, 1)]);
}

#[tokio::test]
async fn a_head_that_another_replica_has_locked_holds_up_only_its_own_stream() {
    let (mut stack, log) = fresh(Backend::Servers).await;
    log.write(first_turn("locked")).await.unwrap();
    let mut frozen = PgConnection::connect(&stack.postgres().url()).await.unwrap();
    frozen.execute("BEGIN; SELECT FROM meno_session.streams FOR UPDATE").await.unwrap();

    let second = turns(&stream("locked"), 1, &["waits"]);
    let neighbour = async {
        log.write(first_turn("free")).await.unwrap();
        frozen.execute("ROLLBACK").await.unwrap();
    };
    tokio::join!(append(&log, &second), neighbour).0.unwrap();
    assert_eq!(outbox_size(&log).await, 3);
}
