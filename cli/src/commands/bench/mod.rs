//! `meno bench`.

mod lag;
mod learner;
mod pace;
mod script;
mod tally;

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use futures::future::{join_all, try_join_all};
use meno_content::Example;
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::verification_service_client::VerificationServiceClient;
use meno_proto::v1::{AnswerKey, ConceptKey, VerifyRequest};
use meno_runtime::Channel;
use tokio::sync::watch;
use tokio::time::Instant;
use uuid::Uuid;

use self::learner::{Class, Learner};
use self::pace::Pace;
use self::script::Script;
use self::tally::Tally;
use crate::connection::{Connection, Target};
use crate::output::Interrupted;
use crate::signals::stop_signal;
use crate::source::{Source, SourceArgs};

const ROUNDS: u32 = 5;

/// Measure turns per second and their latency, with simulated learners
///
/// Their turns are ordinary ones: stored, relayed and graded. On a --server they stay, as content named "meno-bench-…",
/// so give it a tenant or a database of its own. With no --server, it runs on a data folder that it then deletes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno bench
  meno bench --server http://127.0.0.1:50051 --seconds 60 --json
  meno bench --server http://127.0.0.1:50051 --rate 1000 --mode practice")]
#[command(mut_arg("server", |arg| arg.help("A running Meno [default: one inside this command]")))]
#[command(mut_arg("data_dir", |arg| arg.help("Where to make its own data folder [default: the temporary folder]")))]
pub struct Bench {
    /// How long to measure for
    #[arg(long, env = "MENO_SECONDS", value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=86_400))]
    seconds: u32,
    /// How many learn at once; as each finishes, a new one starts
    #[arg(long, env = "MENO_LEARNERS", value_name = "N", default_value_t = 32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    learners: u32,
    /// Which built-in example they work through
    #[arg(long, env = "MENO_MODE", value_enum, default_value_t = Mode::Teach)]
    mode: Mode,
    /// In --mode teach, how often a session goes through the lesson, which takes about six turns [default: 5]
    #[arg(long, env = "MENO_ROUNDS", value_name = "N", conflicts_with = "file")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=50))]
    rounds: Option<u32>,
    /// A lesson, problem set or objective of your own, in place of --mode
    #[arg(long, env = "MENO_FILE", conflicts_with = "mode")]
    file: Option<PathBuf>,
    /// Send this many turns a second, and time each from when it was due [default: as fast as they are answered]
    #[arg(long, env = "MENO_RATE", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rate: Option<u32>,
    /// Print the figures as JSON
    #[arg(long, env = "MENO_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    #[value(alias = "teach-me")]
    Teach,
    Practice,
    Proctor,
}

impl Bench {
    pub async fn run(mut self) -> anyhow::Result<()> {
        let mut source = self.source().await?;
        let script = Script::read(&source)?;
        source.request.content_id = script.content_id().into();
        let is_own = !self.target.is_remote();
        let stores = &mut self.target.settings.stores;
        ensure!(
            !is_own || stores.database_url.is_none(),
            "a command on PostgreSQL neither relays nor grades; start `meno serve` on it, and name that with --server"
        );
        // Dying of a signal would leave the folder behind.
        let told_to_stop = stop_signal()?;
        let _folder = is_own.then(|| stores.use_scratch_folder()).transpose()?;
        let measure = async |connection: &mut Connection| {
            tokio::select! {
                tally = self.measure(&source, script, connection) => tally?.print(self.json),
                () = told_to_stop => Err(Interrupted.into()),
            }
        };
        self.target.run(measure).await
    }

    /// One thread is the cheapest client, and leaves the most to a server on the same machine.
    pub fn needs_one_thread(&self) -> bool {
        self.target.is_remote()
    }

    async fn source(&self) -> anyhow::Result<Source> {
        let naming = SourceArgs { id: None, base_url: None };
        let example = match (&self.file, self.mode) {
            (Some(file), _) => return naming.read(file, &self.target.settings.limits).await,
            (None, Mode::Teach) => "why-ice-floats",
            (None, Mode::Practice) => "fractions",
            (None, Mode::Proctor) => "food-chains",
        };
        let example = Example::named(example).context("the example is not built in")?;
        let mut source = naming.example(example);
        if matches!(self.mode, Mode::Teach) {
            source.request.source = in_rounds(example.source, self.rounds.unwrap_or(ROUNDS)).into();
        } else {
            ensure!(self.rounds.is_none(), "--rounds is only for --mode teach");
        }
        Ok(source)
    }

    async fn measure(&self, source: &Source, script: Script, connection: &mut Connection) -> anyhow::Result<Tally> {
        let content_version = source.publish(connection).await?.content.unwrap_or_default().version;
        let class = Class {
            channel: connection.channel(),
            script,
            content_version,
            context_id: format!("meno-bench-{}", Uuid::now_v7()),
            last_ended: watch::Sender::new(None),
        };
        if matches!(class.script, Script::Problems(_)) {
            wake_the_judge(class.channel.clone()).await;
        }
        let learners = try_join_all((0..self.learners).map(|_| Learner::enrol(&class))).await?;

        let (began, length) = (Instant::now(), Duration::from_secs(self.seconds.into()));
        let pace = |place| Pace::new(began, length, self.rate.and_then(NonZeroU32::new), (place, self.learners));
        let tally = Tally::new(length)?;
        let study = join_all(learners.into_iter().zip(0..).map(|(learner, place)| learner.study(pace(place), &tally)));
        lag::follow(&class, study, &tally).await;
        Ok(tally)
    }
}

/// Practice loads it for the first teach-back, which would time the loading. An address that has no judge needs nothing.
async fn wake_the_judge(channel: Channel) {
    let concept = ConceptKey { references: vec!["Add the tops once the bottoms match.".into()], ..Default::default() };
    let key = Some(AnswerKey { kind: Some(Kind::Concept(concept)), known_errors: Vec::new() });
    let message = "I gave them a common denominator and then added".into();
    VerificationServiceClient::new(channel).verify(VerifyRequest { key, message, ..Default::default() }).await.ok();
}

/// A lesson may not ask one question twice, so each round numbers its own.
fn in_rounds(lesson: &str, rounds: u32) -> String {
    let (opening, sections) = lesson.split_at(lesson.find("\n## ").unwrap_or(0));
    let round = |round| sections.replace("```question\n", &format!("```question\nRound {round}: "));
    std::iter::once(opening.to_owned()).chain((1..=rounds).map(round)).collect()
}
