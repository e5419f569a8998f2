//! Messages as protobuf JSON, with the field names of `proto/`.

use std::sync::LazyLock;

use anyhow::Context;
use prost_reflect::{DescriptorPool, DynamicMessage, SerializeOptions};

static POOL: LazyLock<Option<DescriptorPool>> =
    LazyLock::new(|| DescriptorPool::decode(meno_proto::PUBLIC_DESCRIPTORS).ok());

/// Prints `message`, whose full protobuf name is `name`, on one line.
pub fn print(name: &str, message: &impl prost::Message) -> anyhow::Result<()> {
    super::say(value(name, message)?)
}

pub fn value(name: &str, message: &impl prost::Message) -> anyhow::Result<serde_json::Value> {
    let descriptor = POOL.as_ref().and_then(|pool| pool.get_message_by_name(name));
    let message = DynamicMessage::decode(
        descriptor.with_context(|| format!("{name} is not in the API"))?,
        message.encode_to_vec().as_slice(),
    )?;
    let options = SerializeOptions::new().use_proto_field_name(true).skip_default_fields(false);
    Ok(message.serialize_with_options(serde_json::value::Serializer, &options)?)
}
