//! Takes deleted rows out of SQLite's files. PostgreSQL leaves that to its own vacuum.
//!
//! `secure_delete` zeroes a row where it stands, but not the copies that it left behind when it moved between pages.
//! Only rewriting the file removes those. `user_version` is 1 while a rewrite is owed.

use sqlx::{Executor, SqliteConnection};

use super::{Database, Kind, fetch, timed_out};
use crate::{Error, Sql};

/// Writes wait for a rewrite, so a file with more than this in it has its rewrite when it is next opened.
const REWRITE_AT_ONCE_BYTES: i64 = 32 << 20;
const REWRITE: &str = "VACUUM; PRAGMA user_version = 0";

impl Database {
    /// For the transaction that deletes, so that the debt outlives a crash.
    pub(crate) fn owe_shredding(&self) -> Option<Sql> {
        (self.kind() == Kind::Sqlite).then(|| Sql::new("PRAGMA user_version = 1"))
    }

    pub(crate) async fn shred_if_owed(&self) -> Result<(), Error> {
        if self.kind() == Kind::Postgres {
            return Ok(());
        }
        let owed_and_small = Sql::new(
            "SELECT user_version = 1 AND (page_count - freelist_count) * page_size <= $1
             FROM pragma_user_version, pragma_page_count, pragma_freelist_count, pragma_page_size",
        );
        if self.fetch_first(owed_and_small.bind(REWRITE_AT_ONCE_BYTES)).await? == Some((true,)) {
            self.execute(Sql::new(REWRITE)).await?;
        }
        match fetch::<(bool,)>(&self.writer, Sql::new("PRAGMA wal_checkpoint(TRUNCATE)")).await?.as_slice() {
            [(false,)] => Ok(()),
            _ => Err(timed_out("a long read keeps deleted rows in the write-ahead log")),
        }
    }
}

/// Whatever the file's size, and with no time limit. Closing the connection then empties the write-ahead log.
pub(super) async fn on_opening(connection: &mut SqliteConnection) -> Result<(), Error> {
    if sqlx::query_scalar("PRAGMA user_version").fetch_one(&mut *connection).await? {
        connection.execute(REWRITE).await?;
    }
    Ok(())
}
