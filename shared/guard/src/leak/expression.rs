//! An expression, equation or set of solutions as the key.

use meno_maths::{Comparison, ExpressionKey, Form, Locale, Statement, find_expressions, restates};

use super::{Context, number};
use crate::{glyphs, words};

/// `None` where the key cannot be read.
pub fn leaks(text: &str, value: &str, context: &Context) -> Option<bool> {
    let key = ExpressionKey::new(value, Form::Any).ok()?;
    let solutions = solutions(&key);
    if solutions.iter().any(|solution| number::leaks(text, solution, "", "", context) == Some(true)) {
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

/// The numbers of a key such as "x = 4" or "x = 2 or x = -3", each of which is a secret.
fn solutions(key: &ExpressionKey) -> Vec<String> {
    let written = key.statement().to_string().replace(" or ", ",").replace(" and ", ",");
    if written.starts_with(['(', '[']) || written.contains(['<', '>', '≤', '≥', '≠']) {
        return Vec::new();
    }
    let value = |item: &str| {
        let (label, value) = item.split_once('=').unwrap_or(("", item));
        let value = value.trim().trim_start_matches('±');
        let is_number = Statement::parse(value, Locale::default()).ok()?.value().is_some();
        (is_number && label.trim().chars().all(char::is_alphabetic)).then(|| value.to_owned())
    };
    written.trim_matches(['{', '}']).split(',').filter_map(value).collect()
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
