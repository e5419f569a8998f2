//! Builds the services of a [`Shape`], and joins them to their stores and to each other.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use meno_assessment::{AssessmentApi, SECOND_OPINION_TIME};
use meno_eventlog::{Bus, Database, InProcessBus, Log, Relay, Schema};
use meno_generation::GenerationApi;
use meno_judge::LocalJudge;
use meno_llm::Llm;
use meno_proto::internal::v1::account_service_server::AccountServiceServer;
use meno_proto::internal::v1::generation_service_server::GenerationServiceServer;
use meno_proto::internal::v1::judge_service_server::JudgeServiceServer;
use meno_proto::internal::v1::library_service_server::LibraryServiceServer;
use meno_proto::internal::v1::session_log_service_server::SessionLogServiceServer;
use meno_proto::v1::assessment_service_server::AssessmentServiceServer;
use meno_proto::v1::content_service_server::ContentServiceServer;
use meno_proto::v1::event_service_server::EventServiceServer;
use meno_proto::v1::question_bank_service_server::QuestionBankServiceServer;
use meno_proto::v1::records_service_server::RecordsServiceServer;
use meno_proto::v1::report_service_server::ReportServiceServer;
use meno_proto::v1::review_service_server::ReviewServiceServer;
use meno_proto::v1::session_service_server::SessionServiceServer;
use meno_proto::v1::usage_service_server::UsageServiceServer;
use meno_proto::v1::verification_service_server::VerificationServiceServer;
use meno_proto::v1::voice_service_server::VoiceServiceServer;
use meno_runtime::{Caller, Channel, Rates, Reason, Role, Tasks, Tenants, in_memory};
use meno_session::SessionApi;
use meno_transport::{Address, Credentials, Dialer};
use meno_verification::VerificationApi;
use tokio::sync::watch;
use tower::ServiceExt;

use super::routes::Served;
use super::{Plan, Settings, Shape, check_recording, probes};

/// What a call to another service may take, besides any time that it is allowed for a language model.
const PEER_TIMEOUT: Duration = Duration::from_secs(5);
/// A file somewhat over the limit still reaches its handler, which says by how much.
const UPLOAD_SLACK_BYTES: usize = 4 << 20;

pub struct Wiring<'a> {
    pub settings: &'a Settings,
    pub plan: &'a Plan,
    pub tenants: Tenants,
    pub rates: Rates,
    pub calls: &'a Tasks,
    pub background: &'a Tasks,
}

#[derive(Default)]
pub struct Wired {
    pub served: Served,
    /// In one process these stay in memory, and off the port.
    internal: Served,
    pub databases: Vec<Database>,
    pub logs: Vec<Log>,
}

