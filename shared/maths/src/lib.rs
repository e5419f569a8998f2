//! Exact numbers, units and algebra, read as people write them.
#![expect(unused_variables, clippy::pedantic, reason = "signatures only")]

use std::{cmp::Ordering, collections::BTreeMap, fmt, ops::Range};

use serde::{Deserialize, Serialize};

/// How a right value has to be written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// Any form, except the question's own expression typed back unevaluated.
    #[default]
    Any,
    LowestTerms,
    Decimal,
    Expanded,
    Factored,
}

/// How an answer stands to a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Correct,
    WrongForm,
    Close,
    Incorrect,
}

/// What is wrong with a piece of maths, in an author's words. More variants will come: do not match exhaustively.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("it is empty")]
    Empty,
    /// Well written, but without a value: "3/0".
    #[error("it has no value")]
    Undefined,
}
impl Error {
    /// Whether the text may well be maths, but is too big, too long or too deep to work with.
    pub fn is_over_limit(&self) -> bool {
        false
    }
}

/// How digits are grouped and what marks the decimals. The default is English.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Locale(());
impl Locale {
    /// From a BCP 47 tag; an unknown or empty one is English.
    pub fn from_tag(tag: &str) -> Self {
        Self(())
    }
}

/// An exact rational, or an approximation of an irrational. `Display` gives "-3/4"; `FromStr` reads a key's notation.
#[derive(Debug, Clone, PartialEq, PartialOrd)]
pub struct Number(i64);
impl Number {
    /// For feedback: a finite decimal as a decimal ("0.75"), else a fraction ("1/3"), else six digits.
    pub fn friendly(&self) -> String {
        String::new()
    }
    /// "0.75", where the decimal is finite.
    pub fn to_decimal(&self) -> Option<String> {
        None
    }
    pub fn is_exact(&self) -> bool {
        true
    }
    pub fn is_integer(&self) -> bool {
        true
    }
    pub fn is_zero(&self) -> bool {
        true
    }
    pub fn is_negative(&self) -> bool {
        true
    }
    pub fn to_f64(&self) -> f64 {
        0.0
    }
    pub fn to_i64(&self) -> Option<i64> {
        None
    }
    pub fn abs(&self) -> Self {
        self.clone()
    }
    pub fn negated(&self) -> Self {
        self.clone()
    }
    pub fn plus(&self, other: &Self) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    pub fn minus(&self, other: &Self) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    pub fn times(&self, other: &Self) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    pub fn over(&self, other: &Self) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    pub fn pow(&self, other: &Self) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    pub fn compare(&self, other: &Self) -> Ordering {
        Ordering::Equal
    }
}
impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self(value)
    }
}
impl std::str::FromStr for Number {
    type Err = Error;
    fn from_str(text: &str) -> Result<Self, Error> {
        Err(Error::Empty)
    }
}
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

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
    /// Arithmetic that is still to be done: "-3 + 5", "2.5^-1".
    Calculation,
}

/// A number as written, with its unit.
#[derive(Debug, Clone, PartialEq)]
pub struct Quantity(Number);
impl Quantity {
    /// The longest quantity that starts at the first byte of `text`, and the bytes it takes. It reads one number, not
    /// arithmetic ("-3 + 5" gives -3), with any sign, LaTeX delimiters, currency, unit or "below zero". A bare "a", "an"
    /// or ordinal ("third") is none. It does not look back, so call it only where a word or number starts.
    pub fn read_prefix(text: &str, locale: Locale) -> Option<(Self, usize)> {
        None
    }
    /// A whole span: what `read_prefix` reads, or a constant expression with an optional unit ("sqrt(2)/2", "-3 + 5").
    pub fn parse(text: &str, locale: Locale) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    /// The number before the unit: 50 for "50%" and for "50 cents".
    pub fn value(&self) -> &Number {
        &self.0
    }
    /// Percent and currencies count as units.
    pub fn has_unit(&self) -> bool {
        false
    }
    pub fn notation(&self) -> Notation {
        Notation::Integer
    }
    /// Whether it has no digits, as "one" or "a half".
    pub fn is_in_words(&self) -> bool {
        false
    }
}
impl From<Number> for Quantity {
    fn from(value: Number) -> Self {
        Self(value)
    }
}

#[derive(Debug, Clone)]
pub struct NumericKey(Number);
impl NumericKey {
    /// The fields of `answer.proto`; `unit` and `tolerance` may be empty. A unit that is not known ("apples") is a label.
    pub fn new(value: &str, unit: &str, tolerance: &str, form: Form) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    /// In the key's unit.
    pub fn value(&self) -> &Number {
        &self.0
    }
    /// Steps 1, 3 and 4 of judging a number. Try known errors when it gives `Close` or `Incorrect`.
    pub fn compare(&self, answer: &Quantity) -> Comparison {
        Comparison::Incorrect
    }
    /// The answer in the key's unit, or `None` where its unit measures something else.
    pub fn value_of(&self, answer: &Quantity) -> Option<Number> {
        None
    }
    /// A key for a foreseen wrong answer, in this key's unit, with no tolerance or form. Test it with `matches`.
    pub fn known_error(&self, value: &str) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    /// Whether the answer has the key's value, in whatever form.
    pub fn matches(&self, answer: &Quantity) -> bool {
        false
    }
}

