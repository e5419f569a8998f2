//! Amounts in English words, digits or both: "two and a half", "1,250.5 million", "3 over four".

use super::{
    numeral::{self, Numeral, Setting},
    slips,
    unit::Unit,
};
use crate::{Locale, Notation, Number, cursor::Cursor};

#[rustfmt::skip]
const CARDINALS: &[(&str, i64)] = &[
    ("zero", 0), ("nought", 0), ("one", 1), ("two", 2), ("three", 3), ("four", 4), ("five", 5), ("six", 6),
    ("seven", 7), ("eight", 8), ("nine", 9), ("ten", 10), ("eleven", 11), ("twelve", 12), ("thirteen", 13),
    ("fourteen", 14), ("fifteen", 15), ("sixteen", 16), ("seventeen", 17), ("eighteen", 18), ("nineteen", 19),
    ("twenty", 20), ("thirty", 30), ("forty", 40), ("fifty", 50), ("sixty", 60), ("seventy", 70),
    ("eighty", 80), ("ninety", 90),
    // Misspellings that can mean nothing else.
    ("thre", 3), ("sevin", 7), ("elevin", 11), ("twelv", 12), ("tweleve", 12), ("therteen", 13),
    ("threeteen", 13), ("forteen", 14), ("fiveteen", 15), ("fithteen", 15), ("eightteen", 18), ("ninteen", 19),
    ("twenny", 20), ("therty", 30), ("thrity", 30), ("fourty", 40), ("fivety", 50), ("eigthy", 80), ("ninty", 90),
];

#[rustfmt::skip]
const ORDINALS: &[(&str, i64)] = &[
    ("first", 1), ("second", 2), ("third", 3), ("fourth", 4), ("forth", 4), ("quarter", 4), ("fifth", 5), ("sixth", 6),
    ("seventh", 7), ("eighth", 8), ("ninth", 9), ("tenth", 10), ("eleventh", 11), ("twelfth", 12), ("thirteenth", 13),
    ("fourteenth", 14), ("fifteenth", 15), ("sixteenth", 16), ("seventeenth", 17), ("eighteenth", 18),
    ("nineteenth", 19), ("twentieth", 20), ("thirtieth", 30), ("fortieth", 40), ("fiftieth", 50), ("sixtieth", 60),
    ("seventieth", 70), ("eightieth", 80), ("ninetieth", 90), ("hundredth", 100), ("thousandth", 1_000),
    ("millionth", 1_000_000), ("billionth", 1_000_000_000), ("eigth", 8), ("nineth", 9), ("twelth", 12),
];

/// Largest first.
const SCALES: &[(&str, i64)] = &[
    ("trillion", 1_000_000_000_000),
    ("billion", 1_000_000_000),
    ("crore", 10_000_000),
    ("million", 1_000_000),
    ("lakh", 100_000),
    ("thousand", 1_000),
    ("hundred", 100),
    ("dozen", 12),
];

/// Reads an amount without a sign. It fails where a division has no value, so that "3/0" is not taken for 3.
pub fn amount(cursor: &mut Cursor, locale: Locale) -> Option<Numeral> {
    // Most amounts are a numeral and nothing more.
    let is_short = cursor.sees_digit() && cursor.rest().bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if is_short {
        return numeral::read(cursor, locale, Setting::Alone).ok();
    }
    let amount = cursor
        .attempt(numeral::typeset_fraction)
        .or_else(|| cursor.attempt(|ahead| named_fraction(ahead, locale)))
        .or_else(|| from_whole(cursor, locale))?;
    let scale = cursor.attempt(|ahead| {
        ahead.eat_spaced(&["of"]);
        ahead.eat_spaced(&["a"]);
        scale_word(ahead.skip_spaces()).filter(|_| amount.notation != Notation::Integer)
    });
    scale.map_or(Some(amount.clone()), |scale| scaled(&amount, scale))
}

/// Reads a whole number or a decimal.
pub fn cardinal(cursor: &mut Cursor, locale: Locale) -> Option<Numeral> {
    if let Some(decimal) = cursor.attempt(|ahead| spoken_decimals(ahead, "0")) {
        return Some(decimal);
    }
    let whole = compound(cursor, locale, SCALES)?;
    Some(cursor.attempt(|ahead| spoken_decimals(ahead.skip_spaces(), &whole.value)).unwrap_or(whole))
}

