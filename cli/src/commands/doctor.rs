//! `meno doctor`.

use anyhow::{anyhow, bail};
use console::style;
use meno_eventlog::{Database, DatabaseProblem, NatsBus};
use meno_judge::{JudgeMode, LocalJudge, Status};

use crate::output::{Reported, plain, plural, say};
use crate::server::{Settings, check_recording, schemas};

/// What a check found, or what is to be fixed.
type Finding = anyhow::Result<String>;

/// Check the database, NATS and the models with the current settings, and say what to fix
///
/// It changes nothing, and fails if anything needs fixing.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno doctor
  meno doctor --llm-url http://127.0.0.1:11434 --llm-model llama3.2")]
pub struct Doctor {
    #[command(flatten)]
    settings: Settings,
}

impl Doctor {
    pub async fn run(self) -> anyhow::Result<()> {
        let passed = [
            report("Database", self.database().await)?,
            report("NATS", self.nats().await)?,
            report("Tenants", self.tenants().await)?,
            report("Access", self.access().await)?,
            report("Local judge", self.judge().await)?,
            report("Language model", self.language_model().await)?,
            report("Voice", self.voice().await)?,
        ];
        if passed.contains(&false) { Err(Reported.into()) } else { Ok(()) }
    }

    async fn database(&self) -> Finding {
        let (stores, mut unmigrated) = (&self.settings.stores, false);
        let (location, name) = stores.location()?;
        if stores.database_url.is_none() {
            let path = stores.data_dir()?;
            if !path.ancestors().find(|part| part.exists()).is_none_or(std::path::Path::is_dir) {
                bail!("{} cannot be a folder; name another with --data-dir", path.display());
            }
        }
        for schema in schemas() {
            match Database::check(&location, schema).await {
                Err(DatabaseProblem::NotMigrated(_)) if !stores.no_migrate => unmigrated = true,
                checked => checked?,
            }
        }
        Ok(format!("the one {name} {}", if unmigrated { "is set up when Meno next starts" } else { "is ready" }))
    }

    async fn nats(&self) -> Finding {
        let stores = &self.settings.stores;
        let Some(url) = &stores.nats_url else { return Ok("not set, so events stay in this process".into()) };
        NatsBus::check(url, &stores.nats_options()).await?;
        Ok("it answers, with JetStream on".into())
    }

    async fn access(&self) -> Finding {
        let tls = if self.settings.tls.server().await?.is_some() { ", over TLS" } else { "" };
        Ok(match self.settings.auth.verifier()?.fetch_keys().await.transpose()? {
            Some(0) => bail!("--auth-jwks-url has no signing key that Meno can use"),
            Some(keys) => format!("tokens are required{tls}; the identity provider has {}", plural(keys, "key")),
            None if self.settings.auth.is_on() => format!("tokens are required{tls}"),
            None => format!("no token is required{tls}, so Meno listens on this machine only"),
        })
    }

    async fn judge(&self) -> Finding {
        let judge = LocalJudge::new(&self.settings.judge);
        Ok(match judge.status().await {
            Status::Off => "off, so rules judge free text and every exam needs review".into(),
            Status::Missing { dir } if self.settings.judge.judge == JudgeMode::Download => {
                format!("it is downloaded to {} when it is first needed, or by `meno fetch-judge`", dir.display())
            }
            _ => format!("{} loads", judge.without_download().await?.version()),
        })
    }

    async fn language_model(&self) -> Finding {
        let Some(llm) = self.settings.llm.connect()? else {
            return Ok("not set, so templates word the replies".into());
        };
        llm.probe().await.map_err(|problem| anyhow!("{problem}"))
    }

    async fn tenants(&self) -> Finding {
        let tenants = self.settings.tenants().await?;
        // Faulty speech settings are a finding of their own.
        if let Ok(speech) = self.settings.speech.connect() {
            check_recording(&tenants, &speech)?;
        }
        Ok("their settings can be read".into())
    }

    async fn voice(&self) -> Finding {
        let found = self.settings.speech.connect()?.probe().await.map_err(|problem| anyhow!("{problem}"))?;
        Ok(if found.is_empty() {
            "not set, so only a client's own transcripts are taken".into()
        } else {
            found.join("; ")
        })
    }
}

fn report(subject: &str, finding: Finding) -> anyhow::Result<bool> {
    let passed = finding.is_ok();
    let mark = if passed { style("ok ").green() } else { style("FIX").red().bold() };
    say(format_args!("{mark} {subject}: {}", plain(&finding.unwrap_or_else(|problem| format!("{problem:#}")))))?;
    Ok(passed)
}
