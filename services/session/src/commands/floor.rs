//! `ReportSilence` and `ReportInterruption`. One that comes too late stores nothing, and is no error.

use meno_proto::v1::event::Body;
use meno_proto::v1::{ReportInterruptionRequest, ReportSilenceRequest, Silence, SilenceNoted};
use meno_runtime::Caller;
use tonic::Status;

use super::{Call, Outcome};
use crate::Service;
use crate::peers::Scene;
use crate::state::{State, count};

impl Service {
    pub async fn report_silence(&self, caller: Caller, request: ReportSilenceRequest) -> Result<Outcome, Status> {
        let state = self.speak_in(&caller, &request.request_id, &request.session_id, 0).await?;
        let call = Call::on(caller, &state, &request.request_id, "ReportSilence", &request);
        let since = if request.expected_sequence == 0 { state.sequence } else { request.expected_sequence };
        let silence = Some(Silence { duration_ms: request.duration_ms });
        self.note(&call, state, |state| self.meet_silence(&call, state, since, silence)).await
    }

    async fn meet_silence(
        &self,
        call: &Call,
        state: State,
        since: u32,
        silence: Option<Silence>,
    ) -> Result<Option<Body>, Status> {
        let Some(decision) = state.floor.after_silence().filter(|_| state.floor.last_heard <= since) else {
            return Ok(None);
        };
        let content = self.content_of(&state).await?;
        let heard = state.floor.unconfirmed().unwrap_or_default();
        let scene = Scene { heard, ..Scene::of(&state, self.context(call, &content)) };
        let worded = self.writer.word(scene, &decision).await?;
        Ok(Some(Body::SilenceNoted(SilenceNoted { silence, reply: worded.reply, wording: worded.wording })))
    }

    pub async fn report_interruption(
        &self,
        caller: Caller,
        request: ReportInterruptionRequest,
    ) -> Result<State, Status> {
        let state = self.speak_in(&caller, &request.request_id, &request.session_id, 0).await?;
        let call = Call::on(caller, &state, &request.request_id, "ReportInterruption", &request);
        let heard_chars = count(request.heard_text.trim().chars().count());
        let reply_sequence = if request.reply_sequence == 0 { state.sequence } else { request.reply_sequence };
        let interrupt = |state: State| {
            let interrupted = state.floor.interrupt(reply_sequence, heard_chars, request.heard_ms);
            std::future::ready(Ok(interrupted.map(Body::ReplyInterrupted)))
        };
        Ok(self.note(&call, state, interrupt).await?.state)
    }

    /// Stores the event that `make` has for an open session, if it has one, and goes again after a lost race.
    pub(super) async fn note<Made: Future<Output = Result<Option<Body>, Status>>>(
        &self,
        call: &Call,
        mut state: State,
        make: impl Fn(State) -> Made,
    ) -> Result<Outcome, Status> {
        let stream = state.setup.stream.clone();
        for _ in 0..super::RACES {
            if let Some(first) = self.repeat(call).await? {
                return Ok(first);
            }
            let body = if state.open_prompt().is_some() { make(state.clone()).await? } else { None };
            let Some(body) = body else { return Ok(Outcome::unrecorded(&state, None)) };
            if let Some(outcome) = self.record(call, state, vec![body]).await? {
                return Ok(outcome);
            }
            state = self.store.load(&stream).await?;
        }
        Err(super::contended())
    }
}
