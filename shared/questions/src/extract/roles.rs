//! Questions on the parts of one clause: who does it, to what, where, when and how many.

use super::answer::{Answer, Shape, Slot, Sort};
use super::draft::Draft;
use super::fact::Fact;
use super::score::total;
use crate::english::{Class, Relation, Tag, noun_phrase};
use crate::text::{Phrase, Token};
use crate::wording::Ask;

const LONGEST_THING: usize = 10;

pub fn drafts<'a>(fact: &Fact<'a>) -> Vec<Draft<'a>> {
    // "Is expecting it to have" does not come apart at its object.
    if fact.clause.is_negative() || fact.clause.verb.has_tag(&[Tag::Gerund]) {
        return Vec::new();
    }
    [subject(fact), action(fact), object(fact), count(fact), prepositional(fact), date(fact)]
        .into_iter()
        .flatten()
        .collect()
}

/// "Which of these stores sugar?"
fn subject<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let clause = &fact.clause;
    let predicate = clause.predicate();
    let is_telling = predicate.gist().len() > 1
        && !noun_phrase::is_vague(&clause.complement)
        && !(clause.is_copular() && matches!(clause.complement.tag_at(0), Tag::To | Tag::Relative));

    if !fact.has_clear_subject()
        || !is_telling
        || noun_phrase::is_partial(&clause.subject)
        || clause.subject.has_word(&["each", "every"])
        || clause.subject.len() > LONGEST_THING
    {
        return None;
    }
    let answer = Answer { slot: Slot::Subject, ..Answer::thing(&clause.subject, fact.source) };
    // Many things are "a natural process".
    let names_only_a_kind = clause.is_copular() && !clause.complement.has_tag(&[Tag::Preposition, Tag::Relative]);
    let is_person = answer.shape == Shape::Thing(Sort::Person) && !clause.is_plural();
    let ask = Ask::Subject { predicate: predicate.inline(), is_person };
    let merit = 7 - total([
        (predicate.gist().len() < 3, 2),
        (predicate.has_class(Class::Relational), 2),
        (clause.is_copular(), 2),
        (names_only_a_kind, 5),
        (!clause.is_copular() && noun_phrase::head(&clause.complement).is_some_and(|head| head.is(Class::Vague)), 3),
    ]);
    Some(Draft { needs_agreement: true, ..Draft::framed(fact, &ask, &predicate, answer, merit)? })
}

/// "What does the liver do?", or "Which is true of the liver?" where the verb is no action.
fn action<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let clause = &fact.clause;
    if !fact.has_clear_subject() || noun_phrase::is_vague(&clause.complement) || clause.verb_is(Class::Naming) {
        return None;
    }
    let subject = clause.subject.inline();
    let is_action = clause.verb.has_tag(&[Tag::Verb])
        && ![Class::Stative, Class::Defining, Class::Light].iter().any(|&class| clause.verb_is(class));
    let (ask, merit) =
        if is_action { (Ask::Action { do_form: clause.do_form(), subject }, 9) } else { (Ask::Truth { subject }, 5) };
    // With nothing else in the question, "the function" leaves a learner asking which one.
    let is_bare = clause.subject.len() == 2
        && clause.subject.word_at(0) == "the"
        && Sort::of(&clause.subject) == Sort::Common
        && clause.setting.is_empty();
    // A name in the present tense is most often the subject of the whole lesson, which does many things.
    let is_open_ended = Sort::of(&clause.subject) == Sort::Name
        && !clause.is_past()
        && clause.subject.len() == 1
        && !clause.is_plural();
    let merit = merit
        - total([
            (is_bare, 2),
            (is_open_ended, 5),
            (matches!(clause.subject.as_slice(), [everyday] if everyday.is(Class::Noun) && !everyday.is_plural()), 4),
            (clause.predicate().gist().len() < 2, 3),
            (noun_phrase::is_partial(&clause.subject), 2),
            (clause.subject.len() > 7, 3),
        ]);
    Some(Draft::framed(fact, &ask, &clause.subject, Answer::predicate(fact), merit)?.led_by(&fact.subject_again()))
}

fn takes_object(fact: &Fact) -> bool {
    let clause = &fact.clause;
    !clause.is_copular() && !clause.is_passive() && !clause.verb_is(Class::Linking)
}

/// Splits a noun phrase from the words after it, if those can stay in the question: "water | from the soil".
fn split_thing(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let (thing, rest) = tokens.cut(noun_phrase::whole(tokens).len());
    let is_separable = rest.tag_at(0) == Tag::Preposition
        && matches!(
            rest.word_at(0),
            "from" | "into" | "during" | "through" | "to" | "across" | "onto" | "as" | "at" | "by"
        )
        && !rest.has_finite_verb()
        && !noun_phrase::is_vague(noun_phrase::simple(thing));
    match rest.tag_at(0) {
        _ if thing.is_empty() || noun_phrase::is_vague(tokens) => None,
        _ if rest.is_empty() || is_separable => Some((thing, rest)),
        Tag::To if !noun_phrase::is_vague(noun_phrase::simple(thing)) => Some((thing, rest)),
        Tag::Preposition if !matches!(rest.word_at(0), "between" | "about" | "for" | "with") => None,
        Tag::Preposition | Tag::Relative | Tag::Participle if tokens.len() <= LONGEST_THING => Some((tokens, &[])),
        _ => None,
    }
}

