//! Questions on why, how and when something happens.

use super::answer::{Answer, Shape, Slot};
use super::draft::Draft;
use super::fact::Fact;
use crate::english::{self, Clause, Link, Relation, Tag, noun_phrase};
use crate::text::{Phrase, Token};
use crate::wording::Ask;

pub fn drafts<'a>(fact: &Fact<'a>) -> Vec<Draft<'a>> {
    let linked = fact.clause.links.iter().flat_map(|link| match link.relation {
        Relation::Reason | Relation::Goal => [reason(fact, link), None],
        Relation::Purpose => [purpose(fact, &fact.clause.complement, &link.body), None],
        Relation::Condition => [outcome(fact, link), occasion(fact, link)],
        Relation::Contrast => [None, None],
    });
    linked.chain([trailing_purpose(fact), means(fact)]).flatten().collect()
}

fn question_order(clause: &Clause, complement: &[Token]) -> Option<Vec<Token>> {
    Some([clause.inverted()?.as_slice(), complement].concat())
}

/// A subordinate clause as an answer, with the words that lead into it. "Because they ..." leads into a predicate.
fn subordinate<'a>(fact: &Fact<'a>, link: &Link) -> Option<(Answer<'a>, String)> {
    let inner = english::first_clause(&link.body).filter(|inner| link.body.word_at(0) == inner.subject.word_at(0))?;
    let opener = if link.relation == Relation::Reason { "because".to_owned() } else { link.opener.inline() };
    let is_pronoun = matches!(inner.subject.word_at(0), "it" | "they" | "he" | "she");
    let is_same_subject = fact.has_named_subject()
        && (is_pronoun && inner.is_plural() == fact.clause.is_plural()
            || inner.subject.gist() == fact.clause.subject.gist());
    let is_dummy = inner.is_copular() && inner.complement.has_tag(&[Tag::To]);
    if is_same_subject && !is_dummy {
        let shape = Shape::Predicate { plural: inner.is_plural(), past: inner.is_past() };
        let answer = Answer {
            slot: Slot::after(inner.main_verb()),
            ..Answer::said_in(fact, link.body.after(inner.subject.len()), shape)
        };
        let subject = if is_pronoun { inner.subject.inline() } else { fact.subject_again() };
        Some((answer, format!("{opener} {subject}")))
    } else {
        let slot = if link.relation == Relation::Condition { Slot::Condition } else { Slot::Reason };
        Some((
            Answer { slot, ..Answer::new(&link.body, Shape::Statement { past: inner.is_past() }, fact.source) },
            opener,
        ))
    }
}

fn reason<'a>(fact: &Fact<'a>, link: &Link) -> Option<Draft<'a>> {
    let shown = question_order(&fact.clause, &fact.clause.complement)?;
    let (answer, lead) = subordinate(fact, link)?;
    Some(Draft::framed(fact, &Ask::Reason { inverted: shown.inline() }, &shown, answer, 13)?.led_by(&lead))
}

fn purpose<'a>(fact: &Fact<'a>, complement: &[Token], aim: &[Token]) -> Option<Draft<'a>> {
    let shown = question_order(&fact.clause, complement)?;
    let answer = Answer::said_in(fact, aim, Shape::Aim);
    let draft = if complement.is_empty() && fact.clause.main_verb()?.word == "used" {
        Draft::framed(fact, &Ask::Use { inverted: shown.inline() }, &shown, answer, 11)
    } else {
        Draft::framed(fact, &Ask::Reason { inverted: shown.inline() }, &shown, answer, 11)
    };
    Some(draft.filter(|_| aim.len() > 1 && aim.word_at(0) != "do")?.led_by("to"))
}

/// A bare "to" gives a purpose for sure only after "use": elsewhere it may be "tend to" or "the power to".
fn trailing_purpose<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let clause = &fact.clause;
    let (object, rest) = clause.complement.cut(noun_phrase::whole(&clause.complement).len());
    let is_use = matches!(clause.main_verb()?.entry.verb, Some("use" | "need" | "design" | "build" | "employ"));
    let has_object = clause.is_passive() == object.is_empty();
    purpose(fact, object, rest.after(1))
        .filter(|_| is_use && has_object && rest.tag_at(0) == Tag::To && !clause.is_negative())
}

fn means<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let complement = fact.clause.complement.as_slice();
    let opens_means = |&index: &usize| {
        complement.word_at(index) == "by" && complement.tag_at(index + 1) == Tag::Gerund
            || complement.word_at(index) == "using"
    };
    let (action, rest) = complement.cut((0..complement.len()).find(opens_means)?);
    if action.has_tag(&[Tag::Relative, Tag::To])
        || action.has_finite_verb()
        || action.last().is_some_and(|last| last.tag == Tag::Preposition)
        || fact.clause.is_negative()
        || fact.clause.is_copular()
    {
        return None;
    }
    let shown = question_order(&fact.clause, action)?;
    let answer = Answer::said_in(fact, rest.after(usize::from(rest.word_at(0) == "by")), Shape::Means);
    Some(Draft::framed(fact, &Ask::Means { inverted: shown.inline() }, &shown, answer, 11)?.led_by("by"))
}

fn is_sole_trigger(clause: &Clause, link: &Link) -> bool {
    let conditions = clause.links.iter().filter(|link| link.relation == Relation::Condition);
    conditions.count() == 1
        && matches!(link.opener.word_at(0), "if" | "when" | "whenever" | "once" | "as" | "after")
        && clause.setting.is_empty()
}

fn outcome<'a>(fact: &Fact<'a>, link: &Link) -> Option<Draft<'a>> {
    let clause = &fact.clause;
    let trigger = english::first_clause(&link.body)?;
    let statement = Answer::statement(fact);
    if !is_sole_trigger(clause, link) || statement.slot != Slot::Event {
        return None;
    }
    let shown = link.tokens();
    let ask = Ask::Outcome { condition: shown.inline(), is_past: clause.is_past() };
    if trigger.subject.gist() == clause.subject.gist() {
        Some(Draft::new(&ask, &shown, Answer::predicate(fact), 11)?.led_by(&fact.subject_again()))
    } else {
        Draft::new(&ask, &shown, statement, 11)
    }
}

fn occasion<'a>(fact: &Fact<'a>, link: &Link) -> Option<Draft<'a>> {
    if !is_sole_trigger(&fact.clause, link) || link.opener.word_at(0) == "as" {
        return None;
    }
    let shown = question_order(&fact.clause, &fact.clause.complement).filter(|shown| shown.gist().len() > 1)?;
    let (answer, lead) = subordinate(fact, link)?;
    Some(Draft::new(&Ask::Occasion { inverted: shown.inline() }, &shown, answer, 9)?.led_by(&lead))
}
