//! `meno migrate`.

use crate::output::say;
use crate::server::Stores;

/// Bring every service's tables up to this version
///
/// A server does this as it starts, unless it is given --no-migrate. It is safe while older replicas run.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno migrate --database-url postgres://meno@db/meno")]
pub struct Migrate {
    #[command(flatten)]
    stores: Stores,
}

impl Migrate {
    pub async fn run(mut self) -> anyhow::Result<()> {
        self.stores.no_migrate = false;
        self.stores.with_databases(async |_| Ok(())).await?;
        say(format_args!("The database {} is up to date.", self.stores.location()?.1))
    }
}
