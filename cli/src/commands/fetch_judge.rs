//! `meno fetch-judge`.

use meno_judge::{JudgeArgs, JudgeMode, LocalJudge};

use crate::output::say;

/// Download the local judge's models now, for an image or a machine with no network
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno fetch-judge
  meno fetch-judge --judge-dir ./models")]
pub struct FetchJudge {
    #[command(flatten)]
    judge: JudgeArgs,
}

impl FetchJudge {
    pub async fn run(self) -> anyhow::Result<()> {
        let folder = LocalJudge::new(&JudgeArgs { judge: JudgeMode::Download, ..self.judge }).fetch().await?;
        say(format_args!("The judge's models are in {}.", folder.display()))
    }
}
