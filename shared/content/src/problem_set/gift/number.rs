//! The answers to a numerical question.

use meno_maths::{Error, Number};

use crate::text::quoted;

/// The value and the tolerance in `3.14`, `3.14:0.01` or `3.13..3.15`.
pub fn value_and_tolerance(text: &str) -> Result<(String, String), String> {
    let unreadable = |reason: Error| format!("{} cannot be read as a number: {reason}", quoted(text));
    if let Some((low, high)) = text.split_once("..") {
        return middle_and_half_width(low, high).map_err(unreadable);
    }
    let (value, tolerance) = text.split_once(':').unwrap_or((text, "0"));
    value.trim().parse::<Number>().map_err(unreadable)?;
    let is_exact = tolerance.trim().parse::<Number>().is_ok_and(|tolerance| tolerance.is_zero());
    Ok((value.trim().to_owned(), if is_exact { "" } else { tolerance.trim() }.to_owned()))
}

fn middle_and_half_width(low: &str, high: &str) -> Result<(String, String), Error> {
    let (low, high, two): (Number, Number, Number) = (low.trim().parse()?, high.trim().parse()?, "2".parse()?);
    let exactly = |number: Number| number.to_decimal().unwrap_or_else(|| number.to_string());
    Ok((exactly(low.plus(&high)?.over(&two)?), exactly(high.minus(&low)?.abs().over(&two)?)))
}
