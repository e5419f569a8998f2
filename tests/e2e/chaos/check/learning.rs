//! Attempts, keys and grades are what they would be with no fault, going by what each learner meant.

use meno_proto::v1::{Mode, Move, Status};

use super::{Checker, Found, Rule};
use crate::chaos::course::ATTEMPT_SCORES;
use crate::chaos::history::{Ack, Meant};

const ROUNDING: f64 = 1e-9;

/// Where a learner stands.
struct Standing {
    mode: Mode,
    item: usize,
    misses: usize,
    /// For each item, once it is settled.
    scores: Vec<Option<f64>>,
}

impl Standing {
    fn take(&mut self, meant: Meant) {
        let (score, moves_on) = match meant {
            Meant::Right => (Some(ATTEMPT_SCORES[self.misses]), self.mode != Mode::Practice),
            Meant::Wrong if self.misses + 1 < ATTEMPT_SCORES.len() => return self.misses += 1,
            Meant::Wrong | Meant::Skip => (Some(0.0), true),
            Meant::TeachBack => (None, true),
            Meant::Meets(item) => return self.scores[item] = Some(1.0),
            Meant::Distress | Meant::Aside => return,
        };
        if let Some(settled) = self.scores.get_mut(self.item) {
            *settled = settled.or(score);
        }
        if moves_on {
            (self.item, self.misses) = (self.item + 1, 0);
        }
    }

    fn score(&self) -> f64 {
        self.scores.iter().flatten().sum::<f64>() / f64::from(u32::try_from(self.scores.len()).unwrap())
    }

    fn check_attempts(&self, ack: &Ack, found: &mut Found) {
        let (due, given) = ((self.item, self.misses), (ack.session.item_index as usize, ack.session.attempts as usize));
        if self.mode != Mode::Proctor && ack.session.status() == Status::Active && given != due {
            let detail = format!("after {:?}, the item and its misses are {given:?}, and not {due:?}", ack.act);
            found.add(Rule::AttemptsKept, &ack.session.session_id, detail);
        }
    }

    /// A key may be shown once its item is settled, which takes a `REVEAL` or the learner's own right answer.
    fn check_keys(&self, ack: &Ack, found: &mut Found) {
        let (reply, prompt) = (ack.reply.clone().unwrap_or_default(), ack.session.prompt.clone().unwrap_or_default());
        let reveals = reply.moves().any(|made| made == Move::Reveal);
        for item in (0..self.scores.len()).filter(|&item| self.scores[item].is_none()) {
            let key = ack.tenant.key(self.mode, item);
            if [&reply.text, &reply.lead, &prompt.text].iter().any(|shown| shown.contains(&key)) {
                found.add(Rule::KeyKept, &ack.session.session_id, format!("{key:?} is in {:?}", reply.text));
            }
        }
        if reveals && !(self.misses == 0 && matches!(ack.meant(), Some(Meant::Wrong | Meant::Skip))) {
            found.add(Rule::KeyKept, &ack.session.session_id, format!("{:?} got a REVEAL", ack.act));
        }
    }
}

impl Checker<'_> {
    pub(super) fn learning(&self, found: &mut Found) {
        for (&id, acks) in &self.conversations {
            let (mode, scores) = (acks[0].session.mode(), vec![None; acks[0].tenant.items()]);
            let mut standing = Standing { mode, item: 0, misses: 0, scores };
            for ack in acks {
                standing.take(ack.meant().unwrap_or(Meant::Aside));
                standing.check_attempts(ack, found);
                standing.check_keys(ack, found);
            }
            self.graded(id, &standing, found);
        }
    }

    fn graded(&self, id: &str, standing: &Standing, found: &mut Found) {
        let grade = self.history.views.get(id).and_then(|view| view.grade.as_ref());
        let revision = grade.map_or(0, |grade| grade.revision as usize);
        let events =
            ["grade_recorded", "grade_released", "grading_failed"].map(|kind| self.events_of(id, kind).count());
        let due = usize::from(self.has_ended(id));
        // An exam's grade waits for an instructor.
        let releases = if standing.mode == Mode::Proctor { 0 } else { due };
        if (revision, events) != (due, [due, releases, 0]) {
            let detail = format!("{due} due; revision {revision}; recorded, released and failed: {events:?}");
            found.add(Rule::GradedOnce, id, detail);
        }

        let earned = standing.score();
        for grade in self.history.grades_seen.iter().filter(|grade| grade.session_id == id).chain(grade) {
            if grade.score.is_none_or(|score| (score - earned).abs() > ROUNDING) {
                let detail = format!("{:?} earned {earned}, and was given {:?}", standing.mode, grade.score);
                found.add(Rule::ScoreEarned, id, detail);
            }
        }
    }
}
