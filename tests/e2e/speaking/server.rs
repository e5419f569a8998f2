//! A speech server that hears what a recording tells it to, so that a test can make it fail.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use meno_harness::{Learner, new_id};
use meno_proto::v1::{AudioFormat, SubmitRecordingRequest, SubmitRecordingResponse};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::watch;

use super::voice;

pub const KEY: &str = "sk-for-speech-93d1";
const WEBM: &[u8] = b"\x1a\x45\xdf\xa3";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Well,
    /// It has no `verbose_json`, and no format but WAV.
    Picky,
    Failing,
    Garbled,
    /// Until it is given another.
    Stalled,
}

#[derive(Clone)]
pub struct Server {
    pub url: String,
    pub mood: watch::Sender<Mood>,
    /// The bodies of the calls to transcribe.
    heard: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let server = Self { url, mood: watch::Sender::new(Mood::Well), heard: Arc::default() };
        let router = Router::new()
            .route("/v1/audio/transcriptions", post(transcribe))
            .route("/v1/audio/speech", post(synthesise));
        tokio::spawn(axum::serve(listener, router.with_state(server.clone())).into_future());
        server
    }

    pub fn command(&self, stack: &meno_harness::Stack) -> std::process::Command {
        let mut command = stack.command();
        command.envs([("MENO_STT_URL", &self.url), ("MENO_TTS_URL", &self.url)]);
        command.envs([("MENO_STT_KEY", KEY), ("MENO_TTS_KEY", KEY)]);
        command
    }

    pub fn heard(&self) -> Vec<String> {
        self.heard.lock().unwrap().clone()
    }

    async fn mood(&self, headers: &HeaderMap) -> Mood {
        assert_eq!(headers["authorization"], format!("Bearer {KEY}"));
        *self.mood.subscribe().wait_for(|&mood| mood != Mood::Stalled).await.unwrap()
    }
}

async fn transcribe(State(server): State<Server>, headers: HeaderMap, body: Bytes) -> (StatusCode, String) {
    let body = String::from_utf8_lossy(&body).into_owned();
    server.heard.lock().unwrap().push(body.clone());
    let text = body.split(['«', '»']).nth(1).unwrap_or_default();
    let reply = match server.mood(&headers).await {
        Mood::Failing => return (StatusCode::UNAUTHORIZED, format!("{KEY} is not a key")),
        Mood::Picky if body.contains("verbose_json") => return (StatusCode::BAD_REQUEST, String::new()),
        Mood::Picky => json!({ "text": text, "logprobs": [{ "logprob": -1.0 }] }),
        Mood::Garbled => json!(["not", "a", "transcript"]),
        Mood::Well | Mood::Stalled => json!({ "text": text, "duration": 1.5, "segments": [{ "avg_logprob": -0.05 }] }),
    };
    (StatusCode::OK, reply.to_string())
}

async fn synthesise(State(server): State<Server>, headers: HeaderMap, body: Bytes) -> (StatusCode, String) {
    let body: Value = serde_json::from_slice(&body).unwrap();
    let header = match (server.mood(&headers).await, body["response_format"].as_str().unwrap()) {
        (Mood::Failing, _) => return (StatusCode::INTERNAL_SERVER_ERROR, String::new()),
        (Mood::Garbled, _) => "<html>",
        (_, "wav") => "RIFF....WAVE",
        (Mood::Picky, _) => return (StatusCode::UNPROCESSABLE_ENTITY, String::new()),
        _ => "ID3",
    };
    (StatusCode::OK, format!("{header}{}", body["input"].as_str().unwrap()))
}

pub fn audio(words: &str) -> Vec<u8> {
    [WEBM, format!("«{words}»").as_bytes()].concat()
}

pub fn recording(learner: &Learner, audio: Vec<u8>) -> SubmitRecordingRequest {
    SubmitRecordingRequest {
        request_id: new_id(),
        session_id: learner.id(),
        expected_sequence: learner.session.sequence,
        audio,
        reply_format: AudioFormat::Mp3.into(),
        ..SubmitRecordingRequest::default()
    }
}

pub async fn submit(learner: &mut Learner, request: SubmitRecordingRequest) -> SubmitRecordingResponse {
    let response = voice(&learner.client).submit_recording(request).await.unwrap().into_inner();
    let turn = response.turn.clone().unwrap();
    learner.session = turn.session.unwrap();
    learner.replies.extend(turn.reply);
    response
}

pub async fn record(learner: &mut Learner, words: &str) -> SubmitRecordingResponse {
    submit(learner, recording(learner, audio(words))).await
}
