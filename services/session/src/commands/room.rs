//! `CreateRoomToken` and `LinkRoomRecording`.

use meno_proto::v1::event::Body;
use meno_proto::v1::{
    CreateRoomTokenRequest, CreateRoomTokenResponse, LinkRoomRecordingRequest, Recording, RoomRecorded,
};
use meno_runtime::{Caller, Reason, Role, id};
use meno_speech::{Container, Job};
use serde_json::Value;
use tonic::Status;

use super::Call;
use super::turn::ended;
use crate::state::State;
use crate::{Service, access};

/// Each reconnect may make a room.
const MAX_ROOMS: u32 = 200;
const MAX_TOKEN_BYTES: usize = 8 << 10;
const EGRESS_FILES: [Container; 4] = [Container::Ogg, Container::Mp4, Container::WebM, Container::Mp3];

impl Service {
    /// `bearer` is the token that the call came with.
    pub async fn create_room_token(
        &self,
        caller: &Caller,
        bearer: Option<&str>,
        request: &CreateRoomTokenRequest,
    ) -> Result<CreateRoomTokenResponse, Status> {
        let state = self.visible(caller, &request.session_id).await?;
        access::check_speaker(caller, &state)?;
        let unserved = || Reason::NotServed.status("this server has no LiveKit server (--livekit-url)");
        let rooms = self.speech.rooms.as_ref().ok_or_else(unserved)?;
        state.open_prompt().ok_or_else(ended)?;

        let job = Job {
            session_id: state.id(),
            token: agents_token(caller, bearer, &request.learner_token, &state)?,
            recording_prefix: self.shelf_to_fill(&state.setup.stream).map(|shelf| shelf.prefix()),
        };
        // LiveKit dispatches an agent only as it makes a room, so a learner who comes back needs a new one.
        let room = format!("meno-{}-{:08x}", state.id(), rand::random::<u32>());
        let pass = rooms.admit(&room, &job).map_err(|_| Reason::Internal.status("the token could not be signed"))?;
        Ok(CreateRoomTokenResponse {
            url: rooms.url.clone(),
            token: pass.token,
            room,
            expire_time: Some(pass.expires.into()),
        })
    }

    pub async fn link_room_recording(
        &self,
        caller: Caller,
        request: LinkRoomRecordingRequest,
    ) -> Result<State, Status> {
        id::check_well_formed("egress_id", &request.egress_id)?;
        let name = request.file_name.rsplit_once('.').filter(|(stem, _)| id::is_valid(stem));
        let container = name.and_then(|(_, extension)| Container::with_extension(extension));
        let container = container.filter(|container| EGRESS_FILES.contains(container)).ok_or_else(|| {
            Reason::InvalidField.field("file_name", format!("must be {}, and .ogg, .mp4, .webm or .mp3", id::RULE))
        })?;
        let recording = Recording {
            name: request.file_name.clone(),
            media_type: container.media_type().into(),
            egress_id: request.egress_id.clone(),
        };

        let state = self.speak_in(&caller, &request.request_id, &request.session_id, 0).await?;
        let call = Call::on(caller, &state, &request.request_id, "LinkRoomRecording", &request);
        let link = |state: State| {
            let recorded = Body::RoomRecorded(RoomRecorded { recording: Some(recording.clone()) });
            std::future::ready(self.check_link(&state).map(|()| Some(recorded)))
        };
        let linked = self.note(&call, state, link).await?.state;
        linked.open_prompt().ok_or_else(ended)?;
        Ok(linked)
    }

    fn check_link(&self, state: &State) -> Result<(), Status> {
        if !self.records(&state.setup.stream.tenant) {
            Err(Reason::PermissionDenied.status("this tenant keeps no audio (record_audio)"))
        } else if !state.floor.announced {
            Err(Reason::PermissionDenied.status("the learner has not been told yet that their voice is recorded"))
        } else if state.floor.rooms >= MAX_ROOMS {
            Err(Reason::LimitExceeded.status(format!("a session may have {MAX_ROOMS} room recordings")))
        } else {
            Ok(())
        }
    }
}

/// The learner can read it, so a host's own token must never be passed on. Its signature is checked when it is used.
fn agents_token<'a>(
    caller: &Caller,
    bearer: Option<&'a str>,
    given: &'a str,
    state: &State,
) -> Result<Option<&'a str>, Status> {
    let session = &state.setup.reference;
    if given.is_empty() && (bearer.is_none() || caller.role == Role::Learner || caller.is_staff() && session.preview) {
        return Ok(bearer);
    }
    let claims =
        (given.len() <= MAX_TOKEN_BYTES).then(|| jsonwebtoken::dangerous::insecure_decode_claims::<Value>(given));
    let claims = claims.and_then(Result::ok).unwrap_or_default();
    let wanted = [("role", Role::Learner.as_str()), ("sub", &session.learner_id), ("tenant", &caller.tenant)];
    if wanted.iter().all(|&(claim, value)| claims.get(claim).is_some_and(|found| found == value)) {
        Ok(Some(given))
    } else {
        Err(Reason::InvalidField
            .field("learner_token", "must be a token of this session's learner, with the learner role"))
    }
}
