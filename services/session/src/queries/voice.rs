//! `GetVoiceSettings`, `GetSpokenReply` and `GetRecording`.

use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryStreamExt};
use meno_proto::v1::{
    Event, GetRecordingRequest, GetRecordingResponse, GetSpokenReplyRequest, GetSpokenReplyResponse,
    GetVoiceSettingsResponse, Reply,
};
use meno_runtime::{Caller, Reason};
use tonic::Status;

use crate::Service;
use crate::commands::ended;
use crate::recordings::unavailable;
use crate::state::{State, count, exchange};

const PIECE_BYTES: usize = 256 << 10;

pub type Pieces = BoxStream<'static, Result<GetRecordingResponse, Status>>;

impl Service {
    pub fn voice_settings(&self, caller: &Caller) -> GetVoiceSettingsResponse {
        GetVoiceSettingsResponse {
            recognition: self.speech.recogniser.is_some(),
            synthesis: self.speech.synthesiser.is_some(),
            rooms: self.speech.rooms.is_some(),
            records: self.records(&caller.tenant),
            max_recording_bytes: count(self.speech.max_recording_bytes),
        }
    }

    pub async fn spoken_reply(
        &self,
        caller: &Caller,
        request: GetSpokenReplyRequest,
    ) -> Result<GetSpokenReplyResponse, Status> {
        let state = self.visible(caller, &request.session_id).await?;
        self.admit(caller, &state.setup.reference.learner_id)?;
        let spoken = if request.prompt_only {
            state.open_prompt().ok_or_else(ended)?.prompt.clone().unwrap_or_default().spoken
        } else {
            self.newest_reply(&state).await?.spoken
        };
        let audio = self.synthesise(&spoken, request.format()).await;
        Ok(GetSpokenReplyResponse { session: Some(state.view()), spoken, audio })
    }

    async fn newest_reply(&self, state: &State) -> Result<Reply, Status> {
        let page = self.store.read(&state.setup.stream, state.floor.last_reply.saturating_sub(1), 1).await?;
        Ok(page.events.first().and_then(exchange).and_then(|said| said.reply).unwrap_or_default())
    }

    /// Only what one of the session's events links to.
    pub async fn recording(&self, caller: &Caller, request: GetRecordingRequest) -> Result<Pieces, Status> {
        let state = self.visible(caller, &request.session_id).await?;
        let mut linked = None;
        let find = |event: &Event| {
            let recording = exchange(event).and_then(|said| said.room_recording.or_else(|| said.hearing?.recording));
            linked = linked.take().or(recording.filter(|recording| recording.name == request.name));
        };
        self.store.replay(&state.setup.stream, state.sequence, find).await?;

        let recording =
            linked.ok_or_else(|| Reason::RecordingNotFound.status("this session has no recording of that name"))?;
        let unserved = || Reason::NotServed.status("this server has no store of recordings (--recordings)");
        let audio = self.shelf(&state.setup.stream).ok_or_else(unserved)?.get(&recording.name).await;
        let audio = audio.map_err(|error| unavailable(&error))?;
        let audio = audio.ok_or_else(|| {
            Reason::RecordingNotFound.status("the store does not have it; a room's comes once its Egress has ended")
        })?;

        let pieces = audio.map_err(|error| unavailable(&error)).map_ok(|chunk| {
            stream::iter(chunk.chunks(PIECE_BYTES).map(|piece| Ok(piece.to_vec())).collect::<Vec<_>>())
        });
        let mut media_type = recording.media_type;
        let response = move |data| GetRecordingResponse { data, media_type: std::mem::take(&mut media_type) };
        Ok(pieces.try_flatten().map_ok(response).boxed())
    }
}
