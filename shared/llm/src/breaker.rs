//! Stops calling a server that keeps failing, so that nobody waits on it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

use crate::failure::Failure;

const FAILURES_TO_OPEN: u8 = 5;
const REST: Duration = Duration::from_secs(15);
const LONGEST_REST: Duration = Duration::from_mins(5);

pub struct Breaker {
    /// Whose calls it guards, for the log.
    calls: &'static str,
    state: Mutex<State>,
}

enum State {
    Closed { failures: u8 },
    Open { until: Instant },
}

impl Breaker {
    pub fn new(calls: &'static str) -> Self {
        Self { calls, state: Mutex::new(State::Closed { failures: 0 }) }
    }

    pub fn is_resting(&self) -> bool {
        matches!(*self.state(), State::Open { until } if Instant::now() < until)
    }

    /// Whether a call that ends by `deadline` may go ahead. After a rest, one may, as a trial.
    pub fn admits(&self, deadline: Instant) -> bool {
        match &mut *self.state() {
            State::Closed { .. } => true,
            State::Open { until } if Instant::now() < *until => false,
            State::Open { until } => {
                // The trial holds a lease and not a lock, since a cancelled one never reports back.
                *until = deadline;
                true
            }
        }
    }

    pub fn answered(&self) {
        if let State::Open { .. } = std::mem::replace(&mut *self.state(), State::Closed { failures: 0 }) {
            tracing::info!(calls = self.calls, "the language model answers again");
        }
    }

    pub fn failed(&self, failure: &Failure) {
        let asked_for = failure.retry_after();
        let rest = asked_for.unwrap_or(REST).min(LONGEST_REST);
        let mut state = self.state();
        match &mut *state {
            State::Closed { failures } if asked_for.is_none() && *failures + 1 < FAILURES_TO_OPEN => *failures += 1,
            State::Closed { .. } => {
                tracing::warn!(calls = self.calls, cause = %failure, "doing without the language model; run `meno doctor`");
                *state = State::Open { until: Instant::now() + rest };
            }
            State::Open { until } => *until = Instant::now() + rest,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;

    const CALL: Duration = Duration::from_secs(3);

    fn admits(breaker: &Breaker) -> bool {
        breaker.admits(Instant::now() + CALL)
    }

    async fn rested() -> Breaker {
        let breaker = Breaker::new("test");
        (0..FAILURES_TO_OPEN).for_each(|_| breaker.failed(&Failure::Stalled));
        assert!(!admits(&breaker));
        advance(REST).await;
        breaker
    }

    #[tokio::test(start_paused = true)]
    async fn only_failures_in_a_row_count() {
        let breaker = Breaker::new("test");
        for _ in 0..3 {
            (1..FAILURES_TO_OPEN).for_each(|_| breaker.failed(&Failure::Stalled));
            assert!(admits(&breaker));
            breaker.answered();
        }
    }

    #[tokio::test(start_paused = true)]
    async fn one_trial_runs_at_a_time_and_its_success_admits_everyone() {
        let breaker = rested().await;
        assert!(admits(&breaker) && !admits(&breaker));
        breaker.answered();
        assert!(admits(&breaker) && admits(&breaker));
    }

    #[tokio::test(start_paused = true)]
    async fn a_failed_trial_starts_another_rest() {
        let breaker = rested().await;
        assert!(admits(&breaker));
        breaker.failed(&Failure::Stalled);
        advance(CALL).await;
        assert!(!admits(&breaker));
        advance(REST).await;
        assert!(admits(&breaker));
    }

    #[tokio::test(start_paused = true)]
    async fn a_cancelled_trial_gives_way_to_another() {
        let breaker = rested().await;
        assert!(admits(&breaker));
        advance(CALL).await;
        assert!(admits(&breaker));
    }

    #[tokio::test(start_paused = true)]
    async fn a_server_cannot_ask_for_an_endless_rest() {
        let breaker = Breaker::new("test");
        breaker.failed(&Failure::Busy { status: 429, retry_after: Some(Duration::MAX) });
        assert!(!admits(&breaker));
        advance(LONGEST_REST).await;
        assert!(admits(&breaker));
    }
}
