//! One exchange with a model server.

use std::error::Error;
use std::iter::successors;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use reqwest::redirect::Policy;
use reqwest::{Client, RequestBuilder, Response};

use crate::SettingError;
use crate::endpoint::Endpoint;
use crate::failure::{Failure, Parameter};
use crate::prompt::Messages;
use crate::wire::error::{self, Fault};
use crate::wire::openai::Dialect;
use crate::wire::{Completion, Provider, anthropic, openai};

const LARGEST_BODY: usize = 256 * 1024;

pub struct Server {
    pub endpoint: Endpoint,
    pub model: String,
    effort: Option<String>,
    http: Client,
    takes_max_tokens: AtomicBool,
    takes_temperature: AtomicBool,
}

impl Server {
    pub fn new(endpoint: Endpoint, model: &str, effort: Option<&str>) -> Result<Self, SettingError> {
        // A redirect would take the key and learners' words to a host that nobody chose.
        let http = meno_runtime::http_client().redirect(Policy::none()).default_headers(endpoint.headers.clone());
        let http = if endpoint.is_loopback() { http.no_proxy() } else { http };
        Ok(Self {
            model: model.into(),
            effort: effort.map(str::to_owned),
            http: http.build().map_err(SettingError::Client)?,
            takes_max_tokens: AtomicBool::new(endpoint.provider == Provider::Compatible),
            takes_temperature: AtomicBool::new(true),
            endpoint,
        })
    }

    /// A model's name does not tell which parameters it takes, so a refused one is left out from then on.
    pub async fn complete(&self, messages: &Messages<'_>) -> Result<Completion, Fault> {
        loop {
            let sent = Dialect {
                max_tokens: self.takes_max_tokens.load(Relaxed),
                temperature: self.takes_temperature.load(Relaxed),
                schema_bounds: self.endpoint.provider == Provider::Compatible,
            };
            let outcome = self.complete_in(sent, messages).await;
            let taken = match outcome.as_ref().map_err(|fault| &fault.failure) {
                Err(Failure::Unsupported(Parameter::MaxTokens)) if sent.max_tokens => &self.takes_max_tokens,
                Err(Failure::Unsupported(Parameter::Temperature)) if sent.temperature => &self.takes_temperature,
                _ => return outcome,
            };
            taken.store(false, Relaxed);
        }
    }

    async fn complete_in(&self, dialect: Dialect, messages: &Messages<'_>) -> Result<Completion, Fault> {
        let (post, effort) = (self.http.post(self.endpoint.completions()), self.effort.as_deref());
        let completion = if self.endpoint.provider == Provider::Anthropic {
            anthropic::completion(&send(post.json(&anthropic::request(&self.model, effort, messages))).await?)
        } else {
            openai::completion(&send(post.json(&openai::request(&self.model, effort, dialect, messages))).await?)
        };
        completion.ok_or_else(|| Failure::NotACompletion.into())
    }

    pub async fn get(&self, path: &str) -> Result<Vec<u8>, Fault> {
        send(self.http.get(self.endpoint.at(path))).await
    }
}

async fn send(request: RequestBuilder) -> Result<Vec<u8>, Fault> {
    let mut response = request.send().await.map_err(network_fault)?;
    let body = read_body(&mut response).await;
    if response.status().is_success() {
        body
    } else {
        Err(error::read(response.status().as_u16(), response.headers(), &body.unwrap_or_default()))
    }
}

async fn read_body(response: &mut Response) -> Result<Vec<u8>, Fault> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(network_fault)? {
        if body.len() + chunk.len() > LARGEST_BODY {
            return Err(Failure::TooLarge.into());
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

fn network_fault(error: reqwest::Error) -> Fault {
    let error = error.without_url();
    let root_cause = successors(Some(&error as &dyn Error), |&error| error.source()).last();
    Fault {
        failure: if error.is_connect() { Failure::Unreachable } else { Failure::Interrupted },
        detail: root_cause.map(ToString::to_string).unwrap_or_default(),
    }
}
