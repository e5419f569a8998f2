//! A replica of the service, and the calls that tests make of it.

use std::sync::Arc;
use std::time::Duration;

use meno_eventlog::{Bus, Database, Envelope, InProcessBus, Location};
use meno_generation::{Config, GenerationApi};
use meno_llm::Llm;
use meno_proto::internal::v1::generation_service_server::GenerationService;
use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::internal::v1::{
    Allowance, AskAgain, AskNew, Audience, Cause, ContentName, Ease, Passage, ReadContentResponse, Step,
    WordReplyRequest, WordReplyResponse,
};
use meno_proto::v1::event::Body;
use meno_proto::v1::question_bank_service_server::QuestionBankService;
use meno_proto::v1::{
    BankEntry, BankState, ContentPublished, Event, GetBankProgressRequest, GetBankProgressResponse,
    ListQuestionsRequest, Mode, Move, OpenPrompt,
};
use meno_runtime::{Caller, Limits, Role, Tasks};
use prost::Message;
use tempfile::TempDir;
use tonic::Request;

use crate::session::Session;

pub const TENANT: &str = "school";
const PATIENCE: Duration = Duration::from_mins(1);

pub struct Rig {
    pub api: GenerationApi,
    pub session: Session,
    pub database: Database,
    bus: InProcessBus,
    tasks: Tasks,
    folder: Arc<TempDir>,
}

impl Rig {
    /// Its writer runs only after [`Rig::started`].
    pub async fn new(llm: Option<Llm>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let location = Location::Sqlite(folder.path().into());
        let database = Database::open(&location, meno_generation::schema()).await.unwrap();
        Self::on(database, Session::default(), folder.into(), llm)
    }

    pub fn replica(&self, llm: Option<Llm>) -> Self {
        Self::on(self.database.clone(), self.session.clone(), self.folder.clone(), llm)
    }

    fn on(database: Database, session: Session, folder: Arc<TempDir>, llm: Option<Llm>) -> Self {
        let config = Config { database: database.clone(), session: session.channel(), llm, limits: Limits::default() };
        let api = GenerationApi::new(config).unwrap();
        Self { api, session, database, bus: InProcessBus::default(), tasks: Tasks::default(), folder }
    }

    pub fn started(self) -> Self {
        self.api.start(&self.bus, &self.tasks);
        self
    }

    pub async fn stop(&self) {
        assert!(self.tasks.stop(PATIENCE).await);
    }

    /// Stores a version, and sends no event.
    pub fn store(&self, content: ReadContentResponse) -> ContentName {
        self.session.store(TENANT, "content", content)
    }

    pub async fn publish(&self, content: ReadContentResponse) -> ContentName {
        let name = self.store(content);
        self.announce(&name).await;
        name
    }

    pub async fn announce(&self, name: &ContentName) {
        let event = Event {
            tenant_id: name.tenant_id.clone(),
            stream_id: name.content_id.clone(),
            body: Some(Body::ContentPublished(ContentPublished { version: name.version })),
            ..Event::default()
        };
        let envelope = Envelope {
            tenant: name.tenant_id.clone(),
            source: "meno/content".into(),
            stream_id: name.content_id.clone(),
            sequence: name.version.into(),
            kind: "content_published".into(),
            encoded: event.encode_to_vec(),
        };
        self.bus.publish(&envelope).await.unwrap();
    }

    pub async fn progress(&self, name: &ContentName) -> GetBankProgressResponse {
        let request = GetBankProgressRequest { content_id: name.content_id.clone(), content_version: name.version };
        self.api.get_bank_progress(from_teacher(&name.tenant_id, request)).await.unwrap().into_inner()
    }

    pub async fn until(&self, name: &ContentName, state: BankState) -> GetBankProgressResponse {
        eventually(async || self.progress(name).await.state() == state).await;
        self.progress(name).await
    }

    pub async fn list(&self, name: &ContentName) -> Vec<BankEntry> {
        let request = ListQuestionsRequest {
            content_id: name.content_id.clone(),
            content_version: name.version,
            ..ListQuestionsRequest::default()
        };
        self.api.list_questions(from_teacher(&name.tenant_id, request)).await.unwrap().into_inner().entries
    }

    pub async fn word(&self, request: WordReplyRequest) -> WordReplyResponse {
        self.api.word_reply(Request::new(request)).await.unwrap().into_inner()
    }

    pub fn ask_new(&self, name: &ContentName, ease: Ease, spent: &[String]) -> Ending {
        let chunk = self.session.find(name).unwrap().items.remove(0);
        let item = chunk.item.unwrap();
        Ending::AskNew(AskNew {
            item_id: item.item_id,
            text: item.text,
            questions: chunk.questions,
            ease: ease.into(),
            spent: spent.into(),
            ..AskNew::default()
        })
    }

    /// The question that a learner gets on the first chunk.
    pub async fn ask(&self, name: &ContentName, ease: Ease, spent: &[String]) -> Option<OpenPrompt> {
        let ending = Some(self.ask_new(name, ease, spent));
        let request = turn(name, Mode::TeachMe, (Move::Introduce, Cause::Unspecified), None);
        let response = self.word(WordReplyRequest { ending, ..request }).await;
        assert_eq!(response.no_question_left, response.opened.is_none());
        response.opened
    }
}

pub fn turn(
    name: &ContentName,
    mode: Mode,
    (made, cause): (Move, Cause),
    open: Option<OpenPrompt>,
) -> WordReplyRequest {
    let passage = Some(Passage::default());
    WordReplyRequest {
        audience: Some(Audience::default()),
        mode: mode.into(),
        steps: vec![Step { r#move: made.into(), cause: cause.into(), passage, ..Step::default() }],
        open,
        ending: Some(Ending::AskAgain(AskAgain {})),
        content: Some(name.clone()),
        allowance: Some(Allowance { time_ms: 60_000, over_budget: false }),
        ..WordReplyRequest::default()
    }
}

pub fn from_teacher<T>(tenant: &str, message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.extensions_mut().insert(Caller::new(tenant, Role::Instructor, "teacher"));
    request
}

pub async fn eventually(holds: impl AsyncFn() -> bool) {
    let wait = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(PATIENCE, wait).await.expect("it never came to hold");
}
