//! One try at one question: the model's draft, the gate, and then a blind reading to check the key.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use meno_llm::{Budget, Llm};
use meno_proto::internal::v1::ChargeRequest;
use meno_proto::internal::v1::account_service_client::AccountServiceClient;
use meno_proto::v1::{Fallback, ModelUse};
use meno_questions::Question;
use meno_runtime::{Channel, digest, off_thread};
use serde::Deserialize;
use serde_json::json;

use super::gate::{Draft, Fault, Faults, Gate};
use super::shelf::{Refusal, Try};
use crate::library::Item;
use crate::prompts::{Prompts, Reader};
use crate::question;

/// A small model on a busy processor needs most of this.
const CALL_TIME: Duration = Duration::from_mins(3);
/// How much of a refused draft the next try is shown.
const DRAFT_CHARS: usize = 700;

pub struct Author {
    llm: Llm,
    prompts: Arc<Prompts>,
    accounts: AccountServiceClient<Channel>,
}

/// What stopped a try, which therefore does not count. Its `Display` follows "waiting for".
#[derive(Debug, thiserror::Error)]
pub enum Wait {
    #[error("the language model: {0}")]
    Model(String),
    #[error("the tenant's token budget, which is spent for today")]
    Budget,
    #[error("the session service")]
    Session,
    #[error("the database")]
    Database,
}

impl From<meno_eventlog::Error> for Wait {
    fn from(_: meno_eventlog::Error) -> Self {
        Self::Database
    }
}

/// A question with what wrote it, or else why there is none.
pub type Outcome = Result<(Question, String), Refusal>;

#[derive(Deserialize)]
struct Reading {
    supported: String,
}

impl Author {
    pub fn new(llm: Llm, prompts: Arc<Prompts>, session: Channel) -> Self {
        Self { llm, prompts, accounts: AccountServiceClient::new(session) }
    }

    pub fn model(&self) -> &str {
        self.llm.model()
    }

    pub async fn write(&self, gate: Gate, next: &Try) -> Result<Outcome, Wait> {
        let (lesson, chunk) = (gate.lesson.clone(), gate.chunk.clone());
        let tenant = &lesson.name.tenant_id;
        if self.charge(tenant, None).await? {
            return Err(Wait::Budget);
        }
        let data = json!({
            "reader": Reader::from(&lesson.reading_level),
            "title": chunk.title,
            "passage": chunk.text,
            "difficulty": next.difficulty,
            "others": gate.others.iter().map(|other| format!("{} {}", other.text, other.right)).collect::<Vec<_>>(),
            "earlier": next.earlier,
        });
        let asked = self.llm.ask::<Draft>(&self.prompts.question, &data, Budget::background(CALL_TIME)).await;
        let (draft, difficulty) = (asked.reply.as_ref().map(summary).unwrap_or_default(), next.difficulty);
        let gated = off_thread(move || {
            let mut faults = Vec::new();
            let note = |found: &Faults| faults.extend(found.0.iter().map(Fault::to_string));
            (asked.checked(|draft| gate.check(&draft, difficulty).inspect_err(note)), faults)
        });
        let (asked, faults) = gated.await.map_err(|status| Wait::Model(status.message().into()))?;
        let is_over_budget = self.account_for(tenant, &asked.used).await?;
        let Some(question) = asked.reply else {
            return Ok(Err(Refusal { draft, faults: if faults.is_empty() { vec![asked.used.cause] } else { faults } }));
        };
        if is_over_budget {
            return Err(Wait::Budget);
        }
        Ok(if self.key_holds(tenant, &chunk, &question).await? {
            Ok((question, format!("{} {}", asked.used.model, asked.used.prompt)))
        } else {
            Err(Refusal { draft, faults: vec![Fault::KeyInDoubt.to_string()] })
        })
    }

    /// Whether the model, shown only what a learner is, finds that the chunk supports the right option alone.
    async fn key_holds(&self, tenant: &str, chunk: &Item, question: &Question) -> Result<bool, Wait> {
        let [coin, ..] = digest(&[question.id.as_bytes()]);
        let key = question::shuffled(&question.right, &question.wrong, coin.into());
        let options: BTreeMap<_, _> = key.options.iter().map(|option| (&option.label, &option.text)).collect();
        let data = json!({ "passage": chunk.text, "question": question.text, "options": options });
        let asked = self.llm.ask::<Reading>(&self.prompts.check_key, &data, Budget::background(CALL_TIME)).await;
        self.account_for(tenant, &asked.used).await?;
        Ok(asked.reply.is_some_and(|reading| reading.supported == key.correct_label))
    }

    /// Charges for a call, and says whether the budget is now spent. A call that had no answer means a wait.
    async fn account_for(&self, tenant: &str, used: &ModelUse) -> Result<bool, Wait> {
        let is_over_budget = self.charge(tenant, Some(used.clone())).await?;
        match used.fallback() {
            Fallback::Late | Fallback::Unavailable => Err(Wait::Model(used.cause.clone())),
            _ => Ok(is_over_budget),
        }
    }

    async fn charge(&self, tenant: &str, used: Option<ModelUse>) -> Result<bool, Wait> {
        let request = ChargeRequest { tenant_id: tenant.into(), uses: used.into_iter().collect() };
        let charged = self.accounts.clone().charge(request).await.map_err(|_| Wait::Session)?;
        Ok(charged.get_ref().over_budget)
    }
}

fn summary(Draft { question, right, wrong, hint, .. }: &Draft) -> String {
    [question, right, wrong, hint].map(String::as_str).join(" | ").chars().take(DRAFT_CHARS).collect()
}
