//! Units: reading them, and converting between them.

use super::{catalogue, numeral};
use crate::{Number, cursor::Cursor};

const DIMENSIONS: usize = 16;
const MOST_FACTORS: usize = 5;
const CURRENCY_SIGNS: &[&str] = &["$", "\\$", "€", "£", "₹", "¥", "Rs", "USD", "EUR", "GBP"];
const LATEX_DEGREES: &[&str] = &["^\\circ", "^{\\circ}", "\\degree"];

/// One meaning of a unit.
#[derive(Debug, Clone, PartialEq)]
pub struct Measure {
    /// The power of each base unit.
    dimension: [i8; DIMENSIONS],
    size: Number,
    /// How many of this unit its zero lies above the base unit's, as on a thermometer.
    pub zero: Number,
}

impl Measure {
    pub fn scalar(size: Number) -> Self {
        Self { dimension: [0; DIMENSIONS], size, zero: 0.into() }
    }

    pub fn base(index: usize) -> Option<Self> {
        let mut measure = Self::scalar(1.into());
        *measure.dimension.get_mut(index)? = 1;
        Some(measure)
    }

    /// Times a power of another.
    pub fn times(&self, other: &Self, power: i8) -> Option<Self> {
        let mut product = Self::scalar(self.size.times(&other.size.pow(&i64::from(power).into()).ok()?).ok()?);
        for ((sum, left), right) in product.dimension.iter_mut().zip(self.dimension).zip(other.dimension) {
            *sum = left.checked_add(right.checked_mul(power)?)?;
        }
        Some(product)
    }

    fn convert(&self, value: &Number, to: &Self) -> Option<Number> {
        if self.dimension != to.dimension {
            return None;
        }
        if self == to {
            return Some(value.clone());
        }
        value.plus(&self.zero).ok()?.times(&self.size).ok()?.over(&to.size).ok()?.minus(&to.zero).ok()
    }
}

/// A unit as written, with all that it may mean: "pounds" are a weight or money. The likeliest meaning is first.
#[derive(Debug, Clone, PartialEq)]
pub struct Unit(Vec<Measure>);

impl Unit {
    pub fn named(spelling: &str) -> Option<Self> {
        Some(Self(catalogue::meanings(spelling))).filter(|unit| !unit.0.is_empty())
    }

    /// As an author means it at the end of `text`: the "M" of a key is never metres in capitals.
    pub fn in_the_case_of(self, text: &str) -> Self {
        let exact =
            catalogue::exact_meanings(text.trim().rsplit(|glyph: char| !glyph.is_alphabetic()).next().unwrap_or(text));
        if exact.first() == self.0.first() { Self(exact) } else { self }
    }

    pub fn is(&self, spelling: &str) -> bool {
        catalogue::meanings(spelling).first() == self.0.first()
    }

    /// A value in this unit, in another; `None` where they measure different things.
    pub fn convert(&self, value: &Number, to: &Self) -> Option<Number> {
        let converted = to.0.iter().find_map(|to| self.0.iter().find_map(|from| from.convert(value, to)));
        // Bare "degrees" are on whichever scale of temperature the other side names.
        let is_temperature = |unit: &Self| unit.0.iter().any(|measure| !measure.zero.is_zero());
        let share_a_scale = || is_temperature(to) && self.is("°") || is_temperature(self) && to.is("°");
        converted.or_else(|| share_a_scale().then(|| value.clone()))
    }

    /// Reads the sign of a currency that is written before its amount.
    pub fn read_currency(cursor: &mut Cursor) -> Option<Self> {
        CURRENCY_SIGNS.iter().find(|sign| cursor.eat(sign)).and_then(|sign| Self::named(sign))
    }

    /// The money that a unit such as "dollars per hour" starts with.
    pub fn leading_currency(text: &str) -> Option<Self> {
        let is_money = |unit: &Self| {
            CURRENCY_SIGNS
                .iter()
                .any(|sign| Self::named(sign).is_some_and(|money| money.convert(&1.into(), unit).is_some()))
        };
        let mut rest = Cursor::new(text);
        factor(&mut rest).filter(|unit| !rest.rest().is_empty() && is_money(unit))
    }

    /// Reads a unit such as "cm", "square feet" or "km per hour".
    pub fn read(cursor: &mut Cursor) -> Option<Self> {
        cursor.attempt(factor).map(|first| first.read_rate(cursor))
    }

