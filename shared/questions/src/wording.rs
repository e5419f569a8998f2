//! Every question's wording. The arguments are inline Markdown.

use crate::english::inflection::capitalised;
use crate::text::{Phrase, Token};

/// What stands in a sentence for the word that was taken out.
const GAP: &str = r"\_\_\_\_\_";

/// A kind of question, with the parts of the lesson that go into it. `inverted` is a clause in question order.
pub enum Ask {
    Meaning { be: String, term: String },
    Name { meaning: String },
    Subject { predicate: String, is_person: bool },
    Object { inverted: String },
    Use { inverted: String },
    Duration { inverted: String },
    Method { aim: String },
    Ending { opening: String },
    Term { description: String },
    Count { things: String, inverted: String },
    Place { inverted: String },
    Time { inverted: String },
    Means { inverted: String },
    Reason { inverted: String },
    Occasion { inverted: String },
    Outcome { condition: String, is_past: bool },
    Action { do_form: &'static str, subject: String },
    Truth { subject: String },
    Description { term: String },
    Cell { column: String, row: String },
}

impl Ask {
    /// The question, with no capital or question mark, so that a condition can go before or after it.
    pub fn words(&self) -> String {
        match self {
            Self::Meaning { be, term } => format!("what {be} {term}"),
            Self::Name { meaning } => format!("what is the name for {meaning}"),
            Self::Subject { predicate, is_person: true } => format!("who {predicate}"),
            Self::Subject { predicate, .. } => format!("which of these {predicate}"),
            Self::Object { inverted } => format!("what {inverted}"),
            Self::Duration { inverted } => format!("for how long {inverted}"),
            Self::Term { description } => {
                format!("which term goes with the idea “{}”", description.trim_end_matches('.'))
            }
            Self::Method { aim } => format!("what do you do to {aim}"),
            Self::Ending { opening } => format!("which ending fits “{} …”", capitalised(opening)),
            Self::Use { inverted } => format!("what {inverted} for"),
            Self::Count { things, inverted } => format!("how many {things} {inverted}"),
            Self::Place { inverted } => format!("where {inverted}"),
            Self::Time { inverted } | Self::Occasion { inverted } => format!("when {inverted}"),
            Self::Means { inverted } => format!("how {inverted}"),
            Self::Reason { inverted } => format!("why {inverted}"),
            Self::Outcome { condition, is_past: true } => format!("what happened {condition}"),
            Self::Outcome { condition, .. } => format!("what happens {condition}"),
            Self::Action { do_form, subject } => format!("what {do_form} {subject} do"),
            Self::Truth { subject } => format!("which is true of {subject}"),
            Self::Description { term } => format!("which description fits “{term}”"),
            Self::Cell { column, row } => format!("which goes with {row} under “{column}”"),
        }
    }
}

pub fn with_gap(words: &[Token], gap: std::ops::Range<usize>) -> String {
    let space = |index: usize| if words.get(index).is_some_and(|token| token.follows_space) { " " } else { "" };
    let (before, after) = (words.before(gap.start).inline(), words.after(gap.end).inline());
    capitalised([&before, space(gap.start), GAP, space(gap.end), &after].concat().trim())
}

pub fn fill_the_gap(sentence: &str) -> String {
    format!("What fills the gap? “{sentence}”")
}
