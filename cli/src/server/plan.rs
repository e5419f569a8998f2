//! Which services a process runs, and where it listens.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};

use anyhow::{Context, bail, ensure};
use tonic::transport::Uri;

use super::{Settings, parse_url};

#[derive(clap::Args)]
pub struct PlanArgs {
    /// Where to serve gRPC and gRPC-Web; port 0 takes a free one
    #[arg(long, env = "MENO_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:50051", value_parser = parse_address)]
    listen: SocketAddr,
    /// Listen beyond this machine, though anyone who connects can read every key and session
    #[arg(long, env = "MENO_ALLOW_UNAUTHENTICATED", value_parser = clap::builder::BoolishValueParser::new())]
    allow_unauthenticated: bool,
    /// Run one service, in place of all four
    #[arg(long, env = "MENO_ONLY", value_name = "NAME", help_heading = "One service")]
    only: Option<Name>,
    /// Where verification is, for --only session
    #[arg(long, env = "MENO_VERIFICATION_URL", value_name = "URL", value_parser = parse_url, help_heading = "One service")]
    verification_url: Option<Uri>,
    /// Where generation is, for --only session
    #[arg(long, env = "MENO_GENERATION_URL", value_name = "URL", value_parser = parse_url, help_heading = "One service")]
    generation_url: Option<Uri>,
    /// Where session is, for --only assessment
    #[arg(long, env = "MENO_SESSION_URL", value_name = "URL", value_parser = parse_url, help_heading = "One service")]
    session_url: Option<Uri>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Name {
    Session,
    Verification,
    Generation,
    Assessment,
}

pub struct Plan {
    pub listen: SocketAddr,
    pub shape: Shape,
}

pub enum Shape {
    All,
    Session { verification: Uri, generation: Uri },
    Verification,
    Generation,
    Assessment { session: Uri },
}

impl Plan {
    pub fn for_one_command() -> Self {
        Self { listen: (Ipv4Addr::LOCALHOST, 0).into(), shape: Shape::All }
    }
}

impl PlanArgs {
    pub fn check(self, settings: &Settings) -> anyhow::Result<Plan> {
        if !self.listen.ip().is_loopback() && !self.allow_unauthenticated {
            bail!(
                "--listen {} is open to other machines, and Meno does not check who calls; add --allow-unauthenticated if the network does",
                self.listen
            );
        }
        let needs = |name: &str, flag: &str| format!("--only {name} needs {flag}");
        let shared_stores = |name| {
            ensure!(settings.database_url.is_some(), needs(name, "--database-url"));
            ensure!(settings.nats_url.is_some(), needs(name, "--nats-url"));
            Ok(())
        };
        let shape = match self.only {
            None => Shape::All,
            Some(Name::Verification) => Shape::Verification,
            Some(Name::Generation) => Shape::Generation,
            Some(Name::Session) => {
                shared_stores("session")?;
                Shape::Session {
                    verification: self.verification_url.with_context(|| needs("session", "--verification-url"))?,
                    generation: self.generation_url.with_context(|| needs("session", "--generation-url"))?,
                }
            }
            Some(Name::Assessment) => {
                shared_stores("assessment")?;
                Shape::Assessment { session: self.session_url.with_context(|| needs("assessment", "--session-url"))? }
            }
        };
        Ok(Plan { listen: self.listen, shape })
    }
}

/// Of a name's addresses, an IPv4 one is the one that most clients try.
fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let address = text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    address.ok_or_else(|| "expected a host and port, such as 127.0.0.1:50051".to_owned())
}
