//! Every phrase of a chunk that might serve as a wrong option.

use std::collections::HashSet;

use super::answer::{Answer, Shape, Slot, Sort};
use super::draft::{self, Draft};
use super::fact::Fact;
use super::source::Source;
use crate::english::{self, Class, Relation, Tag, noun_phrase};
use crate::text::{Phrase, Token};

pub fn gather<'a>(sources: &[Source<'a>], facts: &[Fact<'a>], drafts: &[Draft<'a>]) -> Vec<Answer<'a>> {
    let mut pool: Vec<_> = drafts.iter().map(|draft| draft.answer.clone()).collect();
    pool.extend(facts.iter().flat_map(from_fact));
    for &source in sources.iter().filter(|source| source.sentence.plain.has_finite_verb()) {
        let inner = english::inner_clauses(&source.sentence.plain).into_iter().map(|clause| Fact { clause, source });
        pool.extend(inner.filter(Fact::is_general).flat_map(|fact| from_fact(&fact)));
        pool.extend(things(source).chain(descriptions(source)).chain(verb_phrases(source)).chain(numbers(source)));
    }
    let mut seen = HashSet::new();
    pool.retain(|answer| {
        (answer.shape != Shape::Thing(Sort::Common) || names_something(&answer.tokens))
            && draft::is_option(&answer.tokens, &[])
            && !has_loose_pronoun(&answer.tokens)
            && seen.insert((answer.source.sentence.index, answer.shape, answer.gist.clone()))
    });
    pool
}

/// An "it" that a learner would take to mean something in the question that this phrase was not written for.
fn has_loose_pronoun(phrase: &[Token]) -> bool {
    phrase
        .before(phrase.run_of(|token| !matches!(token.tag, Tag::Relative | Tag::Subordinator)))
        .has_word(&["it", "them"])
}

fn from_fact<'a>(fact: &Fact<'a>) -> Vec<Answer<'a>> {
    let clause = &fact.clause;
    let is_thin = noun_phrase::is_vague(&clause.complement) || clause.predicate().gist().len() < 2;
    if is_thin && clause.link(Relation::Condition).is_none()
        || clause.verb_is(Class::Naming)
        || clause.verb.has_word(&["would", "might"])
    {
        return Vec::new();
    }
    let mut answers = vec![Answer::statement(fact)];
    if fact.has_clear_subject() {
        answers.push(Answer::predicate(fact));
    }
    if names_something(&clause.subject) || clause.subject.tag_at(0) == Tag::Gerund {
        answers.push(Answer { slot: Slot::Subject, ..Answer::thing(&clause.subject, fact.source) });
    }
    if let Some(verb) = clause
        .main_verb()
        .filter(|verb| !verb.entry.is_any(&[Class::Stative, Class::Defining, Class::Light, Class::Linking]))
        && let Some(base) = verb.entry.verb
        && !clause.is_passive()
        && !clause.is_negative()
    {
        let aim = [&[verb.replaced_by(base)][..], &clause.complement].concat();
        answers.push(Answer::said_in(fact, &aim, Shape::Aim));
    }
    answers
}

