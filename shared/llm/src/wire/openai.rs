//! OpenAI's chat completions, which most other servers also speak.

use serde::{Deserialize, Serialize};

use super::{Completion, Message};
use crate::failure::Failure;
use crate::prompt::Messages;
use crate::schema::Schema;

/// The ways in which these servers differ.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// Ollama reads only `max_tokens`, and OpenAI's newer models only `max_completion_tokens`.
    pub max_tokens: bool,
    pub temperature: bool,
    pub schema_bounds: bool,
}

#[derive(Serialize)]
pub struct Request<'a> {
    model: &'a str,
    messages: [Message<'a>; 2],
    response_format: Format<'a>,
    stream: bool,
    #[serde(flatten)]
    limit: Limit,
    #[serde(skip_serializing_if = "Option::is_none")]
    temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning_effort: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Limit {
    MaxTokens(u32),
    MaxCompletionTokens(u32),
}

#[derive(Serialize)]
#[serde(tag = "type", content = "json_schema", rename_all = "snake_case")]
enum Format<'a> {
    JsonSchema { name: &'a str, strict: bool, schema: Schema },
}

pub fn request<'a>(model: &'a str, effort: Option<&'a str>, dialect: Dialect, asked: &'a Messages<'_>) -> Request<'a> {
    let Messages { prompt, system, user } = asked;
    let schema = if dialect.schema_bounds { prompt.schema.clone() } else { prompt.schema.without_bounds() };
    let limit = if dialect.max_tokens { Limit::MaxTokens } else { Limit::MaxCompletionTokens };
    Request {
        model,
        messages: [Message { role: "system", content: system }, Message { role: "user", content: user }],
        response_format: Format::JsonSchema { name: &prompt.name, strict: true, schema },
        stream: false,
        limit: limit(prompt.max_tokens),
        temperature: prompt.temperature.filter(|_| dialect.temperature),
        reasoning_effort: effort,
    }
}

#[derive(Deserialize)]
struct Response {
    choices: Vec<Choice>,
    usage: Option<Usage>,
}

#[derive(Deserialize)]
struct Choice {
    message: Option<Said>,
    finish_reason: Option<String>,
}

#[derive(Default, Deserialize)]
struct Said {
    content: Option<String>,
    refusal: Option<String>,
}

#[derive(Default, Deserialize)]
struct Usage {
    prompt_tokens: Option<u32>,
    completion_tokens: Option<u32>,
}

pub fn completion(body: &[u8]) -> Option<Completion> {
    let Response { choices, usage } = serde_json::from_slice(body).ok()?;
    let Choice { message, finish_reason } = choices.into_iter().next()?;
    let (said, usage) = (message.unwrap_or_default(), usage.unwrap_or_default());
    let stopped = match finish_reason.as_deref() {
        _ if said.refusal.is_some_and(|refusal| !refusal.is_empty()) => Some(Failure::Refused),
        Some("content_filter") => Some(Failure::Refused),
        Some("length") => Some(Failure::CutOff),
        _ => None,
    };
    Some(Completion {
        text: said.content.unwrap_or_default(),
        stopped,
        input_tokens: usage.prompt_tokens.unwrap_or_default(),
        output_tokens: usage.completion_tokens.unwrap_or_default(),
    })
}
