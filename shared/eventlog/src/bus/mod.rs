//! Carries events from the outbox to their consumers, at least once.

mod envelope;
mod in_process;
mod nats;

use std::sync::Arc;

use async_trait::async_trait;
pub(crate) use envelope::ERASURE;
pub use envelope::Envelope;
pub use in_process::InProcessBus;
use meno_proto::v1::Event;
use meno_runtime::Tasks;
pub use nats::{NatsBus, NatsOptions, NatsProblem, Refill};
use tracing::Instrument;

use crate::telemetry;

pub type BusError = Box<dyn std::error::Error + Send + Sync>;

/// After this many failures an event is parked: logged, and not offered to that consumer again.
const MAX_DELIVERIES: u32 = 10;

#[async_trait]
pub trait Bus: Send + Sync {
    /// Returns once the event is safe to delete from the outbox.
    async fn publish(&self, envelope: &Envelope) -> Result<(), BusError>;

    /// Removes what the bus keeps of an erased session, from every service, except the notices of its erasure.
    async fn forget(&self, _tenant: &str, _stream_id: &str) -> Result<(), BusError> {
        Ok(())
    }

    /// Subscribe before starting the relays that feed the consumer.
    fn subscribe(&self, consumer: Arc<dyn Consumer>, tasks: &Tasks);

    /// Whether outside consumers read this bus, and would miss whatever went to another.
    fn is_nats(&self) -> bool;
}

/// Must be idempotent, and needs its own way to find what the bus lost or parked.
#[async_trait]
pub trait Consumer: Send + Sync {
    /// Replicas with one name share the events between them.
    fn name(&self) -> &'static str;

    /// The one body that it is sent, such as `session_ended`.
    fn kind(&self) -> &'static str;

    async fn consume(&self, event: Event) -> Result<(), BusError>;
}

/// Offers an encoded event to a consumer for the `delivery`th time. An error means that it should be offered again.
async fn deliver(consumer: &dyn Consumer, id: &str, encoded: &[u8], delivery: u32) -> Result<(), BusError> {
    let attempt = async {
        let event = prost::Message::decode(encoded)?;
        let span = telemetry::consuming(consumer, &event);
        consumer.consume(event).instrument(span).await
    };
    match attempt.await {
        Err(error) if delivery >= MAX_DELIVERIES => {
            tracing::error!(consumer = consumer.name(), event = id, %error, "parked an event that keeps failing");
            telemetry::parked(consumer, 1);
            Ok(())
        }
        result => result,
    }
}
