//! `meno.v1.QuestionBankService`.

use std::sync::Arc;

use meno_proto::internal::v1::ContentName;
use meno_proto::v1::question_bank_service_server::QuestionBankService;
use meno_proto::v1::{
    BankEntry, ContentKind, GetBankProgressRequest, GetBankProgressResponse, ListQuestionsRequest,
    ListQuestionsResponse, RejectQuestionRequest, RejectQuestionResponse, ReplaceQuestionRequest,
    ReplaceQuestionResponse, RestoreQuestionRequest, RestoreQuestionResponse,
};
use meno_questions::review;
use meno_runtime::{Caller, Reason, id, off_thread, page};
use prost::Message;
use tonic::{Request, Response, Status};

use super::GenerationApi;
use super::position::Position;
use super::replacement::{self, change};
use crate::bank::{Entry, MOST_REPLACEMENTS, Refused, Shelf};
use crate::library::{Content, Item};

const PAGE_SIZE: u32 = 200;

type Answer<T> = Result<Response<T>, Status>;

#[tonic::async_trait]
impl QuestionBankService for GenerationApi {
    async fn get_bank_progress(&self, request: Request<GetBankProgressRequest>) -> Answer<GetBankProgressResponse> {
        let (caller, request) = Caller::of(request)?;
        let lesson = self.lesson(&caller, &request.content_id, request.content_version).await?;
        self.bank.progress(&lesson).await.map(Response::new)
    }

    async fn list_questions(&self, request: Request<ListQuestionsRequest>) -> Answer<ListQuestionsResponse> {
        let (caller, request) = Caller::of(request)?;
        let ListQuestionsRequest { content_id, content_version, item_id, page_size, page_token } = &request;
        let query =
            [caller.tenant.as_bytes(), content_id.as_bytes(), &content_version.to_be_bytes(), item_id.as_bytes()];
        let tokens = page::Tokens::new(&query);
        let start = tokens.read(page_token)?.unwrap_or(Position { version: *content_version, chunk: 0, entry: 0 });
        let lesson = self.lesson(&caller, content_id, start.version).await?;
        let is_wanted = |chunk: &Item| item_id.is_empty() || chunk.id == *item_id;
        if !lesson.items.iter().any(|chunk| is_wanted(chunk)) {
            return Err(Reason::InvalidField.field("item_id", "is not a chunk of this version"));
        }

        let (shelves, empty) = (self.bank.shelves.all(&lesson.name).await?, Shelf::default());
        let (mut list, mut bytes) = (ListQuestionsResponse::default(), 0);
        for (index, chunk) in lesson.items.iter().enumerate().skip(start.chunk).filter(|(_, chunk)| is_wanted(chunk)) {
            let entries = shelves.get(&chunk.place).unwrap_or(&empty).entries(&chunk.questions).into_iter().enumerate();
            for (entry, found) in entries.skip(if index == start.chunk { start.entry } else { 0 }) {
                if list.entries.len() >= page::size(*page_size, PAGE_SIZE, PAGE_SIZE) as usize
                    || bytes > page::MAX_BYTES
                {
                    list.next_page_token =
                        tokens.write(&Position { version: lesson.name.version, chunk: index, entry });
                    return Ok(Response::new(list));
                }
                let shown = shown(chunk, found);
                bytes += shown.encoded_len();
                list.entries.push(shown);
            }
        }
        Ok(Response::new(list))
    }

    async fn reject_question(&self, request: Request<RejectQuestionRequest>) -> Answer<RejectQuestionResponse> {
        let (caller, request) = Caller::of(request)?;
        let (change, id) = (change(&caller, &request.reason)?, request.question_id.as_str());
        let lesson = self.lesson(&caller, &request.content_id, request.content_version).await?;
        let chunks = self.chunks_with(&lesson, id).await?;
        let entry = self.edit(&chunks, id, |chunk, shelf| shelf.reject(&chunk.questions, id, &change)).await?;
        Ok(Response::new(RejectQuestionResponse { entry }))
    }

    async fn restore_question(&self, request: Request<RestoreQuestionRequest>) -> Answer<RestoreQuestionResponse> {
        let (caller, request) = Caller::of(request)?;
        let id = request.question_id.as_str();
        let lesson = self.lesson(&caller, &request.content_id, request.content_version).await?;
        let restore = |_: &Item, shelf: &mut Shelf| {
            shelf.restore(id);
            Ok(())
        };
        let entry = self.edit(&self.chunks_with(&lesson, id).await?, id, restore).await?;
        Ok(Response::new(RestoreQuestionResponse { entry }))
    }

