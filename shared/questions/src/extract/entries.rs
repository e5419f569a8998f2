//! Questions from tables, and from lists of the form "term: description".

use super::answer::{Answer, Shape, Topic};
use super::draft::Draft;
use super::source::Source;
use crate::english::Tag;
use crate::text::{Cell, Kind, Phrase, Token};
use crate::wording::Ask;

const LONGEST_TERM: usize = 6;

/// A row of a table asks for each of its cells, and an item of a list for its description.
pub fn drafts(source: Source<'_>) -> Vec<Draft<'_>> {
    let sentence = source.sentence;
    let Some((row, cells)) = sentence.cells.split_first() else { return Vec::from_iter(listed(source)) };
    let ask_for = |(column, cell): (usize, &Cell)| {
        let answer =
            Answer { about: Topic::of(&row.content), ..Answer::new(&cell.content, Shape::Entry(column + 1), source) };
        let ask = Ask::Cell { column: cell.heading.inline(), row: row.content.inline() };
        Draft::new(&ask, &row.content, answer, 7)
            .filter(|_| !cell.heading.is_empty() && row.content.len() <= LONGEST_TERM)
    };
    cells.iter().enumerate().filter_map(ask_for).collect()
}

fn listed(source: Source<'_>) -> Option<Draft<'_>> {
    let sentence = source.sentence;
    let is_separator = |token: &Token| token.is_one_of(&[":", "—", "–", "-"]);
    let (term, rest) = sentence.written.cut(sentence.written.run_of(|token| token.kind != Kind::Mark));
    let description = sentence.plain.after(1 + sentence.plain.run_of(|token| !is_separator(token)));
    let is_item =
        sentence.paragraph == sentence.index && (sentence.in_list || term.iter().all(|token| token.emphasised));
    let is_term = term.len() <= LONGEST_TERM
        && rest
            .iter()
            .find(|token| token.word != "(" && token.kind == Kind::Mark && token.word != ")")
            .is_some_and(is_separator);
    if !is_item
        || !is_term
        || description.len() < 2
        || sentence.plain.before(term.len()).has_tag(&[Tag::Auxiliary, Tag::Pronoun])
    {
        return None;
    }
    let answer = Answer { about: Topic::of(term), ..Answer::new(description, Shape::Entry(0), source) };
    Draft::new(&Ask::Description { term: term.inline() }, term, answer, 10)
}
