//! Follows a message clause by clause, to the maths that the learner ends up with.

use std::collections::HashSet;

use super::{
    Reader,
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
    open_brackets: usize,
}

/// How many sentences, clauses and mentions have gone before.
#[derive(Clone, Copy, Default)]
struct Place {
    sentence: usize,
    clause: usize,
    mention: usize,
}

#[derive(Clone, Copy)]
enum Answer<'m> {
    Open,
    Given(Given<'m>),
    /// Several were given, and none as a correction of the others.
    Conflicting(Place),
}

#[derive(Clone, Copy)]
struct Given<'m> {
    mention: &'m Mention<'m>,
    role: Role,
    weight: Weight,
    place: Place,
    is_tentative: bool,
}

/// How strongly a mention claims to be the answer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// Arithmetic still to be done, or a number mentioned in passing that is not new.
    Slight,
    /// Repeats what the question says.
    Given,
    NewInPassing,
    Familiar,
    /// A result, or a new number that a sentence states.
    Full,
    /// Given outright, so that what follows is its working.
    Firm,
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
            open_brackets: 0,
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
        self.may_revise |= VOCABULARY.announces.occur_in(words);
        match clause.link {
            Link::Retracts => (self.answer, self.is_explaining) = (Answer::Open, false),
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
        match (role, self.answer) {
            (Role::Rejected, Answer::Given(given)) if given.mention.name() == used.mention.name() => {
                self.answer = Answer::Open
            }
            (Role::Rejected | Role::Operand | Role::Withheld, _) => {}
            (Role::Hedged, Answer::Given(_)) if is_aside && !VOCABULARY.alternative.occur_in(&said.words) => {}
            (Role::Hedged, _) => (self.answer, self.may_revise) = (Answer::Conflicting(self.here), false),
            _ => {
                let weight = self.weight(used, role);
                let is_tentative = clause.has_question_mark && clause.span == used.mention.span;
                let given = Given { mention: used.mention, role, weight, place: self.here, is_tentative };
                if let Some(answer) = self.after(given, is_aside) {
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
            Role::Offered | Role::Solved if is_question => Weight::Given,
            Role::Offered if !matches!(self.answer, Answer::Given(_)) => Weight::Firm,
            Role::Offered | Role::Solved | Role::Result => Weight::Full,
            Role::Stated if is_new => Weight::Full,
            Role::Stated if used.novelty == Novelty::Given => Weight::Given,
            Role::Stated => Weight::Familiar,
            _ if is_new => Weight::NewInPassing,
            _ => Weight::Slight,
        }
    }

    /// What stands after `new`, or `None` where it changes nothing.
    fn after(&self, new: Given<'m>, is_aside: bool) -> Option<Answer<'m>> {
        let is_outright = matches!(new.role, Role::Declared | Role::Offered | Role::Solved);
        let old = match self.answer {
            Answer::Open => return Some(Answer::Given(new)),
            Answer::Conflicting(place) => {
                let is_worked_out = matches!(new.role, Role::Declared | Role::Result)
                    || (self.has_worked && place.sentence < self.here.sentence);
                return (new.weight >= Weight::Familiar && (self.may_revise || is_worked_out))
                    .then_some(Answer::Given(new));
            }
            Answer::Given(old) => old,
        };
        let in_sentence = old.place.sentence == self.here.sentence;
        let conflict = || {
            if self.reader.agree(old.mention, new.mention) {
                Answer::Given(Given { weight: old.weight, ..new })
            } else {
                Answer::Conflicting(self.here)
            }
        };
        let replaces = match new.role {
            _ if old.weight == Weight::Slight => true,
            _ if new.weight == Weight::Slight => false,
            // Said again, an answer outweighs the other numbers of its sentence. It keeps the unit that it had.
            _ if old.mention.name() == new.mention.name() && !is_outright && new.role != Role::Result => {
                return Some(Answer::Given(Given {
                    weight: old.weight.max(Weight::Familiar),
                    place: self.here,
                    ..old
                }));
            }
            _ if is_outright && self.may_revise => true,
            Role::Declared if old.role != Role::Declared => true,
            _ if is_aside => false,
            _ if is_outright && (old.weight == Weight::Firm || self.is_rival(old, new)) => return Some(conflict()),
            _ if old.weight == Weight::Firm => {
                self.may_revise && new.role == Role::Result && old.role != Role::Declared
            }
            Role::Declared | Role::Offered | Role::Solved | Role::Result => true,
            _ if !in_sentence => new.weight >= if self.may_revise { Weight::NewInPassing } else { Weight::Full },
            _ if new.weight == old.weight && old.role == new.role && !self.has_worked && !self.may_revise => {
                return Some(conflict());
            }
            _ if old.place.clause == self.here.clause => new.weight > old.weight,
            _ => new.weight >= old.weight || (self.may_revise && new.weight >= Weight::Familiar),
        };
        replaces.then_some(Answer::Given(new))
    }

    /// Whether `new` comes straight after `old`, as another guess and not as the next step: "x = 2, x = 3".
    fn is_rival(&self, old: Given, new: Given) -> bool {
        let is_next = old.place.mention + 1 == self.here.mention && old.place.sentence == self.here.sentence;
        let is_alike = new.role != Role::Solved || old.role == Role::Solved;
        is_next && is_alike && old.weight == Weight::Full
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
        if said.topic == Topic::Question || VOCABULARY.vague.occur_in(&said.words) {
            self.note(Intent::Unclear);
        }
    }

    fn note(&mut self, intent: Intent) {
        self.intent = self.intent.min(intent);
    }
}
