//! What can go wrong with a store.

use meno_runtime::Reason;
use tonic::Status;

use crate::MAX_EVENT_BYTES;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Another write got there first: a head had moved, or a unique key was taken. Nothing was written.
    #[error("another write got there first")]
    Conflict,
    #[error("an event of {0} bytes is over the limit of {MAX_EVENT_BYTES}")]
    TooLarge(usize),
    #[error("a stored event cannot be decoded: {0}")]
    Corrupt(prost::DecodeError),
    #[error("{0}")]
    Migration(sqlx::migrate::MigrateError),
    /// A write that ends this way may or may not have been stored.
    #[error("{0}")]
    Unavailable(sqlx::Error),
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        match error.as_database_error() {
            Some(cause) if cause.is_unique_violation() => Self::Conflict,
            _ => Self::Unavailable(error),
        }
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        match error {
            Error::Conflict => Reason::Contended.status("other calls keep writing to the same record; try again"),
            Error::TooLarge(_) => Reason::LimitExceeded.status(error.to_string()),
            Error::Corrupt(_) | Error::Migration(_) => {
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