/// An amount that starts with a cardinal: alone, or in a mixed number or a fraction.
fn from_whole(cursor: &mut Cursor, locale: Locale) -> Option<Numeral> {
    let whole = cardinal(cursor, locale)?;
    if let Some(mixed) = cursor.attempt(|ahead| numeral::mixed(ahead, &whole)) {
        return Some(mixed);
    }
    if let Some(mixed) = cursor.attempt(|ahead| whole.and(&and_fraction(ahead, locale)?)) {
        return Some(mixed);
    }
    let divisor = cursor.attempt(|ahead| {
        ahead.skip_spaces().require(&["/", "over", "out of"])?;
        let is_negative = ahead.skip_spaces().eat("-");
        cardinal(ahead, locale).map(|divisor| if is_negative { divisor.negated() } else { divisor })
    });
    if let Some(divisor) = divisor {
        cursor.eat_any(&["ths", "th", "rds", "rd"]);
        return Numeral::fraction(&whole.value, &divisor.value);
    }
    let mut ahead = *cursor;
    let is_ordinal = ahead.eat_any(&["st", "nd", "rd", "th"]) || ahead.eat("-") && ahead.eat_from(ORDINALS).is_some();
    (!is_ordinal).then_some(whole)
}

/// Reads "and a half" or "and 3/4".
pub fn and_fraction(cursor: &mut Cursor, locale: Locale) -> Option<Numeral> {
    joiner(cursor).require(&["and", "&"])?;
    let zero = Numeral::integer(0);
    let part =
        joiner(cursor).attempt(|ahead| named_fraction(ahead, locale)).or_else(|| numeral::mixed(cursor, &zero))?;
    (part.value < 1.into()).then_some(part)
}

/// "three quarters", "a hundredth", "half".
fn named_fraction(cursor: &mut Cursor, locale: Locale) -> Option<Numeral> {
    if let Some(bottom) = cursor.eat_from(&[("half", 2), ("quarter", 4)]) {
        return Numeral::fraction(&1.into(), &bottom.into());
    }
    let top = cursor.attempt(|ahead| compound(ahead, locale, SCALES));
    let top = top.or_else(|| cursor.eat_any(&["a", "an"]).then(|| Numeral::integer(1)))?.value;
    let (bottom, is_plural) = denominator(joiner(cursor))?;
    // "two third" is a slip, but "twenty-third" is an ordinal and "two fifth graders" are two.
    let agrees = is_plural || top == 1.into() || (top < 20.into() && !cursor.sees_word());
    Numeral::fraction(&top, &bottom.into()).filter(|_| agrees)
}

/// The value of "fifths", "twenty-first" or "ten-thousandths", and whether it is plural.
fn denominator(cursor: &mut Cursor) -> Option<(i64, bool)> {
    if let Some(is_plural) = cursor.eat_from(&[("halves", true), ("halfs", true), ("half", false)]) {
        return Some((2, is_plural));
    }
    let lead = cursor.eat_from(CARDINALS).or_else(|| cursor.eat_from(SCALES));
    let word = if lead.is_some() { joiner(cursor) } else { cursor }.letters();
    let singular = word.strip_suffix(['s', 'S']);
    let stem = singular.unwrap_or(&word);
    let last = Cursor::new(stem).eat_from(ORDINALS).or_else(|| misspelt_ordinal(stem))?;
    let value = match (lead, last) {
        (None, 3..) => last,
        (Some(tens @ 20..=90), 1..=9) => tens + last,
        (Some(lead @ 1..=100), 100..) => lead * last,
        _ => return None,
    };
    Some((value, singular.is_some()))
}

/// Only the long ordinals, and none that is as near to a cardinal: "thousant" is a thousand.
fn misspelt_ordinal(word: &str) -> Option<i64> {
    let long = ORDINALS.iter().copied().filter(|(_, value)| *value > 12);
    slips::nearest(word, long).filter(|_| word.ends_with(['h', 'H']))
}

fn scale_word(cursor: &mut Cursor) -> Option<i64> {
    cursor.eat_from(SCALES).or_else(|| cursor.attempt(|ahead| misspelt_cardinal(ahead, SCALES.iter().copied())))
}

/// A word that ends in "th" is left to be an ordinal.
fn misspelt_cardinal<'k>(cursor: &mut Cursor, known: impl Iterator<Item = (&'k str, i64)>) -> Option<i64> {
    let word = cursor.letters();
    slips::nearest(&word, known).filter(|_| !word.ends_with(['h', 'H']))
}