/// An expression, equation, inequality, interval, set, tuple, matrix or list. `Display` gives plain text.
#[derive(Debug, Clone, PartialEq)]
pub struct Statement(());
impl Statement {
    /// A whole span. A run of letters is a product of variables, unless it looks like a word (a common short one such as
    /// "is" or "so", or four letters or more with a vowel), which is an error. "or" and "and" join a list.
    pub fn parse(text: &str, locale: Locale) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    /// The longest statement that starts at the first byte of `text`, and the bytes it takes. It stops before a word.
    pub fn read_prefix(text: &str, locale: Locale) -> Option<(Self, usize)> {
        None
    }
    /// Sorted, each once. π, e and i are constants.
    pub fn variables(&self) -> Vec<String> {
        Vec::new()
    }
    /// The value of a lone expression that has no variables.
    pub fn value(&self) -> Option<Number> {
        None
    }
    /// How many items its bare list has ("x=3 or x=-3" has 2); 1 where it is no list.
    pub fn item_count(&self) -> usize {
        1
    }
    /// Whether it is one equation or inequality, or a chain of them.
    pub fn is_relation(&self) -> bool {
        false
    }
    /// Whether it is only letters, as "x" or "ab", and so may not be maths at all.
    pub fn is_only_letters(&self) -> bool {
        false
    }
}
impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

#[derive(Debug, Clone)]
pub struct ExpressionKey(Statement);
impl ExpressionKey {
    pub fn new(value: &str, form: Form) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    pub fn statement(&self) -> &Statement {
        &self.0
    }
    pub fn variables(&self) -> Vec<String> {
        Vec::new()
    }
    /// As `Statement::parse`, but a word made only of the key's variables ("at", "prt") is their product. Prefer it.
    pub fn parse_answer(&self, text: &str, locale: Locale) -> Result<Statement, Error> {
        Err(Error::Empty)
    }
    /// As `Statement::read_prefix`, with the same allowance.
    pub fn read_answer(&self, text: &str, locale: Locale) -> Option<(Statement, usize)> {
        None
    }
    /// Whether a span is plausibly an attempt at this key: it has a digit or a sign, or only the key's variables.
    pub fn is_plausible(&self, answer: &Statement) -> bool {
        false
    }
    /// Never `Close`. Working such as "x = 8/2 = 4" is judged by its ends. "2x = 8" for "x = 4" is `WrongForm`.
    pub fn compare(&self, answer: &Statement) -> Comparison {
        Comparison::Incorrect
    }
    /// Whether the answer means the same, in whatever form. For a known error, make a key of it and ask this.
    pub fn matches(&self, answer: &Statement) -> bool {
        false
    }
}

/// Whether the answer is only the question's own expression, typed back unevaluated. A plain number or fraction never is.
pub fn restates(question: &str, answer_text: &str) -> bool {
    false
}

/// The maths in a problem's text, in order, lone numbers included.
pub fn expressions_in(prose: &str) -> Vec<Statement> {
    Vec::new()
}

/// As `expressions_in`, with the bytes that each one takes.
pub fn find_expressions(prose: &str) -> Vec<(Range<usize>, Statement)> {
    Vec::new()
}

/// Numbers by name.
pub type Bindings = BTreeMap<String, Number>;

/// The shape of an expression or relation as written. Each letter binds a signed number, and `?x` any one variable:
/// "a/b + c/d", "a*?x + b = c". A letter binds a written fraction too ("a + b" matches "1/2 + 1/4").
#[derive(Debug, Clone)]
pub struct Pattern(());
impl Pattern {
    pub fn parse(text: &str) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    /// As `parse`, where the named letters are unknowns without a `?`.
    pub fn with_unknowns(text: &str, unknowns: &[&str]) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    /// The names that `bind` gives numbers to. Sorted, each once.
    pub fn variables(&self) -> Vec<String> {
        Vec::new()
    }
    pub fn bind(&self, statement: &Statement) -> Option<Bindings> {
        None
    }
    /// Also the variable that each unknown stood for: x → "y".
    pub fn bind_with_unknowns(&self, statement: &Statement) -> Option<(Bindings, BTreeMap<String, String>)> {
        None
    }
}

/// A formula or condition over named numbers: + - * / ^, comparisons (== != < <= > >=), and, or, not, and the functions
/// abs sign sqrt log10 ln floor ceil round(x) round(x, places) min max gcd lcm mod numerator denominator decimal_places
/// is_integer if(condition, a, b). Names may be whole words, so a product needs its `*`.
#[derive(Debug, Clone)]
pub struct Formula(());
impl Formula {
    pub fn parse(text: &str) -> Result<Self, Error> {
        Err(Error::Empty)
    }
    /// Sorted, each once.
    pub fn variables(&self) -> Vec<String> {
        Vec::new()
    }
    /// Whether it is true or false, rather than a number.
    pub fn is_condition(&self) -> bool {
        false
    }
    pub fn evaluate(&self, bindings: &Bindings) -> Result<Number, Error> {
        Err(Error::Empty)
    }
    pub fn holds(&self, bindings: &Bindings) -> Result<bool, Error> {
        Err(Error::Empty)
    }
}
