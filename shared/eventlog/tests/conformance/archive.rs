//! A store moves between databases whole, or not at all.

use std::fs;
use std::path::PathBuf;

use meno_eventlog::archive::{ArchiveError, TableCount, export, import};
use meno_eventlog::{Commit, Database, Log, Position, Receipt, Relay, RequestKey, Sql};
use meno_harness::{Backend, Stack};

use crate::recorder::Recorder;
use crate::support::{
    append, append_unknown, drained, erase, follow, is_erased, location, names, note, notes, relay, schema, stream,
    turns,
};

on_both_backends!(
    a_store_moves_whole_to_either_database,
    an_export_beside_a_writer_is_of_one_moment,
    a_spoilt_file_is_refused,
    a_target_must_be_empty_and_have_the_same_services_and_schema,
    a_row_that_is_refused_undoes_every_service,
);

struct Store {
    stack: Stack,
    databases: [Database; 2],
    session: Log,
}

impl Store {
    async fn empty(backend: Backend) -> Self {
        let mut stack = Stack::new(backend).await;
        let location = location(&mut stack, backend);
        let open = async |service| Database::open(&location, schema(service)).await.unwrap();
        let databases = [open("session").await, open("assessment").await];
        Self { stack, session: Log::new(databases[0].clone()), databases }
    }

