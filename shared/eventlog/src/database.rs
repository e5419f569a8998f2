//! One service's own tables: a file on SQLite, a schema on PostgreSQL.
//!
//! No connection or transaction leaves this module, so none can be held across a call to another service.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::migrate::{Migrate, Migrator};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions, PgRow};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteRow, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, FromRow, PgPool, Postgres, Sqlite, SqlitePool};

use crate::{Error, Sql};

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
/// A database that stops answering must fail a call, and not hang it.
const OPERATION_TIMEOUT: Duration = Duration::from_secs(8);
const SQLITE_READERS: u32 = 4;

#[derive(Clone)]
pub enum Location {
    /// A folder that exists, and that this process alone writes to.
    Sqlite(PathBuf),
    Postgres {
        url: String,
        connections: u32,
    },
}

/// A service's name, and the migrations of the tables that it keeps beside the log's.
#[derive(Debug)]
pub struct Schema {
    pub service: &'static str,
    pub sqlite: Migrator,
    pub postgres: Migrator,
}

#[derive(Debug, Clone)]
pub struct Database(Pools);

#[derive(Debug, Clone)]
enum Pools {
    /// SQLite has one writer at a time, and a queue for one connection is fairer than its own busy waiting.
    Sqlite {
        writer: SqlitePool,
        readers: SqlitePool,
    },
    Postgres(PgPool),
}

/// Runs the same code on either kind of pool. The two expansions have different types, so a function cannot.
macro_rules! with_pool {
    ($database:expr, $role:ident, |$pool:ident: $db:ident| $work:expr) => {
        bounded(async {
            match &$database.0 {
                Pools::Sqlite { $role: $pool, .. } => {
                    type $db = Sqlite;
                    $work
                }
                Pools::Postgres($pool) => {
                    type $db = Postgres;
                    $work
                }
            }
        })
        .await
    };
}

impl Database {
    /// Connects, and applies the migrations that are missing.
    pub async fn open(location: &Location, schema: Schema) -> Result<Self, Error> {
        let pools = match location {
            Location::Sqlite(folder) => open_sqlite(folder, schema).await?,
            Location::Postgres { url, connections } => open_postgres(url, *connections, schema).await?,
        };
        Ok(Self(pools))
    }

    pub async fn fetch<T>(&self, query: Sql) -> Result<Vec<T>, Error>
    where
        T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin,
    {
        with_pool!(self, readers, |pool: Db| {
            let (text, arguments) = query.into_parts::<Db>()?;
            Ok(sqlx::query_as_with(text, arguments).fetch_all(pool).await?)
        })
    }

    pub async fn fetch_first<T>(&self, query: Sql) -> Result<Option<T>, Error>
    where
        T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin,
    {
        Ok(self.fetch(query).await?.into_iter().next())
    }

    /// Returns the number of rows changed.
    pub async fn execute(&self, statement: Sql) -> Result<u64, Error> {
        with_pool!(self, writer, |pool: Db| {
            let (text, arguments) = statement.into_parts::<Db>()?;
            Ok(sqlx::query_with(text, arguments).execute(pool).await?.rows_affected())
        })
    }

    /// Runs all the statements or none. One that changes no row is an [`Error::Conflict`].
    pub(crate) async fn transact(&self, statements: Vec<Sql>) -> Result<(), Error> {
        with_pool!(self, writer, |pool: Db| {
            let mut transaction = pool.begin().await?;
            for statement in statements {
                let (text, arguments) = statement.into_parts::<Db>()?;
                if sqlx::query_with(text, arguments).execute(&mut *transaction).await?.rows_affected() == 0 {
                    return Err(Error::Conflict);
                }
            }
            Ok(transaction.commit().await?)
        })
    }

    /// Chooses a statement's text, for the few that differ.
    pub(crate) fn dialect(&self, sqlite: &'static str, postgres: &'static str) -> Sql {
        Sql::new(match self.0 {
            Pools::Sqlite { .. } => sqlite,
            Pools::Postgres(_) => postgres,
        })
    }

    pub async fn close(&self) {
        match &self.0 {
            Pools::Sqlite { writer, readers } => {
                // The last connection to close folds the write-ahead log into the file, which a reader cannot.
                readers.close().await;
                writer.close().await;
            }
            Pools::Postgres(pool) => pool.close().await,
        }
    }
}

async fn bounded<T>(operation: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let timed_out =
        |_| Error::Unavailable(io::Error::new(io::ErrorKind::TimedOut, "the database did not answer").into());
    tokio::time::timeout(OPERATION_TIMEOUT, operation).await.map_err(timed_out)?
}

async fn open_sqlite(folder: &Path, schema: Schema) -> Result<Pools, Error> {
    let options = SqliteConnectOptions::new()
        .filename(folder.join(format!("{}.db", schema.service)))
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain sync leaves the data in the drive's cache.
        .pragma("fullfsync", "ON")
        .disable_statement_logging();
    let pool = |size| {
        SqlitePoolOptions::new().max_connections(size).acquire_timeout(ACQUIRE_TIMEOUT).test_before_acquire(false)
    };
    let writer = pool(1).connect_with(options.clone()).await?;
    migrate(&mut *writer.acquire().await?, sqlx::migrate!("migrations/sqlite"), schema.sqlite).await?;
    Ok(Pools::Sqlite { writer, readers: pool(SQLITE_READERS).connect_lazy_with(options.read_only(true)) })
}

async fn open_postgres(url: &str, connections: u32, schema: Schema) -> Result<Pools, Error> {
    let name = format!("meno_{}", schema.service);
    let options = url
        .parse::<PgConnectOptions>()?
        .application_name(&name)
        .options([("search_path", &name)])
        .disable_statement_logging();

    // Not through the pool, which would retry a refused connection and then report only that it timed out.
    let mut connection = bounded(async { Ok(options.connect().await?) }).await?;
    let mut log = sqlx::migrate!("migrations/postgres");
    log.create_schema(name);
    migrate(&mut connection, log, schema.postgres).await?;
    connection.close().await?;

    // A process that freezes in mid-write must not keep a stream's head locked.
    let options = options.options([("idle_in_transaction_session_timeout", OPERATION_TIMEOUT.as_millis())]);
    let pool = PgPoolOptions::new().max_connections(connections).acquire_timeout(ACQUIRE_TIMEOUT);
    Ok(Pools::Postgres(pool.connect_lazy_with(options)))
}

async fn migrate(connection: &mut impl Migrate, log: Migrator, service: Migrator) -> Result<(), Error> {
    for (mut migrator, table) in [(log, "log_migrations"), (service, "service_migrations")] {
        migrator.dangerous_set_table_name(table);
        // During a rollout, an old binary must start against a newer schema.
        migrator.set_ignore_missing(true);
        migrator.run_direct(None, connection, false).await.map_err(Error::Migration)?;
    }
    Ok(())
}
