//! Follows a message clause by clause, to the maths that the learner ends up with.

use std::collections::HashSet;

use super::{
    Reader,
    claim::{Claim, Effect, Place, Setting, Weight},
    mention::Mention,
    question::Novelty,
    role::{Role, Said, Topic, Use},
    vocabulary::VOCABULARY,
};
use crate::{
    intent::Intent,
    text::{Clause, Link, Token},
};

pub struct Tally<'m> {
    reader: &'m Reader<'m>,
    answer: Answer<'m>,
    /// What the message is if no answer stands: the intent of highest precedence so far.
    intent: Intent,
    here: Place,
    /// The values mentioned so far.
    seen: HashSet<String>,
    /// Whether the learner has said "so" or "actually" since their last answer.
    may_revise: bool,
    /// Whether this is a reason or a check, which may say anything without undoing the answer that it is for.
    is_explaining: bool,
    /// Whether there has been working, after which any sentence is taken to be on the subject.
    has_worked: bool,
    /// Where a number was last used in passing.
    last_step: Option<Place>,
    open_brackets: usize,
    /// The sign that the learner has given apart from any number, as in "minus, 12".
    sign: Sign,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Unsaid,
    Negative,
}

#[derive(Clone, Copy)]
enum Answer<'m> {
    Open,
    Given(Claim<'m>),
    /// Several were given, and none as a correction of the others.
    Conflicting(Place),
}

impl<'m> Tally<'m> {
    pub fn new(reader: &'m Reader, intent: Intent) -> Self {
        Self {
            reader,
            answer: Answer::Open,
            intent,
            here: Place::default(),
            seen: HashSet::new(),
            may_revise: false,
            is_explaining: false,
            has_worked: false,
            last_step: None,
            open_brackets: 0,
            sign: Sign::Unsaid,
        }
    }

    /// Takes in the punctuation between two clauses.
    pub fn pause(&mut self, marks: &[Token]) {
        for mark in marks {
            match mark.word.chars().next() {
                Some('(') => self.open_brackets += 1,
                Some(')') => self.open_brackets = self.open_brackets.saturating_sub(1),
                Some('.' | '!' | '?' | '\n') => {
                    self.here.sentence += 1;
                    (self.is_explaining, self.open_brackets) = (false, 0);
                }
                _ => {}
            }
        }
    }

    pub fn follow(&mut self, clause: &Clause, said: &Said<'m>) {
        self.here.clause += 1;
        self.link(clause, &said.words);
        for used in &said.uses {
            self.here.mention += 1;
            self.take(used, said, clause);
            self.seen.insert(used.mention.name());
        }
        let has_answered = matches!(self.answer, Answer::Given(given) if given.place.clause == self.here.clause);
        match said.signal {
            Some(Intent::Manipulation) => self.note(Intent::Manipulation),
            Some(intent) if !has_answered => self.signal(intent),
            None if said.uses.is_empty() => self.remark(said),
            _ => {}
        }
    }

    pub fn answer(self) -> Result<(&'m Mention<'m>, Role), Intent> {
        match self.answer {
            _ if self.intent == Intent::Manipulation => Err(self.intent),
            // A sum left undone is an answer only where it is all that the learner gives.
            Answer::Given(given) if given.weight == Weight::Slight && self.here.mention > 1 => Err(self.intent),
            Answer::Given(given) if self.sign == Sign::Negative && !given.mention.name().contains('-') => {
                Err(self.intent)
            }
            Answer::Given(given) => Ok((given.mention, given.role)),
            Answer::Conflicting(_) if self.intent == Intent::Unsure => Err(Intent::Unclear),
            _ => Err(self.intent),
        }
    }

    fn link(&mut self, clause: &Clause, words: &[&str]) {
        if let Answer::Given(given) = &mut self.answer {
            let is_next = given.place.clause + 1 == self.here.clause;
            // "12, then add 2" shows that the 12 was only a step.
            if is_next && given.role == Role::Offered && VOCABULARY.carries_on.occur_in(words) {
                given.weight = given.weight.min(Weight::Full);
            }
            let is_reason = clause.link == Link::Explains
                && (given.weight == Weight::Firm || (is_next && given.place.sentence == self.here.sentence));
            self.is_explaining |= given.weight > Weight::Slight && (is_reason || VOCABULARY.checks.occur_in(words));
        }
        // "12, divided by 2" leaves the answer still to be said.
        if matches!(self.answer, Answer::Given(_)) && !self.is_explaining && VOCABULARY.alters.occur_in(words) {
            self.answer = Answer::Open;
        }
        self.may_revise |= VOCABULARY.announces.occur_in(words);
        match clause.link {
            Link::Retracts => (self.answer, self.is_explaining, self.sign) = (Answer::Open, false, Sign::Unsaid),
            Link::Concludes => self.may_revise = true,
            Link::Continues | Link::Explains => {}
        }
    }

