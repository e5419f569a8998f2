//! A NATS server of a test's own.

use std::path::Path;
use std::process::Command;

use async_nats::HeaderMap;
use async_nats::jetstream::stream::RawMessageErrorKind;
use meno_proto::v1::Event;
use prost::Message;
use tempfile::TempDir;

use crate::eventually;
use crate::process::{Process, free_port, program};

pub struct Nats {
    process: Process,
    folder: TempDir,
    pub port: u16,
    args: Vec<String>,
}

#[derive(Debug)]
pub struct Published {
    pub subject: String,
    pub headers: HeaderMap,
    pub payload: Vec<u8>,
    pub event: Event,
}

impl Nats {
    pub async fn start() -> Self {
        Self::start_with(&[]).await
    }

    pub async fn start_with(args: &[&str]) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        let args: Vec<String> = args.iter().map(ToString::to_string).collect();
        Self { process: run(&folder, port, &args).await, folder, port, args }
    }

    pub fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn crash(&mut self) {
        self.process.crash();
    }

    pub async fn restart(&mut self) {
        self.crash();
        self.process = run(&self.folder, self.port, &self.args).await;
    }

    /// Restarts with nothing stored.
    pub async fn wipe(&mut self) {
        self.crash();
        self.folder = TempDir::new().unwrap();
        self.restart().await;
    }

    /// The stream's messages in order, once `enough` is true of them.
    pub async fn published(&self, enough: impl Fn(&[Published]) -> bool) -> Vec<Published> {
        let jetstream = async_nats::jetstream::new(async_nats::connect(self.url()).await.unwrap());
        let read = async || {
            let stream = jetstream.get_stream("MENO_EVENTS").await.ok()?;
            // From the start each time, since an erasure takes messages away.
            let mut published = Vec::new();
            for sequence in 1..=stream.cached_info().state.last_sequence {
                let message = match stream.get_raw_message(sequence).await {
                    Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => continue,
                    message => message.unwrap(),
                };
                published.push(Published {
                    subject: message.subject.to_string(),
                    headers: message.headers,
                    event: Event::decode(message.payload.clone()).unwrap(),
                    payload: message.payload.into(),
                });
            }
            enough(&published).then_some(published)
        };
        eventually("the events are on NATS", read).await
    }
}

async fn run(folder: &TempDir, port: u16, args: &[String]) -> Process {
    let mut server = Command::new(program("nats-server"));
    let mut process = Process::spawn(
        server.args(["-js", "-a", "127.0.0.1", "-p", &port.to_string(), "-sd"]).arg(folder.path()).args(args),
    );
    process.wait_for("Server is ready").await;
    process
}
