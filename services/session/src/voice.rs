//! Speaks replies, and counts how the speech servers do.

use std::time::{Duration, Instant};

use meno_proto::v1::{Audio, AudioFormat};
use meno_speech::{Container, Failure};

use crate::Service;

impl Service {
    /// `None` where it is not wanted or cannot be had. The text is then all that the learner gets.
    pub async fn synthesise(&self, spoken: &str, format: AudioFormat) -> Option<Audio> {
        let synthesiser = self.speech.synthesiser.as_ref().filter(|_| !spoken.is_empty())?;
        let wanted = match format {
            AudioFormat::Unspecified => return None,
            AudioFormat::Mp3 => Container::Mp3,
            AudioFormat::Wav => Container::Wav,
            AudioFormat::Opus => Container::Ogg,
        };
        let (data, container) = watched("synthesis", synthesiser.speak(spoken, wanted)).await.ok()?;
        Some(Audio { data, media_type: container.media_type().into() })
    }
}

pub async fn watched<T>(stage: &'static str, call: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let (result, took) = timed(call).await;
    metrics::histogram!("meno_speech_seconds", "stage" => stage).record(took);
    result.inspect_err(|failure| failed(stage, failure))
}

pub fn failed(stage: &'static str, error: &dyn std::error::Error) {
    metrics::counter!("meno_speech_failures_total", "stage" => stage).increment(1);
    tracing::warn!(stage, %error, "a spoken conversation goes on without one of its stages");
}

pub async fn timed<T>(work: impl Future<Output = T>) -> (T, Duration) {
    let began = Instant::now();
    (work.await, began.elapsed())
}

pub fn milliseconds(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}