impl Wiring<'_> {
    pub async fn build(&self) -> anyhow::Result<Wired> {
        let bus = self.bus().await?;
        if self.plan.is_lasting {
            probes::start(self.settings, self.background)?;
        }
        let mut wired = Wired::default();
        match &self.plan.shape {
            Shape::All => {
                let (llm, routes) = (self.llm()?, watch::Sender::new(None));
                let peers = once_served(routes.subscribe());
                self.verification(&mut wired, llm.clone()).await?;
                self.session(&mut wired, peers.clone(), peers.clone()).await?;
                self.generation(&mut wired, peers.clone(), llm, bus.as_deref()).await?;
                self.assessment(&mut wired, peers.clone(), peers, bus.as_deref()).await?;
                routes.send_replace(Some(in_memory(std::mem::take(&mut wired.internal).into_routes())));
            }
            Shape::Console { .. } => {}
            Shape::Verification => self.verification(&mut wired, self.llm()?).await?,
            Shape::Session { verification, generation } => {
                let reply_time = self.settings.limits.reply_time();
                let (verification, generation) =
                    (self.peer(verification, reply_time).await?, self.peer(generation, reply_time).await?);
                self.session(&mut wired, verification, generation).await?;
            }
            Shape::Generation { session } => {
                self.generation(&mut wired, self.peer(session, Duration::ZERO).await?, self.llm()?, bus.as_deref())
                    .await?;
            }
            Shape::Assessment { session, verification } => {
                let (session, verification) =
                    (self.peer(session, Duration::ZERO).await?, self.peer(verification, SECOND_OPINION_TIME).await?);
                self.assessment(&mut wired, session, verification, bus.as_deref()).await?;
            }
        }
        let Some(bus) = bus else { return Ok(wired) };
        // Last, since the in-process bus drops what nobody has subscribed to.
        for log in &wired.logs {
            Relay::start(log.clone(), bus.clone(), self.background).await.context("cannot start the relay")?;
        }
        Ok(wired)
    }

    /// A guest has none, and so starts no work in the background. Its events wait in the outbox for a server.
    async fn bus(&self) -> anyhow::Result<Option<Arc<dyn Bus>>> {
        if self.plan.is_guest {
            return Ok(None);
        }
        Ok(Some(match self.settings.stores.nats().await? {
            Some(nats) => Arc::new(nats),
            None => Arc::new(InProcessBus::default()),
        }))
    }

    async fn verification(&self, wired: &mut Wired, llm: Option<Llm>) -> anyhow::Result<()> {
        let judge = LocalJudge::new(&self.settings.judge);
        if self.plan.preload_judge {
            judge.prepare().await.context("--judge-preload failed")?;
        }
        let api = VerificationApi::new(meno_verification::Config { limits: self.settings.limits, judge, llm })?;
        wired.served.add(VerificationServiceServer::new(api.clone()));
        self.internal(wired).add(JudgeServiceServer::new(api));
        Ok(())
    }

    async fn session(&self, wired: &mut Wired, verification: Channel, generation: Channel) -> anyhow::Result<()> {
        let (limits, speech) = (self.settings.limits, self.settings.speech.connect()?);
        let recording_bytes = speech.max_recording_bytes + UPLOAD_SLACK_BYTES;
        if self.plan.is_lasting {
            check_recording(&self.tenants, &speech)?;
        }
        let api = SessionApi::new(meno_session::Config {
            log: self.log(wired, meno_session::schema()).await?,
            verification,
            generation,
            limits,
            tenants: self.tenants.clone(),
            rates: self.rates.clone(),
            speech,
            calls: self.calls.clone(),
        });
        if !self.plan.is_guest {
            api.start(self.background);
        }
        let upload_bytes = limits.max_content_bytes + UPLOAD_SLACK_BYTES;
        wired.served.add(ContentServiceServer::new(api.clone()).max_decoding_message_size(upload_bytes));
        wired.served.add(SessionServiceServer::new(api.clone()));
        wired.served.add(VoiceServiceServer::new(api.clone()).max_decoding_message_size(recording_bytes));
        wired.served.add(EventServiceServer::new(api.clone()));
        wired.served.add(UsageServiceServer::new(api.clone()));
        self.internal(wired).add(SessionLogServiceServer::new(api.clone()));
        self.internal(wired).add(LibraryServiceServer::new(api.clone()));
        self.internal(wired).add(AccountServiceServer::new(api));
        Ok(())
    }

    async fn generation(
        &self,
        wired: &mut Wired,
        session: Channel,
        llm: Option<Llm>,
        bus: Option<&dyn Bus>,
    ) -> anyhow::Result<()> {
        let database = self.database(wired, meno_generation::schema()).await?;
        let api = GenerationApi::new(meno_generation::Config { database, session, llm, limits: self.settings.limits })?;
        if let Some(bus) = bus {
            api.start(bus, self.background);
        }
        wired.served.add(QuestionBankServiceServer::new(api.clone()));
        self.internal(wired).add(GenerationServiceServer::new(api));
        Ok(())
    }

    async fn assessment(
        &self,
        wired: &mut Wired,
        session: Channel,
        verification: Channel,
        bus: Option<&dyn Bus>,
    ) -> anyhow::Result<()> {
        let api = AssessmentApi::new(meno_assessment::Config {
            log: self.log(wired, meno_assessment::schema()).await?,
            session,
            verification,
            limits: self.settings.limits,
            tenants: self.tenants.clone(),
            calls: self.calls.clone(),
        });
        if let Some(bus) = bus {
            api.start(bus, self.background);
        }
        wired.served.add(AssessmentServiceServer::new(api.clone()));
        wired.served.add(ReviewServiceServer::new(api.clone()));
        wired.served.add(RecordsServiceServer::new(api.clone()));
        wired.served.add(ReportServiceServer::new(api));
        Ok(())
    }

    fn internal<'w>(&self, wired: &'w mut Wired) -> &'w mut Served {
        if matches!(self.plan.shape, Shape::All) { &mut wired.internal } else { &mut wired.served }
    }

    async fn database(&self, wired: &mut Wired, schema: Schema) -> anyhow::Result<Database> {
        let database = self.settings.stores.open(schema).await?;
        wired.databases.push(database.clone());
        Ok(database)
    }

    async fn log(&self, wired: &mut Wired, schema: Schema) -> anyhow::Result<Log> {
        let log = Log::new(self.database(wired, schema).await?);
        wired.logs.push(log.clone());
        Ok(log)
    }

    async fn peer(&self, address: &Address, for_a_model: Duration) -> anyhow::Result<Channel> {
        let service = Box::new(Caller::new("meno", Role::Service, "meno"));
        let secret = self.settings.auth.service_secret()?;
        let credentials = secret.map_or(Credentials::None, |secret| Credentials::Signed(secret, service));
        Ok(Dialer { credentials, tls: self.settings.tls.clone() }.dial(address, PEER_TIMEOUT + for_a_model).await?)
    }

    fn llm(&self) -> anyhow::Result<Option<Llm>> {
        let llm = self.settings.llm.connect()?;
        if let Some(llm) = llm.clone().filter(|_| self.plan.is_lasting) {
            self.background.spawn_until_stopped(probes::language_model(llm));
        }
        Ok(llm)
    }
}

/// The services call each other, so each needs its channel before the last one is built.
fn once_served(routes: watch::Receiver<Option<Channel>>) -> Channel {
    Channel::new(tower::service_fn(move |request| {
        let mut routes = routes.clone();
        async move {
            let channel = routes.wait_for(Option::is_some).await.ok().and_then(|channel| channel.clone());
            channel.ok_or_else(|| Reason::ShuttingDown.status("the server did not start"))?.oneshot(request).await
        }
    }))
}
