//! Anthropic's messages.

use serde::{Deserialize, Serialize};

use super::{Completion, Message};
use crate::failure::Failure;
use crate::prompt::Messages;
use crate::schema::Schema;

/// It has no temperature, which the newer models refuse.
#[derive(Serialize)]
pub struct Request<'a> {
    model: &'a str,
    max_tokens: u32,
    system: &'a str,
    messages: [Message<'a>; 1],
    output_config: Output<'a>,
}

#[derive(Serialize)]
struct Output<'a> {
    format: Format,
    #[serde(skip_serializing_if = "Option::is_none")]
    effort: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "schema", rename_all = "snake_case")]
enum Format {
    JsonSchema(Schema),
}

pub fn request<'a>(model: &'a str, effort: Option<&'a str>, asked: &'a Messages<'_>) -> Request<'a> {
    Request {
        model,
        max_tokens: asked.prompt.max_tokens,
        system: &asked.system,
        messages: [Message { role: "user", content: &asked.user }],
        output_config: Output { format: Format::JsonSchema(asked.prompt.schema.without_bounds()), effort },
    }
}

#[derive(Deserialize)]
struct Response {
    content: Vec<Block>,
    stop_reason: Option<String>,
    usage: Option<Usage>,
}

/// A block of thinking has no `text`.
#[derive(Deserialize)]
struct Block {
    text: Option<String>,
}

#[derive(Default, Deserialize)]
struct Usage {
    input_tokens: Option<u32>,
    output_tokens: Option<u32>,
}

pub fn completion(body: &[u8]) -> Option<Completion> {
    let Response { content, stop_reason, usage } = serde_json::from_slice(body).ok()?;
    let usage = usage.unwrap_or_default();
    Some(Completion {
        text: content.into_iter().filter_map(|block| block.text).collect(),
        stopped: match stop_reason.as_deref() {
            Some("refusal") => Some(Failure::Refused),
            Some("max_tokens" | "model_context_window_exceeded") => Some(Failure::CutOff),
            _ => None,
        },
        input_tokens: usage.input_tokens.unwrap_or_default(),
        output_tokens: usage.output_tokens.unwrap_or_default(),
    })
}
