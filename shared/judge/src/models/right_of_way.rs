//! Keeps background work off a model while learners are using it, without ever stopping that work.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::timeout;

/// A turn uses the model several times, with less than this between them.
const LULL: Duration = Duration::from_millis(150);
const LONGEST_WAIT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct RightOfWay(watch::Sender<Traffic>);

#[derive(Default)]
struct Traffic {
    urgent: usize,
    /// Whether there has been any since background work last saw a lull.
    is_recent: bool,
}

pub(super) struct Urgent<'a>(&'a RightOfWay);

impl RightOfWay {
    pub fn take(&self) -> Urgent<'_> {
        self.0.send_modify(|traffic| *traffic = Traffic { urgent: traffic.urgent + 1, is_recent: true });
        Urgent(self)
    }

    pub async fn give(&self) {
        let mut traffic = self.0.subscribe();
        let lull = async {
            while traffic.wait_for(|traffic| traffic.urgent == 0).await.is_ok_and(|traffic| traffic.is_recent) {
                if timeout(LULL, traffic.changed()).await.is_err() {
                    self.0.send_modify(|traffic| traffic.is_recent = traffic.urgent > 0);
                }
            }
        };
        timeout(LONGEST_WAIT, lull).await.ok();
    }
}

impl Drop for Urgent<'_> {
    fn drop(&mut self) {
        self.0.0.send_modify(|traffic| traffic.urgent -= 1);
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::Instant;

    use super::*;

    async fn wait(way: &RightOfWay) -> Duration {
        let began = Instant::now();
        way.give().await;
        began.elapsed()
    }

    #[tokio::test(start_paused = true)]
    async fn background_work_waits_for_a_lull_but_not_for_ever() {
        let way = RightOfWay::default();
        assert_eq!(wait(&way).await, Duration::ZERO);
        let turn = way.take();
        assert_eq!(wait(&way).await, LONGEST_WAIT);
        drop(turn);
        assert_eq!([wait(&way).await, wait(&way).await], [LULL, Duration::ZERO]);
    }
}
