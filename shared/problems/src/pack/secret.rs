//! Keeping a problem's answer out of the help that comes before it is settled.
//!
//! A template that is safe for most operands can give the answer by coincidence, so filled text is checked.

use meno_maths::Number;

use super::numeral;
use crate::key::Expected;

const NUMBER_WORDS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

pub struct Secret<'a> {
    question: &'a str,
    /// The answer's number: 4 for "4", "x = 4" and "x > 4".
    value: Option<Number>,
    /// An answer that is more than one numeral, as it would be displayed.
    spelling: Option<String>,
}

impl<'a> Secret<'a> {
    /// `algebra` is the answer as a shape writes it, which may differ from the key's way.
    pub fn new(question: &'a str, expected: &Expected, algebra: Option<&str>) -> Self {
        let written = algebra.unwrap_or(&expected.written);
        let bound = || written.rsplit(['=', '<', '>', '≤', '≥']).next()?.trim().parse().ok();
        let value = expected.number().cloned().or_else(bound);
        let spelling = match &value {
            Some(value) => Some(numeral::displayed(value, false)).filter(|numeral| numeral.contains('×')),
            None => Some(written.to_owned()),
        };
        Self { question, value, spelling: spelling.as_deref().map(compact) }
    }

    /// A numeral that the question itself shows gives nothing away: help with 6 - 3 may mention 3.
    pub fn is_in(&self, text: &str) -> bool {
        let is_spelt = |spelling: &str| compact(text).contains(spelling) && !compact(self.question).contains(spelling);
        self.value.as_ref().is_some_and(|value| self.has_numeral(text, value) || self.has_word(text, value))
            || self.spelling.as_deref().is_some_and(is_spelt)
    }

    fn has_numeral(&self, text: &str, value: &Number) -> bool {
        // Most help has no digits, and most of the rest only integers, which need no general reading.
        let is_value = |numeral: &str| match numeral.parse::<i64>() {
            Ok(integer) => value.to_i64() == Some(integer),
            Err(_) => numeral.parse().as_ref() == Ok(value),
        };
        text.bytes().any(|byte| byte.is_ascii_digit())
            && numerals(text).any(|numeral| is_value(numeral) && !self.is_asked(numeral))
    }

    fn has_word(&self, text: &str, value: &Number) -> bool {
        let Some(word) = value.to_i64().and_then(|value| NUMBER_WORDS.get(usize::try_from(value).ok()?)) else {
            return false;
        };
        let text = text.to_lowercase();
        text.contains(word)
            && text.split(|c: char| !c.is_alphabetic()).any(|written| written == *word)
            && !self.is_asked(&value.to_string())
    }

    fn is_asked(&self, numeral: &str) -> bool {
        numerals(self.question).any(|asked| asked.replace('−', "-") == numeral)
    }
}

/// Each integer, decimal and fraction in a text, with a minus that touches it.
fn numerals(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | '/' | '-' | '−'))
        .filter(|run| !run.is_empty())
        .flat_map(|run| if run.starts_with(['-', '−']) { run.split(&[][..]) } else { run.split(&['-', '−'][..]) })
        .map(|numeral| numeral.trim_end_matches(['.', '/']))
        .filter(|numeral| numeral.ends_with(|c: char| c.is_ascii_digit()))
}

/// Maths without the differences between plain and displayed writing.
fn compact(text: &str) -> String {
    let lowered =
        |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹⁻−".chars().zip("0123456789--".chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
    text.chars().filter(|c| !" ^*$".contains(*c)).map(lowered).collect()
}
