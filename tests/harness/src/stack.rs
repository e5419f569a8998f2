//! Meno's stores, and the ways to run Meno on them.

use std::process::Command;

use tempfile::TempDir;

use crate::{Client, Meno, Nats, Postgres, Proxy, free_port, meno};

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
    /// Whether services that run apart call each other with https.
    pub peers_use_tls: bool,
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
        Self { servers, folder: TempDir::new().unwrap(), peers_use_tls: false }
    }

    pub fn postgres(&mut self) -> &mut Postgres {
        &mut self.servers.as_mut().expect("a stack with servers").0
    }

    pub fn nats(&mut self) -> &mut Nats {
        &mut self.servers.as_mut().expect("a stack with servers").1
    }

    /// The `meno` command on these stores.
    pub fn command(&self) -> Command {
        let mut command = meno(self.folder.path());
        if let Some((postgres, nats)) = &self.servers {
            command.env("MENO_DATABASE_URL", postgres.url()).env("MENO_NATS_URL", nats.url());
        }
        command
    }

    pub async fn serve(&self, args: &[&str]) -> Meno {
        Meno::serve(self.command(), args).await
    }

    /// Each service is given `args`.
    pub async fn serve_apart(&self, args: &[&str]) -> Services {
        let [session, verification, generation, assessment] = [(); 4].map(|()| free_port());
        let (to_verification, to_generation) = tokio::join!(Proxy::to(verification), Proxy::to(generation));
        let url = |port| format!("{}://127.0.0.1:{port}", if self.peers_use_tls { "https" } else { "http" });
        let serve = async |name, port, verification_port: u16| {
            let mut command = self.command();
            command.env("MENO_ONLY", name).env("MENO_GENERATION_URL", url(to_generation.port));
            command.env("MENO_SESSION_URL", url(session));
            command.env("MENO_VERIFICATION_URL", url(verification_port));
            Meno::serve_on(port, command, args).await
        };
        let (session, verification, generation, assessment) = tokio::join!(
            serve("session", session, to_verification.port),
            serve("verification", verification, verification),
            serve("generation", generation, verification),
            serve("assessment", assessment, verification),
        );
        Services { session, assessment, verification, generation, to_verification, to_generation }
    }
}

impl Services {
    pub fn client(&self) -> Client {
        Client { assessment: self.assessment.client().assessment, ..self.session.client() }
    }
}
