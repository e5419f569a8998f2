//! The crate as its callers see it. The expected results are model-labelled.
#![cfg(test)]

mod algebra;
mod limits;
mod numbers;
mod numeric_keys;
mod packs;
mod properties;

use std::fmt::Debug;

/// Runs every row of a table, and reports all that fail. A row is its inputs and then the result, between " ¦ ".
fn check<const N: usize>(table: &str, run: impl Fn([&str; N]) -> String) {
    let rows = table.lines().map(str::trim).filter(|row| !row.is_empty());
    let failures = rows.filter_map(|row| {
        let (inputs, wanted) = row.rsplit_once(" ¦ ").unwrap();
        let mut inputs = inputs.split('¦').map(str::trim);
        let got = run(std::array::from_fn(|_| inputs.next().unwrap_or_default()));
        (got != wanted).then(|| format!("{row}    but got {got}"))
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn shown(result: Result<impl ToString, impl Debug>) -> String {
    result.map_or_else(|error| format!("{error:?}"), |value| value.to_string())
}

fn form(name: &str) -> meno_maths::Form {
    use meno_maths::Form::{Any, Decimal, Expanded, Factored, LowestTerms};
    [Any, Decimal, Expanded, Factored, LowestTerms].into_iter().find(|form| format!("{form:?}") == name).unwrap()
}
