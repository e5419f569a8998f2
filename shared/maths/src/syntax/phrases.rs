//! Words that are maths only beside a number: "root 2", "more than 3", "7 remainder 2".

use super::{
    Dialect, Function,
    Relation::{self, AtLeast, AtMost, Greater, Less},
    Voice,
    token::Symbol,
};
use crate::{Notation, Quantity, cursor::Cursor, quantity::numeral};

/// Where one spelling starts another, here and below, the longer is first.
#[rustfmt::skip]
const FUNCTIONS: &[(&str, Function)] = &[
    ("square root", Function::Root), ("cube root", Function::Cbrt), ("root", Function::Root), ("log of", Function::Log),
    ("sin of", Function::Sin), ("sine of", Function::Sin), ("cos of", Function::Cos), ("cosine of", Function::Cos),
    ("tan of", Function::Tan), ("tangent of", Function::Tan), ("factorial of", Function::Factorial),
];

#[rustfmt::skip]
const BOUNDS: &[(&str, Relation)] = &[
    ("greater than or equal to", AtLeast), ("more than or equal to", AtLeast), ("at least", AtLeast),
    ("no less than", AtLeast), ("not less than", AtLeast),
    ("less than or equal to", AtMost), ("at most", AtMost), ("no more than", AtMost), ("not more than", AtMost),
    ("no greater than", AtMost), ("not greater than", AtMost),
    ("greater than", Greater), ("more than", Greater), ("bigger than", Greater), ("larger than", Greater),
    ("less than", Less), ("smaller than", Less), ("fewer than", Less),
];

const REMAINDERS: &[&str] =
    &["with a remainder of", "with remainder", "remainder of", "remainder", "rem.", "rem", "r.", "r"];

pub fn read(cursor: &mut Cursor, previous: Option<&Symbol>, dialect: Dialect) -> Option<Vec<Symbol>> {
    cursor
        .attempt(function)
        .or_else(|| cursor.attempt(|ahead| bound(ahead, previous, dialect)))
        .or_else(|| cursor.attempt(|ahead| after_whole_number(ahead, previous?, dialect)))
}

fn function(cursor: &mut Cursor) -> Option<Vec<Symbol>> {
    let function = cursor.eat_from(FUNCTIONS)?;
    (numeral::is_next(cursor.after_spaces()) || cursor.sees_any(&["("])).then(|| vec![Symbol::Function(function)])
}

/// A bound with nothing before it is on the variable that was asked about.
fn bound(cursor: &mut Cursor, previous: Option<&Symbol>, dialect: Dialect) -> Option<Vec<Symbol>> {
    let relation = Symbol::Relation(dialect.has_bounds.then(|| cursor.eat_from(BOUNDS))??);
    Quantity::read_prefix(cursor.after_spaces().rest(), dialect.locale)?;
    match previous {
        None | Some(Symbol::And | Symbol::Or | Symbol::Comma) => {
            Some(vec![Symbol::Name(dialect.variables.first().map_or("x", String::as_str).into()), relation])
        }
        Some(Symbol::Name(_)) => Some(vec![relation]),
        Some(_) => None,
    }
}

fn after_whole_number(cursor: &mut Cursor, previous: &Symbol, dialect: Dialect) -> Option<Vec<Symbol>> {
    if !matches!(previous, Symbol::Numeral(whole) if whole.notation == Notation::Integer) {
        return None;
    }
    if cursor.eat("factorial") {
        return Some(vec![Symbol::Factorial]);
    }
    let may_divide = dialect.voice != Voice::Arithmetic && dialect.variables.is_empty();
    (may_divide && cursor.eat_any(REMAINDERS) && cursor.after_spaces().sees_digit()).then(|| vec![Symbol::Remainder])
}
