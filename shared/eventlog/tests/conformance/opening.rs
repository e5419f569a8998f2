//! Opening a database without migrating it, over TLS, and saying why it cannot be opened.

use meno_eventlog::{Database, DatabaseProblem, Error, Log, Sql};
use meno_harness::{Backend, Certificates, Postgres, Stack, free_port};

use crate::support::{append, fresh, location, open_at, postgres_at, schema, stream, turns};

on_both_backends!(a_missing_migration_is_named_and_never_applied);

async fn check(url: &str) -> Result<(), DatabaseProblem> {
    Database::check(&postgres_at(url.into()), schema("session")).await
}

async fn a_missing_migration_is_named_and_never_applied(backend: Backend) {
    let mut stack = Stack::new(backend).await;
    let location = location(&mut stack, backend);
    let assert_unmigrated = async || {
        let refusal = Database::open_migrated(&location, schema("session")).await.unwrap_err();
        assert_eq!(refusal.to_string(), "the session database lacks migration 1; run `meno migrate`");
        assert_eq!(
            Database::check(&location, schema("session")).await,
            Err(DatabaseProblem::NotMigrated(refusal.to_string()))
        );
    };
    assert_unmigrated().await;
    assert_eq!(stack.folder.path().read_dir().unwrap().count(), 0);

    open_at(&location).await.database().close().await;
    Database::check(&location, schema("session")).await.unwrap();
    let log = Log::new(Database::open_migrated(&location, schema("session")).await.unwrap());
    assert_eq!(log.head(&stream("s")).await.unwrap(), 0);
    append(&log, &turns(&stream("s"), 0, &["one"])).await.unwrap();

    log.database().execute(Sql::new("UPDATE service_migrations SET checksum = $1").bind(vec![0])).await.unwrap();
    assert!(matches!(Database::open_migrated(&location, schema("session")).await, Err(Error::Migration(_))));
    log.database().execute(Sql::new("DELETE FROM service_migrations")).await.unwrap();
    assert_unmigrated().await;
}

#[tokio::test]
async fn a_check_says_what_is_wrong_with_postgres() {
    let (mut stack, log) = fresh(Backend::Servers).await;
    let url = stack.postgres().url();
    assert!(matches!(check("nonsense").await, Err(DatabaseProblem::Url(_))));
    assert!(matches!(check(&Postgres::url_at(free_port())).await, Err(DatabaseProblem::Unreachable(_))));
    assert!(matches!(check(&format!("{url}_other")).await, Err(DatabaseProblem::NoSuchDatabase(_))));
    assert!(matches!(check(&format!("{url}?sslmode=require")).await, Err(DatabaseProblem::Tls(_))));

    log.database().execute(Sql::new("ALTER DATABASE postgres SET default_transaction_read_only = on")).await.unwrap();
    assert_eq!(check(&url).await, Err(DatabaseProblem::ReadOnly));
}

#[tokio::test]
async fn a_check_says_that_a_sqlite_file_is_read_only() {
    let (mut stack, log) = fresh(Backend::Embedded).await;
    log.database().close().await;
    let file = stack.folder.path().join("session.db");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(file, permissions).unwrap();
    let checked = Database::check(&location(&mut stack, Backend::Embedded), schema("session")).await;
    assert_eq!(checked, Err(DatabaseProblem::ReadOnly));
}

#[tokio::test]
async fn postgres_is_reached_with_a_password_over_verified_tls() {
    let (mut postgres, ours, theirs) = (Postgres::start().await, Certificates::generate(), Certificates::generate());
    postgres.secure(&ours).await;
    let url = |login: &str, host: &str, trusted: &Certificates| {
        let (port, ca) = (postgres.port, trusted.ca.display());
        format!("postgres://{login}@{host}:{port}/postgres?sslmode=verify-full&sslrootcert={ca}")
    };
    let owner = open_at(&postgres_at(url("postgres", "127.0.0.1", &ours))).await;
    owner.database().execute(Sql::new("CREATE USER meno SUPERUSER PASSWORD 'p@ss'")).await.unwrap();
    let log = open_at(&postgres_at(url("meno:p%40ss", "127.0.0.1", &ours))).await;
    append(&log, &turns(&stream("s"), 0, &["over TLS"])).await.unwrap();

    let refusal = check(&url("meno:guess", "127.0.0.1", &ours)).await.unwrap_err();
    assert!(matches!(refusal, DatabaseProblem::Credentials(_)) && !refusal.to_string().contains("guess"), "{refusal}");
    for untrusted in [url("postgres", "127.0.0.1", &theirs), url("postgres", "localhost", &ours)] {
        let checked = check(&untrusted).await;
        assert!(matches!(checked, Err(DatabaseProblem::Tls(_))), "{checked:?}");
    }
}
