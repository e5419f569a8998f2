//! A PostgreSQL server of a test's own.

use std::fs;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use nix::sys::signal::Signal;
use nix::unistd::{Uid, User};
use tempfile::TempDir;

use crate::Certificates;
use crate::process::{Process, free_port, program};

pub struct Postgres {
    process: Process,
    folder: TempDir,
    pub port: u16,
    /// PostgreSQL's `fsync` setting.
    sync: &'static str,
}

impl Postgres {
    /// Tests kill processes, and never the machine, so nothing rests on the disk's sync.
    pub async fn start() -> Self {
        Self::start_with("fsync=off").await
    }

    /// As in production, for a benchmark.
    pub async fn start_syncing() -> Self {
        Self::start_with("fsync=on").await
    }

    async fn start_with(sync: &'static str) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        hand_over(folder.path());
        let initdb = ["-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync"];
        let mut init = Process::spawn(command("initdb", &folder).args(initdb));
        assert!(init.exit().await.success(), "{}", init.output());
        Self { process: run(&folder, port, sync).await, folder, port, sync }
    }

    /// Restarts, and then takes only TLS connections. Every user but `postgres` needs a password.
    pub async fn secure(&mut self, certificates: &Certificates) {
        let file = |name| self.folder.path().join(name);
        for (from, name) in [(&certificates.server.certificate, "server.crt"), (&certificates.server.key, "server.key")]
        {
            fs::copy(from, file(name)).unwrap();
            fs::set_permissions(file(name), fs::Permissions::from_mode(0o600)).unwrap();
            hand_over(&file(name));
        }
        fs::write(file("postgresql.auto.conf"), "ssl = on\n").unwrap();
        let rules = "hostssl all postgres 127.0.0.1/32 trust\nhostssl all all 127.0.0.1/32 scram-sha-256\n";
        fs::write(file("pg_hba.conf"), rules).unwrap();
        self.restart().await;
    }

    /// Copies the database, through `pg_dump`, into `target`.
    pub fn dump_into(&self, target: &Self) {
        let mut dump = Command::new(program("pg_dump")).arg(self.url()).stdout(Stdio::piped()).spawn().unwrap();
        let mut psql = Command::new(program("psql"));
        psql.args(["--no-psqlrc", "--set", "ON_ERROR_STOP=1", &target.url()]).stdin(dump.stdout.take().unwrap());
        let restored = psql.output().unwrap();
        assert!(dump.wait().unwrap().success() && restored.status.success(), "{restored:?}");
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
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
        self.process = run(&self.folder, self.port, self.sync).await;
    }
}

async fn run(folder: &TempDir, port: u16, sync: &str) -> Process {
    let mut postgres = command("postgres", folder);
    postgres.args(["-h", "127.0.0.1", "-p", &port.to_string(), "-k", "", "-c", sync, "-c", "lc_messages=C"]);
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

fn hand_over(path: &Path) {
    if let Some(user) = unprivileged() {
        chown(path, Some(user.uid.into()), Some(user.gid.into())).unwrap();
    }
}

/// PostgreSQL refuses to run as root.
fn unprivileged() -> Option<User> {
    Uid::effective().is_root().then(|| User::from_name("nobody").unwrap().expect("a user named nobody"))
}
