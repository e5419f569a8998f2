//! `meno grades override`.

use clap::builder::BoolishValueParser;
use meno_proto::v1::review_service_client::ReviewServiceClient as Client;
use meno_proto::v1::{self, ExampleRef, ItemOverride, OverrideGradeRequest, Verdict};

use super::request_id;
use crate::connection::{Connection, Target};
use crate::output::{percent, say};

/// Give a grade, or some of its items, a score of your own
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades override SESSION --score 0.85 --reason \"Finished in person\" --release
  meno grades override SESSION --item producers=1 --example 4:KEY=correct --reason \"Said it in other words\"
  meno grades override SESSION --withdraw --reason \"That was the wrong session\"")]
pub struct Override {
    session: String,
    /// Why, for the record
    #[arg(long, env = "MENO_REASON", value_name = "TEXT")]
    reason: String,
    /// The whole score, from 0 to 1 or as a percentage
    #[arg(long, env = "MENO_SCORE", value_parser = score, required_unless_present_any = ["item", "withdraw"])]
    score: Option<f64>,
    /// One item's score
    #[arg(long, env = "MENO_ITEM_SCORES", value_name = "ID=SCORE", value_delimiter = ',', value_parser = item)]
    item: Vec<ItemOverride>,
    /// Teach the judge that a turn is correct, partial, contradictory or incorrect on an expectation
    #[arg(long, env = "MENO_JUDGED_EXAMPLES", value_name = "TURN:KEY=VERDICT", value_delimiter = ',', value_parser = example)]
    example: Vec<ExampleRef>,
    /// Take back this session's earlier overrides
    #[arg(long, env = "MENO_WITHDRAW", value_parser = BoolishValueParser::new())]
    withdraw: bool,
    /// Release an exam's new revision at once
    #[arg(long, env = "MENO_RELEASE_AT_ONCE", value_parser = BoolishValueParser::new())]
    release: bool,
    /// Refuse if the grade has moved on from this revision
    #[arg(long, env = "MENO_REVISION", value_name = "N")]
    revision: Option<u32>,
    #[command(flatten)]
    target: Target,
}

impl Override {
    pub async fn run(self) -> anyhow::Result<()> {
        let change = v1::Override {
            score: self.score,
            items: self.item,
            reason: self.reason,
            examples: self.example,
            withdraw_earlier: self.withdraw,
        };
        let request = OverrideGradeRequest {
            request_id: request_id(),
            session_id: self.session,
            expected_revision: self.revision.unwrap_or_default(),
            change: Some(change),
            release: self.release,
        };
        let apply = async |connection: &mut Connection| {
            let response = connection.call(async |channel| Client::new(channel).override_grade(request.clone()).await);
            let grade = response.await?.assessment.unwrap_or_default();
            let standing = if grade.released { "is released" } else { "waits for `meno grades release`" };
            say(format!("Revision {} scores {}, and {standing}.", grade.revision, percent(grade.score)))
        };
        self.target.run(apply).await
    }
}

fn score(text: &str) -> Result<f64, String> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let score = number.trim().parse::<f64>().ok().map(|number| number / whole);
    score.filter(|score| (0.0..=1.0).contains(score)).ok_or_else(|| "a score is from 0 to 1, or from 0% to 100%".into())
}

fn item(text: &str) -> Result<ItemOverride, String> {
    let (item_id, given) = text.rsplit_once('=').ok_or("write it as ID=SCORE")?;
    Ok(ItemOverride { item_id: item_id.into(), score: score(given)? })
}

fn example(text: &str) -> Result<ExampleRef, String> {
    let read = || {
        let (turn, rest) = text.split_once(':')?;
        let (key_id, verdict) = rest.rsplit_once('=')?;
        let verdict = Verdict::from_str_name(&format!("VERDICT_{}", verdict.to_uppercase()))?.into();
        Some(ExampleRef { session_id: String::new(), sequence: turn.parse().ok()?, key_id: key_id.into(), verdict })
    };
    read().ok_or_else(|| "write it as TURN:KEY=correct, with the turn and the key that `meno grades show` gives".into())
}
