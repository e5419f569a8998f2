//! A turn that is spoken, and a reply that is listened to.

use axum::extract::{Path, Request};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use meno_proto::v1::{AudioFormat, GetSpokenReplyRequest, GetVoiceSettingsRequest, SubmitRecordingRequest};
use meno_runtime::Reason;

use super::chat;
use crate::form::{receive, request_id};
use crate::page::Page;
use crate::visitor::Visitor;

/// The body is the recording.
pub async fn take_turn(visitor: Visitor, Path(session_id): Path<String>, request: Request) -> Page {
    let mut voice = visitor.api.voice();
    let limit = voice.get_voice_settings(GetVoiceSettingsRequest {}).await?.get_ref().max_recording_bytes;
    let too_long =
        || Reason::LimitExceeded.status("that recording is too long, so it was not used; try a shorter answer");
    let audio = receive(request.into_body(), limit as usize).await?.ok_or_else(too_long)?;
    let request = SubmitRecordingRequest {
        request_id: request_id(&visitor.place.with("duration", ""), &audio),
        session_id: session_id.clone(),
        expected_sequence: visitor.place.number("sequence"),
        duration_ms: visitor.place.number("duration"),
        audio: audio.into(),
        // The page is not kept waiting for its audio, which it asks for next.
        ..SubmitRecordingRequest::default()
    };
    let taken = voice.submit_recording(request).await.map(drop);
    chat::after_turn(visitor, &session_id, taken, String::new()).await
}

pub async fn listen(visitor: Visitor, Path(session_id): Path<String>) -> Page {
    let request = GetSpokenReplyRequest { session_id, prompt_only: false, format: AudioFormat::Mp3.into() };
    let audio = visitor.api.voice().get_spoken_reply(request).await?.into_inner().audio;
    let audio = audio.ok_or_else(|| Reason::PeerUnavailable.status("the reply could not be spoken"))?;
    Ok(([(CONTENT_TYPE, audio.media_type)], audio.data).into_response())
}
