//! `ListMessages`: the learner's view, which holds no key and no judgement.

use meno_proto::v1::chat_message::Content;
use meno_proto::v1::{Aside, ChatMessage, Event, ListMessagesRequest, ListMessagesResponse};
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
    let message = |content| ChatMessage {
        sequence: exchange.sequence,
        time: exchange.time,
        content: Some(content),
        ..ChatMessage::default()
    };
    let said = (exchange.judgement.is_some() || exchange.aside() != Aside::Unspecified).then(|| ChatMessage {
        action: exchange.action,
        hearing: exchange.hearing,
        aside: exchange.aside,
        withdrawn_sequence: exchange.withdrawn_sequence,
        confirmed: exchange.confirmed,
        ..message(Content::LearnerText(exchange.learner_text))
    });
    let instead = exchange.silence.map(Content::Silence).or(exchange.interruption.map(Content::Interruption));
    let both = [said.or(instead.map(message)), exchange.reply.map(Content::Reply).map(message)];
    (2 * event.sequence..).zip(both).filter_map(|(position, message)| Some((position, message?))).collect()
}
