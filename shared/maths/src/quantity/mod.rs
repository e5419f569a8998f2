//! A number as someone wrote it, with its unit.

mod catalogue;
pub(crate) mod numeral;
mod slips;
pub(crate) mod unit;
pub(crate) mod words;

use self::{numeral::Numeral, unit::Unit};
use crate::{
    Error, Locale, Number,
    algebra::{evaluate, forms},
    cursor::Cursor,
    glyphs,
    syntax::{self, Dialect, Expr, Extent, Op},
};

/// LaTeX that may stand around a quantity.
const WRAPPERS: &[(&str, &str)] = &[
    ("$$", "$$"),
    ("$", "$"),
    ("\\(", "\\)"),
    ("\\[", "\\]"),
    ("\\boxed{", "}"),
    ("\\text{", "}"),
    ("\\mathbf{", "}"),
];
const MOST_WRAPPERS: usize = 3;
/// What makes a number part of a value that no numeral can write.
const IRRATIONALS: &[&str] = &[
    "π",
    "pi",
    "\\pi",
    "√",
    "∛",
    "sqrt",
    "\\sqrt",
    "cbrt",
    "square root of",
    "cube root of",
    "ln",
    "\\ln",
    "log(",
    "\\log",
    "e^",
];

/// Functions whose names are also words, and so count only before a number.
#[rustfmt::skip]
const FUNCTIONS: &[&str] = &[
    "log of", "log", "sin of", "sine of", "sin", "cos of", "cosine of", "cos", "tan of", "tangent of", "tan", "\\sin", "\\cos",
    "\\tan", "square root", "cube root", "root", "factorial of",
];

/// How a quantity was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// "12", "twelve", "2 million".
    Integer,
    /// "0.75", "two point five", "0.333...".
    Decimal,
    /// "6.02e23".
    Scientific,
    /// "3/4", "1 1/2", "three quarters".
    Fraction { lowest_terms: bool },
    /// A value with no plainer exact form: "sqrt(2)/2", "2pi".
    Irrational,
    /// Arithmetic that is still to be done: "-3 + 5", "2^3".
    Calculation,
}

/// A number as written, with its unit.
#[derive(Debug, Clone, PartialEq)]
pub struct Quantity {
    pub(crate) numeral: Numeral,
    pub(crate) unit: Option<Unit>,
    /// Where it took more than a numeral to write.
    pub(crate) expression: Option<Expr>,
    in_words: bool,
}

impl Quantity {
    /// The longest quantity that starts at the first byte of `text`, and the bytes it takes.
    ///
    /// It reads one number, not arithmetic ("-3 + 5" gives -3), with any sign, LaTeX delimiters, currency, unit or "below
    /// zero". Powers, roots and π are the exception, so that "2π" is never taken for 2. A bare "a" or an ordinal is no
    /// number. It does not look back, so call it only where a word or a number starts.
    pub fn read_prefix(text: &str, locale: Locale) -> Option<(Self, usize)> {
        let mut cursor = Cursor::new(text);
        let mut quantity = wrapped(&mut cursor, locale, MOST_WRAPPERS)?;
        let written = cursor.since(Cursor::new(text));
        quantity.in_words = !written.contains(char::is_numeric);
        Some((quantity, written.len()))
    }

    /// A whole span: what `read_prefix` reads, or a constant expression with an optional unit ("sqrt(2)/2", "-3 + 5").
    pub fn parse(text: &str, locale: Locale) -> Result<Self, Error> {
        let text = text.trim();
        let is_all = |rest: &str| matches!(rest, "" | ".");
        if let Some((quantity, _)) =
            Self::read_prefix(text, locale).filter(|(_, used)| text.get(*used..).is_some_and(is_all))
        {
            return Ok(quantity);
        }
        let mut cursor = Cursor::new(text);
        match cursor.attempt(|ahead| calculated(ahead, locale)).map(|quantity| quantity.with_unit(&mut cursor, locale))
        {
            Some(quantity) if is_all(cursor.rest()) => Ok(quantity),
            _ => Self::from_expression(syntax::parse(text, Dialect::learner(locale))?),
        }
    }

    /// The number before the unit: 50 for "50%" and for "50 cents".
    pub fn value(&self) -> &Number {
        &self.numeral.value
    }

