//! Says what keeps a service from using its database, and changes nothing.

use super::open::sqlite_file;
use super::{Database, Location, Schema};
use crate::{Error, Sql};

/// No message holds the URL, which may hold a password.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DatabaseProblem {
    #[error("the database's URL cannot be used: {0}")]
    Url(String),
    #[error("the database cannot be reached: {0}")]
    Unreachable(String),
    #[error("the database's TLS cannot be set up; check sslmode and sslrootcert in its URL: {0}")]
    Tls(String),
    #[error("the database refused the user or the password: {0}")]
    Credentials(String),
    #[error("the server has no such database; create it, or correct the URL: {0}")]
    NoSuchDatabase(String),
    #[error("{0}")]
    NotMigrated(String),
    #[error("the database is read-only to this user; use the primary server, with a user that may write")]
    ReadOnly,
    #[error("the database cannot be used: {0}")]
    Other(String),
}

impl Database {
    pub async fn check(location: &Location, schema: Schema) -> Result<(), DatabaseProblem> {
        let database = Self::inspect(location, schema).await?;
        let writable = match location {
            // Not by opening it: closing a file drops every lock that this process has on it, SQLite's too.
            Location::Sqlite(folder) => {
                let file = tokio::fs::metadata(sqlite_file(folder, database.service)).await;
                Ok(file.is_ok_and(|file| !file.permissions().readonly()))
            }
            Location::Postgres { .. } => {
                let query = "SELECT current_setting('transaction_read_only') = 'off' AND has_table_privilege('events', 'INSERT')";
                database.fetch_first(Sql::new(query)).await.map(|row| row == Some((true,)))
            }
        };
        database.close().await;
        writable?.then_some(()).ok_or(DatabaseProblem::ReadOnly)
    }
}

impl From<Error> for DatabaseProblem {
    fn from(error: Error) -> Self {
        match error {
            Error::NotMigrated { .. } => Self::NotMigrated(error.to_string()),
            Error::Unavailable(sqlx::Error::Configuration(cause)) => Self::Url(cause.to_string()),
            Error::Unavailable(sqlx::Error::Tls(cause)) => Self::Tls(cause.to_string()),
            // This is how a certificate that fails its checks arrives.
            Error::Unavailable(sqlx::Error::Io(cause)) if cause.kind() == std::io::ErrorKind::InvalidData => {
                Self::Tls(cause.to_string())
            }
            Error::Unavailable(sqlx::Error::Io(cause)) => Self::Unreachable(cause.to_string()),
            Error::Unavailable(sqlx::Error::Database(cause)) => match cause.code().as_deref() {
                Some("28000" | "28P01") => Self::Credentials(cause.message().into()),
                Some("3D000") => Self::NoSuchDatabase(cause.message().into()),
                _ => Self::Other(cause.message().into()),
            },
            other => Self::Other(other.to_string()),
        }
    }
}
