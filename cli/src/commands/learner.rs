//! `meno learner`.

use anyhow::ensure;
use meno_proto::v1::records_service_client::RecordsServiceClient;
use meno_proto::v1::{EraseLearnerRequest, ExportLearnerRequest};

use crate::connection::{Connection, Target};
use crate::output::{self, json, plain, plural, say};

/// Export or erase all that is stored about one learner
///
/// It acts in one tenant, and says which. The same id in another tenant is another learner.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno learner export pupil-7 > pupil-7.jsonl
  meno learner erase pupil-7 --tenant north --yes
  meno learner erase pupil-7 --server https://meno.example.org --token \"$TOKEN\" --yes")]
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
        output::note(format_args!("Exported {} of {}.", plural(count, "event"), self.whom()));
        self.warn_if_none(count);
        Ok(())
    }

    async fn erase(&self, connection: &mut Connection) -> anyhow::Result<()> {
        let request = EraseLearnerRequest { learner_id: self.id.clone() };
        let erased = connection
            .call(async |channel| RecordsServiceClient::new(channel).erase_learner(request.clone()).await)
            .await?;
        let count = erased.session_count as usize;
        say(format_args!("Erased {} of {}.", plural(count, "session"), self.whom()))?;
        self.warn_if_none(count);
        if count > 0 {
            connection.say_if_left_to_a_server("the clearing of NATS");
        }
        Ok(())
    }

    fn whom(&self) -> String {
        format!("{} in the tenant {}", plain(&self.id), self.target.tenant())
    }

    /// It is no failure, since an erasure may be sent again.
    fn warn_if_none(&self, count: usize) {
        if count == 0 {
            output::note(format_args!(
                "warning: nothing was found of {}; check the id, --tenant, and what any --token is confined to",
                self.whom()
            ));
        }
    }
}
