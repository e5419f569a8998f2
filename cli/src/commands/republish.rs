//! `meno republish`.

use anyhow::{Context, anyhow, ensure};
use indicatif::ProgressBar;
use meno_eventlog::{Database, Log, Refill, republish};

use crate::output::say;
use crate::server::Stores;

/// Send every stored event to NATS again, to rebuild a stream that it has lost
///
/// Each has the same id and bytes as before. On PostgreSQL, Meno may keep running meanwhile.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno republish --database-url postgres://meno@db/meno --nats-url nats://nats:4222")]
pub struct Republish {
    #[command(flatten)]
    stores: Stores,
}

impl Republish {
    pub async fn run(mut self) -> anyhow::Result<()> {
        self.stores.no_migrate = true;
        let bus = self.stores.nats().await?.context("name the server to publish to with --nats-url")?;
        bus.connected().await.map_err(|error| anyhow!("cannot use --nats-url: {error}"))?;
        let (bus, progress) = (Refill::new(bus), ProgressBar::new_spinner());
        let send_all = async |databases: &[Database]| {
            let mut sent = 0;
            for database in databases {
                let show = |count| {
                    progress.set_message(format!("{} events", sent + count));
                    progress.tick();
                };
                sent += republish(&Log::new(database.clone()), &bus, show).await?;
            }
            Ok(sent)
        };
        let sent = self.stores.with_databases(send_all).await;
        progress.finish_and_clear();
        let (sent, dropped) = (sent?, bus.dropped());
        ensure!(
            dropped == 0,
            "NATS dropped {dropped} of {sent} events as duplicates, since it remembers their ids even after a purge; \
             delete the stream MENO_EVENTS, or wait out its duplicate window (two minutes by default), and run this again"
        );
        match bus.already_there() {
            0 => say(format_args!("Published {sent} events.")),
            kept => say(format_args!("Published {sent} events, of which NATS already had {kept}.")),
        }
    }
}
