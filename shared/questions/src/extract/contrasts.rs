//! Questions on two things that the text itself sets against each other, so that the wrong option is sure to be wrong.

use super::answer::Answer;
use super::draft::{self, Draft};
use super::fact::Fact;
use crate::english::{Class, Tag, noun_phrase};
use crate::text::{Phrase, Token};
use crate::wording::Ask;

const MERIT: i32 = 12;

pub fn drafts<'a>(fact: &Fact<'a>) -> impl Iterator<Item = Draft<'a>> {
    let drafts = [comparison(fact), unlike(fact), alternative(fact)];
    drafts.into_iter().flatten().filter(|_| !fact.clause.is_negative())
}

/// "Which of these is denser?", from "water is denser than ice".
fn comparison<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let clause = &fact.clause;
    let (quality, rest) = clause.complement.cut(clause.complement.run_of(|token| token.word != "than"));
    let rest = rest.after(1);
    let rival = rest.after(rest.before(1).run_of(|verb| verb.is_be() || verb.entry.verb == Some("do")));
    let is_gerund = |phrase: &[Token]| phrase.tag_at(0) == Tag::Gerund;
    let is_whole = noun_phrase::simple(rival).len() == rival.len() || is_gerund(rival) && !rival.has_finite_verb();
    let is_parallel = is_gerund(rival) == is_gerund(&clause.subject) && !rival.has_tag(&[Tag::Number]);
    // In "cats eat more fish than meat", it is the objects that are compared.
    let compares_objects = quality.has_word(&["more", "less", "fewer"])
        && quality.has_tag(&[Tag::Noun])
        && rival.len() == rest.len()
        && !is_gerund(rival)
        && !clause.verb_is(Class::Stative);
    let is_simple = !quality.has_word(&["rather", "other"]) && !quality.has_tag(&[Tag::Relative, Tag::To]);
    choice(fact, &[clause.verb.as_slice(), quality].concat(), rival)
        .filter(|_| is_whole && is_parallel && is_simple && !compares_objects)
}

/// "Which of these lay eggs?", from "unlike mammals, birds lay eggs".
fn unlike<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let words = fact.source.sentence.plain.as_slice();
    let opening = [&["unlike"][..], &["in", "contrast", "to"], &["whereas"]]
        .into_iter()
        .find(|opening| words.opens_with(opening))?;
    let rival = noun_phrase::whole(words.after(opening.len()));
    let is_main_clause =
        words.after(words.run_of(|token| token.tag != Tag::Comma) + 1).word_at(0) == fact.clause.subject.word_at(0);
    choice(fact, &fact.clause.predicate(), rival).filter(|_| is_main_clause)
}

fn choice<'a>(fact: &Fact<'a>, predicate: &[Token], rival: &[Token]) -> Option<Draft<'a>> {
    if !fact.has_clear_subject()
        || !is_rival(rival, &fact.clause.subject)
        || noun_phrase::is_plural(rival) != fact.clause.is_plural()
    {
        return None;
    }
    let ask = Ask::Subject { predicate: predicate.inline(), is_person: false };
    let draft = Draft::framed(fact, &ask, predicate, Answer::thing(&fact.clause.subject, fact.source), MERIT)?;
    Some(Draft { foil: Some(rival.to_vec()), ..draft })
}

/// "What do bats use?", from "bats use sound rather than light".
fn alternative<'a>(fact: &Fact<'a>) -> Option<Draft<'a>> {
    let complement = fact.clause.complement.as_slice();
    let is_marker = |&index: &usize| {
        complement.after(index).opens_with(&["rather", "than"])
            || complement.after(index).opens_with(&["instead", "of"])
    };
    let (chosen, rest) = complement.cut((0..complement.len()).find(is_marker)?);
    let (kept, thing) =
        noun_phrase::all(chosen).pop().filter(|(kept, thing)| kept.len() + thing.len() == chosen.len())?;
    let rest = rest.after(2);
    let rival = rest.after(usize::from(kept.last().is_some_and(|preposition| preposition.word == rest.word_at(0))));
    if noun_phrase::whole(rival).len() < rival.len()
        || !is_rival(rival, thing)
        || kept.has_finite_verb()
        || fact.clause.is_copular()
    {
        return None;
    }
    let mut shown = [fact.clause.inverted()?.as_slice(), kept].concat();
    if let Some(using) = shown.last_mut().filter(|last| last.word == "using") {
        *using = using.replaced_by("with");
    }
    let draft = Draft::framed(
        fact,
        &Ask::Object { inverted: shown.inline() },
        &shown,
        Answer::thing(thing, fact.source),
        MERIT,
    )?;
    Some(Draft { foil: Some(rival.to_vec()), ..draft })
}

fn is_rival(rival: &[Token], right: &[Token]) -> bool {
    draft::is_option(rival, &[])
        && !rival.gist().is_within(&right.gist())
        && !noun_phrase::is_partial(rival)
        && !noun_phrase::is_vague(rival)
}
