//! `meno export`.

use std::path::PathBuf;

use meno_eventlog::Database;
use meno_eventlog::archive::{self, TableCount};

use crate::output::say;
use crate::server::Stores;

/// Write the whole store to one file, which `meno import` loads into SQLite or PostgreSQL
///
/// Stop Meno first. The file holds every tenant's keys and learners' words.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno export school.meno
  meno export school.meno --database-url postgres://meno@db/meno")]
pub struct Export {
    /// The file to write
    file: PathBuf,
    #[command(flatten)]
    stores: Stores,
}

impl Export {
    pub async fn run(mut self) -> anyhow::Result<()> {
        // A mistyped folder must not pass for an empty store.
        self.stores.no_migrate = true;
        let export = async |databases: &[Database]| Ok(archive::export(databases, &self.file).await?);
        let tables = self.stores.with_databases(export).await?;
        say(format_args!("Exported {}, to {}.", summary(&tables), self.file.display()))
    }
}

pub fn summary(tables: &[TableCount]) -> String {
    let events: u64 = tables.iter().filter(|count| count.table == "events").map(|count| count.rows).sum();
    format!("{} rows, {events} of them events", tables.iter().map(|count| count.rows).sum::<u64>())
}
