//! Bounds the calls in flight and the calls that wait.

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout_at;

use crate::budget::{Budget, Priority};
use crate::failure::Failure;

/// A longer line could not be served before its learners' deadlines.
const LEARNERS_PER_SLOT: usize = 4;
const BACKGROUND_CALLS: usize = 1024;

pub struct Slots {
    all: Semaphore,
    /// Background work holds one of these before it lines up for a slot, so the rest are always the learners'.
    background_share: Semaphore,
    learners_admitted: Semaphore,
    background_admitted: Semaphore,
}

pub struct Slot<'a> {
    _admitted: SemaphorePermit<'a>,
    _share: Option<SemaphorePermit<'a>>,
    _running: SemaphorePermit<'a>,
}

impl Slots {
    pub fn new(concurrency: usize) -> Self {
        Self {
            all: Semaphore::new(concurrency),
            background_share: Semaphore::new((concurrency / 4).max(1)),
            learners_admitted: Semaphore::new(concurrency * LEARNERS_PER_SLOT),
            background_admitted: Semaphore::new(BACKGROUND_CALLS),
        }
    }

    pub async fn take(&self, budget: Budget) -> Result<Slot<'_>, Failure> {
        let (admitted, share) = match budget.priority {
            Priority::Learner => (&self.learners_admitted, None),
            Priority::Background => (&self.background_admitted, Some(&self.background_share)),
        };
        let admitted = admitted.try_acquire().map_err(|_| Failure::Crowded)?;
        let share = match share {
            Some(share) => Some(wait_for(share, budget).await?),
            None => None,
        };
        Ok(Slot { _admitted: admitted, _share: share, _running: wait_for(&self.all, budget).await? })
    }
}

async fn wait_for(semaphore: &Semaphore, budget: Budget) -> Result<SemaphorePermit<'_>, Failure> {
    timeout_at(budget.deadline, semaphore.acquire()).await.ok().and_then(Result::ok).ok_or(Failure::NoTime)
}
