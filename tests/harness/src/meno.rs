//! A `meno serve` process.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::Client;
use crate::process::{Process, free_port};

/// A program that Cargo built with the running test, such as `meno` or `examples/client`.
pub fn built(name: &str) -> PathBuf {
    let test = std::env::current_exe().unwrap();
    let program = test.ancestors().nth(2).unwrap().join(name);
    assert!(program.is_file(), "{} is not built; `make test` builds it", program.display());
    program
}

/// The `meno` command on a data folder, with none of the developer's own settings, and no local judge.
pub fn meno(data_dir: &Path) -> Command {
    let mut command = Command::new(built("meno"));
    command.env_clear().env("MENO_DATA_DIR", data_dir).env("MENO_JUDGE", "off");
    command
}

/// The flags that turn the local judge on. Its models are downloaded the first time, to the user's cache.
pub fn judge_args() -> [&'static str; 4] {
    static FOLDER: LazyLock<String> = LazyLock::new(|| {
        let fetched = Command::new(built("meno")).arg("fetch-judge").output().unwrap();
        assert!(fetched.status.success(), "{}", String::from_utf8_lossy(&fetched.stderr));
        let said = String::from_utf8(fetched.stdout).unwrap();
        said.trim_end().strip_suffix('.').unwrap().split_once(" are in ").unwrap().1.to_owned()
    });
    ["--judge", "local", "--judge-dir", &FOLDER]
}

pub struct Meno {
    pub process: Process,
    pub port: u16,
    command: Command,
}

impl Meno {
    /// Adds `serve`, an address and `args` to `command`, and returns once it is serving.
    pub async fn serve(command: Command, args: &[&str]) -> Self {
        Self::serve_on(free_port(), command, args).await
    }

    pub async fn serve_on(port: u16, mut command: Command, args: &[&str]) -> Self {
        command.args(["serve", "--listen", &format!("127.0.0.1:{port}")]).args(args);
        Self { process: run(&mut command).await, port, command }
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn client(&self) -> Client {
        Client::new(&self.url())
    }

    /// Kills it if it is running, and starts it again as before.
    pub async fn restart(&mut self) {
        self.process.crash();
        self.process = run(&mut self.command).await;
    }
}

async fn run(command: &mut Command) -> Process {
    let mut process = Process::spawn(command);
    process.wait_for("listening on").await;
    process
}
