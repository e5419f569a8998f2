//! A deadline on a request's body, since its call holds a place while it arrives.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::Bytes;
use http_body::{Body as _, Frame};
use meno_runtime::Reason;
use tokio::time::{Instant, Sleep, sleep_until};
use tonic::Status;
use tonic::body::Body;

const PATIENCE: Duration = Duration::from_secs(10);
/// So that a large file gets through on any link of 32 kB a second.
const EARNED_BY_A_BYTE: Duration = Duration::from_micros(32);

struct Arriving {
    body: Body,
    deadline: Instant,
    /// Most bodies are already there, and never need one.
    timer: Option<Pin<Box<Sleep>>>,
}

pub fn with_deadline(body: Body) -> Body {
    if body.is_end_stream() {
        return body;
    }
    Body::new(Arriving { body, deadline: Instant::now() + PATIENCE, timer: None })
}

impl http_body::Body for Arriving {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let Self { body, deadline, timer } = self.get_mut();
        if let Poll::Ready(frame) = Pin::new(body).poll_frame(context) {
            let bytes = frame.as_ref().and_then(|frame| frame.as_ref().ok()?.data_ref()).map_or(0, Bytes::len);
            *deadline += EARNED_BY_A_BYTE * u32::try_from(bytes).unwrap_or(u32::MAX);
            *timer = None;
            return Poll::Ready(frame);
        }
        ready!(timer.get_or_insert_with(|| Box::pin(sleep_until(*deadline))).as_mut().poll(context));
        Poll::Ready(Some(Err(Reason::RequestStalled.status("the request did not arrive in time; send it again"))))
    }
}

#[cfg(test)]
mod tests {
    use futures::{StreamExt, stream};
    use http_body_util::{BodyExt, StreamBody};

    use super::*;

    /// How many bytes arrive, when this many are sent each second for a minute.
    async fn received(bytes_a_second: usize) -> Result<usize, Status> {
        let frames = stream::iter(0..60).then(move |_| async move {
            tokio::time::sleep(Duration::from_secs(1)).await;
            Ok::<_, Status>(Frame::data(Bytes::from(vec![0; bytes_a_second])))
        });
        Ok(with_deadline(Body::new(StreamBody::new(frames))).collect().await?.to_bytes().len())
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_upload_arrives_and_a_trickle_is_cut_off() {
        assert_eq!(received(32_000).await.unwrap(), 60 * 32_000);
        assert!(Reason::RequestStalled.caused(&received(100).await.unwrap_err()));
    }
}
