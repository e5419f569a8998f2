//! One `meno serve --only` process, looked after as an orchestrator would.

use std::process::Command;
use std::time::Duration;

use meno_harness::{PATIENCE, Process};
use nix::sys::signal::Signal;
use tokio::time::{Instant, sleep};

const BACK_OFF: Duration = Duration::from_millis(250);

pub struct Replica {
    command: Command,
    process: Option<Process>,
    /// What all of its processes printed.
    pub log: String,
    /// Every end that nobody asked for.
    pub mishaps: Vec<String>,
}

impl Replica {
    pub fn new(command: Command) -> Self {
        Self { command, process: None, log: String::new(), mishaps: Vec::new() }
    }

    /// Tries again and again, since a service rightly refuses to start without its database.
    pub async fn start(&mut self) {
        let began = Instant::now();
        loop {
            let mut process = Process::spawn(&mut self.command);
            if process.prints("listening on").await {
                self.process = Some(process);
                return;
            }
            assert!(began.elapsed() < PATIENCE, "a replica does not start:\n{}", process.output());
            self.keep_output(&process);
            sleep(BACK_OFF).await;
        }
    }

    pub fn signal(&self, signal: Signal) {
        self.process.as_ref().unwrap().signal(signal);
    }

    pub async fn stop(&mut self, signal: Signal) {
        let mut process = self.process.take().unwrap();
        if let Some(status) = process.child.try_wait().unwrap() {
            self.mishaps.push(format!("it ended by itself, with {status}"));
        } else {
            process.signal(signal);
            let status = process.exit().await;
            if signal != Signal::SIGKILL && !status.success() {
                self.mishaps.push(format!("it stopped with {status}"));
            }
        }
        self.keep_output(&process);
    }

    fn keep_output(&mut self, process: &Process) {
        let output = process.output();
        self.mishaps.extend(output.lines().filter(|line| line.contains("panicked at")).map(str::to_owned));
        self.log.push_str(&output);
    }
}
