//! The flags that say where records are kept, and the opening of those places.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use meno_eventlog::{Database, Location, NatsBus, NatsOptions, Schema};
use tempfile::TempDir;

use super::{Claim, Folder};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Storage")]
pub struct Stores {
    /// Where SQLite keeps its files [default: "meno" in the user's data folder]
    #[arg(long, env = "MENO_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Use PostgreSQL in place of SQLite
    #[arg(long, env = "MENO_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    pub database_url: Option<String>,
    /// The most PostgreSQL connections that each service opens
    #[arg(long, env = "MENO_DATABASE_CONNECTIONS", value_name = "N", default_value_t = 10, hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    database_connections: u32,
    /// Leave migrations to `meno migrate`, and fail if one is missing
    #[arg(long, env = "MENO_NO_MIGRATE", value_parser = clap::builder::BoolishValueParser::new(), hide_short_help = true)]
    pub no_migrate: bool,
    /// Publish events on NATS JetStream; separate a cluster's servers with commas
    #[arg(long, env = "MENO_NATS_URL", value_name = "URL", hide_env_values = true)]
    pub nats_url: Option<String>,
    /// How long NATS keeps events, if Meno has to create the stream
    #[arg(long, env = "MENO_NATS_RETENTION_DAYS", value_name = "N", default_value_t = 30, hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    nats_retention_days: u16,
    /// A NATS credentials file; a password or token goes in the URL
    #[arg(long, env = "MENO_NATS_CREDS", value_name = "FILE", hide_short_help = true)]
    nats_creds: Option<PathBuf>,
    /// The authority that signed NATS's certificate [default: the system's]
    #[arg(long, env = "MENO_NATS_CA", value_name = "FILE", hide_short_help = true)]
    nats_ca: Option<PathBuf>,
    /// A certificate to show to NATS
    #[arg(long, env = "MENO_NATS_CERT", value_name = "FILE", requires = "nats_key", hide_short_help = true)]
    nats_cert: Option<PathBuf>,
    /// Its private key
    #[arg(long, env = "MENO_NATS_KEY", value_name = "FILE", requires = "nats_cert", hide_short_help = true)]
    nats_key: Option<PathBuf>,
}

/// Of every service that stores something.
pub fn schemas() -> [Schema; 3] {
    [meno_session::schema(), meno_generation::schema(), meno_assessment::schema()]
}

impl Stores {
    pub fn data_dir(&self) -> anyhow::Result<PathBuf> {
        let default = || dirs::data_local_dir().map(|data| data.join("meno"));
        self.data_dir.clone().or_else(default).context("this user has no data folder; name one with --data-dir")
    }

    /// Puts the data in a folder that is deleted when it is dropped. It is inside --data-dir if that is set, to be on
    /// the same disk.
    pub fn use_scratch_folder(&mut self) -> anyhow::Result<TempDir> {
        let parent = self.data_dir.clone().unwrap_or_else(std::env::temp_dir);
        let folder = std::fs::create_dir_all(&parent).and_then(|()| TempDir::with_prefix_in("meno-", &parent));
        let folder = folder.with_context(|| format!("cannot make a folder in {}", parent.display()))?;
        self.data_dir = Some(folder.path().into());
        Ok(folder)
    }

    pub fn claim_folder(&self) -> anyhow::Result<Folder> {
        let path = self.data_dir()?;
        match Folder::claim(&path)? {
            Claim::Ours(folder) => Ok(folder),
            Claim::Taken(owner) => {
                let at = owner.map(|owner| format!(" at {owner}")).unwrap_or_default();
                bail!(
                    "the data folder {} belongs to the Meno running{at}; stop it, or use another --data-dir",
                    path.display()
                )
            }
        }
    }

    /// The URL may hold a password, so its name is its flag.
    pub fn location(&self) -> anyhow::Result<(Location, String)> {
        let Some(url) = &self.database_url else {
            let path = self.data_dir()?;
            return Ok((Location::Sqlite(path.clone()), format!("in {}", path.display())));
        };
        ensure!(url.starts_with("postgres"), "--database-url must start with postgres://");
        Ok((
            Location::Postgres { url: url.clone(), connections: self.database_connections },
            "at --database-url".into(),
        ))
    }

    /// On SQLite, the caller must own the folder.
    pub async fn open(&self, schema: Schema) -> anyhow::Result<Database> {
        let (location, name) = self.location()?;
        let opened = if self.no_migrate {
            Database::open_migrated(&location, schema).await
        } else {
            Database::open(&location, schema).await
        };
        opened.with_context(|| format!("cannot open the database {name}"))
    }

    /// Runs `work` on every service's tables, for a command that needs no server.
    pub async fn with_databases<T>(
        &self,
        work: impl AsyncFnOnce(&[Database]) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let _owned = if self.database_url.is_none() { Some(self.claim_folder()?) } else { None };
        let mut databases = Vec::new();
        for schema in schemas() {
            databases.push(self.open(schema).await?);
        }
        let result = work(&databases).await;
        futures::future::join_all(databases.iter().map(Database::close)).await;
        result
    }

    pub fn nats_options(&self) -> NatsOptions {
        NatsOptions {
            credentials: self.nats_creds.clone(),
            ca: self.nats_ca.clone(),
            client_certificate: self.nats_cert.clone().zip(self.nats_key.clone()),
        }
    }

    pub async fn nats(&self) -> anyhow::Result<Option<NatsBus>> {
        let Some(url) = &self.nats_url else { return Ok(None) };
        let retention = Duration::from_hours(24 * u64::from(self.nats_retention_days));
        let bus = NatsBus::connect_with(url, retention, &self.nats_options()).await;
        bus.map(Some).map_err(|error| anyhow!("cannot use --nats-url: {error}"))
    }
}
