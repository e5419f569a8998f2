//! `meno import`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use meno_eventlog::Database;
use meno_eventlog::archive::{self, ArchiveError};
use walkdir::WalkDir;

use super::export;
use crate::output::{self, Reported, plain, plural, say};
use crate::server::Stores;

/// Load a store that `meno export` wrote, or convert a folder of OATutor problems
///
/// A store goes into an empty database, whole or not at all. OATutor problems, with their hints and scaffolds, are
/// printed as a problem set in YAML, and whatever is left out is listed on standard error. YAML, JSON, CSV and GIFT need
/// no converting: publish them as they are.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno import school.meno --database-url postgres://meno@db/meno
  meno import content-pool --title \"Linear equations\" > equations.yaml")]
pub struct Import {
    /// An exported store, a folder of problems, or one problem's folder
    path: PathBuf,
    /// The problem set's title [default: the folder's name]
    #[arg(long, env = "MENO_TITLE")]
    title: Option<String>,
    #[command(flatten)]
    stores: Stores,
}

impl Import {
    pub async fn run(self) -> anyhow::Result<()> {
        let path = self.path.canonicalize().with_context(|| format!("cannot read {}", self.path.display()))?;
        if path.is_dir() {
            return self.convert(&path);
        }
        let import = async |databases: &[Database]| match archive::import(databases, &path).await {
            Err(ArchiveError::NotAnArchive) => {
                bail!(
                    "{} is not a folder, or a store from `meno export`; a file can be published as it is",
                    self.path.display()
                )
            }
            imported => Ok(imported?),
        };
        say(format_args!("Imported {}.", export::summary(&self.stores.with_databases(import).await?)))
    }

    fn convert(self, folder: &Path) -> anyhow::Result<()> {
        let title = self.title.unwrap_or_else(|| folder.file_name().unwrap_or_default().to_string_lossy().into_owned());
        let converted = meno_content::from_oatutor(&title, &files_in(folder)?).map_err(|rejected| {
            output::diagnostics(&self.path, "error", &rejected.errors);
            Reported
        })?;
        say(converted.yaml.trim_end())?;
        for note in &converted.notes {
            output::note(format_args!("warning: {}", plain(note)));
        }
        output::note(format_args!("Converted {}.", plural(converted.problems, "problem")));
        Ok(())
    }
}

/// By their paths from `folder`. Only JSON is read, so figures are there by name alone.
fn files_in(folder: &Path) -> anyhow::Result<BTreeMap<String, Vec<u8>>> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown) {
        let path = entry?.into_path();
        if path.is_file() {
            let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
            let bytes = if is_json {
                std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?
            } else {
                Vec::new()
            };
            let parts: Vec<_> = path.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).collect();
            files.insert(parts.join("/"), bytes);
        }
    }
    Ok(files)
}
