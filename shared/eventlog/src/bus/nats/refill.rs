//! NATS as a republish needs it, with an account of the events that it acknowledged and did not store.
//!
//! NATS takes an id that it has lately seen for a duplicate, even if a purge has since removed the message.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use async_nats::jetstream::stream::RawMessageErrorKind;
use async_trait::async_trait;
use meno_runtime::Tasks;

use super::{NatsBus, STREAM};
use crate::{Bus, BusError, Consumer, Envelope};

pub struct Refill {
    bus: NatsBus,
    already_there: AtomicU64,
    dropped: AtomicU64,
}

impl Refill {
    pub fn new(bus: NatsBus) -> Self {
        Self { bus, already_there: AtomicU64::new(0), dropped: AtomicU64::new(0) }
    }

    /// The duplicates whose first copies are in the stream.
    pub fn already_there(&self) -> u64 {
        self.already_there.load(Ordering::Relaxed)
    }

    /// The duplicates whose first copies have gone, so that the stream has none.
    pub fn dropped(&self) -> u64 {
        self.dropped.load(Ordering::Relaxed)
    }
}

#[async_trait]
impl Bus for Refill {
    async fn publish(&self, envelope: &Envelope) -> Result<(), BusError> {
        let acknowledgement = self.bus.store(envelope).await?;
        if acknowledgement.duplicate {
            let stream = self.bus.jetstream.get_stream_no_info(STREAM).await?;
            let count = match stream.get_raw_message(acknowledgement.sequence).await {
                Ok(_) => &self.already_there,
                Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => &self.dropped,
                Err(error) => return Err(error.into()),
            };
            count.fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
    }

    async fn forget(&self, tenant: &str, stream_id: &str) -> Result<(), BusError> {
        self.bus.forget(tenant, stream_id).await
    }

    fn subscribe(&self, consumer: Arc<dyn Consumer>, tasks: &Tasks) {
        self.bus.subscribe(consumer, tasks);
    }

    fn is_nats(&self) -> bool {
        true
    }
}
