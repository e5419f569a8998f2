//! A call from start to end: its place in line, its retries and its account.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use meno_proto::v1::ModelUse;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, sleep, timeout_at};
use tracing::Instrument;

use crate::breaker::Breaker;
use crate::budget::Priority;
use crate::failure::Failure;
use crate::prompt::Messages;
use crate::server::Server;
use crate::slots::Slots;
use crate::wire::Completion;
use crate::{Asked, Budget, Diagnosis, LlmArgs, Prompt, SettingError, probe, reply};

const RETRIES: usize = 2;
const FIRST_BACKOFF: Duration = Duration::from_millis(100);
const BYTES_PER_TOKEN: usize = 4;

/// A model on a server. Clones share their connections, slots and breakers.
#[derive(Clone)]
pub struct Llm(Arc<Shared>);

struct Shared {
    server: Server,
    slots: Slots,
    // A server that is too slow for learners may still do for background work.
    learners_breaker: Breaker,
    background_breaker: Breaker,
}

impl Llm {
    /// With no key, and defaults for the rest.
    pub fn at(url: &str, model: &str) -> Result<Self, SettingError> {
        LlmArgs::default().build(url, model, None)
    }

    pub(crate) fn new(server: Server, concurrency: usize) -> Self {
        Self(Arc::new(Shared {
            server,
            slots: Slots::new(concurrency),
            learners_breaker: Breaker::new("learners"),
            background_breaker: Breaker::new("background"),
        }))
    }

    pub fn model(&self) -> &str {
        &self.0.server.model
    }

    /// Sends `data` as JSON under `prompt`, and returns by the budget's deadline. A failure is a fallback.
    ///
    /// The reply has the shape of `T`. Not every provider enforces a schema's bounds, so check those that matter.
    pub async fn ask<T: DeserializeOwned>(
        &self,
        prompt: &Prompt,
        data: &(impl Serialize + Sync),
        budget: Budget,
    ) -> Asked<T> {
        let started = Instant::now();
        let mut used = ModelUse { prompt: prompt.version().into(), model: self.model().into(), ..ModelUse::default() };
        let span = tracing::info_span!("llm", prompt = prompt.version(), model = self.model());
        let text = match prompt.fill(data) {
            Ok(messages) => Box::pin(self.call(&messages, budget, &mut used)).instrument(span).await,
            Err(failure) => Err(failure),
        };
        used.latency_ms = started.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
        match text.and_then(|text| reply::parse(&text)) {
            Ok(reply) => Asked { reply: Some(reply), used },
            Err(failure) => Asked::fallback(used, failure.fallback(), failure),
        }
    }

    /// Makes one small call, and describes the server or says which setting to fix.
    pub async fn probe(&self) -> Result<String, Diagnosis> {
        Box::pin(probe::run(&self.0.server)).await
    }

    async fn call(&self, messages: &Messages<'_>, budget: Budget, used: &mut ModelUse) -> Result<String, Failure> {
        let breaker = match budget.priority {
            Priority::Learner => &self.0.learners_breaker,
            Priority::Background => &self.0.background_breaker,
        };
        if budget.tokens_spent {
            return Err(Failure::OverBudget);
        }
        if breaker.is_resting() {
            return Err(Failure::Resting);
        }
        let _slot = self.0.slots.take(budget).await?;
        if budget.remaining().is_zero() {
            return Err(Failure::NoTime);
        }
        // It may have opened during the wait for a slot.
        if !breaker.admits(budget.deadline) {
            return Err(Failure::Resting);
        }
        let outcome = self.with_retries(messages, budget, used).await;
        match &outcome {
            Err(failure) if !failure.is_about_one_call() => breaker.failed(failure),
            _ => breaker.answered(),
        }
        let Completion { text, stopped, .. } = outcome?;
        stopped.map_or(Ok(text), Err)
    }

    async fn with_retries(
        &self,
        messages: &Messages<'_>,
        budget: Budget,
        used: &mut ModelUse,
    ) -> Result<Completion, Failure> {
        let mut backoffs =
            ExponentialBuilder::new().with_min_delay(FIRST_BACKOFF).with_max_times(RETRIES).with_jitter().build();
        loop {
            let outcome = match timeout_at(budget.deadline, self.0.server.complete(messages)).await {
                Ok(outcome) => outcome.map_err(|fault| fault.failure),
                Err(_) => Err(Failure::Stalled),
            };
            charge(used, messages, &outcome);
            let wait = match &outcome {
                Err(failure) if failure.is_worth_retrying() => {
                    backoffs.next().map(|backoff| backoff.max(failure.retry_after().unwrap_or_default()))
                }
                _ => None,
            };
            match wait {
                Some(wait) if wait < budget.remaining() => sleep(wait).await,
                _ => return outcome,
            }
        }
    }
}

/// Estimates what the server does not count, so that a tenant's budget holds all the same.
fn charge(used: &mut ModelUse, messages: &Messages<'_>, outcome: &Result<Completion, Failure>) {
    let estimate = |bytes: usize| u32::try_from(bytes.div_ceil(BYTES_PER_TOKEN)).unwrap_or(u32::MAX);
    let counted_or = |counted: u32, bytes: usize| if counted > 0 { counted } else { estimate(bytes) };
    let sent = messages.system.len() + messages.user.len();
    let (input, output) = match outcome {
        Ok(said) => (counted_or(said.input_tokens, sent), counted_or(said.output_tokens, said.text.len())),
        Err(failure) if failure.hides_its_cost() => (estimate(sent), messages.prompt.max_tokens),
        Err(_) => (0, 0),
    };
    used.input_tokens = used.input_tokens.saturating_add(input);
    used.output_tokens = used.output_tokens.saturating_add(output);
}

impl fmt::Debug for Llm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.model(), self.0.server.endpoint)
    }
}
