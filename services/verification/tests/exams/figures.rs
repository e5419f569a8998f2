//! Counts how labelled messages were judged.

use std::fmt;

use meno_proto::internal::v1::JudgeExamResponse;
use meno_proto::v1::Verdict;

use crate::script::{Line, shown};

/// Credit with less confidence sends a grade to review.
const SURE: f64 = 0.6;

#[derive(Default)]
pub struct Figures {
    /// Of the points that were made.
    pub full: Share,
    pub some: Share,
    /// Of those that got credit.
    pub unsure: Share,
    /// Of the messages.
    pub undeserved: Share,
    /// Of the messages with nothing wrong in them, those found to contradict a point or hold a misconception.
    pub accused: Share,
    /// Of the contradictions and misconceptions.
    pub caught: Share,
}

#[derive(Default)]
pub struct Share {
    part: usize,
    whole: usize,
}

impl Figures {
    /// Whether the message got the credit that it should, and no false alarm.
    pub fn count(&mut self, line: &Line, response: &JudgeExamResponse) -> bool {
        let findings = || response.judgement.iter().flat_map(|judgement| &judgement.findings);
        let shown = shown(response);
        let mut is_right = !self.undeserved.count(!line.undeserved(&shown).is_empty());
        for want in &line.wants {
            let is_shown = shown.iter().any(|mark| mark == want);
            match want.as_bytes() {
                [b'm'] | [b'a'..=b'l', b'-'] => drop(self.caught.count(is_shown)),
                [b'a'..=b'l'] => {
                    is_right &= self.full.count(is_shown);
                    if self.some.count(shown.contains(&format!("{want}+"))) {
                        is_right &= !self.unsure.count(findings().any(|it| it.key_id == *want && it.confidence < SURE));
                    }
                }
                _ => {}
            }
        }
        if line.is_right() {
            let accuses = findings().any(|it| matches!(it.verdict(), Verdict::Contradictory | Verdict::Misconception));
            is_right &= !self.accused.count(accuses);
        }
        is_right
    }
}

impl Share {
    fn count(&mut self, holds: bool) -> bool {
        self.whole += 1;
        self.part += usize::from(holds);
        holds
    }

    pub fn percent(&self) -> usize {
        100 * self.part / self.whole.max(1)
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let rows = [
            (&self.full, "points made got full credit"),
            (&self.some, "points made got some credit"),
            (&self.unsure, "credited points would need review"),
            (&self.undeserved, "messages got credit that they should not"),
            (&self.accused, "right messages were found to be wrong"),
            (&self.caught, "contradictions and misconceptions were named"),
        ];
        rows.iter().try_for_each(|(it, what)| writeln!(out, "{:>4}% {} of {} {what}", it.percent(), it.part, it.whole))
    }
}
