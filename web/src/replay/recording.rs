//! Plays a learner's recorded voice to staff.

use axum::body::Body;
use axum::extract::Path;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use futures::{StreamExt, TryStreamExt, stream};
use meno_proto::v1::GetRecordingRequest;

use crate::page::Page;
use crate::visitor::Staff;

pub async fn play(Staff(visitor): Staff, Path((session_id, name)): Path<(String, String)>) -> Page {
    let mut pieces = visitor.api.voice().get_recording(GetRecordingRequest { session_id, name }).await?.into_inner();
    let first = pieces.message().await?.unwrap_or_default();
    let data = stream::iter([Ok(first.data)]).chain(pieces.map_ok(|piece| piece.data));
    Ok(([(CONTENT_TYPE, first.media_type)], Body::from_stream(data)).into_response())
}
