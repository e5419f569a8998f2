//! One service's own tables: a file on SQLite, a schema on PostgreSQL.
//!
//! No connection or transaction leaves this crate, so none can be held across a call to another service.

/// Runs the same code on either kind of pool or transaction. The expansions differ in type, so a function cannot.
macro_rules! on_either {
    ($either:expr, |$each:ident: $db:ident| $work:expr) => {
        match $either {
            $crate::database::Either::Sqlite($each) => {
                type $db = sqlx::Sqlite;
                $work
            }
            $crate::database::Either::Postgres($each) => {
                type $db = sqlx::Postgres;
                $work
            }
        }
    };
}

mod check;
mod open;
mod shred;
mod transaction;

use std::io;
use std::time::Duration;

pub use check::DatabaseProblem;
pub use open::{Location, Schema};
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, PgPool, SqlitePool};
pub(crate) use transaction::{Rows, Transaction};

use crate::{Error, Sql};

/// A database that stops answering must fail a call, and not hang it.
const OPERATION_TIMEOUT: Duration = Duration::from_secs(8);

#[derive(Debug, Clone)]
pub struct Database {
    service: &'static str,
    writer: Pool,
    /// SQLite has one writer at a time, and a queue for one connection is fairer than its own busy waiting. On
    /// PostgreSQL the two are one pool.
    readers: Pool,
}

type Pool = Either<SqlitePool, PgPool>;

#[derive(Debug, Clone)]
pub(crate) enum Either<S, P> {
    Sqlite(S),
    Postgres(P),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Sqlite,
    Postgres,
}

impl Database {
    pub fn service(&self) -> &'static str {
        self.service
    }

    pub async fn fetch<T>(&self, query: Sql) -> Result<Vec<T>, Error>
    where
        T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin,
    {
        fetch(&self.readers, query).await
    }

    pub async fn fetch_first<T>(&self, query: Sql) -> Result<Option<T>, Error>
    where
        T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin,
    {
        Ok(self.fetch(query).await?.into_iter().next())
    }

    /// Returns the number of rows changed.
    pub async fn execute(&self, statement: Sql) -> Result<u64, Error> {
        bounded(async {
            on_either!(&self.writer, |pool: Db| {
                let (text, arguments) = statement.into_parts::<Db>()?;
                Ok(sqlx::query_with(text, arguments).execute(pool).await?.rows_affected())
            })
        })
        .await
    }

    /// Runs all the statements or none, however many rows each changes.
    pub async fn batch(&self, statements: Vec<Sql>) -> Result<(), Error> {
        self.transact(statements.into_iter().map(|statement| (statement, Rows::Any)).collect()).await
    }

    pub(crate) async fn transact(&self, statements: Vec<(Sql, Rows)>) -> Result<(), Error> {
        match <[_; 1]>::try_from(statements) {
            // One statement is a transaction by itself, in one round trip.
            Ok([(statement, rows)]) => rows.check(self.execute(statement).await?),
            Err(statements) => {
                bounded(async {
                    let mut transaction = self.begin().await?;
                    transaction.run(statements).await?;
                    transaction.commit().await
                })
                .await
            }
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        match self.writer {
            Either::Sqlite(_) => Kind::Sqlite,
            Either::Postgres(_) => Kind::Postgres,
        }
    }

    /// Chooses a statement's text, for the few that differ.
    pub(crate) fn dialect(&self, sqlite: &'static str, postgres: &'static str) -> Sql {
        Sql::new(match self.kind() {
            Kind::Sqlite => sqlite,
            Kind::Postgres => postgres,
        })
    }

    pub async fn close(&self) {
        // The last connection to close folds SQLite's write-ahead log into the file, which a reader cannot.
        for pool in [&self.readers, &self.writer] {
            match pool {
                Either::Sqlite(pool) => pool.close().await,
                Either::Postgres(pool) => pool.close().await,
            }
        }
    }
}

async fn fetch<T>(pool: &Pool, query: Sql) -> Result<Vec<T>, Error>
where
    T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin,
{
    bounded(async {
        on_either!(pool, |pool: Db| {
            let (text, arguments) = query.into_parts::<Db>()?;
            Ok(sqlx::query_as_with(text, arguments).fetch_all(pool).await?)
        })
    })
    .await
}

pub(crate) async fn bounded<T>(operation: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    tokio::time::timeout(OPERATION_TIMEOUT, operation).await.map_err(|_| timed_out("the database did not answer"))?
}

fn timed_out(cause: &str) -> Error {
    Error::Unavailable(io::Error::new(io::ErrorKind::TimedOut, cause).into())
}
