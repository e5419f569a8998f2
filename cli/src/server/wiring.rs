//! Builds the services of a [`Shape`], and joins them to their stores and to each other.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use meno_assessment::{AssessmentApi, Grader};
use meno_eventlog::{Bus, Database, InProcessBus, Location, Log, NatsBus, Relay, Schema};
use meno_generation::GenerationApi;
use meno_proto::internal::v1::generation_service_server::GenerationServiceServer;
use meno_proto::internal::v1::judge_service_server::JudgeServiceServer;
use meno_proto::internal::v1::session_log_service_server::SessionLogServiceServer;
use meno_proto::v1::assessment_service_server::AssessmentServiceServer;
use meno_proto::v1::content_service_server::ContentServiceServer;
use meno_proto::v1::event_service_server::EventServiceServer;
use meno_proto::v1::session_service_server::SessionServiceServer;
use meno_proto::v1::verification_service_server::VerificationServiceServer;
use meno_runtime::{Channel, Tasks, Tenants, in_memory, remote};
use meno_session::SessionApi;
use meno_verification::VerificationApi;
use tonic::service::Routes;

use super::routes::Served;
use super::{Folder, Settings, Shape};

const PEER_TIMEOUT: Duration = Duration::from_secs(5);
/// A file somewhat over the limit still reaches its handler, which says by how much.
const UPLOAD_SLACK_BYTES: usize = 4 << 20;

pub struct Wiring<'a> {
    settings: &'a Settings,
    folder: Option<&'a Folder>,
    calls: &'a Tasks,
    background: &'a Tasks,
    served: Served,
    logs: Vec<Log>,
}

impl<'a> Wiring<'a> {
    pub fn new(settings: &'a Settings, folder: Option<&'a Folder>, calls: &'a Tasks, background: &'a Tasks) -> Self {
        Self { settings, folder, calls, background, served: Served::default(), logs: Vec::new() }
    }

    /// In one process the internal APIs stay in memory, and off the port.
    pub async fn build(mut self, shape: Shape, tenants: Tenants) -> anyhow::Result<(Served, Vec<Log>)> {
        let bus = self.bus().await?;
        match shape {
            Shape::All => {
                let verification = in_memory(Routes::new(self.verification()));
                let generation = in_memory(Routes::new(generation()?));
                let session_log = self.session(verification, generation, tenants).await?;
                self.assessment(in_memory(Routes::new(session_log)), bus.as_ref()).await?;
            }
            Shape::Verification => {
                let judge = self.verification();
                self.served.add(judge);
            }
            Shape::Generation => self.served.add(generation()?),
            Shape::Session { verification, generation } => {
                let (verification, generation) = (remote(verification, PEER_TIMEOUT), remote(generation, PEER_TIMEOUT));
                let session_log = self.session(verification, generation, tenants).await?;
                self.served.add(session_log);
            }
            Shape::Assessment { session } => self.assessment(remote(session, PEER_TIMEOUT), bus.as_ref()).await?,
        }
        // Last, since the in-process bus drops what nobody has subscribed to.
        for log in &self.logs {
            Relay::start(log.clone(), bus.clone(), self.background).await.context("cannot start the relay")?;
        }
        Ok((self.served, self.logs))
    }

    fn verification(&mut self) -> JudgeServiceServer<VerificationApi> {
        let api = VerificationApi { limits: self.settings.limits };
        self.served.add(VerificationServiceServer::new(api.clone()));
        JudgeServiceServer::new(api)
    }

    async fn session(
        &mut self,
        verification: Channel,
        generation: Channel,
        tenants: Tenants,
    ) -> anyhow::Result<SessionLogServiceServer<SessionApi>> {
        let (log, limits, calls) = (self.log(meno_session::schema()).await?, self.settings.limits, self.calls.clone());
        let api = SessionApi::new(meno_session::Config { log, verification, generation, limits, tenants, calls });
        let upload_bytes = limits.max_content_bytes + UPLOAD_SLACK_BYTES;
        self.served.add(ContentServiceServer::new(api.clone()).max_decoding_message_size(upload_bytes));
        self.served.add(SessionServiceServer::new(api.clone()));
        self.served.add(EventServiceServer::new(api.clone()));
        Ok(SessionLogServiceServer::new(api))
    }

    async fn assessment(&mut self, session: Channel, bus: &dyn Bus) -> anyhow::Result<()> {
        let grader = Grader::new(self.log(meno_assessment::schema()).await?, session);
        bus.subscribe(Arc::new(grader.clone()), self.background);
        self.background.spawn_until_stopped(grader.clone().sweep_forever());
        self.served.add(AssessmentServiceServer::new(AssessmentApi(grader)));
        Ok(())
    }

    async fn log(&mut self, schema: Schema) -> anyhow::Result<Log> {
        // The URL may hold a password, so errors name its flag.
        let (location, name) = match (&self.settings.database_url, self.folder) {
            (Some(url), _) => {
                anyhow::ensure!(url.starts_with("postgres"), "--database-url must start with postgres://");
                let connections = self.settings.database_connections;
                (Location::Postgres { url: url.clone(), connections }, "at --database-url".to_owned())
            }
            (None, Some(folder)) => (Location::Sqlite(folder.path.clone()), format!("in {}", folder.path.display())),
            (None, None) => anyhow::bail!("there is neither a data folder nor --database-url"),
        };
        let database =
            Database::open(&location, schema).await.with_context(|| format!("cannot open the database {name}"))?;
        let log = Log::new(database);
        self.logs.push(log.clone());
        Ok(log)
    }

    async fn bus(&self) -> anyhow::Result<Arc<dyn Bus>> {
        Ok(match &self.settings.nats_url {
            Some(url) => {
                let bus = NatsBus::connect(url, self.settings.nats_retention()).await;
                Arc::new(bus.map_err(|error| anyhow!("cannot use --nats-url: {error}"))?)
            }
            None => Arc::new(InProcessBus::default()),
        })
    }
}

fn generation() -> anyhow::Result<GenerationServiceServer<GenerationApi>> {
    Ok(GenerationServiceServer::new(GenerationApi::new()?))
}
