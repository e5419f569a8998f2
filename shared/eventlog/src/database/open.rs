//! Connecting to a database, and migrating it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::migrate::{Migrate, Migrator};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, Executor};

use super::{Database, Either, Kind, OPERATION_TIMEOUT, bounded, shred};
use crate::{Error, Sql};

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
/// A connection that worked this recently is used with no ping, so a busy service pays for none.
const TRUSTED_FOR: Duration = Duration::from_millis(100);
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

impl Schema {
    /// The log's migrations, and then the service's.
    fn migrators(self, kind: Kind) -> [Migrator; 2] {
        let (mut log, mut service) = match kind {
            Kind::Sqlite => (sqlx::migrate!("migrations/sqlite"), self.sqlite),
            Kind::Postgres => (sqlx::migrate!("migrations/postgres"), self.postgres),
        };
        if kind == Kind::Postgres {
            log.create_schema(postgres_schema(self.service));
        }
        log.dangerous_set_table_name("log_migrations");
        service.dangerous_set_table_name("service_migrations");
        [log, service]
    }
}

impl Database {
    /// Connects, and applies the migrations that are missing.
    pub async fn open(location: &Location, schema: Schema) -> Result<Self, Error> {
        let service = schema.service;
        match location {
            Location::Sqlite(folder) => {
                let mut connection = sqlite_options(folder, service).create_if_missing(true).connect().await?;
                migrate(&mut connection, schema.migrators(Kind::Sqlite)).await?;
                shred::on_opening(&mut connection).await?;
                connection.close().await?;
            }
            Location::Postgres { url, .. } => {
                let mut connection = connect(&postgres_options(url, service)?).await?;
                migrate(&mut connection, schema.migrators(Kind::Postgres)).await?;
                connection.close().await?;
            }
        }
        Self::pooled(location, service)
    }

    /// Connects to a database that something else migrates. Fails with [`Error::NotMigrated`] until it has.
    pub async fn open_migrated(location: &Location, schema: Schema) -> Result<Self, Error> {
        let service = schema.service;
        Self::inspect(location, schema).await?.close().await;
        Self::pooled(location, service)
    }

    /// A connection that has written nothing, to a database that has every migration.
    pub(super) async fn inspect(location: &Location, schema: Schema) -> Result<Self, Error> {
        let service = schema.service;
        let pool = match location {
            Location::Sqlite(folder) => {
                let options = sqlite_options(folder, service);
                if !options.get_filename().exists() {
                    return Err(Error::NotMigrated { service, version: 1 });
                }
                Either::Sqlite(SqlitePoolOptions::new().max_connections(1).connect_lazy_with(options))
            }
            Location::Postgres { url, .. } => {
                let options = postgres_options(url, service)?;
                connect(&options).await?.close().await?;
                Either::Postgres(PgPoolOptions::new().max_connections(1).connect_lazy_with(options))
            }
        };
        let database = Self { service, writer: pool.clone(), readers: pool };
        for migrator in schema.migrators(database.kind()) {
            if let Err(error) = database.require(&migrator).await {
                database.close().await;
                return Err(error);
            }
        }
        Ok(database)
    }

    async fn require(&self, migrator: &Migrator) -> Result<(), Error> {
        let table: &str = &migrator.table_name;
        let exists = self.dialect(
            "SELECT TRUE FROM sqlite_schema WHERE name = $1",
            "SELECT TRUE FROM pg_tables WHERE schemaname = current_setting('search_path') AND tablename = $1",
        );
        let applied: Vec<(i64, Vec<u8>)> = match self.fetch_first::<(bool,)>(exists.bind(table)).await? {
            Some(_) => {
                self.fetch(Sql::composed(format!("SELECT version, checksum FROM {table} WHERE success"))).await?
            }
            None => Vec::new(),
        };
        migrator.iter().try_for_each(|wanted| match applied.iter().find(|(version, _)| *version == wanted.version) {
            Some((_, checksum)) if *checksum == *wanted.checksum => Ok(()),
            Some(_) => Err(Error::Migration(sqlx::migrate::MigrateError::VersionMismatch(wanted.version))),
            None => Err(Error::NotMigrated { service: self.service, version: wanted.version }),
        })
    }

    fn pooled(location: &Location, service: &'static str) -> Result<Self, Error> {
        match location {
            Location::Sqlite(folder) => {
                let pool = |size, options| {
                    let pool = SqlitePoolOptions::new().max_connections(size).acquire_timeout(ACQUIRE_TIMEOUT);
                    Either::Sqlite(pool.test_before_acquire(false).connect_lazy_with(options))
                };
                let options = sqlite_options(folder, service);
                Ok(Self {
                    service,
                    writer: pool(1, options.clone()),
                    readers: pool(SQLITE_READERS, options.read_only(true)),
                })
            }
            Location::Postgres { url, connections } => {
                // A process that freezes in mid-write must not keep a stream's head locked.
                let options = postgres_options(url, service)?
                    .options([("idle_in_transaction_session_timeout", OPERATION_TIMEOUT.as_millis())]);
                let pool = Either::Postgres(postgres_pool(*connections).connect_lazy_with(options));
                Ok(Self { service, writer: pool.clone(), readers: pool })
            }
        }
    }
}

pub(super) fn sqlite_file(folder: &Path, service: &str) -> PathBuf {
    folder.join(format!("{service}.db"))
}

fn sqlite_options(folder: &Path, service: &str) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(sqlite_file(folder, service))
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain sync leaves the data in the drive's cache.
        .pragma("fullfsync", "ON")
        .pragma("secure_delete", "ON")
        .disable_statement_logging()
}

fn postgres_schema(service: &str) -> String {
    format!("meno_{service}")
}

fn postgres_options(url: &str, service: &str) -> Result<PgConnectOptions, Error> {
    let name = postgres_schema(service);
    let options = url.parse::<PgConnectOptions>()?;
    Ok(options.application_name(&name).options([("search_path", &name)]).disable_statement_logging())
}

fn postgres_pool(connections: u32) -> PgPoolOptions {
    PgPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .after_connect(|connection, _| Box::pin(async { connection.execute("SELECT align_feed()").await.map(drop) }))
        .test_before_acquire(false)
        .before_acquire(|connection, past| {
            Box::pin(async move { Ok(past.idle_for < TRUSTED_FOR || connection.ping().await.is_ok()) })
        })
}

/// Not through a pool, which would retry a refused connection and then report only that it timed out.
async fn connect(options: &PgConnectOptions) -> Result<sqlx::PgConnection, Error> {
    bounded(async { Ok(options.connect().await?) }).await
}

async fn migrate(connection: &mut impl Migrate, migrators: [Migrator; 2]) -> Result<(), Error> {
    for mut migrator in migrators {
        // During a rollout, an old binary must start against a newer schema.
        migrator.set_ignore_missing(true);
        migrator.run_direct(None, connection, false).await.map_err(Error::Migration)?;
    }
    Ok(())
}
