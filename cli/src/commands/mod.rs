//! The commands, one to a file.

mod bench;
mod check;
mod completions;
mod doctor;
mod events;
mod examples;
mod export;
mod fetch_judge;
mod grades;
mod import;
mod learn;
mod learner;
mod migrate;
mod publish;
mod questions;
mod regrade;
mod replay;
mod report;
mod republish;
mod serve;
mod sessions;
mod token;
mod usage;
mod verify;

use tokio::runtime::{Builder, Runtime};

#[derive(clap::Subcommand)]
pub enum Command {
    Learn(learn::Learn),
    Examples(examples::Examples),
    Check(check::Check),
    Publish(publish::Publish),
    Questions(questions::Questions),
    Verify(verify::Verify),
    Sessions(sessions::Sessions),
    Replay(replay::Replay),
    Events(events::Events),
    Grades(grades::Grades),
    Regrade(regrade::Regrade),
    Report(report::Report),
    Learner(learner::Learner),
    Usage(usage::Usage),
    Serve(serve::Serve),
    Doctor(doctor::Doctor),
    Bench(bench::Bench),
    Token(token::Token),
    Migrate(migrate::Migrate),
    Export(export::Export),
    Import(import::Import),
    Republish(republish::Republish),
    FetchJudge(fetch_judge::FetchJudge),
    Completions(completions::Completions),
}

impl Command {
    pub async fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Learn(command) => Box::pin(command.run()).await,
            Self::Examples(command) => command.run(),
            Self::Check(command) => command.run().await,
            Self::Publish(command) => command.run().await,
            Self::Questions(command) => command.run().await,
            Self::Verify(command) => command.run().await,
            Self::Sessions(command) => command.run().await,
            Self::Replay(command) => command.run().await,
            Self::Events(command) => command.run().await,
            Self::Grades(command) => Box::pin(command.run()).await,
            Self::Regrade(command) => command.run().await,
            Self::Report(command) => command.run().await,
            Self::Learner(command) => command.run().await,
            Self::Usage(command) => command.run().await,
            Self::Serve(command) => command.run().await,
            Self::Doctor(command) => command.run().await,
            Self::Bench(command) => Box::pin(command.run()).await,
            Self::Token(command) => command.run(),
            Self::Migrate(command) => command.run().await,
            Self::Export(command) => command.run().await,
            Self::Import(command) => command.run().await,
            Self::Republish(command) => command.run().await,
            Self::FetchJudge(command) => command.run().await,
            Self::Completions(command) => command.run(),
        }
    }

    pub fn runtime(&self) -> std::io::Result<Runtime> {
        match self {
            Self::Bench(bench) if bench.needs_one_thread() => Builder::new_current_thread().enable_all().build(),
            _ => Runtime::new(),
        }
    }

    /// Other commands keep quiet, since what goes wrong for them reaches the user as an error. That a model cannot be
    /// used is no error, so it is logged.
    pub fn default_log(&self) -> &'static str {
        match self {
            Self::Serve(_) => "warn,meno=info,async_nats=off",
            Self::Learn(_) | Self::Publish(_) | Self::Bench(_) => "off,meno_llm=warn,meno_judge=warn",
            _ => "off",
        }
    }

    pub fn service_name(&self) -> &'static str {
        match self {
            Self::Serve(serve) => serve.plan.service_name(),
            _ => "meno",
        }
    }
}
