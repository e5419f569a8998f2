//! The bus on NATS JetStream. It uses nothing newer than server 2.9.

mod check;
mod forget;
mod options;
mod refill;

use std::sync::Arc;
use std::time::Duration;

use async_nats::connection::State;
use async_nats::jetstream::consumer::{AckPolicy, pull};
use async_nats::jetstream::context::{PublishError, PublishErrorKind};
use async_nats::jetstream::publish::PublishAck;
use async_nats::jetstream::{self, AckKind, stream};
use async_nats::{Event, HeaderMap};
use async_trait::async_trait;
pub use check::NatsProblem;
use futures::TryStreamExt;
use meno_runtime::Tasks;
pub use options::NatsOptions;
pub use refill::Refill;
use tokio::sync::watch;
use tokio::time::sleep;

use super::{Bus, BusError, Consumer, Envelope, deliver};
use crate::telemetry;

const STREAM: &str = "MENO_EVENTS";
const TIMEOUT: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(500);
const ACK_WAIT: Duration = Duration::from_secs(10);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(3);
const HEARTBEAT: Duration = Duration::from_secs(2);
const PARALLEL_MESSAGES: usize = 16;

#[derive(Debug, Clone)]
pub struct NatsBus {
    jetstream: jetstream::Context,
    retention: Duration,
    /// Why the client last failed to connect, which it reports only in passing.
    last_failure: watch::Sender<String>,
}

impl NatsBus {
    /// [`NatsBus::connect_with`], for a server that needs no more than its URL holds.
    pub async fn connect(url: &str, retention: Duration) -> Result<Self, BusError> {
        Self::connect_with(url, retention, &NatsOptions::default()).await
    }

    /// Succeeds while NATS is down, and connects when it is up. `retention` applies if the stream has to be made.
    pub async fn connect_with(url: &str, retention: Duration, options: &NatsOptions) -> Result<Self, BusError> {
        let (servers, options) = options.resolve(url).await?;
        let last_failure = watch::Sender::new("no attempt has finished yet".to_owned());
        let failures = last_failure.clone();
        let client = options
            .event_callback(move |event| {
                if matches!(event, Event::ClientError(_) | Event::ServerError(_)) {
                    failures.send_replace(event.to_string());
                }
                async {}
            })
            .retry_on_initial_connect()
            .reconnect_delay_callback(|attempts| if attempts <= 1 { Duration::ZERO } else { RETRY })
            .connect(servers)
            .await?;
        Ok(Self { jetstream: jetstream::ContextBuilder::new().timeout(TIMEOUT).build(client), retention, last_failure })
    }

    /// Waits for the first connection, for a command that cannot leave its events in an outbox.
    pub async fn connected(&self) -> Result<(), BusError> {
        tokio::time::timeout(2 * TIMEOUT, self.jetstream.client().flush()).await.ok();
        self.require_connection()
    }

    /// Makes the stream where it is missing, as on first use or after NATS lost its disk.
    async fn stream(&self) -> Result<stream::Stream, BusError> {
        self.require_connection()?;
        let config = stream::Config {
            name: STREAM.into(),
            subjects: vec!["meno.v1.>".into()],
            max_age: self.retention,
            ..stream::Config::default()
        };
        Ok(self.jetstream.get_or_create_stream(config).await?)
    }

    /// The client would buffer messages while it is disconnected, and the outbox is a better place for them.
    fn require_connection(&self) -> Result<(), BusError> {
        match self.jetstream.client().connection_state() {
            State::Connected => Ok(()),
            State::Pending | State::Disconnected => {
                Err(format!("NATS is not connected; {}", *self.last_failure.borrow()).into())
            }
        }
    }

    async fn store(&self, envelope: &Envelope) -> Result<PublishAck, BusError> {
        self.require_connection()?;
        match self.send(envelope).await {
            Err(error) if error.kind() == PublishErrorKind::StreamNotFound => {
                self.stream().await?;
                Ok(self.send(envelope).await?)
            }
            result => Ok(result?),
        }
    }

    async fn send(&self, envelope: &Envelope) -> Result<PublishAck, PublishError> {
        let mut headers = HeaderMap::new();
        for (name, value) in envelope.headers() {
            headers.insert(name, value);
        }
        let payload = envelope.encoded.clone().into();
        let acknowledgement = self.jetstream.publish_with_headers(envelope.subject(), headers, payload).await?;
        acknowledgement.await
    }

    /// Pulls messages until the subscription fails.
    async fn pull(&self, consumer: &dyn Consumer) -> Result<(), BusError> {
        let config = pull::Config {
            durable_name: Some(consumer.name().into()),
            filter_subject: format!("meno.v1.*.{}.*", consumer.kind()),
            ack_policy: AckPolicy::Explicit,
            ack_wait: ACK_WAIT,
            ..pull::Config::default()
        };
        let durable = self.stream().await?.get_or_create_consumer(consumer.name(), config).await?;
        let messages =
            durable.stream().max_messages_per_batch(4 * PARALLEL_MESSAGES).heartbeat(HEARTBEAT).messages().await?;
        messages.err_into().try_for_each_concurrent(PARALLEL_MESSAGES, |message| handle(consumer, message)).await
    }
}

async fn handle(consumer: &dyn Consumer, message: jetstream::Message) -> Result<(), BusError> {
    let delivery = u32::try_from(message.info()?.delivered).unwrap_or(u32::MAX);
    let mut delivered = std::pin::pin!(deliver(consumer, &message.subject, &message.payload, delivery));
    loop {
        tokio::select! {
            result = &mut delivered => {
                return message.ack_with(if result.is_ok() { AckKind::Ack } else { AckKind::Nak(Some(RETRY)) }).await;
            }
            () = sleep(PROGRESS_INTERVAL) => message.ack_with(AckKind::Progress).await?,
        }
    }
}

#[async_trait]
impl Bus for NatsBus {
    async fn publish(&self, envelope: &Envelope) -> Result<(), BusError> {
        self.store(envelope).await.map(drop)
    }

    async fn forget(&self, tenant: &str, stream_id: &str) -> Result<(), BusError> {
        forget::session(&self.stream().await?, tenant, stream_id).await
    }

    fn subscribe(&self, consumer: Arc<dyn Consumer>, tasks: &Tasks) {
        telemetry::parked(consumer.as_ref(), 0);
        let bus = self.clone();
        tasks.spawn_until_stopped(async move {
            loop {
                if let Err(error) = bus.pull(consumer.as_ref()).await {
                    tracing::debug!(consumer = consumer.name(), %error, "subscribing again");
                }
                sleep(RETRY).await;
            }
        });
    }

    fn is_nats(&self) -> bool {
        true
    }
}
