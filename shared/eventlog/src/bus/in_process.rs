//! The bus with nothing to install. It holds no events: the outbox keeps each until its consumers have committed.

use std::sync::{Arc, PoisonError, RwLock};

use async_trait::async_trait;
use meno_runtime::Tasks;
use moka::sync::Cache;

use super::{Bus, BusError, Consumer, Envelope, deliver};
use crate::telemetry;

const FAILURES_REMEMBERED: u64 = 10_000;

pub struct InProcessBus {
    consumers: RwLock<Vec<Arc<dyn Consumer>>>,
    /// By consumer and event id.
    failures: Cache<(&'static str, String), u32>,
}

impl Default for InProcessBus {
    fn default() -> Self {
        Self { consumers: RwLock::default(), failures: Cache::new(FAILURES_REMEMBERED) }
    }
}

#[async_trait]
impl Bus for InProcessBus {
    async fn publish(&self, envelope: &Envelope) -> Result<(), BusError> {
        let consumers = self.consumers.read().unwrap_or_else(PoisonError::into_inner).clone();
        for consumer in consumers.iter().filter(|consumer| consumer.kind() == envelope.kind) {
            let key = (consumer.name(), envelope.id());
            let delivery = self.failures.remove(&key).unwrap_or(0) + 1;
            if let Err(error) = deliver(consumer.as_ref(), &envelope.id(), &envelope.encoded, delivery).await {
                self.failures.insert(key, delivery);
                return Err(error);
            }
        }
        Ok(())
    }

    fn subscribe(&self, consumer: Arc<dyn Consumer>, _: &Tasks) {
        telemetry::parked(consumer.as_ref(), 0);
        self.consumers.write().unwrap_or_else(PoisonError::into_inner).push(consumer);
    }

    fn is_nats(&self) -> bool {
        false
    }
}
