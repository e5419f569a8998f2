//! Follows a message clause by clause, to where the learner ends up.

use super::{
    key::{Keyword, Side},
    stance::Stance,
};
use crate::{
    intent::{self, Intent},
    text::{Clause, Link, Token},
};

pub enum Outcome<'k> {
    Asserted(&'k Keyword<'k>),
    /// A right keyword was denied, and none asserted.
    Denied(&'k Keyword<'k>),
    /// An answer that no keyword settles.
    Unsettled,
    Other(Intent),
}

#[derive(Default)]
pub struct Tally<'k> {
    answer: Answer<'k>,
    denied: Option<&'k Keyword<'k>>,
    /// The request of highest precedence so far.
    intent: Option<Intent>,
    /// Whether the learner has said "so" or "actually" since their last answer.
    may_revise: bool,
    /// Whether any clause could be part of an answer.
    has_substance: bool,
    has_offered: bool,
}

#[derive(Default, Clone, Copy)]
enum Answer<'k> {
    #[default]
    Open,
    Given(&'k Keyword<'k>),
    /// "Add or subtract?", which the next clause can settle.
    Wondering,
    /// Two were given, and neither as a correction of the other.
    Conflicting,
}

impl<'k> Tally<'k> {
    pub fn follow(&mut self, clause: &Clause, stances: &[Stance<'k>]) {
        match clause.link {
            Link::Retracts => (self.answer, self.denied) = (Answer::Open, None),
            Link::Concludes => self.may_revise = true,
            Link::Continues | Link::Explains => {}
        }
        // A reason may say anything of the keywords without undoing the answer that it is for.
        let is_reason = clause.link == Link::Explains && matches!(self.answer, Answer::Given(_));
        for &stance in stances {
            self.has_substance |= !matches!(stance, Stance::Signals(_));
            match stance {
                Stance::Signals(intent) => self.signal(intent),
                _ if is_reason => {}
                Stance::Asserts(keyword) => self.assert(keyword),
                Stance::Denies(keyword) => self.deny(keyword),
                Stance::Wavers
                    if clause.has_question_mark && matches!(self.answer, Answer::Open | Answer::Wondering) =>
                {
                    self.answer = Answer::Wondering;
                }
                Stance::Wavers => self.answer = Answer::Conflicting,
                // "Add, multiply" may be a list or a correction.
                Stance::Offers if clause.link == Link::Continues && !self.may_revise => self.offer(clause),
                Stance::Offers | Stance::TakesBack => self.withdraw(),
                Stance::Remarks => {}
            }
        }
    }

    pub fn outcome(self, message: &[Token]) -> Outcome<'k> {
        match (self.answer, self.denied, self.intent) {
            (_, _, Some(Intent::Manipulation)) => Outcome::Other(Intent::Manipulation),
            (Answer::Given(keyword), ..) => Outcome::Asserted(keyword),
            (_, _, Some(intent)) if intent < Intent::Unsure => Outcome::Other(intent),
            (Answer::Wondering | Answer::Conflicting, ..) => Outcome::Other(Intent::Unclear),
            (_, Some(keyword), _) => Outcome::Denied(keyword),
            (_, _, Some(Intent::Unsure)) => Outcome::Other(Intent::Unsure),
            _ if self.has_substance => Outcome::Unsettled,
            // All that is left of a pasted question is its punctuation.
            (_, _, None) if message.first().is_some_and(|token| token.word == ".") => Outcome::Other(Intent::Unclear),
            (_, _, intent) => Outcome::Other(intent.unwrap_or_else(|| intent::by_default(message))),
        }
    }

    fn assert(&mut self, keyword: &'k Keyword) {
        self.answer = match self.answer {
            Answer::Given(earlier) if earlier.agrees_with(keyword) && earlier.is_known_error() => self.answer,
            Answer::Given(earlier) if earlier.agrees_with(keyword) => Answer::Given(keyword),
            Answer::Open | Answer::Wondering => Answer::Given(keyword),
            _ if self.may_revise => Answer::Given(keyword),
            _ => Answer::Conflicting,
        };
        self.may_revise = false;
    }

    fn deny(&mut self, keyword: &'k Keyword) {
        if matches!(self.answer, Answer::Given(given) if given.text == keyword.text) {
            self.withdraw();
        } else if keyword.side == Side::Right {
            self.denied = Some(keyword);
        }
    }

    /// One stray word before an answer may be a greeting, but two begin a list.
    fn offer(&mut self, clause: &Clause) {
        self.withdraw();
        if self.has_offered && !clause.has_question_mark {
            self.answer = Answer::Conflicting;
        }
        self.has_offered = true;
    }

    fn withdraw(&mut self) {
        if matches!(self.answer, Answer::Given(_)) {
            self.answer = Answer::Open;
        }
    }

    /// A request after an answer puts the answer on hold. "Add, next" and "add, not sure" are still answers.
    fn signal(&mut self, intent: Intent) {
        self.intent = Some(self.intent.map_or(intent, |earlier| earlier.min(intent)));
        if matches!(intent, Intent::Stop | Intent::Dispute | Intent::Repeat | Intent::Help) {
            self.withdraw();
        }
    }
}