    /// Reads a unit that is set apart from its number: " (m)", " in metres" or " (in m)".
    pub fn read_aside(cursor: &mut Cursor) -> Option<Self> {
        cursor.require(&[" "])?;
        let close = cursor.skip_spaces().eat_from(&[("(", ")"), ("[", "]")]);
        let is_introduced = cursor.eat("in ");
        let start = *cursor;
        let unit = Self::read(cursor)?;
        if let Some(close) = close {
            return cursor.eat_spaced(&[close]).then_some(unit);
        }
        // "in week 2" and "in second place" give no unit.
        let is_whole = cursor.since(start).ends_with('s') || !cursor.after_spaces().sees(char::is_alphanumeric);
        (is_introduced && is_whole).then_some(unit)
    }

    /// Reads what multiplies or divides this unit.
    pub fn read_rate(mut self, cursor: &mut Cursor) -> Self {
        let mut power = 1;
        for _ in 1..MOST_FACTORS {
            let longer = cursor.attempt(|ahead| {
                if ahead.eat_spaced(&["/", "per", "an", "a", "each", "every"]) {
                    power = -1;
                } else if !ahead.eat_any(&["*", "×", "\\cdot"]) && !has_negative_power(*ahead) {
                    return None;
                }
                self.times(&factor(ahead)?, power)
            });
            let Some(longer) = longer else { break };
            self = longer;
        }
        self
    }

    fn times(&self, other: &Self, power: i8) -> Option<Self> {
        const MOST_MEANINGS: usize = 8;
        let products = self.0.iter().flat_map(|left| other.0.iter().map(move |right| left.times(right, power)));
        products.take(MOST_MEANINGS).collect::<Option<_>>().map(Self)
    }
}

/// Whether the next unit is written as in "m s^-1".
fn has_negative_power(mut cursor: Cursor) -> bool {
    !cursor.skip_spaces().letters().is_empty()
        && numeral::exponent(&mut cursor).is_some_and(|power| power.starts_with('-'))
}

/// One unit with its power, in or out of LaTeX's text braces.
fn factor(cursor: &mut Cursor) -> Option<Unit> {
    let is_braced = cursor.skip_spaces().eat_any(&["\\text{", "\\mathrm{", "\\textrm{"]);
    let before = cursor.skip_spaces().eat_from(&[("square", 2), ("sq.", 2), ("sq", 2), ("cubic", 3), ("cu", 3)]);
    let mut unit = name(cursor.skip_spaces())?;
    let mut power = before.or_else(|| cursor.attempt(power_after));
    if is_braced {
        if power.is_none() && cursor.eat("/") {
            unit = unit.times(&name(cursor)?, -cursor.attempt(power_after).unwrap_or(1))?;
        }
        cursor.skip_spaces().require(&["}"])?;
        power = power.or_else(|| cursor.attempt(power_after));
    }
    match power {
        Some(power) => Unit(vec![Measure::scalar(1.into())]).times(&unit, power),
        None => Some(unit),
    }
}

fn power_after(cursor: &mut Cursor) -> Option<i8> {
    let digit = cursor.attempt(|ahead| {
        ahead.eat_from(&[("2", 2), ("3", 3)]).filter(|_| !ahead.sees(|next| next.is_alphanumeric() || next == '"'))
    });
    let is_name = |ahead: &mut Cursor| ahead.skip_spaces().eat_from(&[("squared", 2), ("cubed", 3)]);
    digit
        .or_else(|| cursor.attempt(is_name))
        .or_else(|| numeral::exponent(cursor)?.parse().ok().filter(|power| (-4..=4).contains(power)))
}

fn name(cursor: &mut Cursor) -> Option<Unit> {
    let first = catalogue::respelt(word(cursor)?);
    if catalogue::continues(&first)
        && let Some(unit) =
            cursor.attempt(|ahead| Unit::named(&format!("{first} {}", catalogue::respelt(second_word(ahead)?))))
    {
        return Some(unit);
    }
    let is_preposition = first.eq_ignore_ascii_case("in") && (cursor.sees_word() || cursor.sees_any(&[" a"]));
    let is_contraction = cursor.attempt(|ahead| ahead.require(&["'s", "'m", "'t", "'mon"])).is_some();
    Unit::named(&first).filter(|_| !is_preposition && !is_contraction)
}

fn second_word(cursor: &mut Cursor) -> Option<String> {
    if cursor.skip_spaces().eat_any(&["\\text{", "\\mathrm{"]) {
        word(cursor.skip_spaces()).filter(|_| cursor.eat("}"))
    } else {
        cursor.eat("-");
        word(cursor)
    }
}

/// A run of letters, or one sign.
fn word(cursor: &mut Cursor) -> Option<String> {
    if cursor.eat_any(LATEX_DEGREES) {
        return Some("°".into());
    }
    let mut word = String::from(cursor.advance()?);
    match word.as_str() {
        "\\" => word.push(cursor.advance()?),
        _ if word.starts_with(char::is_alphabetic) => word += &cursor.letters(),
        _ => {}
    }
    Some(word)
}
