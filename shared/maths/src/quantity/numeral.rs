//! Numbers in digits, without a sign: grouped, decimal, repeating, scientific and mixed.

use crate::{Error, Locale, Notation, Number, cursor::Cursor, glyphs};

pub const FRACTION_COMMANDS: &[&str] = &["\\frac", "\\dfrac", "\\tfrac"];

/// A number, and how it was written.
#[derive(Debug, Clone, PartialEq)]
pub struct Numeral {
    pub value: Number,
    pub notation: Notation,
    /// The significant digits that were written; none in a fraction.
    pub digits: usize,
}

impl Numeral {
    pub fn new(value: Number, notation: Notation) -> Self {
        Self { value, notation, digits: 0 }
    }

    pub fn integer(value: i64) -> Self {
        Self::new(value.into(), Notation::Integer)
    }

    pub fn decimal(whole: &str, decimals: &str) -> Result<Self, Error> {
        let digits = [whole, decimals].concat();
        Ok(Self {
            value: Number::from_digits(&digits, decimals.len())?,
            notation: if decimals.is_empty() { Notation::Integer } else { Notation::Decimal },
            digits: digits.trim_start_matches('0').len(),
        })
    }

    pub fn fraction(top: &Number, bottom: &Number) -> Option<Self> {
        let value = top.over(bottom).ok()?;
        let lowest_terms = !value.is_integer() && value.denominator().is_ok_and(|reduced| reduced == bottom.abs());
        Some(Self::new(value, Notation::Fraction { lowest_terms: lowest_terms && top.is_integer() }))
    }

    /// This whole number and a fraction, as a mixed number.
    pub fn and(&self, part: &Self) -> Option<Self> {
        let lowest_terms = part.notation == Notation::Fraction { lowest_terms: true } && part.value < 1.into();
        let value = self.value.plus(&part.value).ok().filter(|_| self.notation == Notation::Integer)?;
        Some(Self::new(value, Notation::Fraction { lowest_terms }))
    }

    pub fn negated(self) -> Self {
        Self { value: self.value.negated(), ..self }
    }
}

/// What stands around a numeral, which settles what its commas and brackets can be.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Alone,
    /// "0.1(6)" is a product.
    Algebra,
    /// Algebra, where "1,200" is also two items.
    Items,
}

/// Whether a numeral starts here.
pub fn is_next(mut cursor: Cursor) -> bool {
    cursor.eat(".");
    cursor.sees_digit()
}

/// Reads an integer or a decimal, with any exponent after an "e".
pub fn read(cursor: &mut Cursor, locale: Locale, setting: Setting) -> Result<Numeral, Error> {
    let mut whole = cursor.digits();
    if (1..=3).contains(&whole.len()) && !whole.starts_with('0') {
        whole += &cursor.attempt(|ahead| groups(ahead, locale, setting == Setting::Items)).unwrap_or_default();
    }
    let marks: &[&str] = if locale.has_decimal_comma() { &[".", ",", "{,}"] } else { &["."] };
    let (decimals, period) =
        cursor.attempt(|ahead| ahead.require(marks).and_then(|()| decimals(ahead, setting))).unwrap_or_default();
    if !period.is_empty() {
        return repeating(&whole, &decimals, &period);
    }
    let numeral = Numeral::decimal(&whole, &decimals)?;
    match cursor.attempt(|ahead| ahead.require(&["e"]).and_then(|()| signed_digits(ahead))) {
        Some(exponent) => scientific(&numeral, &exponent),
        None => Ok(numeral),
    }
}

/// The groups after the first, all with one separator and the last of three digits.
fn groups(cursor: &mut Cursor, locale: Locale, commas_separate: bool) -> Option<String> {
    let separator = |ahead: &mut Cursor| {
        let mark = ahead.eat_from(&[("{,}", ','), ("\\,", ' ')]).or_else(|| ahead.advance())?;
        locale.groups_with(mark).then_some(mark)
    };
    let mark = separator(&mut { *cursor })?;
    let (mut ahead, mut digits, mut complete) = (*cursor, String::new(), 0);
    while separator(&mut ahead) == Some(mark) {
        let group = ahead.digits();
        let is_numerator = mark == ' ' && ahead.sees_any(&["/"]);
        let is_item = mark == ',' && commas_separate && digits.is_empty() && !group.starts_with('0');
        let is_lakh = group.len() == 2 && complete == 0 && mark == ',' && locale.has_lakhs();
        if is_numerator || is_item || !(group.len() == 3 || is_lakh) {
            break;
        }
        digits += &group;
        if !is_lakh {
            (*cursor, complete) = (ahead, digits.len());
        }
    }
    digits.truncate(complete);
    Some(digits)
}

/// The digits after the point, and those that then repeat for ever.
fn decimals(cursor: &mut Cursor, setting: Setting) -> Option<(String, String)> {
    let mut digits = cursor.digits();
    let period = cursor
        .attempt(|ahead| marked_period(ahead, &mut digits))
        .or_else(|| cursor.attempt(|ahead| enclosed_period(ahead, &digits, setting)))
        .or_else(|| cursor.attempt(|ahead| implied_period(ahead, &digits)))
        .unwrap_or_default();
    (!digits.is_empty() || !period.is_empty()).then_some((digits, period))
}