/// "What do roots take from the soil?"
fn object<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let (object, rest) = split_thing(&fact.clause.complement).filter(|_| takes_object(fact))?;
    let shown = [fact.clause.inverted()?.as_slice(), rest].concat();

    let is_light = fact.clause.verb_is(Class::Light);
    let is_idiom = is_light
        && (noun_phrase::head(object).is_some_and(|head| head.is(Class::Vague)) || object.has_word(&["its", "their"]));
    let is_narrowed = !rest.is_empty() || fact.clause.link(Relation::Condition).is_some();
    let is_dangling = rest.tag_at(0) == Tag::To && !is_light;
    if is_idiom || is_dangling || !fact.has_named_subject() && !is_narrowed {
        return None;
    }
    let answer = Answer::said_in(fact, object, Shape::Thing(Sort::of(object)));
    let merit = if is_light && !is_narrowed { 4 } else { 8 };
    Draft::framed(fact, &Ask::Object { inverted: shown.inline() }, &shown, answer, merit)
}

/// "How many legs does an insect have?"
fn count<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let (number, rest) = fact.clause.complement.cut(1);
    let things = noun_phrase::whole(rest);
    if number.tag_at(0) != Tag::Number
        || rest.tag_at(0) == Tag::Number
        || !takes_object(fact)
        || !noun_phrase::head(things)?.is_plural()
        || things.len() < rest.len()
        || things.has_tag(&[Tag::Conjunction])
    {
        return None;
    }
    let inverted = fact.clause.inverted()?;
    let ask = Ask::Count { things: things.inline(), inverted: inverted.inline() };
    Draft::framed(fact, &ask, &[things, &inverted].concat(), Answer::said_in(fact, number, Shape::Count), 8)
}

/// "Where is sugar stored?", "What is glass made from?"
fn prepositional<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let clause = &fact.clause;
    let complement = clause.complement.as_slice();
    let object = noun_phrase::whole(complement).len();
    let particle = usize::from(
        matches!(complement.word_at(object), "up" | "down" | "out" | "off")
            && complement.tag_at(object + 1) == Tag::Preposition,
    );
    let (kept, rest) = complement.cut(object + particle);
    let (preposition, rest) =
        rest.split_first().filter(|(word, _)| word.tag == Tag::Preposition && fact.has_named_subject())?;
    let (thing, tail) =
        if rest.tag_at(0) == Tag::Number && rest.len() == 1 { (rest, &[][..]) } else { split_thing(rest)? };
    let sort = Sort::of(thing);
    let answer = Answer { slot: Slot::after(Some(preposition)), ..Answer::said_in(fact, thing, Shape::Thing(sort)) };
    let mut shown = [clause.inverted()?.as_slice(), kept].concat();
    let is_place = preposition.is_one_of(&["in", "on", "inside", "within", "at", "near", "under"])
        && (clause.verb_is(Class::Locative) && !noun_phrase::is_vague(noun_phrase::simple(thing))
            || noun_phrase::head(thing).is_some_and(|head| head.is(Class::Place)));
    let is_time = preposition.is_one_of(&["in", "on", "at", "during"]) && matches!(sort, Sort::Time | Sort::Year)
        || preposition.word == "during";
    if (is_time || is_place) && tail.is_empty() && (kept.is_empty() || !clause.is_copular()) {
        let ask =
            if is_time { Ask::Time { inverted: shown.inline() } } else { Ask::Place { inverted: shown.inline() } };
        return Some(Draft::framed(fact, &ask, &shown, answer, 8)?.led_by(&preposition.word));
    }
    if preposition.word == "for" && sort == Sort::Time {
        return Draft::framed(fact, &Ask::Duration { inverted: shown.inline() }, &shown, answer, 8)
            .filter(|_| tail.is_empty());
    }
    let belongs_to_verb = if object == 0 {
        preposition.is_one_of(&["of", "from", "into", "to", "on", "with", "by", "as", "for", "through"])
            && !clause.is_copular()
    } else {
        preposition.is_one_of(&["into", "from"]) && takes_object(fact) && !tail.has_word(&["to"])
    };
    shown.push(preposition.clone());
    Draft::framed(fact, &Ask::Object { inverted: shown.inline() }, &shown, answer, 8)
        .filter(|_| belongs_to_verb && tail.is_empty() && particle + usize::from(preposition.word == "of") < 2)
}

/// "When did the war end?", from "In 1945, the war ended."
fn date<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let (preposition, when) =
        fact.clause.setting.split_first().filter(|(_, when)| matches!(Sort::of(when), Sort::Year | Sort::Time))?;
    let shown = [fact.clause.inverted()?.as_slice(), &fact.clause.complement].concat();
    let draft = Draft::new(&Ask::Time { inverted: shown.inline() }, &shown, Answer::thing(when, fact.source), 7)?;
    (preposition.is_one_of(&["in", "at", "during"]) && fact.clause.links.is_empty())
        .then(|| draft.led_by(&preposition.word))
}
