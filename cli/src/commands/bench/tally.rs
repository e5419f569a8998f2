//! What a run counts, and how it is printed.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::ensure;
use hdrhistogram::Histogram;
use serde_json::json;
use tokio::time::Instant;
use tonic::Status;

use crate::output::{note, plain, say};

const SIGNIFICANT_DIGITS: u8 = 3;
const LONGEST_MICROS: u64 = 2 * 86_400 * 1_000_000;

pub struct Tally(Mutex<Counts>);

struct Counts {
    began: Instant,
    /// As it was asked for, or until the last turn was answered if that is longer.
    length: Duration,
    latencies: Histogram<u64>,
    turns: u32,
    unsent: u64,
    sessions: u64,
    errors: u64,
    first_error: Option<String>,
    last_lag: Option<Duration>,
    longest_lag: Option<Duration>,
}

impl Tally {
    pub fn new(length: Duration) -> anyhow::Result<Self> {
        Ok(Self(Mutex::new(Counts {
            began: Instant::now(),
            length,
            latencies: Histogram::new_with_max(LONGEST_MICROS, SIGNIFICANT_DIGITS)?,
            turns: 0,
            unsent: 0,
            sessions: 0,
            errors: 0,
            first_error: None,
            last_lag: None,
            longest_lag: None,
        })))
    }

    pub fn turn(&self, took: Duration) {
        let mut counts = self.counts();
        counts.turns = counts.turns.saturating_add(1);
        counts.length = counts.length.max(counts.began.elapsed());
        counts.time(took);
    }

    /// A turn that was due and was still waiting at the end. Leaving it out would flatter the latencies.
    pub fn unsent(&self, waited: Duration) {
        let mut counts = self.counts();
        counts.unsent += 1;
        counts.time(waited);
    }

    pub fn session_ended(&self) {
        self.counts().sessions += 1;
    }

    pub fn lag(&self, lag: Duration) {
        let mut counts = self.counts();
        (counts.last_lag, counts.longest_lag) = (Some(lag), counts.longest_lag.max(Some(lag)));
    }

    pub fn error(&self, status: &Status) {
        let mut counts = self.counts();
        counts.errors += 1;
        counts.first_error.get_or_insert_with(|| plain(status.message()));
    }

    pub fn print(&self, as_json: bool) -> anyhow::Result<()> {
        let counts = self.counts();
        let Counts { turns, unsent, sessions, errors, .. } = *counts;
        if let Some(error) = &counts.first_error {
            ensure!(turns > 0, "every turn failed, the first with: {error}");
            note(format_args!("warning: the first error was: {error}"));
        }
        let (seconds, lag) = (counts.length.as_secs_f64(), counts.last_lag.zip(counts.longest_lag));
        let rate = (f64::from(turns) / seconds * 10.0).round() / 10.0;
        let [p50, p95, p99, max] = [0.5, 0.95, 0.99, 1.0]
            .map(|quantile| milliseconds(Duration::from_micros(counts.latencies.value_at_quantile(quantile))));
        if as_json {
            return say(json!({
                "turns_per_second": rate, "p50_ms": p50, "p95_ms": p95, "p99_ms": p99, "max_ms": max,
                "turns": turns, "unsent_turns": unsent, "sessions": sessions, "errors": errors,
                "grading_lag_ms": lag.map(|(last, _)| milliseconds(last)),
                "grading_lag_max_ms": lag.map(|(_, longest)| milliseconds(longest)),
            }));
        }
        say(format_args!("Turns     {rate} a second: {turns} in {seconds:.1} s, which ended {sessions} sessions"))?;
        say(format_args!("Latency   median {p50} ms, p95 {p95} ms, p99 {p99} ms, longest {max} ms"))?;
        match lag.map(|(last, longest)| (last.as_millis(), longest.as_millis())) {
            Some((last, longest)) => say(format_args!("Grading   {last} ms behind at the end, {longest} ms at most"))?,
            None => say("Grading   not measured: no session ended, or this address serves no grades")?,
        }
        if unsent > 0 {
            say(format_args!("Unsent    {unsent} turns were due and still waiting at the end"))?;
        }
        say(format_args!("Errors    {errors}"))
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Counts {
    fn time(&mut self, took: Duration) {
        self.latencies.saturating_record(took.as_micros().try_into().unwrap_or(u64::MAX));
    }
}

fn milliseconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e5).round() / 100.0
}