    async fn filled(backend: Backend) -> Self {
        let store = Self::empty(backend).await;
        let log = &store.session;
        append(log, &turns(&stream("z"), 0, &["\0 🦀"; 150])).await.unwrap();
        append(log, &[turns(&stream("a"), 0, &["one"]), turns(&stream("B"), 0, &["one"])].concat()).await.unwrap();
        append_unknown(log, &stream("a")).await;
        erase(log, &stream("gone")).await;
        let receipt = Receipt { fingerprint: vec![0], stream_id: "a".into(), sequence: 1 };
        log.write(Commit::default().receipt(&request(), receipt).with(note("nulls"))).await.unwrap();
        let full = Sql::new(r#"INSERT INTO notes (name, "order", score, passed, words) VALUES ('é', $1, 1, TRUE, $2)"#);
        store.databases[1].execute(full.bind(i64::MIN).bind(Vec::new())).await.unwrap();
        store
    }

    async fn export(&self) -> (PathBuf, Vec<TableCount>) {
        let path = self.stack.folder.path().join(meno_harness::new_id());
        let counts = export(&self.databases, &path).await.unwrap();
        (path, counts)
    }

    async fn assert_untouched(&self) {
        assert_eq!(self.session.head(&stream("z")).await.unwrap(), 0);
        assert_eq!(
            self.databases[0].fetch::<(bool,)>(Sql::new("SELECT feeds_nats FROM relay")).await.unwrap(),
            [(false,)]
        );
    }
}

fn request() -> RequestKey {
    RequestKey { tenant: "default".into(), owner: "ada\0".into(), id: "r".into() }
}

async fn a_store_moves_whole_to_either_database(backend: Backend) {
    let source = Store::filled(backend).await;
    Relay::reserve_for_nats(&Log::new(source.databases[1].clone())).await.unwrap();
    let (path, counts) = source.export().await;
    assert!(counts.contains(&TableCount { service: "session".into(), table: "events".into(), rows: 154 }));
    assert!(matches!(export(&source.databases, &path).await, Err(ArchiveError::File(_))));
    let feed = follow(&source.session, Position::default(), 154).await;

    for backend in [Backend::Embedded, Backend::Servers] {
        let Store { stack: _stack, databases: [session, assessment], session: log } = Store::empty(backend).await;
        assert_eq!(import(&[assessment.clone(), session], &path).await.unwrap(), counts);
        assert_eq!(follow(&log, Position::default(), 154).await, feed);
        assert!(is_erased(&log, &stream("gone")).await && log.receipt(&request()).await.unwrap().is_some());
        let own = Sql::new(r#"SELECT name, "order", score, passed, words, feeds_nats FROM notes, relay"#);
        let own: Vec<(String, i64, f64, bool, Vec<u8>, bool)> = assessment.fetch(own).await.unwrap();
        assert_eq!(own, [("é".into(), i64::MIN, 1.0, true, Vec::new(), true)]);

        log.write(Commit::default().append(&turns(&stream("z"), 150, &["on"])).unwrap().with(note("new")))
            .await
            .unwrap();
        assert_eq!(notes(&log).await, ["nulls", "new"]);
        assert_eq!(names(&follow(&log, feed[153].position.clone(), 1).await), ["z/151"]);
        let bus = Recorder::new(|_| false);
        relay(&log, bus.clone()).await;
        drained(&log).await;
        let sent = bus.accepted.lock().unwrap().clone();
        assert_eq!(sent.len(), 155);
        assert!(sent.iter().filter(|(id, _)| id == "z").map(|(_, sequence)| *sequence).eq(1..=151));
    }
}

async fn an_export_beside_a_writer_is_of_one_moment(backend: Backend) {
    let store = Store::empty(backend).await;
    let write = async {
        for id in (0..100).map(|id: u32| id.to_string()) {
            let commit = Commit::default().append(&turns(&stream(&id), 0, &["turn"])).unwrap();
            store.session.write(commit.with(note(&id))).await.unwrap();
        }
    };
    let exports = async {
        for _ in 0..10 {
            let (_, counts) = store.export().await;
            let rows = |table| counts.iter().find(|count| count.table == table).unwrap().rows;
            assert_eq!(["events", "outbox", "notes"].map(rows), [rows("streams"); 3]);
        }
    };
    tokio::join!(write, exports);
}

async fn a_spoilt_file_is_refused(backend: Backend) {
    let (source, target) = tokio::join!(Store::filled(Backend::Embedded), Store::empty(backend));
    let (path, _) = source.export().await;
    let whole = fs::read(&path).unwrap();
    let refusal = async |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        import(&target.databases, &path).await.unwrap_err()
    };
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();

    for length in (12..whole.len()).step_by(499).chain([whole.len() - 36, whole.len() - 1]) {
        assert!(matches!(refusal(&whole[..length]).await, ArchiveError::Truncated), "{length}");
    }
    for at in (16..whole.len()).step_by(499) {
        assert!(matches!(refusal(&flipped(at)).await, ArchiveError::Damaged | ArchiveError::Truncated), "{at}");
    }
    assert!(matches!(refusal(&whole.repeat(2)).await, ArchiveError::Damaged));
    assert!(matches!(refusal(&flipped(15)).await, ArchiveError::UnknownFormat(3)));
    assert!(matches!(refusal(b"").await, ArchiveError::NotAnArchive));
    target.assert_untouched().await;
}

async fn a_target_must_be_empty_and_have_the_same_services_and_schema(backend: Backend) {
    let (source, target) = tokio::join!(Store::filled(Backend::Embedded), Store::empty(backend));
    let (path, _) = source.export().await;
    assert!(matches!(import(&target.databases[..1], &path).await, Err(ArchiveError::OtherServices { .. })));

    target.databases[1].execute(note("in the way")).await.unwrap();
    let refusal = import(&target.databases, &path).await.unwrap_err();
    assert_eq!(refusal.to_string(), "the target is not empty: assessment has rows in notes");

    target.databases[1].execute(Sql::new("UPDATE service_migrations SET version = 2")).await.unwrap();
    assert!(matches!(import(&target.databases, &path).await, Err(ArchiveError::OtherSchema(_))));
    target.assert_untouched().await;
}

async fn a_row_that_is_refused_undoes_every_service(backend: Backend) {
    let (source, target) = tokio::join!(Store::filled(Backend::Embedded), Store::empty(backend));
    source.databases[1].execute(Sql::new("INSERT INTO notes (passed) VALUES (TRUE)")).await.unwrap();
    target.databases[1].execute(Sql::new("CREATE UNIQUE INDEX one_pass ON notes (passed)")).await.unwrap();
    assert!(matches!(import(&target.databases, &source.export().await.0).await, Err(ArchiveError::Database(_))));
    target.assert_untouched().await;
}
