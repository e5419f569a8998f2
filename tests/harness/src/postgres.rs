//! A PostgreSQL server of a test's own.

use std::os::unix::process::CommandExt;
use std::process::Command;

use nix::sys::signal::Signal;
use nix::unistd::{Uid, User};
use tempfile::TempDir;

use crate::process::{Process, free_port, program};

pub struct Postgres {
    process: Process,
    folder: TempDir,
    pub port: u16,
}

impl Postgres {
    pub async fn start() -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        if let Some(user) = unprivileged() {
            std::os::unix::fs::chown(&folder, Some(user.uid.into()), Some(user.gid.into())).unwrap();
        }
        let initdb = ["-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync"];
        let mut init = Process::spawn(command("initdb", &folder).args(initdb));
        assert!(init.exit().await.success(), "{}", init.output());
        Self { process: run(&folder, port).await, folder, port }
    }

    pub fn url(&self) -> String {
        Self::url_at(self.port)
    }

    pub fn url_at(port: u16) -> String {
        format!("postgres://postgres@127.0.0.1:{port}/postgres")
    }

    pub fn crash(&mut self) {
        self.process.crash();
    }

    pub async fn restart(&mut self) {
        self.crash();
        self.process = run(&self.folder, self.port).await;
    }
}

async fn run(folder: &TempDir, port: u16) -> Process {
    let mut postgres = command("postgres", folder);
    // Tests kill processes, and never the machine, so nothing rests on the disk's sync.
    postgres.args(["-h", "127.0.0.1", "-p", &port.to_string(), "-k", "", "-c", "fsync=off", "-c", "lc_messages=C"]);
    let mut process = Process::spawn_ending_on(&mut postgres, Signal::SIGQUIT);
    process.wait_for("ready to accept connections").await;
    process
}

fn command(name: &str, folder: &TempDir) -> Command {
    let mut command = Command::new(program(name));
    command.arg("-D").arg(folder.path()).current_dir("/");
    if let Some(user) = unprivileged() {
        command.uid(user.uid.into()).gid(user.gid.into());
    }
    command
}

/// PostgreSQL refuses to run as root.
fn unprivileged() -> Option<User> {
    Uid::effective().is_root().then(|| User::from_name("nobody").unwrap().expect("a user named nobody"))
}
