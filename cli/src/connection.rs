//! How a command reaches Meno: at `--server`, else as a guest of `--database-url`, else at the data folder's owner,
//! else by becoming that owner.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use backon::{BackoffBuilder, ExponentialBuilder};
use meno_proto::v1::assessment_service_client::AssessmentServiceClient;
use meno_proto::v1::{Assessment, GetAssessmentRequest};
use meno_runtime::{Caller, Channel, Reason, id};
use meno_transport::{Address, Credentials, Dialer, TENANT_HEADER, claimed_tenant};
use tonic::body::Body;
use tonic::{Code, Response, Status};
use tower::ServiceExt;

use crate::output::note;
use crate::server::{Claim, Folder, Plan, Server, Settings};

/// Long enough to publish the largest file, or to download the local judge before an exam.
const CALL_TIMEOUT: Duration = Duration::from_mins(30);
const PATIENCE: Duration = Duration::from_secs(10);
/// A command that is itself the server takes its half-done grading with it when it ends.
const PATIENCE_AS_GRADER: Duration = Duration::from_mins(5);
const OWNER_STARTING: Duration = Duration::from_millis(50);
const DRAIN: Duration = Duration::from_secs(2);
/// A wrong setting shows at once, and a slow model must not hold up the lesson.
const MODEL_PROBE: Duration = Duration::from_secs(3);
const GRADE_POLL: Duration = Duration::from_millis(50);

#[derive(Clone, clap::Args)]
pub struct Target {
    /// A running Meno [default: the one that owns the data folder, else one inside this command]
    #[arg(long, env = "MENO_SERVER", value_name = "URL")]
    server: Option<Address>,
    /// Who you are, to a Meno that requires tokens [default: the admin of --tenant, if MENO_AUTH_SECRET is set]
    #[arg(long, env = "MENO_TOKEN", hide_env_values = true)]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    token: Option<String>,
    /// Whose records to act on [default: the token's, else "default"]
    #[arg(long, env = "MENO_TENANT", value_name = "ID")]
    tenant: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
}

pub struct Connection {
    target: Target,
    channel: Channel,
    /// Set while this command is the server.
    own: Option<Server>,
    /// Until a call has been answered, a wrong `--server` is likelier than an outage.
    answered: bool,
}

impl Target {
    /// Runs `work` until it ends or is interrupted, and then stops any server that was started for it.
    pub async fn run(&self, work: impl AsyncFnOnce(&mut Connection) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let (channel, own) = self.reach().await?;
        let mut connection = Connection { target: self.clone(), channel, own, answered: false };
        let result = tokio::select! {
            result = work(&mut connection) => result,
            _ = tokio::signal::ctrl_c() => Err(crate::output::Interrupted.into()),
        };
        if let Some(server) = connection.own {
            server.stop(DRAIN).await;
        }
        result
    }

    pub fn is_remote(&self) -> bool {
        self.server.is_some()
    }

    /// The server refuses a call that would act in any other.
    pub fn tenant(&self) -> String {
        self.tenant.clone().or_else(|| claimed_tenant(self.token.as_ref()?)).unwrap_or_else(|| Caller::local().tenant)
    }

    async fn reach(&self) -> anyhow::Result<(Channel, Option<Server>)> {
        if let Some(server) = &self.server {
            return Ok((self.dial(server).await?, None));
        }
        let folder = if self.settings.stores.database_url.is_some() {
            None
        } else {
            match self.claim_folder().await? {
                Ok(folder) => Some(folder),
                Err(owner) => return Ok((self.dial(&owner).await?, None)),
            }
        };
        let server = Server::start(&self.settings, Plan::for_one_command(&self.settings), folder).await?;
        Ok((self.dial(&server.url().parse().map_err(anyhow::Error::msg)?).await?, Some(server)))
    }

    async fn dial(&self, address: &Address) -> anyhow::Result<Channel> {
        let tenant = self.tenant();
        ensure!(id::is_valid(&tenant), "the tenant must be {}", id::RULE);
        let meant: http::HeaderValue = tenant.parse().context("the tenant cannot be sent")?;
        let credentials = match (&self.token, self.settings.auth.secret()?) {
            (Some(token), _) => Credentials::Token(token.clone()),
            (None, Some(secret)) => Credentials::Signed(secret, Box::new(Caller { tenant, ..Caller::local() })),
            (None, None) if tenant == Caller::local().tenant => Credentials::None,
            (None, None) => bail!("--tenant {tenant} needs --token or MENO_AUTH_SECRET"),
        };
        let channel = Dialer { credentials, tls: self.settings.tls.clone() }.dial(address, CALL_TIMEOUT).await?;
        Ok(Channel::new(channel.map_request(move |mut request: http::Request<Body>| {
            request.headers_mut().insert(TENANT_HEADER, meant.clone());
            request
        })))
    }

