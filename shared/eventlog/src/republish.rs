//! Sends every stored event to a bus again, to rebuild a stream that NATS has lost.

use crate::delivery::{BATCH_EVENTS, Failure, deliver};
use crate::{Bus, Envelope, Log, Sql, scrub};

/// Sends the same ids and bytes, each stream in order, and returns their number. `progress` hears the count so far.
///
/// It goes around the outbox, so live events never wait behind it. A stream that is still being written may therefore
/// have newer events on the bus ahead of its older ones.
pub async fn republish(log: &Log, bus: &dyn Bus, mut progress: impl FnMut(u64)) -> Result<u64, Failure> {
    let all = || Sql::new("SELECT tenant, source, stream_id, sequence, kind, encoded FROM events");
    let (mut rest, mut count) = (all(), 0);
    loop {
        let page = rest.push("ORDER BY tenant, stream_id, source, sequence LIMIT", BATCH_EVENTS);
        let page: Vec<Envelope> = log.database().fetch(page).await?;
        let Some(Envelope { tenant, stream_id, source, sequence, .. }) = page.last() else {
            return Ok(count);
        };
        let last = [tenant.into(), stream_id.into(), source.into(), (*sequence).into()];
        rest = all().push_list("WHERE (tenant, stream_id, source, sequence) >", last);

        let delivery = deliver(bus, (0..).zip(page).collect()).await;
        scrub::after_sending(log.database(), bus, &delivery.streams).await?;
        if let Some(error) = delivery.failure {
            return Err(Failure::Bus(error));
        }
        count += delivery.acknowledged.len() as u64;
        progress(count);
    }
}
