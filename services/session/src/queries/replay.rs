//! `ReplaySession`: a fold of the stored events, which calls nothing.

use meno_proto::v1::{Event, ReplaySessionRequest, ReplaySessionResponse};
use meno_runtime::Caller;
use meno_runtime::page::{self, Tokens};
use prost::Message;
use tonic::Status;

use crate::Service;
use crate::state::exchange;

impl Service {
    pub async fn replay(
        &self,
        caller: &Caller,
        request: ReplaySessionRequest,
    ) -> Result<ReplaySessionResponse, Status> {
        let stream = self.visible(caller, &request.session_id).await?.setup.stream.clone();
        let tokens = Tokens::new(&[b"ReplaySession", stream.id.as_bytes(), &request.up_to_sequence.to_be_bytes()]);
        let from: u32 = tokens.read(&request.page_token)?.unwrap_or(0);
        let up_to = if request.up_to_sequence == 0 { u32::MAX } else { request.up_to_sequence };

        let (mut exchanges, mut bytes, mut next) = (Vec::new(), 0, None);
        let collect = |event: &Event| {
            if event.sequence >= from
                && next.is_none()
                && let Some(exchange) = exchange(event)
            {
                bytes += exchange.encoded_len();
                if bytes > page::MAX_BYTES {
                    next = Some(event.sequence);
                } else {
                    exchanges.push(exchange);
                }
            }
        };
        let state = self.store.replay(&stream, up_to, collect).await?;
        Ok(ReplaySessionResponse {
            session: Some(state.view()),
            exchanges,
            open_key: state.open_prompt().and_then(|open| open.key.clone()),
            next_page_token: next.map(|next| tokens.write(&next)).unwrap_or_default(),
        })
    }
}
