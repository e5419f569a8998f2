//! Grades each session from its events on NATS, with no call back to Meno.
//!
//!     cargo run --example consumer -- nats://127.0.0.1:4222
//!
//! It reads the stream from the start each time. A real pipeline would keep its tallies, and use a durable consumer.

use std::collections::HashMap;

use anyhow::Context;
use async_nats::jetstream::consumer::pull::OrderedConfig;
use futures::TryStreamExt;
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, Resolution, Scoring, SessionStarted, TurnTaken};
use prost::Message;

struct Tally {
    weights: HashMap<String, f64>,
    attempt_scores: Vec<f64>,
    /// By item, so that an event that arrives twice changes nothing.
    earned: HashMap<String, f64>,
}

impl Tally {
    fn new(started: SessionStarted) -> Self {
        let Scoring { attempt_scores, item_weights } = started.scoring.unwrap_or_default();
        Self {
            weights: started.item_ids.into_iter().zip(item_weights).collect(),
            attempt_scores,
            earned: HashMap::new(),
        }
    }

    fn add(&mut self, turn: TurnTaken) {
        if turn.resolution() == Resolution::Solved {
            let score = self.attempt_scores.get(turn.misses as usize).copied().unwrap_or(0.0);
            self.earned.insert(turn.item_id, score);
        }
    }

    fn score(&self) -> f64 {
        let earned = self.weights.iter().map(|(item, weight)| weight * self.earned.get(item).unwrap_or(&0.0));
        earned.sum::<f64>() / self.weights.values().sum::<f64>()
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let url = std::env::args().nth(1).context("give NATS's address, such as nats://127.0.0.1:4222")?;
    let stream = async_nats::jetstream::new(async_nats::connect(url).await?).get_stream("MENO_EVENTS").await?;
    let config = OrderedConfig { filter_subject: "meno.v1.default.>".into(), ..OrderedConfig::default() };
    let mut messages = stream.create_consumer(config).await?.messages().await?;

    let mut open: HashMap<String, Tally> = HashMap::new();
    while let Some(message) = messages.try_next().await? {
        let event = Event::decode(message.payload.clone())?;
        match event.body {
            Some(Body::SessionStarted(started)) => {
                open.entry(event.stream_id).or_insert_with(|| Tally::new(started));
            }
            Some(Body::TurnTaken(turn)) => {
                open.entry(event.stream_id).and_modify(|tally| tally.add(turn));
            }
            Some(Body::SessionEnded(_)) => {
                if let Some(tally) = open.remove(&event.stream_id) {
                    println!("{} scored {}", event.stream_id, tally.score());
                }
            }
            Some(Body::SessionErased(_)) => drop(open.remove(&event.stream_id)),
            // Including the bodies that a later version adds.
            _ => {}
        }
    }
    Ok(())
}
