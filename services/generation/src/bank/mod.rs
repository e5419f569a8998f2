//! The question bank: what a model and instructors add to a lesson's own questions, and what they take away.
//!
//! A `shelf` is one chunk's part of it. A version that lacks questions becomes one of the `orders`, which the `writer`
//! works through: the `author` asks the model, and the `gate` decides.

mod author;
mod gate;
mod orders;
mod shelf;
mod shelves;
mod writer;

use meno_proto::internal::v1::{AskNew, ContentName};
use meno_proto::v1::{BankState, GetBankProgressResponse, OpenPrompt};
use meno_questions::Question;
use tonic::Status;

pub use self::author::Author;
pub use self::shelf::{Change, Entry, MOST_REPLACEMENTS, Refused, Shelf, precedence};
pub use self::shelves::{Place, Shelves};
pub use self::writer::Writer;
use crate::library::Content;
use crate::question;

#[derive(Clone)]
pub struct Bank {
    pub shelves: Shelves,
    /// Absent where there is no model.
    pub writer: Option<Writer>,
}

impl Bank {
    /// Never waits for a question to be written.
    pub async fn choose(&self, content: &ContentName, ask: &AskNew) -> Option<OpenPrompt> {
        let own: Vec<_> = ask.questions.iter().cloned().map(Question::from).collect();
        let shelf = self.shelves.glance(&Place::new(content, &ask.text)).await;
        // The bus may have lost the version's event, or the model may have come since.
        if let Some(writer) = self.writer.as_ref().filter(|writer| shelf.next_try(&own, writer.model()).is_some()) {
            writer.mention(content);
        }
        question::choose(ask, &own, &shelf)
    }

    pub async fn progress(&self, lesson: &Content) -> Result<GetBankProgressResponse, Status> {
        let (shelves, empty) = (self.shelves.all(&lesson.name).await?, Shelf::default());
        let mut progress = GetBankProgressResponse::default();
        for chunk in lesson.chunks() {
            let shelf = shelves.get(&chunk.place).unwrap_or(&empty);
            let next = self.writer.as_ref().and_then(|writer| shelf.next_try(&chunk.questions, writer.model()));
            progress.chunk_count += 1;
            progress.chunks_done += u32::from(next.is_none());
            progress.drafts += shelf.drafts();
            progress.questions_passed += shelf.passed();
        }
        let state = match &self.writer {
            None => BankState::NoModel,
            Some(_) if progress.chunks_done == progress.chunk_count => BankState::Ready,
            Some(writer) => {
                writer.mention(&lesson.name);
                progress.waiting_for = writer.waiting_for(&lesson.name.tenant_id).await?.unwrap_or_default();
                if progress.waiting_for.is_empty() { BankState::Writing } else { BankState::Waiting }
            }
        };
        Ok(GetBankProgressResponse { state: state.into(), ..progress })
    }
}
