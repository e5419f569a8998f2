//! Posts each safety flag to its tenant's webhook, until the post is taken or someone acknowledges the flag.
//!
//! Posts are signed as the Standard Webhooks specification says. They name the session, and hold none of its words.

use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use meno_eventlog::{Error, Sql};
use meno_proto::v1::SafetyFlag;
use meno_proto::v1::event::Body;
use meno_runtime::{Tasks, Webhook, http_client, now_ms};
use prost::Message;
use sha2::Sha256;

use crate::Service;
use crate::record::Record;

const POLL: Duration = Duration::from_millis(500);
const TIMEOUT: Duration = Duration::from_secs(10);
const LONGEST_DELAY_MS: i64 = 300_000;

struct Poster {
    service: Arc<Service>,
    client: reqwest::Client,
    tenant: String,
    webhook: Webhook,
}

/// Queues a post with the event that lists its flag. A flag waits even where this process knows of no webhook, since
/// another may.
pub fn change(record: &Record, body: &Body) -> Option<Sql> {
    let row = |text, sequence: u32| Sql::new(text).bind(&record.tenant).bind(&record.session_id).bind(sequence);
    match body {
        Body::SafetyFlagListed(listed) => {
            let insert = "INSERT INTO posts (tenant, session_id, sequence, tries, due_ms) VALUES ($1, $2, $3, 0, 0)";
            Some(row(insert, listed.sequence))
        }
        Body::SafetyFlagAcknowledged(acknowledged) => Some(row(DELETE, acknowledged.sequence)),
        _ => None,
    }
}

const DELETE: &str = "DELETE FROM posts WHERE tenant = $1 AND session_id = $2 AND sequence = $3";

/// Each tenant has its own task, so that one's slow webhook holds up no other's.
pub fn start(service: &Arc<Service>, background: &Tasks) {
    let mut webhooks = service.tenants.webhooks().peekable();
    if webhooks.peek().is_none() {
        return;
    }
    let client = match http_client().timeout(TIMEOUT).redirect(reqwest::redirect::Policy::none()).build() {
        Ok(client) => client,
        Err(error) => return tracing::error!(%error, "no safety flag can be posted"),
    };
    for (tenant, webhook) in webhooks {
        let (service, client) = (Arc::clone(service), client.clone());
        background
            .spawn_until_stopped(Poster { service, client, tenant: tenant.into(), webhook: webhook.clone() }.run());
    }
}

impl Poster {
    async fn run(self) {
        loop {
            if let Err(error) = self.post_what_is_due().await {
                tracing::debug!(%error, "the safety flags to post cannot be read");
            }
            tokio::time::sleep(POLL).await;
        }
    }

    async fn post_what_is_due(&self) -> Result<(), Error> {
        let database = self.service.store.database();
        let waiting = |select| {
            Sql::new(select)
                .push("FROM posts JOIN flags USING (tenant, session_id, sequence) WHERE tenant =", &self.tenant)
        };
        let (oldest,): (Option<i64>,) =
            database.fetch_first(waiting("SELECT MIN(raised_ms)")).await?.unwrap_or_default();
        let age_ms = oldest.map_or(0, |raised_ms| (now_ms() - raised_ms).max(0).unsigned_abs());
        metrics::gauge!("meno_webhook_oldest_age_seconds", "tenant" => self.tenant.clone())
            .set(Duration::from_millis(age_ms));
        if oldest.is_none() {
            return Ok(());
        }

        let due = waiting("SELECT flag, tries").push("AND due_ms <=", now_ms()).text("ORDER BY due_ms LIMIT 20");
        let due: Vec<(Vec<u8>, i64)> = database.fetch(due).await?;
        futures::future::try_join_all(due.iter().map(|(flag, tries)| self.try_once(flag, *tries))).await.map(drop)
    }

    /// The next try is booked before this one is made, so replicas share the work and a crash loses none of it.
    async fn try_once(&self, flag: &[u8], tries: i64) -> Result<(), Error> {
        let (flag, database) = (SafetyFlag::decode(flag).map_err(Error::Corrupt)?, self.service.store.database());
        let row = |text| Sql::new(text).bind(&self.tenant).bind(&flag.session_id).bind(flag.sequence);
        let book = "UPDATE posts SET tries = tries + 1, due_ms = $5
                    WHERE tenant = $1 AND session_id = $2 AND sequence = $3 AND tries = $4";
        let delay_ms = (2_000 << tries.clamp(0, 10)).min(LONGEST_DELAY_MS);
        if database.execute(row(book).bind(tries).bind(now_ms() + delay_ms)).await? == 0 {
            return Ok(());
        }
        match self.post(&flag).await {
            Ok(()) => database.execute(row(DELETE)).await.map(drop),
            Err(error) => {
                tracing::error!(tenant = self.tenant, session = flag.session_id, error, "a safety flag was not taken");
                Ok(())
            }
        }
    }

    async fn post(&self, flag: &SafetyFlag) -> Result<(), String> {
        let session = flag.session.clone().unwrap_or_default();
        let body = serde_json::json!({
            "type": "safety_flagged",
            "timestamp": flag.raise_time.unwrap_or_default().to_string(),
            "data": {
                "tenant_id": self.tenant,
                "session_id": flag.session_id,
                "sequence": flag.sequence,
                "learner_id": session.learner_id,
                "content_id": session.content_id,
                "context_id": session.context_id,
                "preview": session.preview,
            },
        })
        .to_string();
        let (id, sent) = (format!("{}-{}", flag.session_id, flag.sequence), now_ms() / 1_000);
        let request = (self.client.post(&self.webhook.url))
            .header("content-type", "application/json")
            .header("webhook-signature", signature(&self.webhook, &format!("{id}.{sent}.{body}"))?)
            .header("webhook-id", id)
            .header("webhook-timestamp", sent)
            .body(body);
        let status = request.send().await.map_err(|error| error.without_url().to_string())?.status();
        if status.is_success() { Ok(()) } else { Err(format!("the webhook answered {status}")) }
    }
}

fn signature(webhook: &Webhook, signed: &str) -> Result<String, String> {
    let mac = Hmac::<Sha256>::new_from_slice(&webhook.key().map_err(|error| error.to_string())?);
    let mac = mac.map_err(|error| error.to_string())?.chain_update(signed);
    Ok(format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes())))
}
