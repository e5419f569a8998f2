//! A NATS server of a test's own.

use std::process::Command;

use async_nats::HeaderMap;
use meno_proto::v1::Event;
use prost::Message;
use tempfile::TempDir;

use crate::eventually;
use crate::process::{Process, free_port, program};

pub struct Nats {
    process: Process,
    folder: TempDir,
    port: u16,
    args: &'static [&'static str],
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

    pub async fn start_with(args: &'static [&'static str]) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        Self { process: run(&folder, port, args).await, folder, port, args }
    }

    pub fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }

    pub fn crash(&mut self) {
        self.process.crash();
    }

    pub async fn restart(&mut self) {
        self.crash();
        self.process = run(&self.folder, self.port, self.args).await;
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
        let mut published = Vec::new();
        let read = async || {
            let stream = jetstream.get_stream("MENO_EVENTS").await.ok()?;
            for sequence in published.len() as u64 + 1..=stream.cached_info().state.last_sequence {
                let message = stream.get_raw_message(sequence).await.unwrap();
                published.push(Published {
                    subject: message.subject.to_string(),
                    headers: message.headers,
                    event: Event::decode(message.payload.clone()).unwrap(),
                    payload: message.payload.into(),
                });
            }
            enough(&published).then_some(())
        };
        eventually("the events are on NATS", read).await;
        published
    }
}

async fn run(folder: &TempDir, port: u16, args: &[&str]) -> Process {
    let mut server = Command::new(program("nats-server"));
    let mut process = Process::spawn(
        server.args(["-js", "-a", "127.0.0.1", "-p", &port.to_string(), "-sd"]).arg(folder.path()).args(args),
    );
    process.wait_for("Server is ready").await;
    process
}
