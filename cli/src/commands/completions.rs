//! `meno completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::output::say;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno completions bash > ~/.local/share/bash-completion/completions/meno
  meno completions fish > ~/.config/fish/completions/meno.fish")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<()> {
        // Not straight to the output, where the generator would panic if the reader had gone.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "meno", &mut script);
        say(String::from_utf8(script)?.trim_end())
    }
}
