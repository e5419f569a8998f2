//! A mention's claim to be the answer, and what a later claim does to an earlier one.

use super::{
    Role,
    mention::{Maths, Mention},
};

#[derive(Clone, Copy)]
pub struct Claim<'m> {
    pub mention: &'m Mention<'m>,
    pub role: Role,
    pub weight: Weight,
    pub place: Place,
    /// Whether it is only the maths and a question mark.
    pub is_tentative: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Arithmetic still to be done, or a number mentioned in passing that is not new.
    Slight,
    /// Repeats what the question says.
    Given,
    NewInPassing,
    /// States a value that the question or the working already has.
    Familiar,
    /// A result, or a new number that a sentence states.
    Full,
    /// Given outright, so that what follows is its working.
    Firm,
}

/// How many sentences, clauses and mentions have gone before.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub sentence: usize,
    pub clause: usize,
    pub mention: usize,
}

/// What has been said around a claim.
#[derive(Clone, Copy)]
pub struct Setting {
    /// It comes after "so" or "actually".
    pub may_revise: bool,
    pub has_worked: bool,
    /// It is in a reason, a check or brackets.
    pub is_aside: bool,
}

pub enum Effect {
    Nothing,
    Replaces,
    Repeats,
    /// Is a second answer, unless the two agree.
    Rivals,
}

impl Claim<'_> {
    pub fn effect_on(&self, old: &Self, setting: Setting) -> Effect {
        let replaces_if = |condition| if condition { Effect::Replaces } else { Effect::Nothing };
        let is_outright = matches!(self.role, Role::Declared | Role::Offered | Role::Solved);
        let is_prose = matches!(self.role, Role::Stated | Role::Passing);
        if old.weight == Weight::Slight || self.weight == Weight::Slight {
            replaces_if(old.weight == Weight::Slight)
        } else if is_prose && old.mention.name() == self.mention.name() {
            Effect::Repeats
        } else if (is_outright && setting.may_revise) || (self.role == Role::Declared && old.role != Role::Declared) {
            Effect::Replaces
        } else if setting.is_aside {
            Effect::Nothing
        } else if is_outright && (old.weight == Weight::Firm || self.is_next_guess(old)) {
            Effect::Rivals
        } else if old.weight == Weight::Firm {
            replaces_if(setting.may_revise && self.role == Role::Result && old.role != Role::Declared)
        } else if !is_prose {
            Effect::Replaces
        } else if old.place.sentence < self.place.sentence {
            replaces_if(self.weight >= if setting.may_revise { Weight::NewInPassing } else { Weight::Full })
        } else if (self.weight, self.role) == (old.weight, old.role) && !setting.has_worked && !setting.may_revise {
            Effect::Rivals
        } else if old.place.clause == self.place.clause {
            replaces_if(self.weight > old.weight)
        } else {
            replaces_if(self.weight >= old.weight || (setting.may_revise && self.weight >= Weight::Familiar))
        }
    }

    /// Whether it ends a doubt that was raised at `doubt`, as "2 or 3... so 2" does.
    pub fn settles(&self, doubt: Place, setting: Setting) -> bool {
        let is_worked_out = matches!(self.role, Role::Declared | Role::Result)
            || (setting.has_worked && doubt.sentence < self.place.sentence);
        self.weight >= Weight::Familiar && (setting.may_revise || is_worked_out)
    }

    /// Said again, an answer outweighs the other numbers of its new sentence. The last unit given is its unit.
    pub fn repeated_by(&self, again: &Self) -> Self {
        let has_unit = matches!(&again.mention.maths, Maths::Number(quantity) if quantity.has_unit());
        let mention = if has_unit { again.mention } else { self.mention };
        Self { mention, weight: self.weight.max(Weight::Familiar), place: again.place, ..*self }
    }

    /// Whether it comes straight after `old`, and not as the next step: "x = 2, x = 3".
    fn is_next_guess(&self, old: &Self) -> bool {
        let is_next = old.place.mention + 1 == self.place.mention && old.place.sentence == self.place.sentence;
        let is_alike = self.role != Role::Solved || old.role == Role::Solved;
        is_next && is_alike && old.weight == Weight::Full
    }
}
