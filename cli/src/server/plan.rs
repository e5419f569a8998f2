//! Which services a process runs, and where it listens.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};

use anyhow::{Context, bail, ensure};
use meno_transport::Address;

use super::Settings;

#[derive(clap::Args)]
pub struct PlanArgs {
    /// Where to serve gRPC, gRPC-Web and the console; port 0 takes a free one
    #[arg(long, env = "MENO_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:50051", value_parser = parse_address)]
    listen: SocketAddr,
    /// Where to serve /metrics, /livez and /readyz, over plain HTTP
    #[arg(long, env = "MENO_METRICS_LISTEN", value_name = "ADDRESS", value_parser = parse_address)]
    metrics_listen: Option<SocketAddr>,
    /// Listen beyond this machine with no tokens, though anyone who connects can read every key and session
    #[arg(long, env = "MENO_ALLOW_UNAUTHENTICATED", value_parser = clap::builder::BoolishValueParser::new())]
    allow_unauthenticated: bool,
    /// Load the local judge before serving, and fail if it cannot be had
    #[arg(long, env = "MENO_JUDGE_PRELOAD", value_parser = clap::builder::BoolishValueParser::new())]
    judge_preload: bool,
    /// Run one service or the console, in place of everything
    #[arg(long, env = "MENO_ONLY", value_name = "NAME", help_heading = "One service")]
    only: Option<Name>,
    /// Where verification is, for session and assessment
    #[arg(long, env = "MENO_VERIFICATION_URL", value_name = "URL", help_heading = "One service")]
    verification_url: Option<Address>,
    /// Where generation is, for session and the console
    #[arg(long, env = "MENO_GENERATION_URL", value_name = "URL", help_heading = "One service")]
    generation_url: Option<Address>,
    /// Where session is, for generation, assessment and the console
    #[arg(long, env = "MENO_SESSION_URL", value_name = "URL", help_heading = "One service")]
    session_url: Option<Address>,
    /// Where assessment is, for the console
    #[arg(long, env = "MENO_ASSESSMENT_URL", value_name = "URL", help_heading = "One service")]
    assessment_url: Option<Address>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Name {
    Session,
    Verification,
    Generation,
    Assessment,
    Console,
}

pub struct Plan {
    pub listen: SocketAddr,
    pub metrics_listen: Option<SocketAddr>,
    pub shape: Shape,
    pub preload_judge: bool,
    /// A server inside one command serves no TLS, and probes nothing at start.
    pub is_lasting: bool,
    /// A command on a database that it does not own answers its own calls, and does nothing else. Its shell's settings
    /// must not grade, end or relay anyone's work.
    pub is_guest: bool,
}

pub enum Shape {
    All,
    Session {
        verification: Address,
        generation: Address,
    },
    Verification,
    Generation {
        session: Address,
    },
    Assessment {
        session: Address,
        verification: Address,
    },
    /// It checks no token itself, so where other machines can reach it, it needs an API that does.
    Console {
        session: Address,
        generation: Address,
        assessment: Address,
        needs_tokens: bool,
    },
}

impl Plan {
    pub fn for_one_command(settings: &Settings) -> Self {
        let (listen, is_guest) = ((Ipv4Addr::LOCALHOST, 0).into(), settings.stores.database_url.is_some());
        Self { listen, metrics_listen: None, shape: Shape::All, preload_judge: false, is_lasting: false, is_guest }
    }
}

impl PlanArgs {
    /// What this process is called in traces.
    pub fn service_name(&self) -> &'static str {
        match self.only {
            None => "meno",
            Some(Name::Session) => "meno-session",
            Some(Name::Verification) => "meno-verification",
            Some(Name::Generation) => "meno-generation",
            Some(Name::Assessment) => "meno-assessment",
            Some(Name::Console) => "meno-console",
        }
    }

    pub fn check(self, settings: &Settings) -> anyhow::Result<Plan> {
        let needs_tokens = !self.listen.ip().is_loopback() && !self.allow_unauthenticated;
        let service = self.only.filter(|only| !matches!(only, Name::Console));
        if needs_tokens && !settings.auth.is_on() && !matches!(self.only, Some(Name::Console)) {
            bail!(
                "--listen {} is open to other machines, and nothing checks who calls; set MENO_AUTH_SECRET or --auth-jwks-url, or add --allow-unauthenticated if the network does",
                self.listen
            );
        }
        let needs = |what: &str| format!("--only {} needs {what}", self.service_name().trim_start_matches("meno-"));
        if service.is_some_and(|only| !matches!(only, Name::Verification)) {
            ensure!(settings.stores.database_url.is_some(), needs("--database-url"));
            ensure!(settings.stores.nats_url.is_some(), needs("--nats-url"));
        }
        if service.is_some() && settings.auth.is_on() {
            ensure!(settings.auth.service_secret()?.is_some(), needs("MENO_SERVICE_SECRET, since tokens are required"));
        }
        let session = || self.session_url.clone().with_context(|| needs("--session-url"));
        let verification = || self.verification_url.clone().with_context(|| needs("--verification-url"));
        let generation = || self.generation_url.clone().with_context(|| needs("--generation-url"));
        let shape = match self.only {
            None => Shape::All,
            Some(Name::Session) => Shape::Session { verification: verification()?, generation: generation()? },
            Some(Name::Verification) => Shape::Verification,
            Some(Name::Generation) => Shape::Generation { session: session()? },
            Some(Name::Assessment) => Shape::Assessment { session: session()?, verification: verification()? },
            Some(Name::Console) => {
                let assessment = self.assessment_url.clone().with_context(|| needs("--assessment-url"))?;
                Shape::Console { session: session()?, generation: generation()?, assessment, needs_tokens }
            }
        };
        let Self { listen, metrics_listen, judge_preload, .. } = self;
        Ok(Plan { listen, metrics_listen, shape, preload_judge: judge_preload, is_lasting: true, is_guest: false })
    }
}

/// Of a name's addresses, an IPv4 one is the one that most clients try.
fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let address = text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    address.ok_or_else(|| "expected a host and port, such as 127.0.0.1:50051".to_owned())
}