    /// Percent and currencies count as units.
    pub fn has_unit(&self) -> bool {
        self.unit.is_some()
    }

    pub fn is_percentage(&self) -> bool {
        self.unit.as_ref().is_some_and(|unit| unit.is("%"))
    }

    /// Whether it is one number raised to another, whatever its sign and unit: "10^-3 M".
    pub fn is_power(&self) -> bool {
        let is_plain = |part: &Expr| {
            part.as_numeral().is_some_and(|part| matches!(part.notation, Notation::Integer | Notation::Decimal))
        };
        let is_power = |term: &Expr| term.is(&Op::Power) && term.operands().iter().all(is_plain);
        self.expression.as_ref().is_some_and(|whole| matches!(whole.terms().as_slice(), [(_, only)] if is_power(only)))
    }

    pub fn notation(&self) -> Notation {
        self.numeral.notation
    }

    /// Whether it has no digits, as "one" or "a half".
    pub fn is_in_words(&self) -> bool {
        self.in_words
    }

    fn new(numeral: Numeral) -> Self {
        Self { numeral, unit: None, expression: None, in_words: false }
    }

    fn from_expression(expression: Expr) -> Result<Self, Error> {
        if let Some(numeral) = expression.as_numeral() {
            return Ok(Self::new(numeral));
        }
        let value = evaluate::constant(&expression)?;
        let is_irrational = !value.is_exact() && !value.is_integer() && forms::is_collected(&expression);
        let notation = if is_irrational { Notation::Irrational } else { Notation::Calculation };
        Ok(Self { expression: Some(expression), ..Self::new(Numeral::new(value, notation)) })
    }

    /// Reads the unit after the number, and any smaller parts: "1 hour 30 minutes".
    fn with_unit(mut self, cursor: &mut Cursor, locale: Locale) -> Self {
        const MOST_PARTS: usize = 3;
        self.unit = match self.unit {
            Some(currency) => {
                cursor.attempt(|ahead| {
                    Unit::read(ahead).filter(|unit| unit.convert(&1.into(), &currency) == Some(1.into()))
                });
                Some(currency.read_rate(cursor))
            }
            None => cursor.attempt(Unit::read_aside).or_else(|| {
                cursor.attempt(|ahead| {
                    if matches!(self.numeral.notation, Notation::Fraction { .. }) {
                        ahead.eat_spaced(&["of an", "of a", "an", "a"]);
                    }
                    ahead.eat("-");
                    // A quotation mark is a foot or an inch only where it touches the number.
                    Some(()).filter(|()| !ahead.sees_any(&[" '", " \""])).and_then(|()| Unit::read(ahead))
                })
            }),
        };
        for _ in 0..MOST_PARTS {
            let Some(sum) = cursor.attempt(|ahead| self.plus_smaller_part(ahead, locale)) else { break };
            self.numeral = sum;
        }
        self
    }

    fn plus_smaller_part(&self, cursor: &mut Cursor, locale: Locale) -> Option<Numeral> {
        let unit = self.unit.as_ref()?;
        let half = cursor.attempt(|ahead| words::and_fraction(ahead, locale).filter(|_| Unit::read(ahead).is_none()));
        let part = half.map(|half| half.value).or_else(|| {
            cursor.eat_spaced(&["and"]);
            let amount = words::amount(cursor.skip_spaces(), locale)?;
            let smaller = Unit::read(cursor).filter(|smaller| smaller.convert(&0.into(), unit) == Some(0.into()))?;
            smaller.convert(&amount.value, unit).filter(|part| *part < amount.value && *part < 1.into())
        })?;
        let sum = self.value().plus(&if self.value().is_negative() { part.negated() } else { part }).ok()?;
        self.value().is_integer().then(|| Numeral::new(sum, Notation::Decimal))
    }
}

impl From<Number> for Quantity {
    fn from(value: Number) -> Self {
        let notation = match (value.is_exact(), value.is_integer()) {
            (_, true) => Notation::Integer,
            (true, false) => Notation::Fraction { lowest_terms: true },
            (false, false) => Notation::Irrational,
        };
        Self::new(Numeral::new(value, notation))
    }
}

