//! `CloseSession`.

use meno_proto::v1::event::Body;
use meno_proto::v1::{CloseSessionRequest, EndReason, SessionEnded};
use meno_runtime::Caller;
use tonic::Status;

use super::{Call, RACES, contended};
use crate::Service;
use crate::state::State;

impl Service {
    pub async fn close(&self, caller: Caller, request: CloseSessionRequest) -> Result<State, Status> {
        self.limits.require_id("request_id", &request.request_id)?;
        let mut state = self.visible(&caller, &request.session_id).await?;
        let stream = state.setup.stream.clone();
        let call = Call::on(caller, &state, &request.request_id, "CloseSession", &request);

        for _ in 0..RACES {
            if let Some(first) = self.repeat(&call).await? {
                return Ok(first.state);
            }
            if state.open_prompt().is_none() {
                return Ok(state);
            }
            let ended = Body::SessionEnded(SessionEnded { reason: EndReason::Closed.into() });
            if let Some(closed) = self.record(&call, state, vec![ended]).await? {
                return Ok(closed.state);
            }
            state = self.store.load(&stream).await?;
        }
        Err(contended())
    }
}
