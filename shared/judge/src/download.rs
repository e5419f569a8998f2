//! Fetches the models. A file gets its name only once it is whole and matches its digest.

use std::error::Error;
use std::fs::TryLockError;
use std::path::Path;
use std::time::Duration;

use reqwest::StatusCode;
use reqwest::header::RANGE;
use sha2::{Digest, Sha256};
use tokio::fs;
use tokio::io::AsyncWriteExt;

use crate::Unavailable;
use crate::catalogue::{self, File, Model};
use crate::progress::Progress;

const STALL: Duration = Duration::from_mins(1);
const LOCK_POLL: Duration = Duration::from_millis(250);
/// Connections that one file may take, while each of them brings more of it.
const CONNECTIONS: usize = 5;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{0}")]
    Disk(#[from] std::io::Error),
    #[error("{0}")]
    Network(String),
    #[error("the hub answered {0}")]
    Refused(StatusCode),
    #[error("the hub sent nothing for {} seconds", STALL.as_secs())]
    Stalled,
    #[error("the hub's {0} is not the file that this version of Meno was fitted to")]
    Different(&'static str),
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        // A hub's address may hold a password, and a redirect's a signature.
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
        Self::Network(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
    }
}

/// Downloads whatever the folder lacks.
pub(crate) async fn download(hub: &str, dir: &Path) -> Result<(), Unavailable> {
    let Some(&(first, _)) = catalogue::missing(dir).await.first() else { return Ok(()) };
    let failed = |model: Model, fault: Fault| {
        let cause = match fault {
            Fault::Disk(error) => format!("cannot write to {}: {error}", dir.display()),
            other => other.to_string(),
        };
        Unavailable::Download { model: model.name, cause }
    };
    let _lock = lock(dir).await.map_err(|fault| failed(first, fault))?;
    // Whoever held the lock may have done the work.
    for (model, file) in catalogue::missing(dir).await {
        fetch(hub, dir, model, file).await.map_err(|fault| failed(model, fault))?;
    }
    Ok(())
}

/// Waits for any other process that is downloading here. The system frees the lock if its holder dies.
async fn lock(dir: &Path) -> Result<std::fs::File, Fault> {
    fs::create_dir_all(dir).await?;
    let file = fs::File::create(dir.join(".lock")).await?.into_std().await;
    let mut announced = false;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error.into()),
            Err(TryLockError::WouldBlock) if announced => tokio::time::sleep(LOCK_POLL).await,
            Err(TryLockError::WouldBlock) => {
                tracing::info!(dir = %dir.display(), "waiting for another process to download the judge's models");
                announced = true;
            }
        }
    }
}

async fn fetch(hub: &str, dir: &Path, model: Model, file: File) -> Result<(), Fault> {
    let path = model.path(dir, &file);
    let part = path.with_extension("part");
    fs::create_dir_all(dir.join(model.name)).await?;
    let transfer = Transfer {
        url: format!("{hub}/{}/resolve/main/{}", model.name, file.name),
        file,
        sink: fs::File::create(&part).await?,
        digest: Sha256::new(),
        received: 0,
        progress: Progress::start(model, file),
    };
    match transfer.run().await {
        Ok(()) => Ok(fs::rename(&part, &path).await?),
        Err(fault) => {
            fs::remove_file(&part).await.ok();
            Err(fault)
        }
    }
}

struct Transfer {
    url: String,
    file: File,
    sink: fs::File,
    digest: Sha256,
    received: u64,
    progress: Progress,
}

impl Transfer {
    async fn run(mut self) -> Result<(), Fault> {
        let client = meno_runtime::http_client().build()?;
        for connection in 1.. {
            let before = self.received;
            match self.receive(&client).await {
                Ok(()) => break,
                Err(Fault::Network(_) | Fault::Stalled) if self.received > before && connection < CONNECTIONS => {}
                Err(fault) => return Err(fault),
            }
        }
        if catalogue::hex(&self.digest.finalize()) != self.file.sha256 {
            return Err(Fault::Different(self.file.name));
        }
        self.sink.flush().await?;
        Ok(self.sink.sync_all().await?)
    }

    /// Takes the rest of the file over one connection.
    async fn receive(&mut self, client: &reqwest::Client) -> Result<(), Fault> {
        let mut request = client.get(&self.url);
        if self.received > 0 {
            request = request.header(RANGE, format!("bytes={}-", self.received));
        }
        let mut response = patiently(request.send()).await?;
        let mut repeated = match response.status() {
            StatusCode::PARTIAL_CONTENT => 0,
            StatusCode::OK => usize::try_from(self.received).unwrap_or(usize::MAX),
            status => return Err(Fault::Refused(status)),
        };
        while let Some(mut chunk) = patiently(response.chunk()).await? {
            repeated -= chunk.split_to(repeated.min(chunk.len())).len();
            self.received += chunk.len() as u64;
            if self.received > self.file.bytes {
                return Err(Fault::Different(self.file.name));
            }
            self.digest.update(&chunk);
            self.sink.write_all(&chunk).await?;
            self.progress.reach(self.received);
        }
        Ok(())
    }
}

async fn patiently<T>(step: impl Future<Output = reqwest::Result<T>>) -> Result<T, Fault> {
    Ok(tokio::time::timeout(STALL, step).await.map_err(|_| Fault::Stalled)??)
}
