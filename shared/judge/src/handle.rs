//! Gets the models when they are first wanted.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::attempt::Attempt;
use crate::{JudgeArgs, JudgeMode, Ready, Unavailable, catalogue, download};

/// A cheap handle. It loads nothing, and starts no thread, until it is asked to.
#[derive(Clone)]
pub struct LocalJudge(Option<Arc<Source>>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Off,
    Missing { dir: PathBuf },
    OnDisk { dir: PathBuf },
    Loaded,
}

struct Source {
    dir: PathBuf,
    /// None if downloads are not allowed.
    hub: Option<String>,
    download: Attempt<()>,
    load: Attempt<Ready>,
    ready: OnceLock<Ready>,
}

impl LocalJudge {
    pub fn new(args: &JudgeArgs) -> Self {
        if args.judge == JudgeMode::Off || !cfg!(feature = "models") {
            return Self::off();
        }
        Self(Some(Arc::new(Source {
            dir: args.dir(),
            hub: (args.judge == JudgeMode::Download).then(|| args.hub()),
            download: Attempt::new(),
            load: Attempt::new(),
            ready: OnceLock::new(),
        })))
    }

    pub fn off() -> Self {
        Self(None)
    }

    /// Downloads if need be, then loads. Concurrent callers share one attempt, which goes on if they are dropped.
    /// A failure is repeated for a minute, and then it tries again.
    pub async fn prepare(&self) -> Result<Ready, Unavailable> {
        let source = Arc::clone(self.source()?);
        if let Some(ready) = source.ready.get() {
            return Ok(ready.clone());
        }
        tokio::spawn(async move {
            source.fetch().await?;
            source.load().await
        })
        .await?
    }

    /// Loads from disk if the files are there. It never downloads, and never waits for a download.
    pub async fn without_download(&self) -> Result<Ready, Unavailable> {
        self.source()?.load().await
    }

    /// Downloads if need be, and gives the folder. It loads nothing.
    pub async fn fetch(&self) -> Result<PathBuf, Unavailable> {
        let source = self.source()?;
        source.fetch().await?;
        Ok(source.dir.clone())
    }

    /// Loads nothing.
    pub async fn status(&self) -> Status {
        match &self.0 {
            None => Status::Off,
            Some(source) if source.ready.get().is_some() => Status::Loaded,
            Some(source) => match source.on_disk().await {
                Ok(()) => Status::OnDisk { dir: source.dir.clone() },
                Err(_) => Status::Missing { dir: source.dir.clone() },
            },
        }
    }

    fn source(&self) -> Result<&Arc<Source>, Unavailable> {
        self.0.as_ref().ok_or(Unavailable::Off)
    }
}

impl Source {
    async fn on_disk(&self) -> Result<(), Unavailable> {
        match catalogue::missing(&self.dir).await.first() {
            Some((model, _)) => Err(Unavailable::Missing { model: model.name, dir: self.dir.clone() }),
            None => Ok(()),
        }
    }

    async fn fetch(&self) -> Result<(), Unavailable> {
        match (self.on_disk().await, self.hub.clone()) {
            (Err(_), Some(hub)) => {
                let dir = self.dir.clone();
                self.download.run(async move { download::download(&hub, &dir).await }).await
            }
            (found, _) => found,
        }
    }

    async fn load(self: &Arc<Self>) -> Result<Ready, Unavailable> {
        if let Some(ready) = self.ready.get() {
            return Ok(ready.clone());
        }
        self.on_disk().await?;
        let source = Arc::clone(self);
        let work = async move {
            let dir = source.dir.clone();
            let ready = tokio::task::spawn_blocking(move || Ready::load(&dir)).await??;
            tracing::info!(version = ready.version(), "loaded the local judge");
            Ok(source.ready.get_or_init(|| ready).clone())
        };
        self.load.run(work).await
    }
}
