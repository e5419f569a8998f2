//! `meno token`.

use std::time::Duration;

use anyhow::{Context, ensure};
use meno_runtime::{Caller, Role, id};
use meno_transport::AuthArgs;

use crate::output::say;

/// Mint a bearer token with the secret that the server has
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno token --role instructor --sub teacher-12 --tenant north --context 5b
  meno token --role learner --sub pupil-7 --tenant north --context 5b --content seasons --expires-in 45m")]
pub struct Token {
    /// admin, instructor, platform, learner or reader
    #[arg(long, env = "MENO_ROLE")]
    role: Role,
    /// Who it is for; a learner's is their learner id
    #[arg(long, alias = "subject", env = "MENO_SUB", value_name = "ID")]
    sub: String,
    /// Whose records it opens
    #[arg(long, env = "MENO_TENANT", value_name = "ID", default_value = "default")]
    tenant: String,
    /// Confine it to one course, term or assignment
    #[arg(long, env = "MENO_CONTEXT", value_name = "ID")]
    context: Option<String>,
    /// Confine it to one content; a learner needs this to start an exam
    #[arg(long, env = "MENO_CONTENT", value_name = "ID")]
    content: Option<String>,
    /// How long it lasts, such as 90s, 45m, 8h or 30d
    #[arg(long, env = "MENO_EXPIRES_IN", value_name = "TIME", default_value = "1h", value_parser = parse_life)]
    expires_in: Duration,
    #[command(flatten)]
    auth: AuthArgs,
}

impl Token {
    pub fn run(self) -> anyhow::Result<()> {
        let secret = self.auth.secret()?.context("set MENO_AUTH_SECRET to the secret that the server has")?;
        ensure!(self.role != Role::Service, "the services sign their own tokens");
        ensure!(!self.sub.is_empty(), "--sub must not be empty");
        ensure!(id::is_valid(&self.tenant), "--tenant must be {}", id::RULE);
        ensure!(self.content.as_deref().is_none_or(id::is_valid), "--content must be {}", id::RULE);
        let caller =
            Caller { context: self.context, content: self.content, ..Caller::new(&self.tenant, self.role, &self.sub) };
        say(secret.sign(&caller, self.expires_in)?)
    }
}

fn parse_life(text: &str) -> Result<Duration, &'static str> {
    let in_unit =
        |(unit, seconds): (char, u64)| Some(u64::from(text.strip_suffix(unit)?.parse::<u32>().ok()?) * seconds);
    let seconds = [('s', 1), ('m', 60), ('h', 3_600), ('d', 86_400)].into_iter().find_map(in_unit);
    seconds.filter(|&seconds| seconds > 0).map(Duration::from_secs).ok_or("expected a time such as 90s, 45m, 8h or 30d")
}
