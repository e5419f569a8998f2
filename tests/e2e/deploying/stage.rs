//! Runs containers' commands as processes. It changes only their hosts, ports and paths, all to ones on this machine.

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use meno_harness::{Client, Nats, Postgres, Process, built, eventually, free_port, judge_args};
use meno_proto::v1::{GetSessionRequest, Move};
use nix::sys::signal::Signal;
use sqlx::{Connection, Executor, PgConnection};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tonic::Code;

use super::container::Container;
use super::output_of;

pub struct Stage {
    /// The port here of each `host:port` in the deployment.
    ports: HashMap<String, u16>,
    root: TempDir,
    _postgres: Postgres,
    pub nats: Nats,
}

impl Stage {
    /// The stores stand for the two hosts, and `addresses` are those that Meno's containers expose.
    pub async fn new(hosts: [&str; 2], nats_args: &[&str], addresses: impl IntoIterator<Item = String>) -> Self {
        let (postgres, nats) = tokio::join!(Postgres::start(), Nats::start_with(nats_args));
        let mut superuser = PgConnection::connect(&postgres.url()).await.unwrap();
        // Owning its database is all the privilege that Meno is said to need.
        superuser.execute("CREATE ROLE meno LOGIN").await.unwrap();
        superuser.execute("CREATE DATABASE meno OWNER meno").await.unwrap();
        let stores = [(format!("{}:5432", hosts[0]), postgres.port), (format!("{}:4222", hosts[1]), nats.port)];
        let ports = addresses.into_iter().map(|address| (address, free_port())).chain(stores).collect();
        Self { ports, root: TempDir::new().unwrap(), _postgres: postgres, nats }
    }

    pub fn command(&self, container: &Container) -> Command {
        for (path, text) in &container.files {
            let path = self.root.path().join(&container.host).join(path.trim_start_matches('/'));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let args = container.args.iter().map(|arg| match arg.split_once('=') {
            Some((flag, value)) => format!("{flag}={}", self.local(container, value)),
            None => self.local(container, arg),
        });
        let variables = container.variables.iter().map(|(name, value)| (name, self.local(container, value)));
        let mut command = Command::new(built("meno"));
        command.env_clear().envs(variables).args(args);
        command
    }

    fn local(&self, container: &Container, value: &str) -> String {
        if let Some(port) = value.strip_prefix("0.0.0.0:") {
            // A port that is not exposed is one that nobody can reach.
            format!("127.0.0.1:{}", self.ports.get(&format!("{}:{port}", container.host)).unwrap_or(&0))
        } else if let Some((_, rest)) = value.split_once("://") {
            let address = rest.split('/').next().unwrap().rsplit('@').next().unwrap();
            value.replace(address, &self.address(address))
        } else if value == "/models" {
            let [.., folder] = judge_args();
            folder.into()
        } else if let Some(path) = value.strip_prefix('/') {
            self.root.path().join(&container.host).join(path).display().to_string()
        } else {
            value.into()
        }
    }

    fn address(&self, deployed: &str) -> String {
        let port = self.ports.get(deployed).unwrap_or_else(|| panic!("nothing in the deployment is at {deployed}"));
        format!("127.0.0.1:{port}")
    }

    /// Waits until a probe of `path` passes.
    pub async fn probe(&self, process: &mut Process, address: &str, path: &str) {
        let passes = async || {
            assert!(process.child.try_wait().unwrap().is_none(), "{address} has ended");
            let mut stream = TcpStream::connect(self.address(address)).await.ok()?;
            stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).await.ok()?;
            let mut response = String::new();
            stream.read_to_string(&mut response).await.ok()?;
            (response.split(' ').nth(1) == Some("200")).then_some(())
        };
        eventually(&format!("{address}{path} passes"), passes).await;
    }

    /// An admin's client, with a token from the container's own `meno token`.
    pub fn client(&self, container: &Container, address: &str) -> Client {
        let args = ["token", "--role=admin", "--sub=operator"].map(String::from).into();
        let minting = Container {
            host: container.host.clone(),
            args,
            variables: container.variables.clone(),
            ..Container::default()
        };
        Client::with_token(&self.url(address), output_of(&mut self.command(&minting)).trim())
    }

    pub async fn assert_needs_a_token(&self, address: &str) {
        let refused = Client::new(&self.url(address)).sessions().get_session(GetSessionRequest::default()).await;
        assert_eq!(refused.unwrap_err().code(), Code::Unauthenticated, "{address}");
    }

    fn url(&self, address: &str) -> String {
        format!("http://{}", self.address(address))
    }
}

/// This needs all four services.
pub async fn learn_and_be_graded(client: &Client) {
    let mut learner = client.learner(1).await;
    assert!(learner.answer_right().await.contains(&Move::Confirm));
    learner.close().await;
    assert_eq!(learner.assessment().await.session_id, learner.id());
}

pub async fn assert_stops_cleanly(process: &mut Process) {
    process.signal(Signal::SIGTERM);
    assert!(process.exit().await.success());
}
