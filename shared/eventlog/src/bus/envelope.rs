//! A stored event, as it is addressed on a bus.

use meno_proto::v1::Event;
use meno_proto::v1::event::Body;
use prost::Message;

use crate::{Error, MAX_EVENT_BYTES};

pub(crate) const ERASURE: &str = "session_erased";

/// Holds the stored bytes, since decoding and encoding again would drop the fields that a newer replica wrote.
#[derive(Debug, Clone, PartialEq, Eq, sqlx::FromRow)]
pub struct Envelope {
    pub tenant: String,
    pub source: String,
    pub stream_id: String,
    pub sequence: i64,
    pub kind: String,
    pub encoded: Vec<u8>,
}

/// The fields of an [`Event`] that a bus shows. Reading only these skips over the body.
#[derive(prost::Message)]
pub(crate) struct Stamp {
    #[prost(message, optional, tag = "5")]
    time: Option<prost_types::Timestamp>,
    #[prost(string, tag = "7")]
    pub traceparent: String,
}

impl Envelope {
    pub(crate) fn of(event: &Event) -> Result<Self, Error> {
        let encoded = event.encode_to_vec();
        if encoded.len() > MAX_EVENT_BYTES {
            return Err(Error::TooLarge(encoded.len()));
        }
        Ok(Self {
            tenant: event.tenant_id.clone(),
            source: event.source.clone(),
            stream_id: event.stream_id.clone(),
            sequence: event.sequence.into(),
            kind: event.body.as_ref().map_or("", Body::kind).into(),
            encoded,
        })
    }

    /// Without the fields that this version does not know.
    pub fn event(&self) -> Result<Event, Error> {
        Event::decode(self.encoded.as_slice()).map_err(Error::Corrupt)
    }

    /// Bytes that do not decode have an empty one, and still go out, so that they cannot hold up their stream.
    pub(crate) fn stamp(&self) -> Stamp {
        Stamp::decode(self.encoded.as_slice()).unwrap_or_default()
    }

    pub(crate) fn stream_name(&self) -> String {
        format!("{}/{}/{}", self.source, self.tenant, self.stream_id)
    }

    pub fn id(&self) -> String {
        format!("{}/{}", self.stream_name(), self.sequence)
    }

    pub(crate) fn subject(&self) -> String {
        subject(&self.tenant, &self.kind, &self.stream_id)
    }

    /// CloudEvents headers, in binary mode.
    pub(crate) fn headers(&self) -> Vec<(&'static str, String)> {
        let stamp = self.stamp();
        let mut headers = vec![
            ("Nats-Msg-Id", self.id()),
            ("ce-id", self.id()),
            ("ce-specversion", "1.0".into()),
            ("ce-source", self.source.clone()),
            ("ce-type", format!("meno.v1.{}", self.kind)),
            ("ce-subject", self.stream_id.clone()),
            ("ce-sequence", format!("{:010}", self.sequence)),
            ("ce-time", stamp.time.map(|time| time.to_string()).unwrap_or_default()),
            ("content-type", "application/protobuf".into()),
            ("traceparent", stamp.traceparent),
        ];
        headers.retain(|(_, value)| !value.is_empty());
        headers
    }
}

pub(super) fn subject(tenant: &str, kind: &str, stream_id: &str) -> String {
    format!("meno.v1.{tenant}.{kind}.{stream_id}")
}
