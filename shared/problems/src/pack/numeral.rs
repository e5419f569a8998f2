//! How a pack writes numbers.

use meno_maths::Number;

/// A decimal with this many zeros after its point is easier to read in scientific notation.
const MANY_ZEROS: usize = 4;
/// As many digits as a float holds.
const MAX_DIGITS: usize = 15;

pub fn plain(value: &Number, in_fractions: bool) -> String {
    if in_fractions && value.is_exact() { value.to_string() } else { value.friendly() }
}

pub fn displayed(value: &Number, in_fractions: bool) -> String {
    let plain = plain(value, in_fractions);
    scientific(&plain).unwrap_or(plain)
}

fn scientific(decimal: &str) -> Option<String> {
    let places = decimal.strip_prefix("0.")?;
    let digits = places.trim_start_matches('0');
    let zeros = Some(places.len() - digits.len()).filter(|zeros| *zeros >= MANY_ZEROS)?;
    let (first, rest) = digits.split_at_checked(1)?;
    let point = if rest.is_empty() { "" } else { "." };
    Some(format!("{first}{point}{rest} × 10⁻{}", superscript(&(zeros + 1).to_string())))
}

pub fn superscript(integer: &str) -> String {
    let raised = |c: char| c.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻');
    integer.chars().map(raised).collect()
}

/// A value with no finite decimal, rounded as the key was: to its decimal places, or for a small or scientific key to
/// its significant digits. `None` where the key is too rough to have been rounded on purpose.
pub fn rounded_like(value: &Number, key: &str) -> Option<Number> {
    let mantissa = key.trim_start_matches(['-', '$']).split(|c: char| !c.is_ascii_digit() && c != '.').next()?;
    let (whole, places) = mantissa.split_once('.')?;
    let digits = format!("{whole}{places}").trim_start_matches('0').len();
    let is_plain = key.trim_end_matches('$').ends_with(mantissa) && !whole.trim_start_matches('0').is_empty();
    let rounded = match digits {
        2..=MAX_DIGITS if is_plain && value.to_f64().abs() >= 1.0 => format!("{:.*}", places.len(), value.to_f64()),
        2..=MAX_DIGITS => format!("{:.*e}", digits - 1, value.to_f64()),
        _ => return None,
    };
    rounded.parse().ok()
}
