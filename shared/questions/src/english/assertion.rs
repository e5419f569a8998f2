//! The stretches of a sentence that are true when quoted without the rest.

use super::opening::{is_remark, without_opening};
use super::{Class, Tag, first_clause};
use crate::text::{Phrase, Token};

/// What follows one of these is asserted.
const PREFACES: [&str; 8] = [
    "the reason is that",
    "this means that",
    "that means that",
    "this means",
    "that means",
    "this is why",
    "this is also why",
    "this is because",
];
/// At the end of a clause, these only tie it to the text before.
const AFTERTHOUGHTS: [&[&str]; 6] =
    [&["as", "follows"], &["instead"], &["too"], &["though"], &["however"], &["as", "well"]];

/// Each part of a sentence, and each clause or run of clauses in it that nothing outside it limits.
pub fn assertions(sentence: &[Token]) -> Vec<&[Token]> {
    // The colon of "3:1" parts nothing.
    let is_break = |mark: &Token, next: &Token| mark.word == "—" || mark.is_one_of(&[";", ":"]) && next.follows_space;
    let parts = sentence.chunk_by(|one, next| !is_break(one, next));
    parts.flat_map(|part| within(without_break(part))).collect()
}

fn without_break(part: &[Token]) -> &[Token] {
    part.split_last().filter(|(last, _)| last.is_one_of(&[";", ":", "—"])).map_or(part, |(_, rest)| rest)
}

fn within(sentence: &[Token]) -> Vec<&[Token]> {
    let sentence = without_preface(sentence);
    let starts = (1..sentence.len()).filter_map(|at| later_clause(sentence.before(at), sentence.after(at)));
    let cuts = std::iter::once(sentence).chain(starts).flat_map(|words| {
        let ends = (1..words.len()).filter(move |&at| can_end(words.before(at), words.after(at)));
        ends.map(move |end| words.before(end)).chain([words])
    });
    cuts.map(without_afterthought).collect()
}

fn without_preface(words: &[Token]) -> &[Token] {
    let words = without_opening(words);
    let (front, rest) = words.cut(words.run_of(|token| token.tag != Tag::Comma));
    let words = if front.word_at(0) == "as" && is_remark(front) { without_opening(rest) } else { words };
    let mut prefaces = PREFACES.iter().map(|preface| preface.split(' ').collect::<Vec<_>>());
    words.after(prefaces.find(|preface| words.opens_with(preface)).map_or(0, |preface| preface.len()))
}

fn without_afterthought(words: &[Token]) -> &[Token] {
    let ends_with = |ending: &&[&str]| words.after(words.len().saturating_sub(ending.len())).opens_with(ending);
    let words = words.before(words.len() - AFTERTHOUGHTS.into_iter().find(ends_with).map_or(0, <[&str]>::len));
    words.before(words.len() - usize::from(words.last().is_some_and(|last| last.tag == Tag::Comma)))
}

/// Whether `rest` is a comma, a conjunction and a clause with its own subject, and not the last item of a list.
fn joins_clause(before: &[Token], rest: &[Token]) -> bool {
    rest.tag_at(0) == Tag::Comma
        && matches!(rest.word_at(1), "and" | "but" | "so")
        && before.has_finite_verb()
        && !before.after(before.len().saturating_sub(4)).has_tag(&[Tag::Comma])
        && first_clause(rest).is_some()
}

fn later_clause<'a>(before: &[Token], rest: &'a [Token]) -> Option<&'a [Token]> {
    let is_limited = before.has_word(&["if", "when", "unless", "once"])
        || before.tag_at(0) == Tag::Preposition && before.has_tag(&[Tag::Comma]);
    let is_reason = rest.word_at(0) == "because" && first_clause(rest.after(1)).is_some();
    let clause = if is_reason { rest.after(1) } else { without_opening(rest) };
    // "So that" and "so you can" give an aim, which may not come about.
    let is_aim = rest.word_at(1) == "so" && (rest.word_at(2) == "that" || rest.before(6).has_word(&["can"]));
    // What follows from "this" holds only where "this" does.
    let follows_from_elsewhere = rest.word_at(1) == "so" && before.before(2).has_class(Class::Pointer);
    (!is_limited && !follows_from_elsewhere && (is_reason || joins_clause(before, rest) && !is_aim)).then_some(clause)
}

fn can_end(before: &[Token], rest: &[Token]) -> bool {
    let adds_remark = rest.tag_at(0) == Tag::Comma
        && (matches!(rest.word_at(1), "which" | "like" | "because" | "whereas" | "although" | "making" | "such")
            || rest.word_at(1) == "as" && !matches!(rest.word_at(2), "long" | "soon"));
    let gives_reason = rest.word_at(0) == "because" && !before.has_word(&["not", "only", "just"]);
    let is_in_list = before.has_tag(&[Tag::Comma]) && rest.windows(2).any(|pair| pair.opens_with(&[",", "or"]));
    (adds_remark && !is_in_list || gives_reason || joins_clause(before, rest)) && first_clause(before).is_some()
}
