//! Chooses an exam's next question: its phase, what it is for, and which criterion it aims at.

use meno_content::objective::{Objective, Scaffolding};
use meno_proto::v1::{Phase, ProbeKind, Stance};

use super::{Asked, Proctor};
use crate::modes::{Heard, Probe, Reading};
use crate::state::count;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub objective: &'a Objective,
    /// With the learner's last turn counted.
    pub exam: &'a Proctor,
    pub reading: Reading,
    pub heard: Heard<'a>,
}

impl Plan<'_> {
    pub fn next(self) -> Probe {
        let probe = match self.exam.phase() {
            _ if self.room() == 0 => None,
            Phase::Opening | Phase::Unspecified => self.warm_up().or_else(|| self.explore()),
            Phase::Exploration => self.explore().or_else(|| self.challenge()),
            Phase::Challenge => self.challenge(),
            Phase::Synthesis => None,
        };
        probe.unwrap_or_else(|| self.synthesis())
    }

    /// Whether a turn can go by, and leave two for synthesis and for each criterion that has had no question.
    pub fn has_a_turn_to_spare(self) -> bool {
        let unasked = self.least_covered().filter(|&criterion| !self.has_opened(criterion)).count();
        self.turns_left() > 2 * (count(unasked) + 1)
    }

    /// The author's simpler prompt in place of the open question, where there is one.
    pub fn in_simpler_words(self) -> Option<Probe> {
        let open = self.exam.open().filter(|open| open.phase == Phase::Exploration && !is_follow_up(open.kind))?;
        self.simpler(open.criterion?)
    }

    /// How many more questions can be asked before synthesis.
    fn room(self) -> u32 {
        let pacing = self.objective.pacing;
        let before_the_soft_limit = pacing.soft_limit.saturating_sub(self.exam.on_subject);
        if self.heard.time_is_up { 0 } else { before_the_soft_limit.min(self.turns_left().saturating_sub(1)) }
    }

    fn turns_left(self) -> u32 {
        self.objective.pacing.hard_limit.saturating_sub(self.exam.turns)
    }

    fn warm_up(self) -> Option<Probe> {
        let not_ready = matches!(self.heard.observation.stance(), Stance::Unprepared | Stance::Confused)
            || self.reading == Reading::Help;
        (not_ready && !self.answered() && self.asked_in(Phase::Opening) == 1)
            .then(|| Probe::new(Phase::Opening, ProbeKind::WarmUp))
    }

    fn explore(self) -> Option<Probe> {
        let ((least, most), asked) = (self.objective.pacing.exploration, self.asked_in(Phase::Exploration));
        let unasked: Vec<_> = self.least_covered().filter(|&criterion| !self.has_opened(criterion)).collect();
        // A follow-up must never take the place of a criterion's only question.
        let has_time = count(unasked.len()) < most.saturating_sub(asked).min(self.room());
        let response = match asked {
            0 => self.first_starter(),
            _ if !has_time => None,
            _ if self.answered() => self.follow_up(),
            _ => self.way_in(),
        };
        response
            .or_else(|| unasked.first().map(|&criterion| self.starter(criterion)))
            .or_else(|| self.revisit().filter(|_| has_time))
            .or_else(|| (asked < least).then(|| self.general()))
    }

    /// The author's first is the most accessible.
    fn first_starter(self) -> Option<Probe> {
        let first = self.objective.initial_prompts.first()?;
        Some(exploring(ProbeKind::Starter, first.criterion).saying(&first.text))
    }

    /// One follow-up to a starter's answer, and none to a follow-up's.
    fn follow_up(self) -> Option<Probe> {
        let open = self.exam.open().filter(|open| !is_follow_up(open.kind))?;
        let unmet = open.criterion.filter(|&criterion| !self.exam.coverage.is_met(criterion));
        let probe = match (self.exam.coverage.mistaken(self.heard.findings), unmet) {
            (Some(mistaken), _) => exploring(ProbeKind::Reconsider, Some(mistaken)),
            (None, Some(unmet)) if self.heard.findings.is_empty() => exploring(ProbeKind::Why, Some(unmet)),
            (None, Some(unmet)) => exploring(ProbeKind::More, Some(unmet)),
            // A learner who is doing well is asked why just once, and gets to the challenge sooner.
            (None, None) if !self.has_asked(|asked| asked.kind == ProbeKind::Why) => {
                exploring(ProbeKind::Why, open.criterion)
            }
            (None, None) => return None,
        };
        Some(probe.picking_up(self.heard))
    }

    /// After nothing on the subject: the same criterion from another side, and the next time another criterion.
    fn way_in(self) -> Option<Probe> {
        let open = self.exam.open().filter(|open| self.reading != Reading::Skip && !is_follow_up(open.kind))?;
        let simpler = open.criterion.and_then(|criterion| self.simpler(criterion));
        let first_miss = self.exam.off_subject_in_a_row == 1 && open.kind == ProbeKind::Starter;
        simpler.or_else(|| first_miss.then(|| exploring(ProbeKind::WayIn, open.criterion)))
    }

    fn simpler(self, criterion: usize) -> Option<Probe> {
        let allowed = match self.objective.conduct.scaffolding {
            Scaffolding::None => 0,
            Scaffolding::Light => 1,
            Scaffolding::Full => usize::MAX,
        };
        let is_stuck = matches!(self.heard.observation.stance(), Stance::Confused | Stance::Unprepared)
            || matches!(self.reading, Reading::Help | Reading::Question);
        let prompts = self.objective.rubric.get(criterion).filter(|_| is_stuck)?.simpler_prompts.iter().take(allowed);
        Some(exploring(ProbeKind::Simpler, Some(criterion)).saying(self.fresh(prompts)?))
    }

    /// The author's words where some are left, and else a question about the criterion's title.
    fn starter(self, criterion: usize) -> Probe {
        self.authored(Some(criterion)).unwrap_or_else(|| exploring(ProbeKind::Starter, Some(criterion)))
    }

    fn authored(self, criterion: Option<usize>) -> Option<Probe> {
        let starters = self.objective.initial_prompts.iter().filter(|starter| starter.criterion == criterion);
        let own = criterion.and_then(|index| self.objective.rubric.get(index)).into_iter().flat_map(|one| &one.prompts);
        let text = self.fresh(starters.map(|starter| &starter.text).chain(own))?;
        Some(exploring(ProbeKind::Starter, criterion).saying(text))
    }

    /// Another chance at what is not yet met, in the author's words if there are any.
    fn revisit(self) -> Option<Probe> {
        let mut unmet = self.least_covered().filter(|&criterion| !self.exam.coverage.is_met(criterion)).peekable();
        unmet.peek()?;
        let anything_else = || !self.has_asked(|asked| asked.kind == ProbeKind::More && asked.criterion.is_none());
        (unmet.find_map(|criterion| self.authored(Some(criterion))))
            .or_else(|| self.authored(None))
            .or_else(|| (!self.answered()).then(|| exploring(ProbeKind::WarmUp, None)))
            .or_else(|| anything_else().then(|| exploring(ProbeKind::More, None)))
    }

    fn general(self) -> Probe {
        let mut criteria = [None].into_iter().chain(self.least_covered().map(Some));
        criteria.find_map(|criterion| self.authored(criterion)).unwrap_or_else(|| {
            let kind = if self.answered() { ProbeKind::Example } else { ProbeKind::WarmUp };
            exploring(kind, None).picking_up(self.heard)
        })
    }

    fn challenge(self) -> Option<Probe> {
        let ((least, most), asked) = (self.objective.pacing.challenge, self.asked_in(Phase::Challenge));
        let earned = asked > 0 || self.exam.coverage.is_half_met();
        if !earned || asked >= most || asked >= least && !self.answered() {
            return None;
        }
        let left = count(self.objective.challenge_prompts.iter().filter(|text| self.is_fresh(text)).count());
        let after_a_challenge = self.exam.open().is_some_and(|open| open.kind == ProbeKind::Challenge);
        let wants_example = !self.has_asked(|asked| asked.kind == ProbeKind::Example);
        if after_a_challenge && self.answered() && wants_example && left < (most - asked).min(self.room()) {
            return Some(Probe::new(Phase::Challenge, ProbeKind::Example).picking_up(self.heard));
        }
        let challenge = Probe::new(Phase::Challenge, ProbeKind::Challenge);
        match self.fresh(self.objective.challenge_prompts.iter()) {
            Some(text) => Some(challenge.saying(text)),
            None => (asked < least).then_some(challenge),
        }
    }

    fn synthesis(self) -> Probe {
        let reflects = self.exam.phase() != Phase::Synthesis && self.turns_left() >= 2 && !self.heard.time_is_up;
        let kind = if reflects && self.answered() { ProbeKind::Reflection } else { ProbeKind::LastThoughts };
        Probe::new(Phase::Synthesis, kind)
    }

    fn answered(self) -> bool {
        self.heard.observation.on_subject
    }

    fn least_covered(self) -> impl Iterator<Item = usize> {
        self.exam.coverage.least_covered().into_iter()
    }

    /// A question that is put another way is still one question, and so costs no other its follow-up.
    fn asked_in(self, phase: Phase) -> u32 {
        let is_new = |asked: &&Asked| !matches!(asked.kind, ProbeKind::WayIn | ProbeKind::Simpler);
        count(self.exam.asked.iter().filter(|asked| asked.phase == phase).filter(is_new).count())
    }

    fn has_asked(self, matches: impl Fn(&Asked) -> bool) -> bool {
        self.exam.asked.iter().any(matches)
    }

    fn has_opened(self, criterion: usize) -> bool {
        self.has_asked(|asked| asked.criterion == Some(criterion) && asked.kind == ProbeKind::Starter)
    }

    fn fresh<'t>(self, mut prompts: impl Iterator<Item = &'t String>) -> Option<&'t String> {
        prompts.find(|text| self.is_fresh(text))
    }

    fn is_fresh(self, prompt: &str) -> bool {
        let id = Probe::id_of(prompt);
        !self.has_asked(|asked| asked.id == id)
    }
}

fn exploring(kind: ProbeKind, criterion: Option<usize>) -> Probe {
    Probe { criterion, ..Probe::new(Phase::Exploration, kind) }
}

fn is_follow_up(kind: ProbeKind) -> bool {
    matches!(kind, ProbeKind::Why | ProbeKind::Example | ProbeKind::More | ProbeKind::Reconsider)
}
