//! An expression, equation or set of solutions as the key.

use meno_maths::{Comparison, ExpressionKey, Form, Locale, Statement, find_expressions, restates};

use super::{Context, meaning, number};
use crate::{glyphs, words};

/// `None` where the key cannot be read.
pub fn leaks(text: &str, value: &str, context: &Context) -> Option<bool> {
    let key = ExpressionKey::new(value, Form::Any).ok()?;
    let solutions = solutions(&key);
    if has_every_term(text, &key, context.question)
        || solutions.iter().any(|solution| number::leaks(text, solution, "", "", context) == Some(true))
    {
        return Some(true);
    }
    let is_in = |passage: &str, written: &str, said: &Statement| {
        restates(passage, written) || candidates(passage, &key).iter().any(|(_, given)| given == said)
    };
    Some(candidates(text, &key).iter().any(|(written, said)| {
        // Plain numbers have been dealt with, as operands and as results.
        let is_dealt_with = !solutions.is_empty() && said.variables().is_empty();
        let comparison = if is_dealt_with { Comparison::Incorrect } else { key.compare(said) };
        let is_authored_step = || {
            (comparison == Comparison::WrongForm || !said.is_relation() && !key.is_written_as(said))
                && context.sources.iter().any(|source| is_in(&glyphs::fold(source), written, said))
        };
        comparison != Comparison::Incorrect && !is_in(context.question, written, said) && !is_authored_step()
    }))
}

/// The numbers that stand alone in a key, each of which is a secret: "x = 2 or x = -3", "t < 7", "(2, 5)".
fn solutions(key: &ExpressionKey) -> Vec<String> {
    let written = key.statement().to_string().replace(" or ", ",").replace(" and ", ",");
    let items = if written.contains(',') { written.trim_matches(['(', ')', '[', ']', '{', '}']) } else { &written };
    let is_number = |side: &&str| Statement::parse(side, Locale::default()).is_ok_and(|side| side.value().is_some());
    let numbers = items.split(',').flat_map(|item| {
        let sides = item.split(['=', '<', '>', '≤', '≥', '≠']).map(|side| side.trim().trim_start_matches('±'));
        let (numbers, others): (Vec<_>, Vec<_>) = sides.partition(is_number);
        let is_solved = others.iter().all(|side| side.chars().all(char::is_alphabetic));
        numbers.into_iter().filter(move |_| is_solved)
    });
    numbers.map(String::from).collect()
}

/// Whether a sum is given term by term: "first 3y, then 12".
fn has_every_term(text: &str, key: &ExpressionKey, question: &str) -> bool {
    let written = key.statement().to_string().replace(" - ", " + ");
    let has_all = |text: &str| written.split(" + ").all(|term| meaning::quotes(text, term));
    written.contains(" + ") && has_all(text) && !has_all(question)
}

/// The maths in a text, in signs or in words, and each side of its equations.
fn candidates<'a>(text: &'a str, key: &ExpressionKey) -> Vec<(&'a str, Statement)> {
    let mut spans: Vec<_> = find_expressions(text).into_iter().filter_map(|(range, _)| text.get(range)).collect();
    let mut resume = 0;
    for (start, rest) in words::starts(text) {
        if let Some((_, used)) = (start >= resume).then(|| key.read_answer(rest, Locale::default())).flatten() {
            spans.extend(rest.get(..used));
            resume = start + used;
        }
    }
    let sides = spans.iter().flat_map(|span| span.split('=')).map(|side| side.trim_matches(['$', ' ']));
    let mut spans: Vec<_> = sides.chain(spans.iter().copied()).collect();
    spans.sort_unstable();
    spans.dedup();
    spans.into_iter().filter_map(|span| Some((span, key.parse_answer(span, Locale::default()).ok()?))).collect()
}
