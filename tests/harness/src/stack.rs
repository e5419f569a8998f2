//! Meno's stores, and the ways to run Meno on them.

use tempfile::TempDir;

use crate::{Client, Meno, Nats, Postgres, Proxy, meno};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Backend {
    /// SQLite and the in-process bus.
    Embedded,
    /// PostgreSQL and NATS.
    Servers,
}

pub struct Stack {
    servers: Option<(Postgres, Nats)>,
    pub folder: TempDir,
}

/// The four services as four processes. Session reaches its peers through links that a test can break.
pub struct Services {
    pub session: Meno,
    pub assessment: Meno,
    pub verification: Meno,
    pub generation: Meno,
    pub to_verification: Proxy,
    pub to_generation: Proxy,
}

impl Stack {
    pub async fn new(backend: Backend) -> Self {
        let servers = match backend {
            Backend::Embedded => None,
            Backend::Servers => Some(tokio::join!(Postgres::start(), Nats::start())),
        };
        Self { servers, folder: TempDir::new().unwrap() }
    }

    pub fn postgres(&mut self) -> &mut Postgres {
        &mut self.servers.as_mut().expect("a stack with servers").0
    }

    pub fn nats(&mut self) -> &mut Nats {
        &mut self.servers.as_mut().expect("a stack with servers").1
    }

    pub async fn serve(&self, args: &[&str]) -> Meno {
        let mut command = meno(self.folder.path());
        if let Some((postgres, nats)) = &self.servers {
            command.env("MENO_DATABASE_URL", postgres.url()).env("MENO_NATS_URL", nats.url());
        }
        Meno::serve(command, args).await
    }

    pub async fn serve_apart(&self, session_args: &[&str]) -> Services {
        let (verification, generation) =
            tokio::join!(self.serve(&["--only", "verification"]), self.serve(&["--only", "generation"]));
        let (to_verification, to_generation) = tokio::join!(Proxy::to(verification.port), Proxy::to(generation.port));
        let peers = ["--verification-url", &to_verification.url(), "--generation-url", &to_generation.url()];
        let session = self.serve(&[&["--only", "session"], &peers[..], session_args].concat()).await;
        let assessment = self.serve(&["--only", "assessment", "--session-url", &session.url()]).await;
        Services { session, assessment, verification, generation, to_verification, to_generation }
    }
}

impl Services {
    pub fn client(&self) -> Client {
        Client { assessment: self.assessment.client().assessment, ..self.session.client() }
    }
}
