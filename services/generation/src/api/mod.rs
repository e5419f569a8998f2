//! The service's parts, put together, and `meno.internal.v1.GenerationService`.

mod bank;
mod position;
mod replacement;

use std::sync::Arc;

use meno_eventlog::{Bus, Database};
use meno_llm::{Llm, PromptError};
use meno_proto::internal::v1::generation_service_server::GenerationService;
use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::internal::v1::{WordReplyRequest, WordReplyResponse};
use meno_runtime::{Channel, Limits, Reason, Tasks};
use tonic::{Request, Response, Status};

use crate::bank::{Author, Bank, Shelves, Writer};
use crate::library::Library;
use crate::prompts::Prompts;
use crate::reply::{self, Material};
use crate::voice::{Voices, WordingError};
use crate::wordsmith::{Allowed, Wordsmith};

pub struct Config {
    pub database: Database,
    /// Leads to the session service.
    pub session: Channel,
    pub llm: Option<Llm>,
    pub limits: Limits,
}

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Templates(#[from] WordingError),
    #[error(transparent)]
    Prompts(#[from] PromptError),
}

#[derive(Clone)]
pub struct GenerationApi {
    voices: Arc<Voices>,
    library: Library,
    bank: Bank,
    wordsmith: Option<Arc<Wordsmith>>,
}

impl GenerationApi {
    pub fn new(Config { database, session, llm, limits }: Config) -> Result<Self, SetupError> {
        let library = Library::new(session.clone(), &limits);
        let mut bank = Bank { shelves: Shelves::new(database.clone()), writer: None };
        let mut wordsmith = None;
        if let Some(llm) = llm {
            let prompts = Arc::new(Prompts::built_in()?);
            let author = Author::new(llm.clone(), prompts.clone(), session);
            bank.writer = Some(Writer::new(author, library.clone(), bank.shelves.clone(), database));
            wordsmith = Some(Arc::new(Wordsmith { llm, prompts, library: library.clone() }));
        }
        Ok(Self { voices: Arc::new(Voices::built_in()?), library, bank, wordsmith })
    }

    /// With a model, writes the questions of each lesson that is published. Call it before the relays start.
    pub fn start(&self, bus: &dyn Bus, background: &Tasks) {
        if let Some(writer) = &self.bank.writer {
            bus.subscribe(Arc::new(writer.clone()), background);
            background.spawn(writer.clone().run(background.clone()));
        }
    }

    async fn word(&self, request: &WordReplyRequest) -> Result<WordReplyResponse, WordingError> {
        // Taken first, so that the bank's time counts against it.
        let allowed = Allowed::from_now(request.allowance.as_ref());
        let mut material = Material::default();
        if let Some(Ending::AskNew(ask)) = &request.ending {
            let content = request.content.as_ref().ok_or(WordingError::Missing("content"))?;
            material.question = self.bank.choose(content, ask).await;
            if material.question.is_none() {
                return Ok(WordReplyResponse { no_question_left: true, ..WordReplyResponse::default() });
            }
        }
        let plain = reply::word(&self.voices, request, &material)?;
        let Some((wordsmith, allowed)) = self.wordsmith.as_ref().zip(allowed) else { return Ok(plain) };
        let Some(asked) = wordsmith.help(request, plain.opened.as_ref(), allowed).await else { return Ok(plain) };

        material.words = asked.reply;
        let mut response = reply::word(&self.voices, request, &material)?;
        if let (Some(wording), Some(_)) = (&mut response.wording, &material.words) {
            wording.model.clone_from(&asked.used.model);
        }
        Ok(WordReplyResponse { model_uses: vec![asked.used], ..response })
    }
}

#[tonic::async_trait]
impl GenerationService for GenerationApi {
    async fn word_reply(&self, request: Request<WordReplyRequest>) -> Result<Response<WordReplyResponse>, Status> {
        let response = self.word(request.get_ref()).await;
        response.map(Response::new).map_err(|error| Reason::Internal.status(error.to_string()))
    }
}
