//! When each of a learner's turns is due.

use std::num::NonZeroU32;
use std::time::Duration;

use tokio::time::Instant;

pub struct Pace {
    pub end: Instant,
    /// At a fixed rate, the next turn's time and the time between turns.
    timetable: Option<(Instant, Duration)>,
}

impl Pace {
    /// At a fixed rate the learners take turns, evenly spaced.
    pub fn new(start: Instant, length: Duration, rate: Option<NonZeroU32>, (place, learners): (u32, u32)) -> Self {
        let time_for = |turns: u32, rate: NonZeroU32| Duration::from_secs(turns.into()) / rate.get();
        Self {
            end: start + length,
            timetable: rate.map(|rate| (start + time_for(place, rate), time_for(learners, rate))),
        }
    }

    /// A timetable does not slip when the server is slow, so a stall counts against every turn that it delays.
    pub fn next_due(&mut self, now: Instant) -> Option<Instant> {
        let due = match &mut self.timetable {
            Some((next, interval)) => std::mem::replace(next, *next + *interval),
            None => now,
        };
        (due < self.end).then_some(due)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_fixed_rate_keeps_its_timetable_through_a_stall() {
        let start = Instant::now();
        let mut pace = Pace::new(start, SECOND, NonZeroU32::new(10), (1, 4));
        let due: Vec<_> = std::iter::from_fn(|| pace.next_due(start + 5 * SECOND)).map(|due| due - start).collect();
        assert_eq!(due, [100, 500, 900].map(Duration::from_millis));
    }

    #[test]
    fn with_no_rate_a_turn_is_due_at_once_until_the_end() {
        let start = Instant::now();
        let mut pace = Pace::new(start, SECOND, None, (0, 1));
        assert_eq!([start, start + SECOND].map(|now| pace.next_due(now)), [Some(start), None]);
    }
}
