//! Shows how far a download has got: a bar on a terminal, and log lines otherwise.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::catalogue::{File, Model};

const BAR: &str = "Downloading {msg} {wide_bar} {decimal_bytes}/{decimal_total_bytes} {eta}";
const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub(crate) enum Progress {
    Bar(ProgressBar),
    Log { model: &'static str, total: u64, last: Instant },
}

impl Progress {
    pub fn start(model: Model, file: File) -> Self {
        if std::io::stderr().is_terminal() {
            let style = ProgressStyle::with_template(BAR).unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(file.bytes).with_style(style).with_message(model.name);
            return Self::Bar(bar.with_finish(ProgressFinish::AndClear));
        }
        tracing::info!(model = model.name, file = file.name, bytes = file.bytes, "downloading a model for the judge");
        Self::Log { model: model.name, total: file.bytes, last: Instant::now() }
    }

    pub fn reach(&mut self, bytes: u64) {
        match self {
            Self::Bar(bar) => bar.set_position(bytes),
            Self::Log { model, total, last } if last.elapsed() >= BETWEEN_LINES => {
                tracing::info!(model = *model, percent = bytes * 100 / *total, "still downloading");
                *last = Instant::now();
            }
            Self::Log { .. } => {}
        }
    }
}
