//! Reads what a form posts.

use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Request};
use futures::StreamExt;
use meno_runtime::{Reason, digest};
use serde::de::DeserializeOwned;
use uuid::Builder;

use crate::Failure;

const FORM_BYTES: usize = 512 << 10;
const RECEIVING: Duration = Duration::from_mins(1);

pub struct Posted<T> {
    pub fields: T,
    /// Made from the address and the fields, so that a form that is sent twice acts once. Each form holds a sequence,
    /// a revision or a nonce, so that the same words on a later page are a new request.
    pub request_id: String,
}

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Posted<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Result<Self, Failure> {
        let (parts, body) = request.into_parts();
        let too_long = || Reason::LimitExceeded.status("that is far too long to send; shorten it");
        let body = receive(body, FORM_BYTES).await?.ok_or_else(too_long)?;
        let fields = serde_html_form::from_bytes(&body).map_err(unreadable)?;
        Ok(Self { fields, request_id: request_id(parts.uri.path(), &body) })
    }
}

pub fn request_id(address: &str, body: &[u8]) -> String {
    let fingerprint = digest(&[address.as_bytes(), body]).first_chunk().copied().unwrap_or_default();
    Builder::from_custom_bytes(fingerprint).into_uuid().to_string()
}

/// `None` if it is over the limit. It is read to its end even so: a browser that is cut off shows no answer.
pub async fn receive(body: Body, limit: usize) -> Result<Option<Bytes>, Failure> {
    let read = async {
        let (mut chunks, mut kept) = (body.into_data_stream(), Some(Vec::new()));
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(unreadable)?;
            kept = kept.filter(|kept| kept.len() + chunk.len() <= limit);
            if let Some(kept) = &mut kept {
                kept.extend_from_slice(&chunk);
            }
        }
        Ok(kept.map(Bytes::from))
    };
    tokio::time::timeout(RECEIVING, read).await.map_err(|_| unreadable("it took over a minute to arrive"))?
}

pub fn unreadable(cause: impl std::fmt::Display) -> Failure {
    Reason::InvalidField.status(format!("the form could not be read: {cause}")).into()
}

/// Browsers post each line break as two characters.
pub fn typed(text: &str) -> String {
    text.replace("\r\n", "\n")
}
