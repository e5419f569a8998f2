//! Calls that answer with a stream, and so outlive their handlers.

use std::collections::HashSet;
use std::sync::LazyLock;

use http_body_util::BodyExt;
use prost::Message;
use prost_types::FileDescriptorSet;
use tonic::body::Body;

use super::places::Place;

/// From the contract, so that a new stream cannot be left out.
static PATHS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let mut paths = HashSet::new();
    for file in FileDescriptorSet::decode(meno_proto::PUBLIC_DESCRIPTORS).unwrap_or_default().file {
        for service in &file.service {
            let streams = service.method.iter().filter(|method| method.server_streaming());
            paths.extend(streams.map(|method| format!("/{}.{}/{}", file.package(), service.name(), method.name())));
        }
    }
    paths
});

pub fn is_one(path: &str) -> bool {
    PATHS.contains(path)
}

/// Keeps `place` until the stream ends or its client goes.
pub fn holding(stream: Body, place: Place) -> Body {
    Body::new(stream.map_frame(move |frame| {
        let _held = &place;
        frame
    }))
}