/// A number built from these scales, largest first: "6 thousand 2 hundred and 15".
fn compound(cursor: &mut Cursor, locale: Locale, scales: &[(&str, i64)]) -> Option<Numeral> {
    let Some((&(name, scale), smaller)) = scales.split_first() else {
        return cursor.attempt(|ahead| simple(ahead, locale));
    };
    let head = compound(cursor, locale, smaller);
    if !cursor.sees(|next| next.is_ascii_alphabetic() || matches!(next, ' ' | '-')) {
        return head;
    }
    let is_scaled = cursor.attempt(|ahead| {
        if head.is_some() || ahead.eat("a") {
            return scale_word(joiner(ahead)).filter(|found| *found == scale).map(drop);
        }
        ahead.require(&[name])
    });
    if is_scaled.is_none() {
        return head;
    }
    let head = scaled(&head.unwrap_or_else(|| Numeral::integer(1)), scale)?;
    let sum = cursor.attempt(|ahead| {
        let has_comma = ahead.eat(",");
        let has_and = ahead.eat_spaced(&["and"]);
        let in_digits = joiner(ahead).sees_digit();
        let tail = compound(ahead, locale, smaller)?;
        let starts_another = ahead.after_spaces().sees_any(&[name, "/"])
            || has_comma && (in_digits || scale < 1_000)
            || has_and && denominator(joiner(&mut { *ahead })).is_some();
        head.value.plus(&tail.value).ok().filter(|_| tail.value < scale.into() && !starts_another)
    });
    Some(sum.map_or(head, plain))
}

/// Digits, or words for less than a hundred.
fn simple(cursor: &mut Cursor, locale: Locale) -> Option<Numeral> {
    if !numeral::is_next(*cursor) {
        return below_hundred(cursor).map(Numeral::integer);
    }
    let numeral = numeral::read(cursor, locale, Setting::Alone).ok()?;
    if cursor.rest().starts_with('k') && !cursor.sees_any(&["k/"]) && cursor.eat("k") {
        return scaled(&numeral, 1_000);
    }
    let exponent = cursor.attempt(|ahead| {
        let is_spaced = ahead.sees_any(&[" "]);
        ahead.skip_spaces().require(&["x", "×", "*", "\\times", "\\cdot", "times"])?;
        ahead.skip_spaces().require(&["10"])?;
        ahead.attempt(numeral::exponent).or_else(|| flattened_exponent(ahead, &numeral, is_spaced))
    });
    match exponent {
        Some(exponent) => numeral::scientific(&numeral, &exponent).ok(),
        None => Some(numeral),
    }
}

/// The "-3" of "1 x 10-3 M", which was raised before it was pasted. Spacing, decimals or a unit tell it from a subtraction.
fn flattened_exponent(cursor: &mut Cursor, mantissa: &Numeral, is_spaced: bool) -> Option<String> {
    cursor.require(&["-"])?;
    let digits = cursor.digits();
    let is_arithmetic =
        numeral::is_next(*cursor) || cursor.after_spaces().sees_any(&["=", "+", "-", "*", "×", "/", "x"]);
    let is_scientific = is_spaced || mantissa.notation == Notation::Decimal || Unit::read(&mut { *cursor }).is_some();
    let fits = (1..=2).contains(&digits.len()) && mantissa.value < 10.into();
    (fits && is_scientific && !is_arithmetic).then(|| format!("-{digits}"))
}

fn below_hundred(cursor: &mut Cursor) -> Option<i64> {
    let teens = CARDINALS.iter().copied().filter(|(_, value)| (13..20).contains(value));
    let first = cursor.eat_from(CARDINALS).or_else(|| cursor.attempt(|ahead| misspelt_cardinal(ahead, teens)))?;
    let ones = cursor.attempt(|ahead| {
        ahead.eat_spaced(&["-"]);
        ahead.skip_spaces().eat_from(CARDINALS).filter(|ones| first >= 20 && (1..=9).contains(ones))
    });
    Some(first + ones.unwrap_or(0))
}

/// "point oh five" or "point twenty-five".
fn spoken_decimals(cursor: &mut Cursor, whole: &(impl ToString + ?Sized)) -> Option<Numeral> {
    cursor.require(&["point"])?;
    let mut decimals = String::new();
    while let Some(more) = cursor.attempt(|ahead| {
        if ahead.skip_spaces().sees_digit() {
            return decimals.is_empty().then(|| ahead.digits());
        }
        ahead.eat_from(&[("oh", 0)]).or_else(|| below_hundred(ahead)).map(|value| value.to_string())
    }) {
        decimals += &more;
    }
    Numeral::decimal(&whole.to_string(), &decimals).ok().filter(|_| !decimals.is_empty())
}

/// Passes the hyphen or the spaces between two words of one number.
fn joiner<'a, 'b>(cursor: &'a mut Cursor<'b>) -> &'a mut Cursor<'b> {
    cursor.attempt(|ahead| ahead.skip_spaces().require(&["-"]).filter(|()| !numeral::is_next(ahead.after_spaces())));
    cursor.skip_spaces()
}

fn scaled(numeral: &Numeral, scale: i64) -> Option<Numeral> {
    Some(Numeral { digits: numeral.digits, ..plain(numeral.value.times(&scale.into()).ok()?) })
}

fn plain(value: Number) -> Numeral {
    let notation = if value.is_integer() { Notation::Integer } else { Notation::Decimal };
    Numeral::new(value, notation)
}
