//! A child process that does not outlive its test.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::NamedTempFile;

use crate::eventually;

pub struct Process {
    pub child: Child,
    output: NamedTempFile,
    /// What ends it at once, children and all.
    fatal: Signal,
}

impl Process {
    /// Its standard input is a pipe, and both of its outputs go to [`Process::output`].
    pub fn spawn(command: &mut Command) -> Self {
        Self::spawn_ending_on(command, Signal::SIGKILL)
    }

    pub(crate) fn spawn_ending_on(command: &mut Command, fatal: Signal) -> Self {
        let output = NamedTempFile::new().unwrap();
        let writer = || File::options().append(true).open(output.path()).unwrap();
        let child = command.stdin(Stdio::piped()).stdout(writer()).stderr(writer()).spawn();
        Self { child: child.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")), output, fatal }
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.output.path()).unwrap()).into_owned()
    }

    pub async fn wait_for(&mut self, text: &str) {
        assert!(self.prints(text).await, "it ended before printing {text:?}:\n{}", self.output());
    }

    /// Waits until it prints `text`, or ends without having done so.
    pub async fn prints(&mut self, text: &str) -> bool {
        let known = async || {
            let ended = self.child.try_wait().unwrap().is_some();
            let printed = self.output().contains(text);
            (printed || ended).then_some(printed)
        };
        eventually(&format!("a process prints {text:?}"), known).await
    }

    pub fn resident_megabytes(&self) -> f64 {
        let ps = Command::new("ps").args(["-o", "rss=", "-p", &self.child.id().to_string()]).output().unwrap();
        String::from_utf8_lossy(&ps.stdout).trim().parse::<f64>().expect("a size in KiB") * 1024.0 / 1e6
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.id().try_into().unwrap()), signal).unwrap();
    }

    pub async fn exit(&mut self) -> ExitStatus {
        eventually("a process ends", async || self.child.try_wait().unwrap()).await
    }

    /// Ends it with no chance to tidy up.
    pub fn crash(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            self.signal(self.fatal);
            self.child.wait().unwrap();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.crash();
        if std::thread::panicking() {
            eprintln!("--- process {} printed:\n{}", self.child.id(), self.output());
        }
    }
}

/// From below the range that the system hands out, so that nothing takes it while its server restarts.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = || 10_000 + (std::process::id() % 50 * 400 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 20_000;
    let mut ports = std::iter::repeat_with(next).take(20_000).map(|port| u16::try_from(port).unwrap());
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).expect("a free port")
}

/// Finds a server's program on the `PATH`, or where Debian puts it.
pub(crate) fn program(name: &str) -> PathBuf {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let versions =
        fs::read_dir("/usr/lib/postgresql").into_iter().flatten().map(|entry| entry.unwrap().path().join("bin"));
    let mut folders = versions.max().into_iter().chain(std::env::split_paths(&path)).chain(["/usr/sbin".into()]);
    let found = folders.find_map(|folder| Some(folder.join(name)).filter(|file| file.is_file()));
    found.unwrap_or_else(|| panic!("{name} is not installed; `make tools` installs it"))
}
