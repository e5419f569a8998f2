//! What one clause does with each piece of maths in it.

use std::iter;

use super::{
    Reader,
    mention::{Maths, Mention},
    question::{Novelty, Question},
    vocabulary::VOCABULARY,
};
use crate::{
    intent::{self, Intent},
    text::{Clause, OTHER, THIS, around, contains_run, masked},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// "the answer is 2"
    Declared,
    /// "2", "I think it's 2"
    Offered,
    /// "x = 2"
    Solved,
    /// "-3 + 5 = 2", "we land on 2"
    Result,
    /// "she has 2 apples"
    Stated,
    /// "in 2 days"
    Passing,
    /// "add 2", "more than 2"
    Operand,
    /// "I said 2 before", "why is it 2?"
    Withheld,
    /// "not 2"
    Rejected,
    /// "2 or 3"
    Hedged,
}

pub struct Use<'m> {
    pub mention: &'m Mention<'m>,
    pub role: Role,
    pub novelty: Novelty,
}

/// What a clause says.
pub struct Said<'m> {
    pub uses: Vec<Use<'m>>,
    pub signal: Option<Intent>,
    pub topic: Topic,
    /// The clause's words, with placeholders for its mentions.
    pub words: Vec<&'m str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// About the learner's own life.
    Personal,
    Unrelated,
    /// Has no word that is foreign to maths.
    Neutral,
    /// Uses the question's words.
    Question,
}

pub fn read<'m>(clause: &Clause<'m>, mentions: &'m [Mention], question: &Question, reader: &Reader) -> Said<'m> {
    let (words, places) = masked(clause, mentions.iter().map(|mention| mention.span.clone()));
    // "which is 2" and "the difference between them is 2" ask nothing.
    let is_assertion = !clause.has_question_mark && !mentions.is_empty() && !VOCABULARY.asks.occur_in(&words);
    let signal = intent::signal(clause).map(|signal| signal.intent);
    let signal = signal.filter(|intent| match intent {
        Intent::Question => !(is_assertion || VOCABULARY.guesses.occur_in(&words)),
        // With no options to turn down, "none" is a try at an answer.
        Intent::Dispute => !VOCABULARY.vague.occur_in(&words),
        _ => true,
    });
    let is_one_value = mentions.len() > 1 && {
        let last_two = mentions.last_chunk();
        VOCABULARY.offers_two.occur_in(&words) && last_two.is_some_and(|[a, b]| reader.agree(a, b))
    };
    let uses = iter::zip(mentions, places).enumerate().map(|(index, (mention, place))| {
        let role = match mentions.len() - index {
            1 if is_one_value => Role::Withheld,
            2 if is_one_value => Role::Result,
            _ => role(mention, &around(&words, place), signal),
        };
        let follows_algebra =
            index.checked_sub(1).and_then(|previous| mentions.get(previous)).is_some_and(|previous| {
                is_algebra(previous) && place.checked_sub(2).and_then(|at| words.get(at..place)) == Some(&[OTHER, "="])
            });
        let novelty = question.novelty(mention, clause.tokens, clause.span.start);
        let role = match role {
            // The 8 of "2x = 8" is a step towards x, unless that step is what was asked for.
            Role::Result if follows_algebra && !(novelty == Novelty::New && question.asks_for_side()) => Role::Operand,
            // "subtract 3" only repeats "Subtract 3 from both sides".
            Role::Operand | Role::Stated | Role::Passing
                if novelty != Novelty::New && VOCABULARY.acts.occur_in(&words) && question.orders(mention) =>
            {
                Role::Withheld
            }
            role => role,
        };
        Use { mention, role, novelty }
    });
    Said { uses: uses.collect(), signal, topic: topic(&words, question), words }
}

fn role(mention: &Mention, words: &[&str], signal: Option<Intent>) -> Role {
    let rules = &*VOCABULARY;
    let is_letters = matches!(&mention.maths, Maths::Statement(statement) if statement.is_only_letters());
    let is_relation = matches!(&mention.maths, Maths::Statement(statement) if statement.is_relation());
    let is_free = matches!(signal, None | Some(Intent::Unsure));
    if !mention.is_unfinished() && rules.tagged.occur_in(words) {
        Role::Offered
    } else if rules.rejects.occur_in(words) {
        Role::Rejected
    } else if rules.hedges.occur_in(words) {
        Role::Hedged
    } else if rules.solves.occur_in(words) {
        Role::Solved
    } else if rules.withholds.occur_in(words) {
        Role::Withheld
    } else if rules.operand.occur_in(words) {
        Role::Operand
    } else if rules.declares.occur_in(words) || mention.text.contains(r"\boxed") {
        Role::Declared
    } else if rules.offers.occur_in(words) && !contains_run(words, &["=", THIS]) {
        if is_relation { Role::Solved } else { Role::Offered }
    } else if is_letters {
        Role::Withheld
    } else if signal == Some(Intent::Question) {
        if rules.proposes.occur_in(words) { Role::Result } else { Role::Withheld }
    } else if rules.result.occur_in(words) || (is_relation && is_free) {
        Role::Result
    } else if !is_free {
        Role::Withheld
    } else if rules.passing.occur_in(words) {
        Role::Passing
    } else {
        Role::Stated
    }
}

fn is_algebra(mention: &Mention) -> bool {
    let is_variable = |run: &str| run.len() == 1;
    // An "x" with a number on each side is a times sign.
    let text = mention.text.replace(" x ", " ");
    matches!(mention.maths, Maths::Unreadable) && text.split(|c: char| !c.is_alphabetic()).any(is_variable)
}

fn topic(words: &[&str], question: &Question) -> Topic {
    if question.shares_word(words) {
        Topic::Question
    } else if VOCABULARY.personal.occur_in(words) {
        Topic::Personal
    } else if VOCABULARY.counts.occur_in(words) || question.admits(words) {
        Topic::Neutral
    } else {
        Topic::Unrelated
    }
}
