//! How an exam is conducted and paced.

use super::shape::{self, Names};
use super::{Reading, line_of};
use crate::objective::{Conduct, Pacing, Scaffolding, Strictness, Tone};
use crate::problem_set::Node;
use crate::text::{group, pattern};

const TONES: &[(Names, Tone)] =
    &[(&["warm", "friendly", "encouraging"], Tone::Warm), (&["neutral", "formal"], Tone::Neutral)];
const STRICTNESS: &[(Names, Strictness)] = &[
    (&["relaxed", "lenient", "low"], Strictness::Relaxed),
    (&["standard", "normal", "moderate", "medium"], Strictness::Standard),
    (&["strict", "firm", "high"], Strictness::Strict),
];
const SCAFFOLDING: &[(Names, Scaffolding)] = &[
    (&["none", "no", "off", "false"], Scaffolding::None),
    (&["light", "some", "low", "yes", "on", "true"], Scaffolding::Light),
    (&["full", "high"], Scaffolding::Full),
];
const PACING: &[Names] = &[
    &["exploration"],
    &["challenge"],
    &["soft_limit"],
    &["hard_limit", "max_turns"],
    &["disengaged_after"],
    &["longest_gap_seconds"],
    &["idle_minutes"],
    &["expected_minutes"],
];

const MAX_SITTINGS: u32 = 100;
const MAX_MINUTES: u32 = 240;
const MAX_IDLE_MINUTES: u32 = 7 * 24 * 60;
const MAX_TURNS: u32 = 60;
/// One to open, and one for last thoughts.
const FRAMING_TURNS: u32 = 2;

// `3`, `3-6` or `3 to 6`, and what `prose` makes of `[3, 6]` and of `{min: 3, max: 6}`.
pattern!(SPAN = r"^(?:(?:min|least|from): )?(\d+)(?:\s*(?:-|–|\.\.|to|[,;])\s*(?:(?:max|most|to): )?(\d+))?$");

impl Reading<'_, '_> {
    pub(super) fn age_group(&mut self, root: &Node) -> Option<String> {
        let (line, id) = self.reader.field(root, "age_group")?;
        let catalogue = self.reader.catalogue;
        self.reader.checked(line, catalogue.age_group(id)).map(|group| group.id.clone())
    }

    pub(super) fn sittings(&mut self, root: &Node) -> u32 {
        self.whole_number(root, "sittings", 1..=MAX_SITTINGS).unwrap_or(1)
    }

    pub(super) fn conduct(&mut self, root: &Node) -> Conduct {
        Conduct {
            tone: self.choice(root, "tone", TONES).unwrap_or_default(),
            strictness: self.choice(root, "strictness", STRICTNESS).unwrap_or_default(),
            scaffolding: self.choice(root, "scaffolding", SCAFFOLDING).unwrap_or_default(),
        }
    }

    /// Defaults give way to the author's numbers, so that only those can be at odds.
    pub(super) fn pacing(&mut self, root: &Node) -> Pacing {
        let node = root.get("pacing").and_then(|node| self.fields(node, "pacing", PACING));
        let (node, usual) = (&node.unwrap_or_else(|| Node::fields(0, [])), Pacing::default());
        let minutes = self.whole_number(root, "time_expectation_minutes", 1..=MAX_MINUTES);
        let paced_minutes = self.whole_number(node, "expected_minutes", 1..=MAX_MINUTES);
        if minutes.zip(paced_minutes).is_some_and(|(one, other)| one != other) {
            self.error(line_of(node, "expected_minutes"), "this differs from time_expectation_minutes; keep one");
        }
        let (exploration, challenge) = (self.span(node, "exploration", 1), self.span(node, "challenge", 0));
        let soft = self.whole_number(node, "soft_limit", 1..=MAX_TURNS - FRAMING_TURNS);
        let hard = self.whole_number(node, "hard_limit", 1 + FRAMING_TURNS..=MAX_TURNS);
        let gap = self.whole_number(node, "longest_gap_seconds", 10..=3600);
        let idle = self.whole_number(node, "idle_minutes", 1..=MAX_IDLE_MINUTES);

        let phases = exploration.unwrap_or(usual.exploration).1 + challenge.unwrap_or(usual.challenge).1;
        let soft_limit = soft.unwrap_or(phases.max(usual.soft_limit).min(hard.unwrap_or(MAX_TURNS) - FRAMING_TURNS));
        let roomy = (soft_limit + usual.hard_limit - usual.soft_limit).clamp(usual.hard_limit, MAX_TURNS);
        let hard_limit = hard.unwrap_or(roomy);
        let fitted = |(least, most): (u32, u32)| (least.min(soft_limit), most.min(soft_limit));
        let pacing = Pacing {
            expected_minutes: minutes.or(paced_minutes).unwrap_or(usual.expected_minutes),
            exploration: exploration.unwrap_or(fitted(usual.exploration)),
            challenge: challenge.unwrap_or(fitted(usual.challenge)),
            soft_limit,
            hard_limit,
            disengaged_after: (self.whole_number(node, "disengaged_after", 2..=hard_limit))
                .unwrap_or(usual.disengaged_after.min(hard_limit)),
            longest_gap_seconds: gap.unwrap_or(usual.longest_gap_seconds.min(idle.unwrap_or(usual.idle_minutes) * 60)),
            idle_minutes: idle.unwrap_or(usual.idle_minutes.max(gap.unwrap_or(0).div_ceil(60))),
        };
        self.check_pacing(node, &pacing);
        pacing
    }

    fn check_pacing(&mut self, node: &Node, pacing: &Pacing) {
        let Pacing { soft_limit, hard_limit, .. } = *pacing;
        if soft_limit + FRAMING_TURNS > hard_limit {
            let least = soft_limit + FRAMING_TURNS;
            let message = format!("hard_limit must be at least {least}, to leave turns to open and close the exam");
            self.error(line_of(node, "hard_limit"), message);
        }
        for (name, (least, _)) in [("exploration", pacing.exploration), ("challenge", pacing.challenge)] {
            if least > soft_limit {
                let message = format!("{name} needs {least} exchanges, but the exam winds up after {soft_limit}");
                self.error(line_of(node, name), message);
            }
        }
        if pacing.longest_gap_seconds > pacing.idle_minutes * 60 {
            let message = "longest_gap_seconds is longer than idle_minutes, after which an exam expires";
            self.error(line_of(node, "longest_gap_seconds"), message);
        }
    }

    /// The least and the most exchanges of a phase.
    fn span(&mut self, pacing: &Node, name: &str, fewest: u32) -> Option<(u32, u32)> {
        let node = pacing.get(name)?;
        let span = SPAN.captures(&shape::prose(node)).and_then(|found| {
            let least = group(&found, 1).parse().ok()?;
            let most = found.get(2).map_or(Some(least), |most| most.as_str().parse().ok())?;
            (fewest <= least && least <= most && most <= MAX_TURNS).then_some((least, most))
        });
        let advice =
            || format!("{name} must be the least and the most exchanges, from {fewest} to {MAX_TURNS}, such as [2, 4]");
        self.reader.checked(node.line, span.ok_or_else(advice))
    }
}

/// How many criteria can each have a question.
pub fn questions_allowed(pacing: &Pacing) -> usize {
    pacing.soft_limit.min(pacing.hard_limit.saturating_sub(FRAMING_TURNS)) as usize
}
