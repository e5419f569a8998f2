//! The `meno` binary: wiring and commands.

mod commands;
mod connection;
mod output;
mod server;
mod signals;
mod source;
mod telemetry;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::telemetry::TelemetryArgs;

/// A turn makes many small allocations, which with the system's allocator are a fifth of its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A tutoring and assessment backend.
///
/// Try `meno learn --example why-ice-floats`, or a lesson of your own. Every flag is also a MENO_* variable.
#[derive(Parser)]
#[command(name = "meno", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    telemetry: TelemetryArgs,
}

fn main() -> ExitCode {
    match without_empty_variables(Cli::command()).try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(cli) => {
            let format = cli.telemetry.log_format;
            output::finish(run(cli), format)
        }
        Err(error) => output::usage_error(&error),
    }
}

/// Compose and Kubernetes files often set a variable to nothing, and mean that it is not set.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |arg: &clap::Arg| arg.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    command.mut_args(|arg| if is_empty(&arg) { arg.env(None) } else { arg }).mut_subcommands(without_empty_variables)
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let runtime = cli.command.runtime()?;
    let telemetry =
        runtime.block_on(async { cli.telemetry.install(cli.command.default_log(), cli.command.service_name()) })?;
    let result = runtime.block_on(cli.command.run());
    drop(telemetry);
    // A thread may still be waiting for a line from the terminal.
    runtime.shutdown_background();
    result
}