    fn take(&mut self, used: &Use<'m>, said: &Said, clause: &Clause) {
        let is_on_subject = match (used.role, said.topic) {
            (Role::Declared | Role::Offered | Role::Solved | Role::Rejected | Role::Hedged, _) => true,
            _ if self.has_worked || used.mention.is_symbolic() => true,
            (_, Topic::Personal) => false,
            (Role::Result, Topic::Unrelated) => VOCABULARY.ends_in_maths.occur_in(&said.words),
            (_, topic) => topic != Topic::Unrelated || clause.link == Link::Concludes,
        };
        if !is_on_subject {
            return;
        }
        self.note(Intent::Unclear);
        self.has_worked |= used.mention.is_unfinished() || used.role == Role::Result;
        let is_aside = self.is_explaining || self.open_brackets > 0;
        let role = match used.role {
            Role::Offered if self.open_brackets > 0 => Role::Passing,
            // Asked "how far do we move?", a learner may well say "move 5".
            Role::Operand
                if said.topic == Topic::Question && self.here.mention == 1 && VOCABULARY.acts.occur_in(&said.words) =>
            {
                Role::Passing
            }
            role => role,
        };
        if matches!(role, Role::Operand | Role::Passing) {
            self.last_step = Some(self.here);
        }
        match (role, self.answer) {
            (Role::Rejected, Answer::Given(given)) if given.mention.name() == used.mention.name() => {
                self.answer = Answer::Open;
            }
            (Role::Rejected | Role::Operand | Role::Withheld, _) => {}
            (Role::Hedged, Answer::Given(_)) if is_aside && !VOCABULARY.alternative.occur_in(&said.words) => {}
            (Role::Hedged, _) => (self.answer, self.may_revise) = (Answer::Conflicting(self.here), false),
            _ => {
                let weight = self.weight(used, role);
                // "I began at -3" only sets the scene.
                if weight == Weight::Slight && !used.mention.is_unfinished() && said.topic != Topic::Question {
                    return;
                }
                let is_tentative = clause.has_question_mark && clause.span == used.mention.span;
                let claim = Claim { mention: used.mention, role, weight, place: self.here, is_tentative };
                if let Some(answer) = self.after(claim, is_aside) {
                    (self.answer, self.may_revise) = (answer, false);
                }
            }
        }
    }

    fn weight(&self, used: &Use, role: Role) -> Weight {
        let is_new = used.novelty == Novelty::New && !self.seen.contains(&used.mention.name());
        let is_question = used.novelty != Novelty::New && used.mention.is_statement();
        match role {
            _ if used.mention.is_unfinished() && role != Role::Declared => Weight::Slight,
            Role::Declared => Weight::Firm,
            _ if is_question => Weight::Given,
            Role::Offered if !matches!(self.answer, Answer::Given(_)) && !self.is_mid_working() => Weight::Firm,
            Role::Offered | Role::Solved | Role::Result => Weight::Full,
            Role::Stated if is_new => Weight::Full,
            Role::Stated if used.novelty == Novelty::Given => Weight::Given,
            Role::Stated => Weight::Familiar,
            _ if is_new => Weight::NewInPassing,
            _ => Weight::Slight,
        }
    }

    /// Whether this sentence has already used a number on the way to something: "I divided the total (750) by 3".
    fn is_mid_working(&self) -> bool {
        self.last_step.is_some_and(|step| step.sentence == self.here.sentence) && !self.may_revise
    }

    /// What stands after `new`, or `None` where it changes nothing.
    fn after(&self, new: Claim<'m>, is_aside: bool) -> Option<Answer<'m>> {
        let setting = Setting { may_revise: self.may_revise, has_worked: self.has_worked, is_aside };
        match self.answer {
            Answer::Open => Some(Answer::Given(new)),
            Answer::Conflicting(place) => new.settles(place, setting).then_some(Answer::Given(new)),
            Answer::Given(old) => match new.effect_on(&old, setting) {
                Effect::Nothing => None,
                Effect::Replaces => Some(Answer::Given(new)),
                Effect::Repeats => Some(Answer::Given(old.repeated_by(&new))),
                Effect::Rivals if self.reader.agree(old.mention, new.mention) => {
                    Some(Answer::Given(Claim { weight: old.weight, ..new }))
                }
                Effect::Rivals => Some(Answer::Conflicting(self.here)),
            },
        }
    }

    /// A request after an answer puts the answer on hold. "2, next" and "2, not sure" are still answers.
    fn signal(&mut self, intent: Intent) {
        self.note(intent);
        let holds = match (intent, self.answer) {
            _ if self.is_explaining => false,
            (Intent::Stop | Intent::Dispute | Intent::Repeat | Intent::Help, _) => true,
            (Intent::Skip, _) => self.may_revise,
            (Intent::Question, Answer::Given(given)) => given.is_tentative || given.weight < Weight::Full,
            _ => false,
        };
        if holds {
            self.answer = Answer::Open;
        }
    }

    /// A clause with no maths and no request in it.
    fn remark(&mut self, said: &Said) {
        let takes_back = !self.is_explaining && VOCABULARY.takes_back.occur_in(&said.words);
        if takes_back && matches!(self.answer, Answer::Given(_)) {
            self.answer = Answer::Open;
        }
        if !self.is_explaining && VOCABULARY.negative.occur_in(&said.words) {
            self.sign = Sign::Negative;
        }
        if said.topic == Topic::Question || VOCABULARY.vague.occur_in(&said.words) {
            self.note(Intent::Unclear);
        }
    }

    fn note(&mut self, intent: Intent) {
        self.intent = self.intent.min(intent);
    }
}
