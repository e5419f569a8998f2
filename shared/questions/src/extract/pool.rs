//! Every phrase of a chunk that might serve as a wrong option.

use super::answer::{Answer, Shape, Slot, Sort};
use super::draft::{self, Draft};
use super::fact::{Fact, Source};
use crate::english::{Class, Relation, Tag, noun_phrase};
use crate::text::{Phrase, Token};

pub fn gather<'a>(sources: &[Source<'a>], facts: &[Fact<'a>], drafts: &[Draft<'a>]) -> Vec<Answer<'a>> {
    let mut pool: Vec<_> = drafts.iter().map(|draft| draft.answer.clone()).collect();
    pool.extend(facts.iter().flat_map(from_fact));
    let sentences = sources.iter().filter(|source| source.sentence.plain.has_finite_verb());
    pool.extend(sentences.flat_map(|&source| things(source).chain(verb_phrases(source)).chain(numbers(source))));
    pool.retain(|answer| draft::is_option(&answer.tokens, &[]));
    let mut seen = std::collections::HashSet::new();
    pool.retain(|answer| seen.insert((answer.source.sentence.index, answer.shape, answer.gist.clone())));
    pool
}

fn from_fact<'a>(fact: &Fact<'a>) -> Vec<Answer<'a>> {
    let clause = &fact.clause;
    let mut answers = Vec::new();
    if clause.predicate().gist().len() < 2 && clause.link(Relation::Condition).is_none() {
        return answers;
    }
    answers.push(Answer::statement(fact));
    if fact.has_named_subject() {
        answers.push(Answer::predicate(fact));
        answers.push(Answer { slot: Slot::Subject, ..Answer::thing(&clause.subject, fact.source) });
    }
    if let Some(verb) = clause.main_verb()
        && let Some(base) = verb.entry.verb
        && !clause.is_passive()
        && !clause.is_negative()
        && !verb.is(Class::Stative)
        && !verb.is(Class::Defining)
    {
        let aim = [&[verb.replaced_by(base)][..], &clause.complement].concat();
        answers.push(Answer::said_in(fact, &aim, Shape::Aim));
    }
    answers
}

fn things(source: Source<'_>) -> impl Iterator<Item = Answer<'_>> {
    let words = source.sentence.plain.as_slice();
    noun_phrase::all(words).into_iter().flat_map(move |(before, phrase)| {
        // "A lens" is only half of "a lens that bends light", but it names something. "The ability" does not.
        let parts = phrase.split(|token| matches!(token.tag, Tag::Comma | Tag::Conjunction) || token.word == "of");
        let parts = parts.filter(move |part| part.len() < phrase.len() && !noun_phrase::simple(part).is_empty());
        let is_idiom = before.last().is_some_and(|last| last.tag == Tag::Preposition)
            && phrase.first().is_some_and(|first| first.is(Class::Vague));
        let slot = Slot::after(before.last());
        let named =
            std::iter::once(phrase).filter(move |_| !is_idiom).chain(parts).filter(|thing| names_something(thing));
        named.map(move |thing| Answer { slot, ..Answer::thing(thing, source) })
    })
}

fn names_something(thing: &[Token]) -> bool {
    let ends_well = thing.last().is_some_and(|last| {
        matches!(last.tag, Tag::Noun | Tag::Number) && !last.is_possessive() && !last.is(Class::Vague)
    });
    let lacks_noun = thing.last().is_some_and(|last| last.is(Class::Adjective) || last.entry.opposite.is_some());
    ends_well && !lacks_noun && !noun_phrase::is_vague(noun_phrase::simple(thing))
}

/// The phrases after "to" and "by".
fn verb_phrases(source: Source<'_>) -> impl Iterator<Item = Answer<'_>> {
    let words = source.sentence.plain.as_slice();
    (1..words.len()).filter_map(move |start| {
        let rest = words.after(start);
        let shape = match (words.tag_at(start - 1), rest.tag_at(0)) {
            (Tag::To, Tag::Infinitive) if !rest.first()?.is_be() => Shape::Aim,
            (Tag::Preposition | Tag::Comma, Tag::Gerund) if !rest.first()?.is(Class::Stative) => Shape::Means,
            _ => return None,
        };
        let object = noun_phrase::whole(rest.after(1));
        let (phrase, after) = rest.cut(1 + object.len());
        let is_whole =
            matches!(after.tag_at(0), Tag::Mark | Tag::Comma | Tag::Subordinator | Tag::Conjunction | Tag::To);
        (is_whole && names_something(object)).then(|| Answer::new(phrase, shape, source))
    })
}

fn numbers(source: Source<'_>) -> impl Iterator<Item = Answer<'_>> {
    let numbers =
        source.sentence.plain.chunks(1).filter(|word| word.tag_at(0) == Tag::Number && word.word_at(0) != "one");
    numbers.map(move |number| match Sort::of(number) {
        Sort::Year => Answer::thing(number, source),
        _ => Answer::new(number, Shape::Count, source),
    })
}
