//! Questions on why, how and when something happens.

use super::answer::{Answer, Shape, Slot, Topic};
use super::draft::Draft;
use super::fact::Fact;
use crate::english::{self, Class, Clause, Link, Relation, Tag, inflection, noun_phrase};
use crate::text::{Phrase, Token};
use crate::wording::Ask;

pub fn drafts<'a>(fact: &Fact<'a>) -> Vec<Draft<'a>> {
    let linked = fact.clause.links.iter().flat_map(|link| match link.relation {
        Relation::Reason | Relation::Goal => [reason(fact, link), None],
        Relation::Purpose => [purpose(fact, &fact.clause.complement, &link.body), method(fact, &link.body)],
        Relation::Condition => [outcome(fact, link), occasion(fact, link)],
        Relation::Contrast => [None, None],
    });
    linked.chain([trailing_purpose(fact), means(fact), process(fact)]).flatten().collect()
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
    // "Why is it called a cold front?" has its answer in it.
    let (answer, lead) = subordinate(fact, link).filter(|_| !fact.clause.verb_is(Class::Naming))?;
    Some(Draft::framed(fact, &Ask::Reason { inverted: shown.inline() }, &shown, answer, 13)?.led_by(&lead))
}

fn purpose<'a>(fact: &Fact<'a>, action: &[Token], aim: &[Token]) -> Option<Draft<'a>> {
    let clause = &fact.clause;
    let action = action.before(action.len() - usize::from(action.last().is_some_and(|last| last.tag == Tag::Adverb)));
    let shown = question_order(clause, action).filter(|_| aim.len() > 1 && aim.word_at(0) != "do")?;
    let mut answer = Answer::said_in(fact, aim, Shape::Aim);
    let ask = if is_use(clause) && action.len() == noun_phrase::whole(action).len() {
        if !action.is_empty() {
            answer.about = Topic::of(action);
        }
        Ask::Use { inverted: shown.inline() }
    } else if clause.verb.has_word(&["can"]) {
        // "Why can you ...?" asks what makes it possible, and not what it is for.
        return None;
    } else {
        Ask::Reason { inverted: shown.inline() }
    };
    // A thing has few uses, but a deed may have many aims.
    let merit = if matches!(ask, Ask::Use { .. }) { 12 } else { 9 };
    Some(Draft::framed(fact, &ask, &shown, answer, merit)?.led_by("to"))
}

fn is_use(clause: &Clause) -> bool {
    clause.main_verb().is_some_and(|verb| matches!(verb.entry.verb, Some("use" | "design")))
}

/// A bare "to" gives a purpose only once the verb has all that it needs. Else it is "tends to" or "the power to".
fn trailing_purpose<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let clause = &fact.clause;
    let (action, rest) = clause.complement.cut(clause.complement.run_of(|token| token.tag != Tag::To));
    let is_complete = match action.last() {
        None => clause.is_passive() && is_use(clause),
        Some(last) if last.tag == Tag::Adverb => clause.is_passive(),
        Some(last) => {
            last.tag == Tag::Noun
                && (is_use(clause) || !last.is(Class::Vague) && !last.is_one_of(&["power", "right", "energy"]))
        }
    };
    let is_plain = !action.has_tag(&[Tag::Relative, Tag::Gerund, Tag::Participle, Tag::Pronoun])
        && !action.has_word(&["enough", "too", "for", "as"]);
    let can_have_purpose = !clause.verb_is(Class::Controlling) && !clause.is_copular() && !clause.is_negative();
    purpose(fact, action, rest.after(1)).filter(|_| is_complete && is_plain && can_have_purpose)
}

/// "What must you do to add fractions?"
fn method<'a>(fact: &Fact<'a>, aim: &[Token]) -> Option<Draft<'a>> {
    let clause = &fact.clause;
    let verb = clause.main_verb().filter(|verb| {
        !fact.has_named_subject() && !verb.is_be() && !verb.is(Class::Stative) && !clause.is_negative()
    })?;
    let action = [std::slice::from_ref(verb), &clause.complement].concat();
    Draft::framed(fact, &Ask::Method { aim: aim.inline() }, aim, Answer::said_in(fact, &action, Shape::Aim), 12)
}

/// "What happens during evaporation?"
fn process<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let setting = fact.clause.setting.as_slice();
    let is_process = noun_phrase::head(setting.after(1))
        .is_some_and(|head| head.emphasised || inflection::looks_like_process(&head.word))
        && setting.tag_at(1) != Tag::Determiner;
    let statement = Answer::statement(fact);
    if !(setting.word_at(0) == "during" || setting.word_at(0) == "in" && is_process)
        || statement.slot != Slot::Event
        || !fact.clause.links.is_empty()
    {
        return None;
    }
    Draft::new(&Ask::Outcome { condition: setting.inline(), is_past: fact.clause.is_past() }, setting, statement, 10)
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
        || action
            .last()
            .is_some_and(|last| last.tag == Tag::Preposition && !last.is_one_of(&["up", "down", "out", "off"]))
        || fact.clause.is_negative()
        || fact.clause.is_copular()
    {
        return None;
    }
    let shown = question_order(&fact.clause, action)?;
    let answer = Answer::said_in(fact, rest.after(usize::from(rest.word_at(0) == "by")), Shape::Means);
    Some(Draft::framed(fact, &Ask::Means { inverted: shown.inline() }, &shown, answer, 12)?.led_by("by"))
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
    if trigger.subject.gist() == clause.subject.gist() && !trigger.is_copular() {
        Some(Draft::new(&ask, &shown, Answer::predicate(fact), 11)?.led_by(&fact.subject_again()))
    } else {
        Draft::new(&ask, &shown, statement, 11)
    }
}

fn occasion<'a>(fact: &Fact<'a>, link: &Link) -> Option<Draft<'a>> {
    // In "the trick is to stop when it boils", it is the stopping that has an occasion.
    let is_inner = fact.clause.is_copular() && fact.clause.complement.tag_at(0) == Tag::To;
    if !is_sole_trigger(&fact.clause, link) || link.opener.word_at(0) == "as" || is_inner {
        return None;
    }
    let shown = question_order(&fact.clause, &fact.clause.complement).filter(|shown| shown.gist().len() > 1)?;
    let (answer, lead) = subordinate(fact, link)?;
    let merit = if answer.slot == Slot::Condition && fact.has_named_subject() { 9 } else { 7 };
    Some(Draft::new(&Ask::Occasion { inverted: shown.inline() }, &shown, answer, merit)?.led_by(&lead))
}
