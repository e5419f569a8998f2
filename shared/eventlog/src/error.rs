//! What can go wrong with a store.

use meno_runtime::Reason;
use sqlx::error::ErrorKind;
use sqlx::postgres::PgDatabaseError;
use tonic::Status;

use crate::MAX_EVENT_BYTES;

/// PostgreSQL's code for a transaction that it rolled back, to let another go on.
const DEADLOCK: &str = "40P01";
/// The classes of PostgreSQL's codes that refuse a statement: for its data, a constraint, its text, a limit or a lock.
const REFUSALS: [&str; 5] = ["22", "23", "42", "54", "55"];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Another write got there first: a head had moved or was erased, or a unique key was taken. Nothing was written.
    #[error("another write got there first")]
    Conflict,
    #[error("an event of {0} bytes is over the limit of {MAX_EVENT_BYTES}")]
    TooLarge(usize),
    #[error("a stored event cannot be decoded: {0}")]
    Corrupt(prost::DecodeError),
    #[error("{0}")]
    Migration(sqlx::migrate::MigrateError),
    #[error("the {service} database lacks migration {version}; run `meno migrate`")]
    NotMigrated { service: &'static str, version: i64 },
    #[error("the position is not one of this feed's, or the database was restored from before it; start again")]
    UnknownPosition,
    /// A write that ends this way may or may not have been stored.
    #[error("{0}")]
    Unavailable(sqlx::Error),
}

impl Error {
    /// Whether the database refused a write, so that it is certainly not stored.
    pub(crate) fn stored_nothing(&self) -> bool {
        let Self::Unavailable(sqlx::Error::Database(cause)) = self else { return matches!(self, Self::Conflict) };
        match cause.try_downcast_ref::<PgDatabaseError>() {
            Some(cause) => REFUSALS.iter().any(|class| cause.code().starts_with(class)),
            None => cause.kind() != ErrorKind::Other,
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        match error.as_database_error() {
            Some(cause) if cause.is_unique_violation() => Self::Conflict,
            Some(cause) if cause.code().as_deref() == Some(DEADLOCK) => Self::Conflict,
            _ => Self::Unavailable(error),
        }
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        match error {
            Error::Conflict => Reason::Contended.status("other calls keep writing to the same record; try again"),
            Error::TooLarge(_) => Reason::LimitExceeded.status(error.to_string()),
            Error::UnknownPosition => Reason::InvalidField.status(error.to_string()),
            Error::Corrupt(_) | Error::Migration(_) | Error::NotMigrated { .. } => {
                tracing::error!(%error, "the database is damaged");
                Reason::Internal.status("the database is damaged")
            }
            Error::Unavailable(_) => {
                tracing::error!(%error, "the database failed");
                Reason::StoreUnavailable.status("the database is unreachable or full; send the same request again")
            }
        }
    }
}
