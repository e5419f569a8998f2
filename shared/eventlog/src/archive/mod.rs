//! Moves services' tables, whole, through one file that either kind of database can read.

mod export;
mod file;
mod import;
mod layout;

use std::io;

pub use export::export;
pub use import::import;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TableCount {
    pub service: String,
    pub table: String,
    pub rows: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("the archive's file cannot be used: {0}")]
    File(io::Error),
    #[error("the file is not a Meno archive")]
    NotAnArchive,
    #[error("the archive has format {0}, which this version of Meno cannot read")]
    UnknownFormat(u32),
    #[error("the archive is cut short; copy or export it again")]
    Truncated,
    #[error("the archive is damaged; copy or export it again")]
    Damaged,
    #[error("the archive holds the services [{archive}], and the target has [{target}]")]
    OtherServices { archive: String, target: String },
    #[error("the archive's {0} tables are of another schema version; export and import with one version of Meno")]
    OtherSchema(String),
    #[error("the target is not empty: {service} has rows in {table}")]
    NotEmpty { service: String, table: String },
    #[error("the column {0} has a type that an archive cannot carry")]
    Unportable(String),
    #[error("the database failed: {0}")]
    Database(#[from] crate::Error),
}

impl From<io::Error> for ArchiveError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Truncated } else { Self::File(error) }
    }
}
