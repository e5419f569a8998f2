//! How a command ends. A failure is one line.

use std::io;
use std::process::ExitCode;

use clap::error::ErrorKind;

use super::{LogFormat, plain};

const USAGE: u8 = 2;
const INTERRUPTED: u8 = 130;

/// A failure that has already been explained.
#[derive(Debug, thiserror::Error)]
#[error("the command failed")]
pub struct Reported;

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

pub fn finish(result: anyhow::Result<()>, format: LogFormat) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.is::<Interrupted>() {
        return ExitCode::from(INTERRUPTED);
    }
    // As after `| head`: the reader has all that it wants.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    if !error.is::<Reported>() {
        let message = error
            .downcast_ref::<tonic::Status>()
            .map_or_else(|| format!("{error:#}"), |status| status.message().into());
        format.fatal(&plain(&message));
    }
    ExitCode::FAILURE
}

pub fn usage_error(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    let rendered = error.render().to_string();
    let paragraphs = rendered
        .trim_start_matches("error: ")
        .split("\n\n")
        .take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
    let sentences: Vec<_> = paragraphs.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    LogFormat::guess().fatal(&format!("{} (see --help)", sentences.join("; ")));
    ExitCode::from(USAGE)
}
