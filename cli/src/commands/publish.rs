//! `meno publish`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use meno_proto::v1::question_bank_service_client::QuestionBankServiceClient;
use meno_proto::v1::{BankState, Content, ContentKind, GetBankProgressRequest, GetBankProgressResponse as Progress};
use meno_runtime::Reason;
use tokio::time::{Instant, sleep};
use tonic::Status;

use crate::connection::{Connection, Target};
use crate::output::{self, Reported, json, plural, say};
use crate::source::{Source, SourceArgs};

const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// How long to stay with a bank that says it is waiting, and with one that only stands still.
const PATIENCE_WITH_A_WAIT: Duration = Duration::from_secs(5);
const PATIENCE_WITH_A_STALL: Duration = Duration::from_mins(1);
const GOES_ON: &str = "Writing goes on whenever a server runs, and until then learners get the lesson's own questions.";

/// Publish lessons, problem sets, objectives and subject packs, so that sessions can use them
///
/// A changed file becomes a new version, and an unchanged one does not. Open sessions keep their version.
/// With a language model, it then follows the writing of each lesson's questions. Learners need not wait for that.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno publish lessons/*.md
  meno publish lessons/*.md --no-wait
  meno publish intro.md --id unit-1 --server http://127.0.0.1:50051")]
pub struct Publish {
    /// Markdown, MDX, YAML, JSON, CSV or GIFT files; put a pack before the sets that use it
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    source: SourceArgs,
    /// Return without waiting for a language model to write the questions
    #[arg(long, env = "MENO_NO_WAIT", value_parser = clap::builder::BoolishValueParser::new())]
    no_wait: bool,
    /// Print each file's response as a line of JSON
    #[arg(long, env = "MENO_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    target: Target,
}

impl Publish {
    pub async fn run(self) -> anyhow::Result<()> {
        ensure!(
            self.source.id.is_none() || self.files.len() == 1,
            "--id names one file, and {} were given",
            self.files.len()
        );
        let (mut sources, mut paths) = (Vec::new(), HashMap::new());
        for path in &self.files {
            let source = self.source.read(path, &self.target.settings.limits).await?;
            // The second would otherwise replace the first as its newest version.
            if let Some(other) = paths.insert(source.request.content_id.clone(), path).filter(|&other| other != path) {
                let (other, path, id) = (other.display(), path.display(), &source.request.content_id);
                bail!("{other} and {path} would both be \"{id}\"; publish one of them by itself, with --id");
            }
            sources.push(source);
        }
        let publish_all = async |connection: &mut Connection| {
            let (mut outcome, mut lessons) = (Ok(()), Vec::new());
            for source in &sources {
                match self.publish(source, connection).await {
                    Err(refused) if refused.is::<Reported>() => outcome = Err(refused),
                    published => {
                        lessons.extend(Some(published?).filter(|content| content.kind() == ContentKind::Lesson));
                    }
                }
            }
            // The lessons are published whatever becomes of this. The bank may be served at another address.
            if !self.no_wait
                && let Err(status) = follow_banks(&lessons, connection).await
                && !Reason::NotServed.caused(&status)
            {
                let cause = output::plain(status.message());
                output::note(format_args!("warning: the writing of questions cannot be followed: {cause}"));
            }
            outcome
        };
        self.target.run(publish_all).await
    }

    async fn publish(&self, source: &Source, connection: &mut Connection) -> anyhow::Result<Content> {
        let response = source.publish(connection).await?;
        if self.json {
            json::print("meno.v1.PublishContentResponse", &response)?;
            return Ok(response.content.unwrap_or_default());
        }
        for warning in &response.warnings {
            output::diagnostic(&source.path, warning.line, "warning", &warning.message);
        }
        let content = response.content.unwrap_or_default();
        let noun = match content.kind() {
            ContentKind::Lesson => "chunk",
            ContentKind::ProblemSet => "problem",
            _ => "item",
        };
        let (title, items) = (output::plain(&content.title), plural(content.items.len(), noun));
        say(format_args!("{} is at version {}: {title}, with {items}", content.content_id, content.version))?;
        Ok(content)
    }
}

/// Shows the lessons' questions being written, until they all are or the writing stands still.
async fn follow_banks(lessons: &[Content], connection: &mut Connection) -> Result<(), Status> {
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    let style = ProgressStyle::with_template("Writing questions {wide_bar} {pos}/{len} chunks, {msg}");
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mut banks = vec![Progress::default(); lessons.len()];
    let (mut drafts, mut moved) = (0, Instant::now());
    let held_up_by = loop {
        for (lesson, bank) in lessons.iter().zip(&mut banks).filter(|(_, bank)| bank.state() != BankState::Ready) {
            let request =
                GetBankProgressRequest { content_id: lesson.content_id.clone(), content_version: lesson.version };
            let ask = async |channel| QuestionBankServiceClient::new(channel).get_bank_progress(request.clone()).await;
            *bank = connection.call(ask).await?;
            if bank.state() == BankState::NoModel {
                return Ok(());
            }
        }
        let total = |count: fn(&Progress) -> u32| banks.iter().map(|bank| u64::from(count(bank))).sum::<u64>();
        bar.set_length(total(|bank| bank.chunk_count));
        bar.set_position(total(|bank| bank.chunks_done));
        bar.set_message(format!("{} passed", total(|bank| bank.questions_passed)));
        if total(|bank| bank.drafts) != drafts {
            (drafts, moved) = (total(|bank| bank.drafts), Instant::now());
        }
        match banks.iter().find(|bank| bank.state() != BankState::Ready) {
            None => break None,
            Some(bank) if bank.state() == BankState::Waiting && moved.elapsed() > PATIENCE_WITH_A_WAIT => {
                break Some(output::plain(&bank.waiting_for));
            }
            Some(_) if connection.is_guest() && moved.elapsed() > PATIENCE_WITH_A_WAIT => {
                break Some("`meno serve`, which writes them on PostgreSQL".into());
            }
            Some(_) if moved.elapsed() > PATIENCE_WITH_A_STALL => {
                break Some("the language model, which is slow or busy".into());
            }
            Some(_) => sleep(POLL_INTERVAL).await,
        }
    };
    drop(bar);
    for (lesson, bank) in lessons.iter().zip(&banks).filter(|(_, bank)| bank.drafts > 0) {
        let (passed, drafts) =
            (plural(bank.questions_passed as usize, "question"), plural(bank.drafts as usize, "draft"));
        output::note(format_args!("{}: {passed} passed the checks, from {drafts} by the model", lesson.content_id));
    }
    if let Some(cause) = held_up_by {
        output::note(format_args!("The rest of the questions are waiting for {cause}.\n{GOES_ON}"));
    }
    Ok(())
}
