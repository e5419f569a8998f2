//! An exam's time. A learner's `time_factor` scales every limit.

use std::time::{Duration, SystemTime};

use meno_content::Content;
use meno_content::objective::Objective;

use crate::modes::{Mode, Reading};
use crate::state::State;

#[derive(Clone, Copy)]
pub struct Clock {
    pub seconds: u32,
    pub time_is_up: bool,
}

impl Clock {
    /// The clock at a turn, in an exam. A long gap adds little, so that an outage cannot use the time up.
    pub fn at(now: SystemTime, state: &State, content: &Content, reading: Reading) -> Option<Self> {
        let (Mode::Proctor(exam), Content::Objective(Objective { pacing, .. })) = (&state.mode, content) else {
            return None;
        };
        let factor = state.setup.time_factor;
        let silence = whole_seconds(state.silence(now) + Duration::from_millis(500));
        let gap =
            if reading == Reading::Distress { 0 } else { silence.min(scaled(pacing.longest_gap_seconds, factor)) };
        let seconds = exam.clock_seconds().saturating_add(gap);
        Some(Self { seconds, time_is_up: seconds >= scaled(pacing.expected_minutes.saturating_mul(60), factor) })
    }
}

pub fn idle_seconds(objective: &Objective, time_factor: f64) -> u32 {
    scaled(objective.pacing.idle_minutes.saturating_mul(60), time_factor)
}

/// At least one second.
fn scaled(seconds: u32, factor: f64) -> u32 {
    Duration::try_from_secs_f64((f64::from(seconds) * factor).ceil()).map_or(seconds, whole_seconds).max(1)
}

fn whole_seconds(time: Duration) -> u32 {
    time.as_secs().try_into().unwrap_or(u32::MAX)
}