    async fn replace_question(&self, request: Request<ReplaceQuestionRequest>) -> Answer<ReplaceQuestionResponse> {
        let (caller, request) = Caller::of(request)?;
        let (change, id) = (change(&caller, &request.reason)?, request.question_id.clone());
        let lesson = self.lesson(&caller, &request.content_id, request.content_version).await?;
        let chunks = self.chunks_with(&lesson, &id).await?;
        let text = chunks.first().map(|chunk| chunk.text.clone()).unwrap_or_default();
        let read = move || replacement::read(&request, &text).map(|question| (review(&question, &text), question));
        let (flaws, question) = off_thread(read).await??;
        let entry = self.edit(&chunks, &question.id, |_, shelf| shelf.replace(&id, question.clone(), &change)).await?;
        Ok(Response::new(ReplaceQuestionResponse { entry, warnings: flaws.iter().map(ToString::to_string).collect() }))
    }
}

impl GenerationApi {
    async fn lesson(&self, caller: &Caller, content_id: &str, version: u32) -> Result<Arc<Content>, Status> {
        id::check_well_formed("content_id", content_id)?;
        caller.confine_content(Some(content_id))?;
        let name = ContentName { tenant_id: caller.tenant.clone(), content_id: content_id.into(), version };
        let content = self.library.read(&name).await?;
        if content.kind != ContentKind::Lesson {
            return Err(Reason::WrongKind.field("content_id", "is not a lesson, and only lessons have a question bank"));
        }
        Ok(content)
    }

    /// At least one, and more where chunks repeat a question.
    async fn chunks_with<'a>(&self, lesson: &'a Content, question_id: &str) -> Result<Vec<&'a Item>, Status> {
        if question_id.is_empty() {
            return Err(Reason::InvalidField.field("question_id", "is required"));
        }
        let (shelves, empty) = (self.bank.shelves.all(&lesson.name).await?, Shelf::default());
        let has_it = |chunk: &&Item| find(shelves.get(&chunk.place).unwrap_or(&empty), chunk, question_id).is_some();
        let chunks: Vec<_> = lesson.items.iter().map(Arc::as_ref).filter(has_it).collect();
        if chunks.is_empty() {
            let version = lesson.name.version;
            return Err(Reason::QuestionNotFound.status(format!("version {version} has no question with that id")));
        }
        Ok(chunks)
    }

    /// Changes each chunk's shelf, and gives `question_id` as it then stands in the first.
    async fn edit(
        &self,
        chunks: &[&Item],
        question_id: &str,
        edit: impl Fn(&Item, &mut Shelf) -> Result<(), Refused>,
    ) -> Result<Option<BankEntry>, Status> {
        let mut first = None;
        for chunk in chunks {
            let shelf = self.bank.shelves.change(&chunk.place, |shelf| edit(chunk, shelf).map_err(refusal)).await?;
            first = first.or_else(|| find(&shelf, chunk, question_id));
        }
        Ok(first)
    }
}

fn find(shelf: &Shelf, chunk: &Item, question_id: &str) -> Option<BankEntry> {
    let found = shelf.entries(&chunk.questions).into_iter().find(|entry| entry.question.id == question_id);
    found.map(|entry| shown(chunk, entry))
}

fn shown(chunk: &Item, entry: Entry) -> BankEntry {
    BankEntry {
        item_id: chunk.id.clone(),
        question: Some(entry.question.clone().into()),
        rejected: entry.rejected,
        changed_by: entry.change.map(|change| change.by.clone()).unwrap_or_default(),
        reason: entry.change.map(|change| change.reason.clone()).unwrap_or_default(),
        written_by: entry.written_by.unwrap_or_default().into(),
    }
}

fn refusal(refused: Refused) -> Status {
    match refused {
        Refused::LastQuestion => Reason::LastQuestion.status("that is its chunk's last question; replace it instead"),
        Refused::TooManyReplacements => Reason::LimitExceeded.status(format!(
            "the chunk has {MOST_REPLACEMENTS} replacements; write its questions in the lesson instead"
        )),
    }
}
