//! Numbers that a text names by a calculation: "10 + 2", "one more than eleven".

use std::sync::LazyLock;

use meno_maths::{Bindings, Formula, Number, find_expressions};
use regex::bytes::Regex;

use super::{
    Context,
    mention::{Mention, mentions},
};
use crate::{glyphs, lexicon, words};

/// Each wording, with `#` for a number, and what it comes to.
static WORDINGS: LazyLock<Vec<(Formula, Regex)>> = LazyLock::new(|| {
    let read = |line: &str| {
        let (formula, pattern) = line.split_once(" : ")?;
        Some((Formula::parse(formula).ok()?, lexicon::compile(pattern)?))
    };
    lexicon::section("calculations").filter_map(read).collect()
});

struct Calculation {
    operands: Vec<Number>,
    result: Number,
}

/// What the text's calculations come to, but for those on the question's own numbers or on those of one sentence of the
/// sources. To set those out is what a hint is for.
pub fn unprompted_results(text: &str, said: &[Mention], context: &Context) -> impl Iterator<Item = Number> {
    let mut calculations = in_words(text, said);
    calculations.extend(in_signs(text, said));
    if !calculations.is_empty() {
        let sentences = context.sources.iter().flat_map(|source| words::sentences(source));
        for passage in sentences.filter(|sentence| sentence.contains(char::is_numeric)).chain([context.question]) {
            let given: Vec<_> = mentions(&glyphs::fold(passage)).iter().map(|one| one.quantity.value().abs()).collect();
            calculations.retain(|Calculation { operands, .. }| {
                operands.len() < 2 || !operands.iter().all(|operand| given.contains(&operand.abs()))
            });
        }
    }
    calculations.into_iter().map(|calculation| calculation.result)
}

fn in_signs(text: &str, said: &[Mention]) -> impl Iterator<Item = Calculation> {
    find_expressions(text).into_iter().filter_map(move |(range, statement)| {
        let inside = said.iter().filter(|mention| range.contains(&mention.range.start));
        let operands: Vec<_> = inside.map(|mention| mention.quantity.value().clone()).collect();
        (operands.len() > 1).then_some(Calculation { operands, result: statement.value()? })
    })
}

fn in_words(text: &str, said: &[Mention]) -> Vec<Calculation> {
    let starts = std::iter::once(0).chain(said.iter().map(|mention| mention.range.end));
    let ends = said.iter().map(|mention| mention.range.start).chain([text.len()]);
    let gaps = starts.zip(ends).map(|(start, end)| text.get(start..end).unwrap_or_default().replace(['#', '$'], ""));
    let outline = gaps.collect::<Vec<_>>().join("#");
    let count = |range| outline.get(range).map_or(0, |part: &str| part.matches('#').count());
    let calculate = |formula: &Formula, found: std::ops::Range<usize>| {
        let inside = said.iter().skip(count(0..found.start)).take(count(found));
        let operands: Vec<_> = inside.map(|mention| mention.quantity.value().clone()).collect();
        let bindings: Bindings = ["a", "b"].map(String::from).into_iter().zip(operands.clone()).collect();
        Some(Calculation { operands, result: formula.evaluate(&bindings).ok()? })
    };
    let found = WORDINGS.iter().flat_map(|(formula, pattern)| {
        pattern.find_iter(outline.as_bytes()).map(move |found| (formula, found.range()))
    });
    found.filter_map(|(formula, range)| calculate(formula, range)).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_wording_is_read() {
        assert_eq!(super::WORDINGS.len(), crate::lexicon::section("calculations").count());
    }
}