    /// The folder, or else the address of the process that has it.
    async fn claim_folder(&self) -> anyhow::Result<Result<Folder, Address>> {
        let path = self.settings.stores.data_dir()?;
        let deadline = tokio::time::Instant::now() + PATIENCE;
        while tokio::time::Instant::now() < deadline {
            match Folder::claim(&path)? {
                Claim::Ours(folder) => return Ok(Ok(folder)),
                Claim::Taken(Some(owner)) => return Ok(Err(owner)),
                Claim::Taken(None) => tokio::time::sleep(OWNER_STARTING).await,
            }
        }
        bail!("the data folder {} is held by a Meno that is not answering", path.display())
    }
}

impl Connection {
    /// For a command that will use the language model itself. A server says so in its own log.
    pub async fn warn_of_an_unusable_model(&self) -> anyhow::Result<()> {
        if let Some(llm) = self.target.settings.llm.connect()?.filter(|_| self.own.is_some())
            && let Ok(Err(problem)) = tokio::time::timeout(MODEL_PROBE, llm.probe()).await
        {
            note(format_args!("warning: the language model cannot be used, so templates stand in: {problem}"));
        }
        Ok(())
    }

    /// Makes a call, and makes it again for a while if it is `UNAVAILABLE`. If the folder's owner has gone meanwhile,
    /// this command takes its place.
    pub async fn call<T>(&mut self, call: impl AsyncFn(Channel) -> Result<Response<T>, Status>) -> Result<T, Status> {
        let backoff =
            ExponentialBuilder::new().with_min_delay(Duration::from_millis(50)).with_max_delay(Duration::from_secs(1));
        let mut delays = backoff.without_max_times().build();
        let deadline = tokio::time::Instant::now() + PATIENCE;
        loop {
            let status = match call(self.channel.clone()).await {
                // Meno gives a reason for every error, so one with none is of the connection.
                Err(status) if status.code() == Code::Unavailable || status.details().is_empty() => status,
                result => {
                    self.answered = true;
                    return result.map(Response::into_inner);
                }
            };
            let never_reached = self.target.server.is_some() && !self.answered && status.details().is_empty();
            match delays.next() {
                Some(delay) if !never_reached && tokio::time::Instant::now() < deadline => {
                    tokio::time::sleep(delay).await;
                }
                _ => return Err(status),
            }
            if self.own.is_none() {
                let reached = self.target.reach().await;
                (self.channel, self.own) = reached.map_err(|error| Status::unavailable(format!("{error:#}")))?;
            }
        }
    }

    /// For calls that are made together, and never made again.
    pub fn channel(&self) -> Channel {
        self.channel.clone()
    }

    /// Whether the work that a call leaves behind waits for a `meno serve`, which may not be running.
    pub fn is_guest(&self) -> bool {
        self.own.is_some() && self.target.settings.stores.database_url.is_some()
    }

    /// `work` completes "leaves … to".
    pub fn say_if_left_to_a_server(&self, work: &str) {
        if self.is_guest() {
            note(format_args!(
                "A command on PostgreSQL leaves {work} to `meno serve`, which does it once it is running."
            ));
        }
    }

    /// An ended session's grade, after a wait if it is still to come.
    pub async fn grade(&mut self, session_id: &str) -> Option<Assessment> {
        let request = GetAssessmentRequest { session_id: session_id.into(), revision: 0 };
        let is_grader = self.own.is_some() && !self.is_guest();
        let deadline = tokio::time::Instant::now() + if is_grader { PATIENCE_AS_GRADER } else { PATIENCE };
        loop {
            match self
                .call(async |channel| AssessmentServiceClient::new(channel).get_assessment(request.clone()).await)
                .await
            {
                Err(status) if Reason::GradePending.caused(&status) => {
                    if tokio::time::Instant::now() >= deadline {
                        self.say_if_left_to_a_server("grading");
                        return None;
                    }
                    tokio::time::sleep(GRADE_POLL).await;
                }
                result => return result.ok()?.assessment,
            }
        }
    }
}
