//! Names that are more than a letter.

use super::{Dialect, Voice};
use crate::{
    cursor::{Cursor, is_letter},
    glyphs,
    quantity::numeral,
};

/// A letter with the subscript, the primes and the mark of an inverse function that follow it.
pub fn decorated(mut name: String, cursor: &mut Cursor, dialect: Dialect) -> String {
    let is_expected =
        dialect.variables.iter().any(|known| known.strip_prefix(&name).is_some_and(|rest| rest.starts_with('_')));
    name = match cursor.attempt(|ahead| subscript(ahead, is_expected).filter(|text| !text.is_empty())) {
        Some(text) if text.len() == 1 || text.bytes().all(|byte| byte.is_ascii_digit()) => format!("{name}_{text}"),
        Some(text) => format!("{name}_{{{text}}}"),
        None => name,
    };
    // Among words, an apostrophe may as well end a quotation.
    let expects_primes = dialect.voice == Voice::Key || dialect.variables.iter().any(|known| known.ends_with('\''));
    let primes = |ahead: &mut Cursor| {
        let marks = ahead.take(|next| (next == '\'' || next == '"' && expects_primes).then_some(next));
        let goes_on =
            ahead.sees_any(&["(", ")", "-", "^", "/", "*"]) || ahead.after_spaces().sees_any(&["=", "+", "<", ">"]);
        (expects_primes || goes_on).then(|| marks.replace('"', "''"))
    };
    name += &cursor.attempt(primes).unwrap_or_default();
    let inverse = |ahead: &mut Cursor| {
        numeral::exponent(ahead).filter(|power| power == "-1" && ahead.sees_any(&["(", "\\left("]))
    };
    if matches!(name.as_str(), "f" | "g" | "h") && cursor.attempt(inverse).is_some() {
        name += "⁻¹";
    }
    name
}

/// Where a subscript is expected, plain digits will do for one: "a1".
fn subscript(cursor: &mut Cursor, is_expected: bool) -> Option<String> {
    if cursor.eat("_{") {
        let text = cursor.take(|next| (next.is_alphanumeric() || "+-".contains(next)).then_some(next));
        return cursor.eat("}").then_some(text);
    }
    match (cursor.eat("_"), cursor.sees_digit()) {
        (true, false) => cursor.advance().filter(|next| is_letter(*next)).map(String::from),
        (is_marked, true) => (is_marked || is_expected).then(|| cursor.digits()),
        (false, false) => Some(cursor.take(glyphs::subscript)),
    }
}

/// Reads "dy/dx", in plain text or LaTeX, as one name.
pub fn derivative(cursor: &mut Cursor) -> Option<String> {
    let differential =
        |cursor: &mut Cursor| Some(cursor.letters()).filter(|letters| letters.len() == 2 && letters.starts_with('d'));
    let (bar, close) = if cursor.eat("\\frac{") { ("}{", "}") } else { ("/", "") };
    let top = cursor.sees(|next| next == 'd').then(|| differential(cursor))??;
    cursor.require(&[bar])?;
    let bottom = differential(cursor)?;
    cursor.eat(close).then(|| format!("{top}/{bottom}"))
}
