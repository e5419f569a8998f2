//! Why the judge cannot give an opinion.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unavailable {
    #[error("the local judge is off")]
    Off,
    #[error("the model {model} is not in {}: use --judge download, or name its folder with --judge-dir", dir.display())]
    Missing { model: &'static str, dir: PathBuf },
    #[error("could not download the model {model}: {cause}. To use a copy on disk, name its folder with --judge-dir")]
    Download { model: &'static str, cause: String },
    #[error("could not load the model {model} from {}: {cause}. Delete it, or name another folder with --judge-dir", file.display())]
    Damaged { model: &'static str, file: PathBuf, cause: String },
    /// The queue is full. Trying again later may work.
    #[error("the local judge is busy")]
    Busy,
    #[error("the local judge failed: {0}")]
    Failed(String),
}

impl From<tokio::task::JoinError> for Unavailable {
    fn from(_: tokio::task::JoinError) -> Self {
        // A panic's message may quote the text that was being judged.
        Self::Failed("its task stopped".to_owned())
    }
}
