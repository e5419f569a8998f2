//! What `deploy/` and `k8s/` hold: the image's settings, the compose file, the manifests, and the monitoring.

mod api_server;
mod compose;
mod console;
mod container;
mod manifests;
mod monitoring;
mod network;
mod overlay;
mod stage;
mod starting;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap()
}

/// Every file under `folder` whose name ends in `ending`, as one text.
fn read_all(folder: &str, ending: &str) -> String {
    let paths = walkdir::WalkDir::new(in_repository(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let files = paths.filter(|path| path.is_file() && path.to_string_lossy().ends_with(ending));
    files.map(|file| fs::read_to_string(file).unwrap()).collect()
}

/// A program from where `make tools` puts it, or else from the `PATH`, with none of the developer's own settings.
fn tool(name: &str) -> Command {
    let variable = |name| env::var_os(name).map(PathBuf::from);
    let cache = || variable("XDG_CACHE_HOME").unwrap_or_else(|| dirs::home_dir().unwrap().join(".cache"));
    let tools = variable("MENO_TOOLS").unwrap_or_else(|| cache().join("meno-tools"));
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = [tools.join("bin"), tools.join("k8s/bin")].into_iter().chain(env::split_paths(&path));
    let found = folders.map(|folder| folder.join(name)).find(|file| file.is_file());
    let mut command = Command::new(found.unwrap_or_else(|| panic!("no {name}; scripts/install-tools installs it")));
    command.env_clear();
    command
}

/// What a command prints, which must succeed.
#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    stdout
}

/// The words of `text` that start with `prefix`, such as the names of metrics.
fn names_in<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.filter(move |word| word.len() > prefix.len() && word.starts_with(prefix))
}

fn documents(yaml: &str) -> Vec<Value> {
    serde_saphyr::from_str_multiple(yaml).unwrap()
}

/// Reads YAML in which a list or a map that is left out is an empty one.
trait Yaml {
    fn text(&self) -> &str;
    fn items(&self) -> &[Value];
    fn entries(&self) -> impl Iterator<Item = (&String, &Value)>;
}

impl Yaml for Value {
    #[track_caller]
    fn text(&self) -> &str {
        self.as_str().unwrap_or_else(|| panic!("{self} is not text"))
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn entries(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.as_object().into_iter().flatten()
    }
}
