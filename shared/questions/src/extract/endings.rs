//! Questions on how a sentence ends. They quote its opening as it is, and so suit sentences that are too tangled to
//! turn into question order.

use super::answer::{Answer, Shape, Slot, Topic};
use super::draft::Draft;
use super::source::Source;
use super::statement::Statement;
use crate::english::{self, Class, Tag, noun_phrase};
use crate::text::{Phrase, Token};
use crate::wording::Ask;

const FEWEST_IDEAS: usize = 2;

pub fn drafts<'a>(statement: &Statement<'a>) -> impl Iterator<Item = Draft<'a>> {
    (1..statement.words.len()).filter_map(move |at| split(&statement.words, at, statement.source))
}

fn split<'a>(words: &[Token], at: usize, source: Source<'a>) -> Option<Draft<'a>> {
    let (opening, rest) = words.cut(at);
    let (shape, slot, merit) = seam(opening, rest)?;
    let ending = english::to_end_of_clause(rest, matches!(shape, Shape::Statement { .. }))?;
    let is_telling = |part: &[Token]| {
        part.iter().filter(|token| token.stem.is_some() && !token.is(Class::Vague)).count() >= FEWEST_IDEAS
    };
    // What comes after the ending is left out, so it must not be a condition or the rest of a list.
    let left_out = rest.after(ending.len());
    let is_complete = left_out.is_empty()
        || left_out.tag_at(0) == Tag::Comma && matches!(left_out.tag_at(1), Tag::Relative | Tag::Gerund)
        || left_out.opens_with(&[",", "so"])
        || left_out.before(2).has_word(&["because", "such"]);
    if !is_telling(opening) || !is_telling(ending) || !is_complete {
        return None;
    }
    let about = noun_phrase::all(opening)
        .first()
        .map(|(_, phrase)| Topic::of(phrase))
        .filter(|_| shape == Shape::Aim || slot == Slot::Event)
        .unwrap_or_default();
    let answer = Answer { about, slot, ..Answer::new(ending, shape, source) };
    Draft::new(&Ask::Ending { opening: opening.inline() }, opening, answer, merit)
}

/// What kind of ending begins here, if this is a place where a sentence turns to its point.
fn seam(opening: &[Token], rest: &[Token]) -> Option<(Shape, Slot, i32)> {
    let (last, before) = opening.split_last()?;
    let past = english::first_clause(rest).is_some_and(|clause| clause.is_past());
    let opens_clause =
        || english::first_clause(rest).is_some_and(|clause| clause.subject.word_at(0) == rest.word_at(0));
    let statement = |slot, merit| opens_clause().then_some((Shape::Statement { past }, slot, merit));
    let is_fronted = opening.tag_at(0) == Tag::Subordinator;
    let has_main_verb = opening.iter().filter(|token| matches!(token.tag, Tag::Auxiliary | Tag::Verb)).count()
        > usize::from(is_fronted);
    match last.tag {
        Tag::Subordinator if last.word == "because" && has_main_verb && !opening.has_word(&["called"]) => {
            statement(Slot::Reason, 8)
        }
        Tag::Subordinator
            if last.is_one_of(&["if", "when"])
                && has_main_verb
                && before.tag_at(before.len().wrapping_sub(1)) != Tag::Comma =>
        {
            statement(Slot::Condition, 6)
        }
        Tag::Comma if is_fronted && before.has_finite_verb() && !opening.opens_with(&["as"]) => {
            statement(Slot::Event, 7)
        }
        Tag::To if has_main_verb && rest.tag_at(0) == Tag::Infinitive && !rest.first()?.is_be() => {
            Some((Shape::Aim, Slot::Unknown, 4))
        }
        Tag::Auxiliary
            if last.is_one_of(&["can", "must"])
                && rest.tag_at(0) == Tag::Infinitive
                && !rest.first()?.is_be()
                && !before.has_tag(&[Tag::Relative]) =>
        {
            Some((Shape::Aim, Slot::Unknown, 4))
        }
        Tag::Preposition if last.word == "by" && rest.tag_at(0) == Tag::Gerund && has_main_verb => {
            Some((Shape::Means, Slot::Unknown, 7))
        }
        _ => None,
    }
}
