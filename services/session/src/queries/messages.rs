//! `ListMessages`: the learner's view, which holds no key and no judgement.

use meno_proto::v1::chat_message::Content;
use meno_proto::v1::{ChatMessage, Event, ListMessagesRequest, ListMessagesResponse};
use meno_runtime::Caller;
use meno_runtime::page::{self, Tokens};
use tonic::Status;

use crate::Service;
use crate::state::exchange;

impl Service {
    pub async fn list_messages(
        &self,
        caller: &Caller,
        request: ListMessagesRequest,
    ) -> Result<ListMessagesResponse, Status> {
        let stream = self.visible(caller, &request.session_id).await?.setup.stream.clone();
        let tokens = Tokens::new(&[b"ListMessages", stream.id.as_bytes()]);
        let from: u32 = tokens.read(&request.page_token)?.unwrap_or(0);
        let size = page::size(request.page_size, 200, 200);

        // A few more events than messages, since some events say nothing.
        let page = self.store.read(&stream, (from / 2).saturating_sub(1), size + 3).await?;
        let mut found = page.events.iter().flat_map(messages).filter(|(position, _)| *position >= from);
        let messages = found.by_ref().take(size as usize).map(|(_, message)| message).collect();
        let unread = page.events.last().filter(|_| page.more).map(|last| 2 * (last.sequence + 1));
        let next = found.next().map(|(position, _)| position).or(unread);
        Ok(ListMessagesResponse { messages, next_page_token: next.map(|next| tokens.write(&next)).unwrap_or_default() })
    }
}

/// An event's messages with their positions: twice its sequence for the learner's, and one more for the reply.
fn messages(event: &Event) -> Vec<(u32, ChatMessage)> {
    let Some(exchange) = exchange(event) else { return Vec::new() };
    let message = |content, action| ChatMessage {
        sequence: exchange.sequence,
        time: exchange.time,
        content,
        action,
        ..ChatMessage::default()
    };
    let said = exchange.judgement.map(|_| message(Some(Content::LearnerText(exchange.learner_text)), exchange.action));
    let reply = message(exchange.reply.map(Content::Reply), 0);
    said.map(|said| (2 * event.sequence, said)).into_iter().chain([(2 * event.sequence + 1, reply)]).collect()
}