/// Each noun phrase, and the parts of those that have an "of" or an "and".
fn things(source: Source<'_>) -> impl Iterator<Item = Answer<'_>> {
    noun_phrase::all(&source.sentence.plain).into_iter().flat_map(move |(before, phrase)| {
        let parts = phrase.split(|token| matches!(token.tag, Tag::Comma | Tag::Conjunction) || token.word == "of");
        // A bare singular may have lost its article: the "cell" of "a type of cell".
        let is_bare = |thing: &[Token]| {
            thing.tag_at(0) != Tag::Determiner && Sort::of(thing) == Sort::Common && !noun_phrase::is_plural(thing)
        };
        let parts = parts.filter(move |part| part.len() < phrase.len() && !(is_bare(part) && phrase.has_word(&["of"])));
        let is_cut = is_bare(phrase)
            && before.last().is_some_and(|last| {
                matches!(
                    last.tag,
                    Tag::Mark | Tag::Relative | Tag::Determiner | Tag::Participle | Tag::Gerund | Tag::Auxiliary
                )
            });
        let named =
            std::iter::once(phrase).filter(move |_| !is_cut).chain(parts).filter(|thing| names_something(thing));
        named.map(move |thing| Answer { slot: Slot::after(before.last()), ..Answer::thing(thing, source) })
    })
}

fn names_something(thing: &[Token]) -> bool {
    let is_noun = |last: &Token| matches!(last.tag, Tag::Noun | Tag::Number) && !last.is(Class::Adjective);
    let ends_well = thing.last().is_some_and(|last| {
        is_noun(last)
            && !last.is_possessive()
            && !last.word.contains(['-', '/', '.'])
            && last.word.len() != 1
            && !last.is(Class::Vague)
    });
    ends_well && !thing.has_word(&["word", "term"]) && !noun_phrase::is_vague(noun_phrase::simple(thing))
}

/// The words up to the next mark or clause, if they end as a phrase can.
fn to_pause(tokens: &[Token]) -> Option<&[Token]> {
    let length =
        tokens.run_of(|token| !matches!(token.tag, Tag::Mark | Tag::Comma | Tag::Subordinator | Tag::Conjunction));
    let (phrase, rest) = tokens.cut(length);
    let main = phrase.before(phrase.run_of(|token| token.tag != Tag::Relative));
    let inner = phrase.after(main.len());
    let is_whole =
        !main.has_finite_verb() && inner.is_empty() != inner.has_finite_verb() && !noun_phrase::continues_list(rest);
    (is_whole && phrase.last()?.tag == Tag::Noun && !phrase.has_class(Class::Naming)).then_some(phrase)
}

/// Noun phrases long enough to pass for a definition: "a wall that keeps out the sea".
fn descriptions(source: Source<'_>) -> impl Iterator<Item = Answer<'_>> {
    let words = source.sentence.plain.as_slice();
    noun_phrase::all(words).into_iter().filter_map(move |(before, phrase)| {
        let rest = words.after(before.len() + phrase.len());
        // After an object, any other preposition may belong to the verb.
        let runs_on = matches!(rest.tag_at(0), Tag::Relative | Tag::Participle)
            || matches!(rest.word_at(0), "in" | "between" | "for" | "with");
        let description = if runs_on { to_pause(words.after(before.len()))? } else { phrase };
        let is_general = Sort::of(phrase) == Sort::Common
            && !noun_phrase::is_partial(phrase)
            && !description.has_word(&["you", "we", "your"])
            && !description.has_tag(&[Tag::To])
            && phrase.first().is_some_and(|first| first.is_article() || noun_phrase::is_plural(phrase));
        let is_rich = description.len() > noun_phrase::simple(phrase).len() && description.gist().len() > 2;
        (is_general && is_rich).then(|| Answer::new(description, Shape::Meaning, source))
    })
}

/// The phrases after "to" and "by".
fn verb_phrases(source: Source<'_>) -> impl Iterator<Item = Answer<'_>> {
    let words = source.sentence.plain.as_slice();
    (0..words.len()).filter_map(move |start| {
        let (before, rest) = words.cut(start);
        let verb = rest.first().filter(|verb| !verb.is_be() && !verb.is(Class::Stative))?;
        let shape = match (before.last().map(|last| last.tag), verb.tag) {
            (Some(Tag::To), Tag::Infinitive) if !verb.entry.is_any(&[Class::Light, Class::Controlling]) => Shape::Aim,
            // With a bare noun after it, it may only describe that noun: "moving parts".
            (None | Some(Tag::Preposition | Tag::Comma), Tag::Gerund)
                if before.last().is_some_and(|last| last.word == "by") || rest.tag_at(1) == Tag::Determiner =>
            {
                Shape::Means
            }
            _ => return None,
        };
        let phrase = to_pause(rest).or_else(|| {
            to_pause(rest.before(rest.run_of(|token| !matches!(token.tag, Tag::Auxiliary | Tag::Verb))))
                .filter(|_| start == 0)
        })?;
        (!noun_phrase::is_vague(phrase.after(1))).then(|| Answer::new(phrase, shape, source))
    })
}

fn numbers(source: Source<'_>) -> impl Iterator<Item = Answer<'_>> {
    let numbers = source
        .sentence
        .plain
        .chunks(1)
        .filter(|word| word.tag_at(0) == Tag::Number && !word.has_word(&["zero", "one"]));
    numbers.map(move |number| match Sort::of(number) {
        Sort::Year => Answer::thing(number, source),
        _ => Answer::new(number, Shape::Count, source),
    })
}
