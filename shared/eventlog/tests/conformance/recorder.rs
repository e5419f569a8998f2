//! A consumer, or a bus, that fails on cue.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use meno_eventlog::{Bus, BusError, Consumer, Envelope};
use meno_harness::eventually;
use meno_proto::v1::Event;
use meno_runtime::Tasks;

/// Records what it is offered, as stream id and sequence, and fails where `fails` says so of the offers so far.
pub struct Recorder {
    pub offers: Mutex<Vec<(String, u32)>>,
    fails: fn(&[(String, u32)]) -> bool,
    pub accepted: Mutex<Vec<(String, u32)>>,
}

impl Recorder {
    pub fn new(fails: fn(&[(String, u32)]) -> bool) -> Arc<Self> {
        Arc::new(Self { offers: Mutex::default(), fails, accepted: Mutex::default() })
    }

    fn offer(&self, stream_id: &str, sequence: u32) -> Result<(), BusError> {
        let mut offers = self.offers.lock().unwrap();
        offers.push((stream_id.into(), sequence));
        if (self.fails)(&offers) {
            return Err("an injected failure".into());
        }
        self.accepted.lock().unwrap().push((stream_id.into(), sequence));
        Ok(())
    }

    pub async fn accepts(&self, count: usize) -> Vec<(String, u32)> {
        let enough = async || Some(self.accepted.lock().unwrap().clone()).filter(|accepted| accepted.len() >= count);
        let mut accepted = eventually("the events are delivered", enough).await;
        accepted.sort();
        accepted
    }
}

#[async_trait]
impl Consumer for Recorder {
    fn name(&self) -> &'static str {
        "recorder"
    }

    fn kind(&self) -> &'static str {
        "turn_taken"
    }

    async fn consume(&self, event: Event) -> Result<(), BusError> {
        self.offer(&event.stream_id, event.sequence)
    }
}

#[async_trait]
impl Bus for Recorder {
    async fn publish(&self, envelope: &Envelope) -> Result<(), BusError> {
        tokio::task::yield_now().await;
        self.offer(&envelope.stream_id, envelope.sequence.try_into()?)
    }

    fn subscribe(&self, _: Arc<dyn Consumer>, _: &Tasks) {}

    fn is_nats(&self) -> bool {
        false
    }
}