/// Digits under combining bars or dots, the first of which has been read already.
fn marked_period(cursor: &mut Cursor, digits: &mut String) -> Option<String> {
    const MARKS: &[&str] = &["\u{304}", "\u{305}", "\u{307}"];
    cursor.require(MARKS)?;
    let mut period = String::from(digits.pop()?);
    while let Some(more) = cursor.attempt(|ahead| Some(ahead.digits()).filter(|_| ahead.eat_any(MARKS))) {
        period += &more;
    }
    Some(period)
}

/// "0.\overline{3}" or "0.(3)". After decimals a bracket is a product, but for a lone number of thirds, as "0.1(6)".
fn enclosed_period(cursor: &mut Cursor, digits: &str, setting: Setting) -> Option<String> {
    let close = cursor.eat_from(&[("\\overline{", "}"), ("\\bar{", "}"), ("\\dot{", "}"), ("(", ")")])?;
    let period = cursor.digits();
    cursor.require(&[close])?;
    let is_lone = setting == Setting::Alone && !cursor.after_spaces().sees_any(&["=", "+", "-", "^"]);
    let is_period = close != ")" || digits.is_empty() || is_lone && matches!(period.as_str(), "3" | "6");
    (is_period && !period.is_empty()).then_some(period)
}

/// "0.333..." or "0.3 repeating". Dots are also a pause, so they need a period that is plain to see.
fn implied_period(cursor: &mut Cursor, digits: &str) -> Option<String> {
    const LONGEST_PERIOD: usize = 18;
    let seen = |least_digits: usize| {
        (1..=LONGEST_PERIOD).find_map(|length| {
            let period = digits.get(digits.len().checked_sub(length)?..)?;
            digits.ends_with(&period.repeat(least_digits.div_ceil(length).max(2))).then(|| period.to_owned())
        })
    };
    if cursor.eat_any(&["...", "…", "\\ldots", "\\dots"]) {
        return seen(3);
    }
    cursor.eat_spaced(&["repeating", "recurring"]).then(|| seen(2).unwrap_or_else(|| digits.to_owned()))
}

fn repeating(whole: &str, decimals: &str, period: &str) -> Result<Numeral, Error> {
    let start = Number::from_digits(&["0", whole, decimals].concat(), decimals.len())?;
    let nines = Number::from_digits(&("9".repeat(period.len()) + &"0".repeat(decimals.len())), 0)?;
    Ok(Numeral::new(start.plus(&Number::from_digits(period, 0)?.over(&nines)?)?, Notation::Decimal))
}

fn signed_digits(cursor: &mut Cursor) -> Option<String> {
    let sign = cursor.eat_from(&[("-", "-"), ("+", "")]).unwrap_or_default();
    cursor.sees_digit().then(|| format!("{sign}{}", cursor.digits()))
}

pub fn scientific(mantissa: &Numeral, exponent: &str) -> Result<Numeral, Error> {
    let exponent: i64 = exponent.parse().map_err(|_| Error::TooBig)?;
    Ok(Numeral {
        value: mantissa.value.shifted(&exponent.into())?,
        notation: Notation::Scientific,
        digits: mantissa.digits,
    })
}

/// Reads the digits of a whole exponent: "^-4", "^{23}" or "²³".
pub fn exponent(cursor: &mut Cursor) -> Option<String> {
    if !cursor.eat_spaced(&["^", "**"]) {
        return signed_digits(&mut Cursor::new(&cursor.take(glyphs::superscript)));
    }
    let close = cursor.skip_spaces().eat_from(&[("{", "}"), ("(", ")")]).unwrap_or_default();
    signed_digits(cursor).filter(|_| !is_next(*cursor) && cursor.eat(close))
}

/// Reads a fraction that is one piece of type: "¾", "³⁄₄" or "\frac{3}{4}".
pub fn typeset_fraction(cursor: &mut Cursor) -> Option<Numeral> {
    if let Some((top, bottom)) = cursor.attempt(|ahead| glyphs::fraction_sign(ahead.advance()?)) {
        return Numeral::fraction(&top.into(), &bottom.into());
    }
    let (top, bottom) = if cursor.eat_any(FRACTION_COMMANDS) {
        (latex_argument(cursor)?, latex_argument(cursor)?)
    } else {
        let top = cursor.take(glyphs::superscript);
        cursor.require(&["/"])?;
        (top, cursor.take(glyphs::subscript))
    };
    Numeral::fraction(&top.parse::<i64>().ok()?.into(), &bottom.parse::<i64>().ok()?.into())
}

fn latex_argument(cursor: &mut Cursor) -> Option<String> {
    if cursor.skip_spaces().eat("{") {
        signed_digits(cursor).filter(|_| cursor.eat("}"))
    } else {
        cursor.advance().map(String::from)
    }
}

/// Reads the proper fraction that makes `whole` a mixed number.
pub fn mixed(cursor: &mut Cursor, whole: &Numeral) -> Option<Numeral> {
    let part = cursor.skip_spaces().attempt(typeset_fraction).or_else(|| {
        let top = cursor.digits();
        cursor.skip_spaces().require(&["/"])?;
        let bottom = cursor.skip_spaces().digits();
        Numeral::fraction(&Number::from_digits(&top, 0).ok()?, &Number::from_digits(&bottom, 0).ok()?)
    })?;
    let is_proper = !part.value.is_negative() && part.value < 1.into();
    whole.and(&part).filter(|_| is_proper && !is_next(*cursor))
}
