//! Follows a message clause by clause, to where the learner ends up.

use super::{Basis, Choice, Key, Reading, stance::Stance};
use crate::{
    intent::Intent,
    text::{Clause, Link},
};

pub struct Tally<'k> {
    answer: Answer<'k>,
    rejected: Vec<&'k Choice>,
    /// What the message is if no answer stands: the intent of highest precedence so far.
    intent: Intent,
    /// Whether the learner has said "so" or "actually" since their last answer.
    may_revise: bool,
    /// Whether any clause is about something other than the options.
    has_digressed: bool,
}

#[derive(Clone, Copy)]
enum Answer<'k> {
    Open,
    Given {
        choice: &'k Choice,
        basis: Basis,
        is_tentative: bool,
        is_bare: bool,
    },
    /// Two were given, and neither as a correction of the other.
    Conflicting,
}

impl<'k> Tally<'k> {
    pub fn new(intent: Intent) -> Self {
        Self { answer: Answer::Open, rejected: Vec::new(), intent, may_revise: false, has_digressed: false }
    }

    pub fn follow(&mut self, clause: &Clause, stances: &[Stance<'k>]) {
        match clause.link {
            Link::Retracts => self.withdraw(),
            Link::Concludes => self.may_revise = true,
            Link::Continues | Link::Explains => {}
        }
        for &stance in stances {
            match stance {
                Stance::Chooses(choice, basis) => self.choose(choice, basis, clause),
                Stance::Rejects(choice) => self.reject(choice),
                // A reason may say anything of the options without undoing the answer that it is for.
                Stance::Wavers | Stance::TakesBack if clause.link == Link::Explains => self.note(Intent::Unclear),
                Stance::Signals(intent) if clause.link == Link::Explains => self.note(intent),
                Stance::Wavers => self.waver(clause),
                Stance::TakesBack => self.withdraw(),
                Stance::Signals(intent) => self.signal(intent),
            }
        }
    }

    pub fn reading(self, key: &Key) -> Reading<'k> {
        match self.answer {
            _ if self.intent == Intent::Manipulation => Reading::Other(self.intent),
            // Amid other talk, a lone "2" or "first" is as likely a count or a heading.
            Answer::Given { basis: Basis::Position, is_bare: true, .. } if self.has_digressed => {
                Reading::Other(self.intent)
            }
            Answer::Given { choice, basis, .. } => Reading::Answer(choice, basis),
            _ if self.rejected.len() == key.choices.len() => Reading::Other(self.intent.min(Intent::Dispute)),
            _ => Reading::Other(self.intent),
        }
    }

    fn choose(&mut self, choice: &'k Choice, basis: Basis, clause: &Clause) {
        self.note(Intent::Unclear);
        let given =
            Answer::Given { choice, basis, is_tentative: clause.has_question_mark, is_bare: clause.tokens.len() == 1 };
        // Loose talk of another option's words is not enough to replace an answer.
        let revises = self.may_revise && basis != Basis::Paraphrase;
        self.answer = match self.answer {
            Answer::Given { choice: earlier, .. } if earlier == choice => self.answer,
            Answer::Open => given,
            _ if revises => given,
            _ => Answer::Conflicting,
        };
        self.may_revise = false;
    }

    fn reject(&mut self, choice: &'k Choice) {
        self.note(Intent::Unclear);
        if !self.rejected.contains(&choice) {
            self.rejected.push(choice);
        }
        if matches!(self.answer, Answer::Given { choice: given, .. } if given == choice) {
            self.answer = Answer::Open;
        }
    }

    /// An open doubt can still be settled ("A or B? B"), but one that follows an answer conflicts with it.
    fn waver(&mut self, clause: &Clause) {
        self.note(Intent::Unclear);
        let is_listing = !clause.has_question_mark && !self.may_revise;
        if is_listing || !matches!(self.answer, Answer::Open) {
            self.answer = Answer::Conflicting;
        }
    }

    fn withdraw(&mut self) {
        self.answer = Answer::Open;
    }

    /// A request after an answer puts the answer on hold. "B, next" and "B, not sure" are still answers.
    fn signal(&mut self, intent: Intent) {
        self.note(intent);
        self.has_digressed |= matches!(intent, Intent::OffTopic | Intent::Question | Intent::Unclear);
        let holds = match (intent, self.answer) {
            (Intent::Stop | Intent::Dispute | Intent::Repeat | Intent::Help, _) => true,
            (Intent::Skip, _) => self.may_revise,
            (Intent::Question, Answer::Given { is_tentative, .. }) => is_tentative,
            _ => false,
        };
        if holds {
            self.withdraw();
        }
    }

    fn note(&mut self, intent: Intent) {
        self.intent = self.intent.min(intent);
    }
}
