//! What a caller may spend on a model.

use std::time::Duration;

use meno_proto::internal::v1::Allowance;
use tokio::time::Instant;

const LONGEST: Duration = Duration::from_hours(24);

/// The clock starts when the budget is made, so calls that share one share its deadline.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub(crate) deadline: Instant,
    pub(crate) priority: Priority,
    pub(crate) tokens_spent: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Priority {
    Learner,
    Background,
}

impl Budget {
    /// For a call that a learner is waiting on. With no allowance, no model may be asked.
    pub fn of(allowance: Option<&Allowance>) -> Option<Self> {
        allowance.map(|allowance| Self {
            deadline: Instant::now() + Duration::from_millis(allowance.time_ms.into()),
            priority: Priority::Learner,
            tokens_spent: allowance.over_budget,
        })
    }

    /// For work that nobody is waiting on.
    pub fn background(time: Duration) -> Self {
        Self { deadline: Instant::now() + time.min(LONGEST), priority: Priority::Background, tokens_spent: false }
    }

    pub(crate) fn remaining(self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }
}
