//! The data folder. One process owns it, by a file lock, and writes its address there for the others.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use meno_transport::Address;

const LOCK: &str = "lock";
const ADDRESS: &str = "address";

pub struct Folder {
    path: PathBuf,
    /// The system releases it when the process ends, however it ends.
    _lock: File,
}

pub enum Claim {
    Ours(Folder),
    /// With the owner's address, unless it is still starting or is stopping.
    Taken(Option<Address>),
}

impl Folder {
    pub fn claim(path: &Path) -> anyhow::Result<Claim> {
        Self::try_claim(path).with_context(|| format!("cannot use the data folder {}", path.display()))
    }

    fn try_claim(path: &Path) -> io::Result<Claim> {
        let mut builder = fs::DirBuilder::new();
        // It holds learners' words and the keys to their questions.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path)?;

        let lock = File::options().create(true).append(true).open(path.join(LOCK))?;
        match lock.try_lock() {
            Ok(()) => {
                let folder = Self { path: path.into(), _lock: lock };
                folder.withdraw();
                Ok(Claim::Ours(folder))
            }
            Err(TryLockError::WouldBlock) => {
                let address = fs::read_to_string(path.join(ADDRESS)).ok();
                Ok(Claim::Taken(address.and_then(|address| address.strip_suffix('\n')?.parse().ok())))
            }
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// The line break marks the address as whole.
    pub fn announce(&self, url: &str) -> anyhow::Result<()> {
        let file = self.path.join(ADDRESS);
        fs::write(&file, format!("{url}\n")).with_context(|| format!("cannot write {}", file.display()))
    }

    pub fn withdraw(&self) {
        fs::remove_file(self.path.join(ADDRESS)).ok();
    }
}
