//! Tries the settings, and says which one to fix.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, timeout};

use crate::failure::Failure;
use crate::server::Server;
use crate::wire::error::Fault;
use crate::{Prompt, reply};

/// Long enough for a local server to load its model.
const PATIENCE: Duration = Duration::from_secs(30);
const LISTING_PATIENCE: Duration = Duration::from_secs(3);
const MODELS_SHOWN: usize = 8;
const DETAIL_CHARS: usize = 300;

/// What is wrong with a model's settings, and which flag fixes it. It never holds the key.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Diagnosis(String);

#[derive(Deserialize)]
struct Probed {
    status: String,
}

#[derive(Deserialize)]
struct Listing {
    data: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    id: String,
    owned_by: Option<String>,
    #[serde(default)]
    aliases: Vec<String>,
}

pub async fn run(server: &Server) -> Result<String, Diagnosis> {
    let prompt = Prompt::parse("connection_test", include_str!("../prompts/connection_test.yaml"))
        .map_err(|error| Diagnosis(error.to_string()))?;
    let started = Instant::now();
    let outcome = timeout(PATIENCE, exchange(server, &prompt)).await.unwrap_or_else(|_| Err(Failure::Stalled.into()));
    let took = started.elapsed().as_secs_f32();
    let models = match &outcome {
        Ok(()) | Err(Fault { failure: Failure::NoSuchModel, .. }) => models(server).await,
        Err(_) => Vec::new(),
    };
    let subject = format!("{} at {}", server.model, server.endpoint);
    let (problem, fix) = match outcome {
        Err(fault) => (describe(server, &fault), fix(server, &fault.failure, &models)),
        Ok(()) if serves_another(server, &models) => (
            "the server has no such model, and answers with its own".into(),
            fix(server, &Failure::NoSuchModel, &models),
        ),
        Ok(()) => return Ok(format!("{subject} gave a structured reply in {took:.1} s")),
    };
    Err(Diagnosis(format!("{subject}: {problem}. {fix}.")))
}

async fn exchange(server: &Server, prompt: &Prompt) -> Result<(), Fault> {
    let completion = server.complete(&prompt.fill_without_schema(&json!({ "message": "Hello" }))?).await?;
    if let Some(failure) = completion.stopped {
        return Err(failure.into());
    }
    let Probed { status } = reply::parse(&completion.text)?;
    if status == "ready" { Ok(()) } else { Err(Failure::OffSchema.into()) }
}

async fn models(server: &Server) -> Vec<Listed> {
    let body = timeout(LISTING_PATIENCE, server.get("models")).await.ok().and_then(Result::ok).unwrap_or_default();
    serde_json::from_slice(&body).map(|listing: Listing| listing.data).unwrap_or_default()
}

/// llama.cpp answers to any name, and events would then credit the wrong model.
fn serves_another(server: &Server, models: &[Listed]) -> bool {
    matches!(models, [only] if only.owned_by.as_deref() == Some("llamacpp")
        && only.id != server.model
        && !only.aliases.contains(&server.model))
}

fn describe(server: &Server, Fault { failure, detail }: &Fault) -> String {
    // A server that refuses a key often quotes a part of it, which no redaction would find.
    if detail.is_empty() || matches!(failure, Failure::Key(_)) {
        failure.to_string()
    } else {
        format!("{failure}: \"{}\"", shown(server, detail))
    }
}

fn shown(server: &Server, text: &str) -> String {
    server.endpoint.redact(text).chars().map(|c| if c.is_control() { ' ' } else { c }).take(DETAIL_CHARS).collect()
}

fn fix(server: &Server, failure: &Failure, models: &[Listed]) -> String {
    match failure {
        Failure::NoSuchModel if !models.is_empty() => {
            let names: Vec<_> = models.iter().take(MODELS_SHOWN).map(|model| shown(server, &model.id)).collect();
            return format!("Set --llm-model to one that it has, such as {}", names.join(", "));
        }
        Failure::NoSuchModel => "Check --llm-model",
        Failure::Key(_) if server.endpoint.has_key => "Check the key in MENO_LLM_KEY or --llm-key-file",
        Failure::Key(_) => "No key is set: put one in MENO_LLM_KEY, or name its file with --llm-key-file",
        Failure::Quota => "Add credit or raise the limit, or put another account's key in MENO_LLM_KEY",
        Failure::Unreachable | Failure::Interrupted => "Start the server, or check --llm-url",
        Failure::Redirected(_) => "Meno follows no redirect, so give --llm-url the final address",
        Failure::NoSuchPath(_) | Failure::NotACompletion | Failure::TooLarge => "Check --llm-url and --llm-provider",
        Failure::Stalled => "Try again once the model has loaded, or choose a faster one with --llm-model",
        Failure::Busy { .. } => "Try again shortly; if it lasts, see the server's log or check --llm-url",
        Failure::CutOff | Failure::Empty => {
            "If the model reasons, lower --llm-effort; if not, choose a --llm-model with structured output"
        }
        Failure::NotJson | Failure::OffSchema => {
            "The server does not enforce structured output: upgrade it, or check --llm-model and --llm-provider"
        }
        _ => "Check --llm-provider and --llm-effort, and that --llm-model has structured output",
    }
    .into()
}
