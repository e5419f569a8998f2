//! Takes an erased session's messages out of the stream.
//!
//! It asks for each kind of event by its whole subject, which NATS has an index of: a wildcard makes it read the
//! whole stream. And it deletes one message at a time, since NATS overwrites those, and not the ones that it purges.

use std::sync::LazyLock;

use async_nats::jetstream::stream::{RawMessageError, RawMessageErrorKind, Stream};
use futures::future::try_join_all;
use meno_proto::{PUBLIC_DESCRIPTORS, Source};
use prost::Message;
use prost_types::FileDescriptorSet;

use crate::BusError;
use crate::bus::ERASURE;
use crate::bus::envelope::subject;

/// The name of every body but the erasure's.
static KINDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let files = FileDescriptorSet::decode(PUBLIC_DESCRIPTORS).unwrap_or_default().file;
    let messages = files.into_iter().filter(|file| file.package() == "meno.v1").flat_map(|file| file.message_type);
    let fields = messages.filter(|message| message.name() == "Event").flat_map(|event| event.field);
    let bodies = fields.filter(|field| field.oneof_index.is_some() && field.name() != ERASURE);
    bodies.filter_map(|field| field.name).collect()
});

pub(super) async fn session(stream: &Stream, tenant: &str, stream_id: &str) -> Result<(), BusError> {
    try_join_all(KINDS.iter().map(|kind| clear(stream, subject(tenant, kind, stream_id)))).await.map(drop)
}

async fn clear(stream: &Stream, subject: String) -> Result<(), BusError> {
    let Some(newest) = found(stream.get_last_raw_message_by_subject(&subject).await)? else { return Ok(()) };
    // An author may give content any id, a session's too.
    if newest.headers.get("ce-source").is_some_and(|source| source.as_str() == Source::Content.as_str()) {
        return Ok(());
    }
    // Oldest first: once a subject's newest message is deleted, server 2.9 reports that it has none.
    let mut from = 1;
    while from <= newest.sequence
        && let Some(message) = found(stream.get_first_raw_message_by_subject(&subject, from).await)?
    {
        // Another relay may have deleted it first.
        if let Err(error) = stream.delete_message(message.sequence).await
            && found(stream.get_raw_message(message.sequence).await)?.is_some()
        {
            return Err(error.into());
        }
        from = message.sequence + 1;
    }
    Ok(())
}

fn found<T>(result: Result<T, RawMessageError>) -> Result<Option<T>, RawMessageError> {
    match result {
        Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => Ok(None),
        result => result.map(Some),
    }
}