fn wrapped(cursor: &mut Cursor, locale: Locale, wrappers_left: usize) -> Option<Quantity> {
    let inner = cursor.attempt(|ahead| {
        let close = ahead.eat_from(WRAPPERS)?;
        let end = ahead.rest().match_indices(close).map(|(end, _)| end).take(4).find_map(|end| {
            let mut inside = Cursor::new(ahead.rest().get(..end)?.trim());
            let quantity = wrapped(&mut inside, locale, wrappers_left.checked_sub(1)?)?;
            inside.rest().is_empty().then_some((quantity, end))
        });
        let (quantity, end) = end?;
        *ahead = Cursor::new(ahead.rest().get(end + close.len()..)?);
        // In "$3 $4" the second sign starts a price.
        (!ahead.sees_digit()).then_some(quantity)
    });
    match inner {
        Some(quantity) if quantity.has_unit() => Some(quantity),
        Some(quantity) => Some(quantity.with_unit(cursor, locale)),
        None => bare(cursor, locale),
    }
}

fn bare(cursor: &mut Cursor, locale: Locale) -> Option<Quantity> {
    let start = *cursor;
    let sign_before = sign(cursor);
    let currency = Unit::read_currency(cursor);
    let sign_after = currency.as_ref().and_then(|_| sign(cursor.skip_spaces()));
    let is_negative = sign_before.or(sign_after).unwrap_or(false);
    let is_latex = cursor.sees_any(numeral::FRACTION_COMMANDS);
    let amount = cursor.attempt(|ahead| words::amount(ahead, locale));
    if continues_as_expression(*cursor, amount.is_some()) || (amount.is_none() && is_latex) {
        let after_amount = std::mem::replace(cursor, start);
        // If nothing more could be read, as in "2^x", the amount alone is not what was meant.
        let quantity = calculated(cursor, locale).filter(|_| cursor.rest().len() < after_amount.rest().len())?;
        return Some(quantity.with_unit(cursor, locale));
    }
    let mut quantity = match amount {
        Some(amount) => Quantity { unit: currency, ..Quantity::new(amount) }.with_unit(cursor, locale),
        None => one_and_more(cursor, locale)?,
    };
    if cursor.eat_spaced(&["below zero", "below 0"]) || is_negative {
        quantity.numeral = quantity.numeral.negated();
    }
    cursor.eat_spaced(&["above zero"]);
    Some(quantity)
}

/// "an hour and a half". Without the smaller part, "a second" or "a day" is seldom a number.
fn one_and_more(cursor: &mut Cursor, locale: Locale) -> Option<Quantity> {
    cursor.require(&["a ", "an "])?;
    Some(Quantity::new(Numeral::integer(1)).with_unit(cursor, locale)).filter(|sum| *sum.value() != 1.into())
}

/// Reads a sign, and says whether it is a minus.
fn sign(cursor: &mut Cursor) -> Option<bool> {
    const SIGNS: &[(&str, bool)] = &[
        ("-", true),
        ("⁻", true),
        ("negative", true),
        ("negitive", true),
        ("negetive", true),
        ("minus", true),
        ("neg", true),
        ("+", false),
        ("positive", false),
    ];
    let is_negative = cursor.eat_from(SIGNS)?;
    cursor.skip_spaces();
    Some(is_negative)
}

fn continues_as_expression(mut cursor: Cursor, after_amount: bool) -> bool {
    if after_amount {
        let is_power = numeral::exponent(&mut { cursor }).is_some()
            || cursor.sees(|next| glyphs::superscript(next).is_some())
            || cursor.after_spaces().sees_any(&["^", "squared", "cubed", "to the power", "factorial"]);
        if is_power {
            return !cursor.after_spaces().sees_any(&["^\\circ", "^{\\circ", "^^", "^_^"]);
        }
        cursor.eat_spaced(&["/", "*", "×"]);
        cursor.skip_spaces();
    }
    cursor.sees_any(IRRATIONALS)
        || cursor.eat_any(FUNCTIONS) && (numeral::is_next(cursor.after_spaces()) || cursor.sees_any(&["(", "_"]))
}

/// Reads the longest constant expression.
fn calculated(cursor: &mut Cursor, locale: Locale) -> Option<Quantity> {
    let (expression, used) = syntax::read_prefix(cursor.rest(), Dialect::arithmetic(locale), Extent::Value)?;
    *cursor = Cursor::new(cursor.rest().get(used..)?);
    Quantity::from_expression(expression).ok()
}
