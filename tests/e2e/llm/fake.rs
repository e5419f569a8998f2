//! A model server that speaks either provider's API, and says what a test tells it to.

use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::watch;

pub const KEY: &str = "sk-the-right-key-71c4";
pub const NAME: &str = "tutor";
/// What every reply is said to cost.
pub const INPUT_TOKENS: u32 = 100;
pub const OUTPUT_TOKENS: u32 = 10;

#[derive(Debug, Clone)]
pub struct Call {
    /// The schema's name. Anthropic's API has none, so there every prompt for wording is `wording`.
    pub prompt: String,
    pub system: String,
    pub data: Value,
}

#[derive(Clone)]
pub enum Reply {
    Says(Value),
    /// Text that is sent as it is.
    Raw(String),
    /// Text that ran into the token limit.
    CutOff(String),
    Refusal(String),
    Status(StatusCode),
    /// Nothing, until the model is given another script.
    Stall,
}

pub fn says(text: &str) -> Reply {
    Reply::Says(json!({ "text": text }))
}

type Script = Arc<dyn Fn(&Call) -> Reply + Send + Sync>;

#[derive(Clone)]
pub struct Model {
    pub url: String,
    script: watch::Sender<Script>,
    calls: Arc<Mutex<Vec<Call>>>,
}

impl Model {
    pub async fn start(script: impl Fn(&Call) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let model = Self { url, script: watch::Sender::new(Arc::new(script)), calls: Arc::default() };
        let router = Router::new().route("/v1/chat/completions", post(complete)).route("/v1/messages", post(complete));
        tokio::spawn(axum::serve(listener, router.with_state(model.clone())).into_future());
        model
    }

    pub fn follow(&self, script: impl Fn(&Call) -> Reply + Send + Sync + 'static) {
        self.script.send_replace(Arc::new(script));
    }

    /// All but tests of the connection.
    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }

    pub fn calls_of(&self, prompt: &str) -> Vec<Call> {
        self.calls().into_iter().filter(|call| call.prompt == prompt).collect()
    }

    async fn reply(&self, call: Call) -> Reply {
        if call.prompt == "connection_test" {
            return Reply::Says(json!({ "status": "ready" }));
        }
        self.calls.lock().unwrap().push(call.clone());
        let mut script = self.script.subscribe();
        loop {
            let reply = script.borrow_and_update()(&call);
            if !matches!(reply, Reply::Stall) {
                return reply;
            }
            script.changed().await.unwrap();
        }
    }
}

async fn complete(State(model): State<Model>, uri: Uri, headers: HeaderMap, Json(request): Json<Value>) -> Response {
    let api = if uri.path() == "/v1/messages" { Api::Anthropic } else { Api::OpenAi };
    let key = api.key(&headers);
    // These quote the key, as careless servers do.
    if key != KEY {
        return error(StatusCode::UNAUTHORIZED, &format!("Incorrect API key provided: {key}"));
    }
    if request["model"] != NAME {
        return error(StatusCode::NOT_FOUND, &format!("The model {} does not exist for {key}", request["model"]));
    }
    api.respond(model.reply(api.call(&request)).await)
}

fn error(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({ "error": { "message": message } }))).into_response()
}

#[derive(Clone, Copy)]
pub enum Api {
    OpenAi,
    Anthropic,
}

impl Api {
    /// As `--llm-provider` names it.
    pub fn provider(self) -> &'static str {
        match self {
            Self::OpenAi => "openai",
            Self::Anthropic => "anthropic",
        }
    }

    fn key(self, headers: &HeaderMap) -> &str {
        let header = |name| headers.get(name).map_or("", |value| value.to_str().unwrap());
        match self {
            Self::OpenAi => header("authorization").trim_start_matches("Bearer "),
            Self::Anthropic => header("x-api-key"),
        }
    }

    fn call(self, request: &Value) -> Call {
        let text = |pointer| request.pointer(pointer).unwrap().as_str().unwrap();
        let (prompt, system, user) = match self {
            Self::OpenAi => {
                (text("/response_format/json_schema/name"), text("/messages/0/content"), text("/messages/1/content"))
            }
            Self::Anthropic => {
                let prompt = match text("/output_config/format/schema/required/0") {
                    "status" => "connection_test",
                    "fact" => "question",
                    "evidence" => "check_key",
                    "kind" => "extract",
                    "quote" => "semantic",
                    "findings" => "second_opinion",
                    _ => "wording",
                };
                (prompt, text("/system"), text("/messages/0/content"))
            }
        };
        Call { prompt: prompt.into(), system: system.into(), data: serde_json::from_str(user).unwrap() }
    }

    fn respond(self, reply: Reply) -> Response {
        let (text, finish_reason, stop_reason) = match reply {
            Reply::Says(json) => (json.to_string(), "stop", "end_turn"),
            Reply::Raw(text) => (text, "stop", "end_turn"),
            Reply::CutOff(text) => (text, "length", "max_tokens"),
            Reply::Refusal(text) => (text, "content_filter", "refusal"),
            Reply::Status(status) => return error(status, &format!("No capacity for {KEY}")),
            Reply::Stall => unreachable!("a stall is waited out"),
        };
        let body = match self {
            Self::OpenAi => json!({
                "choices": [{ "message": { "content": text }, "finish_reason": finish_reason }],
                "usage": { "prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS },
            }),
            Self::Anthropic => json!({
                "content": [{ "type": "text", "text": text }],
                "stop_reason": stop_reason,
                "usage": { "input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS },
            }),
        };
        Json(body).into_response()
    }
}
