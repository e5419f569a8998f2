//! The commands, one to a file.

mod check;
mod events;
mod import;
mod learn;
mod publish;
mod replay;
mod serve;
mod sessions;
mod verify;

#[derive(clap::Subcommand)]
pub enum Command {
    Learn(learn::Learn),
    Check(check::Check),
    Publish(publish::Publish),
    Import(import::Import),
    Verify(verify::Verify),
    Serve(serve::Serve),
    Sessions(sessions::Sessions),
    Replay(replay::Replay),
    Events(events::Events),
}

impl Command {
    pub async fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Learn(command) => command.run().await,
            Self::Check(command) => command.run().await,
            Self::Publish(command) => command.run().await,
            Self::Import(command) => command.run(),
            Self::Verify(command) => command.run().await,
            Self::Serve(command) => command.run().await,
            Self::Sessions(command) => command.run().await,
            Self::Replay(command) => command.run().await,
            Self::Events(command) => command.run().await,
        }
    }

    /// Other commands keep quiet, since what goes wrong for them reaches the user as an error.
    pub fn default_log(&self) -> &'static str {
        match self {
            Self::Serve(_) => "warn,meno=info,async_nats=off",
            _ => "off",
        }
    }
}
