//! `meno grades`.

mod act;
mod lists;
mod overriding;
mod show;

/// Read, review and release grades
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades queue --content food-chains
  meno grades show SESSION
  meno grades override SESSION --item producers=1 --reason \"Said it in other words\" --release
  meno grades release --ready --content food-chains
  meno grades flags")]
pub struct Grades {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Show(show::Show),
    Queue(lists::Queue),
    Annotate(act::Annotate),
    Override(overriding::Override),
    Release(act::Release),
    Appeal(act::Appeal),
    Resolve(act::Resolve),
    Flags(lists::Flags),
    Acknowledge(act::Acknowledge),
    Parked(lists::Parked),
    Retry(act::Retry),
}

impl Grades {
    pub async fn run(self) -> anyhow::Result<()> {
        match self.action {
            Action::Show(command) => command.run().await,
            Action::Queue(command) => command.run().await,
            Action::Annotate(command) => command.run().await,
            Action::Override(command) => command.run().await,
            Action::Release(command) => command.run().await,
            Action::Appeal(command) => command.run().await,
            Action::Resolve(command) => command.run().await,
            Action::Flags(command) => command.run().await,
            Action::Acknowledge(command) => command.run().await,
            Action::Parked(command) => command.run().await,
            Action::Retry(command) => command.run().await,
        }
    }
}

pub fn request_id() -> String {
    uuid::Uuid::now_v7().to_string()
}
