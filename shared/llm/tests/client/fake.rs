//! A server that follows a script, and repeats its last step.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::IntoResponse;
use axum::routing::get;
use meno_llm::{Asked, Budget, Llm, LlmArgs, Prompt};
use meno_proto::internal::v1::Allowance;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinHandle;

pub const KEY: &str = "sk-very-secret";
pub const LEARNER_TIME: Duration = Duration::from_secs(10);
pub const PROMPT: &str = r"
system: Write a hint for a reader in grade {{ grade }}.
schema:
  type: object
  properties:
    text: { type: string, maxLength: 200 }
    minimum: { type: string, enum: [yes, no] }
  required: [text, minimum]
  additionalProperties: false
max_tokens: 80
temperature: 0.3
";

#[derive(Debug, Deserialize)]
pub struct Hint {
    pub text: String,
}

#[derive(Clone)]
pub enum Step {
    Respond(u16, HeaderMap, String),
    Stall,
}

impl Step {
    pub fn status(status: u16, body: impl std::fmt::Display) -> Self {
        Self::Respond(status, HeaderMap::new(), body.to_string())
    }

    pub fn with_header(status: u16, name: &'static str, value: &str) -> Self {
        Self::Respond(status, HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())]), String::new())
    }

    pub fn says(text: &str) -> Self {
        Self::finishes(&json!({ "content": text, "refusal": null }), "stop")
    }

    pub fn finishes(message: &Value, reason: &str) -> Self {
        let usage = json!({ "prompt_tokens": 31, "completion_tokens": 7 });
        Self::status(200, json!({ "choices": [{ "message": message, "finish_reason": reason }], "usage": usage }))
    }

    pub fn hint() -> Self {
        Self::says(r#"{"text": "Count on.", "minimum": "no"}"#)
    }
}

#[derive(Clone)]
pub struct Call {
    pub path: String,
    pub headers: HeaderMap,
    pub text: String,
    pub body: Value,
}

pub struct Fake {
    pub url: String,
    calls: Arc<watch::Sender<Vec<Call>>>,
}

impl Fake {
    pub async fn start(script: impl Into<Vec<Step>>) -> Self {
        Self::listing(script, json!([{ "id": "small" }, { "id": "large" }])).await
    }

    pub async fn listing(script: impl Into<Vec<Step>>, models: Value) -> Self {
        let script: Vec<Step> = script.into();
        let calls = Arc::new(watch::Sender::new(Vec::new()));
        let record = Arc::clone(&calls);
        let respond = move |uri: Uri, headers: HeaderMap, text: String| async move {
            let step = script[record.borrow().len().min(script.len() - 1)].clone();
            let body = serde_json::from_str(&text).unwrap_or_default();
            record.send_modify(|calls| calls.push(Call { path: uri.path().into(), headers, text, body }));
            let Step::Respond(status, headers, body) = step else { return std::future::pending().await };
            (StatusCode::from_u16(status).unwrap(), headers, body).into_response()
        };
        let app = Router::new().route("/v1/models", get(json!({ "data": models }).to_string())).fallback(respond);
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(async { axum::serve(listener, app).await });
        Self { url, calls }
    }

    pub fn llm(&self) -> Llm {
        Llm::at(&self.url, "small").unwrap()
    }

    /// With a key, and the given settings.
    pub fn llm_with(&self, args: LlmArgs) -> Llm {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("{KEY}\n")).unwrap();
        let (llm_url, llm_model) = (Some(self.url.clone()), Some("small".into()));
        LlmArgs { llm_url, llm_model, llm_key_file: Some(file.path().into()), ..args }.connect().unwrap().unwrap()
    }

    pub fn calls(&self) -> Vec<Call> {
        self.calls.borrow().clone()
    }

    pub async fn wait_for_calls(&self, count: usize) {
        self.calls.subscribe().wait_for(|calls| calls.len() >= count).await.unwrap();
    }
}

pub fn learner() -> Budget {
    Budget::of(Some(&Allowance { time_ms: LEARNER_TIME.as_millis().try_into().unwrap(), over_budget: false })).unwrap()
}

pub async fn ask(llm: &Llm) -> Asked<Hint> {
    start(llm, learner()).await.unwrap()
}

pub fn start(llm: &Llm, budget: Budget) -> JoinHandle<Asked<Hint>> {
    let (llm, prompt) = (llm.clone(), Prompt::parse("hint", PROMPT).unwrap());
    tokio::spawn(async move { llm.ask(&prompt, &json!({ "grade": 4, "message": "private words" }), budget).await })
}

/// Time runs again afterwards, since a paused clock would leap past every deadline while a socket is awaited.
pub async fn skip(time: Duration) {
    tokio::time::pause();
    tokio::time::advance(time).await;
    tokio::time::resume();
}
