//! `meno learner`.

use anyhow::ensure;
use meno_proto::v1::records_service_client::RecordsServiceClient;
use meno_proto::v1::{EraseLearnerRequest, ExportLearnerRequest};

use crate::connection::{Connection, Target};
use crate::output::{self, json, plain, plural, say};

/// Export or erase all that is stored about one learner
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno learner export pupil-7 > pupil-7.jsonl
  meno learner erase pupil-7 --yes")]
pub struct Learner {
    /// What to do
    action: Action,
    /// Their id, as `meno sessions` lists it
    id: String,
    /// Confirm an erasure
    #[arg(long, env = "MENO_YES", value_parser = clap::builder::BoolishValueParser::new())]
    yes: bool,
    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Action {
    /// Print every event of their sessions and grades, as lines of JSON
    Export,
    /// Remove their sessions and grades for good
    Erase,
}

impl Learner {
    pub async fn run(self) -> anyhow::Result<()> {
        match self.action {
            Action::Export => self.target.run(async |connection| self.export(connection).await).await,
            Action::Erase => {
                ensure!(self.yes, "an erasure cannot be undone; add --yes to go ahead");
                self.target.run(async |connection| self.erase(connection).await).await
            }
        }
    }

    async fn export(&self, connection: &mut Connection) -> anyhow::Result<()> {
        let request = ExportLearnerRequest { learner_id: self.id.clone() };
        let mut events = connection
            .call(async |channel| RecordsServiceClient::new(channel).export_learner(request.clone()).await)
            .await?;
        let mut count = 0;
        while let Some(response) = events.message().await? {
            say(json::value("meno.v1.Event", &response.event.unwrap_or_default())?)?;
            count += 1;
        }
        output::note(format_args!("Exported {}.", plural(count, "event")));
        Ok(())
    }

    async fn erase(&self, connection: &mut Connection) -> anyhow::Result<()> {
        let request = EraseLearnerRequest { learner_id: self.id.clone() };
        let erased = connection
            .call(async |channel| RecordsServiceClient::new(channel).erase_learner(request.clone()).await)
            .await?;
        say(format_args!("Erased {} of {}.", plural(erased.session_count as usize, "session"), plain(&self.id)))
    }
}
