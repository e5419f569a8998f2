//! A transaction on either database. Dropping it rolls it back. It has no time limit of its own.

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Postgres, Row, Sqlite};

use super::{Database, Either, Pool};
use crate::{Error, Sql, Value};

pub(crate) struct Transaction(Either<sqlx::Transaction<'static, Sqlite>, sqlx::Transaction<'static, Postgres>>);

/// How many rows a statement must change.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Rows {
    Any,
    AtLeastOne,
}

impl Rows {
    pub(super) fn check(self, changed: u64) -> Result<(), Error> {
        match (self, changed) {
            (Self::AtLeastOne, 0) => Err(Error::Conflict),
            _ => Ok(()),
        }
    }
}

impl Database {
    pub(crate) async fn begin(&self) -> Result<Transaction, Error> {
        Transaction::begin(&self.writer, "BEGIN IMMEDIATE", "BEGIN").await
    }

    /// Every read in it sees the database as the first one did.
    pub(crate) async fn snapshot(&self) -> Result<Transaction, Error> {
        Transaction::begin(&self.readers, "BEGIN", "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await
    }
}

impl Transaction {
    async fn begin(pool: &Pool, sqlite: &'static str, postgres: &'static str) -> Result<Self, Error> {
        Ok(Self(match pool {
            Either::Sqlite(pool) => Either::Sqlite(pool.begin_with(sqlite).await?),
            Either::Postgres(pool) => Either::Postgres(pool.begin_with(postgres).await?),
        }))
    }

    /// Returns the number of rows changed.
    pub(crate) async fn execute(&mut self, statement: Sql) -> Result<u64, Error> {
        on_either!(&mut self.0, |transaction: Db| {
            let (text, arguments) = statement.into_parts::<Db>()?;
            Ok(sqlx::query_with(text, arguments).execute(&mut **transaction).await?.rows_affected())
        })
    }

    pub(crate) async fn run(&mut self, statements: Vec<(Sql, Rows)>) -> Result<(), Error> {
        for (statement, rows) in statements {
            rows.check(self.execute(statement).await?)?;
        }
        Ok(())
    }

    pub(crate) async fn fetch<T>(&mut self, query: Sql) -> Result<Vec<T>, Error>
    where
        T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin,
    {
        on_either!(&mut self.0, |transaction: Db| {
            let (text, arguments) = query.into_parts::<Db>()?;
            Ok(sqlx::query_as_with(text, arguments).fetch_all(&mut **transaction).await?)
        })
    }

    /// Reads rows one at a time. Each column is read as the type of its value in `like`.
    pub(crate) fn scan<'a>(
        &'a mut self,
        query: Sql,
        like: &'a [Value],
    ) -> Result<BoxStream<'a, Result<Vec<Value>, Error>>, Error> {
        on_either!(&mut self.0, |transaction: Db| {
            let (text, arguments) = query.into_parts::<Db>()?;
            let values = move |row: <Db as sqlx::Database>::Row| {
                let value = |(column, like): (usize, &Value)| match like {
                    Value::Integer(_) => row.try_get(column).map(Value::Integer),
                    Value::Real(_) => row.try_get(column).map(Value::Real),
                    Value::Boolean(_) => row.try_get(column).map(Value::Boolean),
                    Value::Text(_) => row.try_get(column).map(Value::Text),
                    Value::Bytes(_) => row.try_get(column).map(Value::Bytes),
                };
                like.iter().enumerate().map(value).collect::<Result<Vec<_>, _>>()
            };
            Ok(sqlx::query_with(text, arguments).try_map(values).fetch(&mut **transaction).err_into().boxed())
        })
    }

    pub(crate) async fn commit(self) -> Result<(), Error> {
        match self.0 {
            Either::Sqlite(transaction) => Ok(transaction.commit().await?),
            Either::Postgres(transaction) => Ok(transaction.commit().await?),
        }
    }
}
