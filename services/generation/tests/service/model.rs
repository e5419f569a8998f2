//! An OpenAI-compatible server that says what a test tells it to.

use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use axum::{Json, Router, extract::State};
use meno_llm::Llm;
use serde_json::{Value, json};
use tokio::net::TcpListener;

#[derive(Debug, Clone)]
pub struct Call {
    /// The prompt's name.
    pub prompt: String,
    pub system: String,
    pub data: Value,
}

#[derive(Clone)]
pub enum Reply {
    Says(Value),
    Status(StatusCode),
    Stalls,
}

pub fn says(text: &str) -> Reply {
    Reply::Says(json!({ "text": text }))
}

type Script = Box<dyn Fn(&Call) -> Reply + Send>;

#[derive(Clone)]
pub struct Model {
    url: String,
    script: Arc<Mutex<Script>>,
    calls: Arc<Mutex<Vec<Call>>>,
}

impl Model {
    pub async fn start(script: impl Fn(&Call) -> Reply + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let model = Self { url, script: Arc::new(Mutex::new(Box::new(script))), calls: Arc::default() };
        let router = Router::new().fallback(complete).with_state(model.clone());
        tokio::spawn(async { axum::serve(listener, router).await });
        model
    }

    pub fn client(&self, name: &str) -> Llm {
        Llm::at(&self.url, name).unwrap()
    }

    pub fn follow(&self, script: impl Fn(&Call) -> Reply + Send + 'static) {
        *self.script.lock().unwrap() = Box::new(script);
    }

    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }

    pub fn calls_of(&self, prompt: &str) -> Vec<Call> {
        self.calls().into_iter().filter(|call| call.prompt == prompt).collect()
    }
}

async fn complete(State(model): State<Model>, Json(request): Json<Value>) -> Result<Json<Value>, StatusCode> {
    let text = |pointer| request.pointer(pointer).unwrap().as_str().unwrap();
    let call = Call {
        prompt: text("/response_format/json_schema/name").into(),
        system: text("/messages/0/content").into(),
        data: serde_json::from_str(text("/messages/1/content")).unwrap(),
    };
    let reply = model.script.lock().unwrap()(&call);
    model.calls.lock().unwrap().push(call);
    match reply {
        Reply::Says(content) => Ok(Json(json!({
            "choices": [{ "message": { "content": content.to_string() }, "finish_reason": "stop" }],
            "usage": { "prompt_tokens": 100, "completion_tokens": 10 },
        }))),
        Reply::Status(status) => Err(status),
        Reply::Stalls => std::future::pending().await,
    }
}
