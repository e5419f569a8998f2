//! Sends a batch of events to a bus: streams in parallel, and each stream in order.

use std::collections::{BTreeSet, HashMap};

use futures::{StreamExt, stream};
use tracing::Instrument;

use crate::bus::ERASURE;
use crate::{Bus, BusError, Envelope, Error, telemetry};

pub(crate) const BATCH_EVENTS: u32 = 256;
const PARALLEL_STREAMS: usize = 64;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the database failed: {0}")]
    Database(#[from] Error),
    #[error("the bus failed: {0}")]
    Bus(BusError),
}

#[derive(Default)]
pub(crate) struct Delivery {
    /// The keys of the events that the bus acknowledged.
    pub acknowledged: Vec<i64>,
    /// The tenant and id of every stream in the batch.
    pub streams: BTreeSet<(String, String)>,
    /// One of the failures. Each ends its own stream's turn, and no other's.
    pub failure: Option<BusError>,
}

pub(crate) async fn deliver(bus: &dyn Bus, batch: Vec<(i64, Envelope)>) -> Delivery {
    let (mut delivery, mut queues) = (Delivery::default(), HashMap::<_, Vec<_>>::new());
    for (key, envelope) in batch {
        delivery.streams.insert((envelope.tenant.clone(), envelope.stream_id.clone()));
        queues.entry(envelope.stream_name()).or_default().push((key, envelope));
    }
    let sending: Vec<_> = queues.into_values().map(|queue| send_in_order(bus, queue)).collect();
    let mut results = stream::iter(sending).buffer_unordered(PARALLEL_STREAMS);
    while let Some((acknowledged, failure)) = results.next().await {
        delivery.acknowledged.extend(acknowledged);
        delivery.failure = delivery.failure.or(failure);
    }
    delivery
}

async fn send_in_order(bus: &dyn Bus, queue: Vec<(i64, Envelope)>) -> (Vec<i64>, Option<BusError>) {
    let mut acknowledged = Vec::with_capacity(queue.len());
    for (key, envelope) in queue {
        match send(bus, &envelope).instrument(telemetry::publishing(&envelope)).await {
            Ok(()) => acknowledged.push(key),
            Err(error) => return (acknowledged, Some(error)),
        }
    }
    (acknowledged, None)
}

async fn send(bus: &dyn Bus, envelope: &Envelope) -> Result<(), BusError> {
    // Before the notice, so that whoever has seen it finds the rest gone.
    if envelope.kind == ERASURE {
        bus.forget(&envelope.tenant, &envelope.stream_id).await?;
    }
    bus.publish(envelope).await
}
