//! Runs a model on a thread of its own, in batches that callers share.
//!
//! A caller has one small slice of its inputs in the queue at a time, and joins the back again for the next. So callers
//! take turns, however much each has asked for, and one that is dropped costs at most a slice.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tokio::sync::{Semaphore, mpsc, oneshot};

use crate::Unavailable;

/// Callers that may be waiting. Any more are refused.
const CALLERS: usize = 256;
const SLICE_BYTES: usize = 1500;
const BATCH_BYTES: usize = 3000;
/// What an input costs beyond its text.
const OVERHEAD_BYTES: usize = 16;

pub(super) trait Input: Send + 'static {
    fn texts(&self) -> impl Iterator<Item = &str>;
}

impl Input for String {
    fn texts(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.as_str())
    }
}

impl Input for (String, String) {
    fn texts(&self) -> impl Iterator<Item = &str> {
        [self.0.as_str(), self.1.as_str()].into_iter()
    }
}

pub(super) struct Queue<I, O> {
    slices: mpsc::Sender<Slice<I, O>>,
    callers: Semaphore,
}

struct Slice<I, O> {
    inputs: Vec<I>,
    bytes: usize,
    reply: oneshot::Sender<Result<Vec<O>, Unavailable>>,
}

impl<I: Input, O: Send + 'static> Queue<I, O> {
    /// `model` gives one output for each input. Its thread ends when the queue is dropped.
    pub fn start(
        name: &str,
        model: impl Fn(&[I]) -> Result<Vec<O>, Unavailable> + Send + 'static,
    ) -> Result<Self, Unavailable> {
        let (slices, waiting) = mpsc::channel(CALLERS);
        let thread = std::thread::Builder::new().name(name.to_owned()).spawn(move || serve(waiting, model));
        thread.map_err(|error| Unavailable::Failed(error.to_string()))?;
        Ok(Self { slices, callers: Semaphore::new(CALLERS) })
    }

    pub async fn run(&self, inputs: Vec<I>) -> Result<Vec<O>, Unavailable> {
        let mut outputs = Vec::with_capacity(inputs.len());
        if inputs.is_empty() {
            return Ok(outputs);
        }
        let _place = self.callers.try_acquire().map_err(|_| Unavailable::Busy)?;
        let mut rest = inputs.into_iter().peekable();
        while rest.peek().is_some() {
            let (mut inputs, mut bytes) = (Vec::new(), 0);
            while let Some(input) = rest.next_if(|_| bytes < SLICE_BYTES) {
                bytes += input.texts().map(str::len).sum::<usize>() + OVERHEAD_BYTES;
                inputs.push(input);
            }
            let (reply, answer) = oneshot::channel();
            self.slices.send(Slice { inputs, bytes, reply }).await.map_err(|_| stopped())?;
            outputs.extend(answer.await.map_err(|_| stopped())??);
        }
        Ok(outputs)
    }
}

fn serve<I, O>(mut waiting: mpsc::Receiver<Slice<I, O>>, model: impl Fn(&[I]) -> Result<Vec<O>, Unavailable>) {
    while let Some(first) = waiting.blocking_recv() {
        let (mut inputs, mut replies, mut bytes) = (Vec::new(), Vec::new(), 0);
        let mut next = Some(first);
        while let Some(slice) = next {
            if !slice.reply.is_closed() {
                bytes += slice.bytes;
                replies.push((slice.reply, slice.inputs.len()));
                inputs.extend(slice.inputs);
            }
            next = if bytes < BATCH_BYTES { waiting.try_recv().ok() } else { None };
        }
        if inputs.is_empty() {
            continue;
        }
        let outputs = catch_unwind(AssertUnwindSafe(|| model(&inputs))).unwrap_or_else(|_| Err(stopped()));
        let mut outputs = outputs.map(Vec::into_iter);
        for (reply, count) in replies {
            let share = outputs.as_mut().map(|outputs| outputs.take(count).collect()).map_err(|error| error.clone());
            reply.send(share).ok();
        }
    }
}

fn stopped() -> Unavailable {
    Unavailable::Failed("its model stopped".to_owned())
}
