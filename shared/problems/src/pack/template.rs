//! Text with `{holes}` in it, filled so that the maths reads as a teacher would write it.

use meno_maths::{Formula, Number};

use super::{
    numeral,
    rules::{Condition, Operands, Rule, UNKNOWNS},
    written::Compile,
};

#[derive(Debug, Clone)]
pub struct Template(Vec<Piece>);

#[derive(Debug, Clone)]
enum Piece {
    Text(String),
    /// `{a + b}`
    Number(Formula),
    /// `{+b}`, which gives "+ 3" or "- 3".
    Term(Formula),
    /// `{x}`
    Unknown(String),
    /// `{b > 0 ? right : left}`
    Either(Condition, String, String),
}

/// Who reads the result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Script {
    /// A learner: "x⁵", "1 × 10⁻⁹".
    Display,
    /// A parser: "x^5".
    Plain,
}

impl Compile for Template {
    fn compile(text: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some((before, from_brace)) = rest.find(['{', '}']).and_then(|at| rest.split_at_checked(at)) {
            pieces.push(Piece::Text(before.to_owned()));
            let (piece, after) = if let Some(after) = from_brace.strip_prefix("{{") {
                (Piece::Text("{".to_owned()), after)
            } else if let Some(after) = from_brace.strip_prefix("}}") {
                (Piece::Text("}".to_owned()), after)
            } else {
                let closed = from_brace.strip_prefix('{').and_then(|hole| hole.split_once('}'));
                let (hole, after) = closed.ok_or("a brace has no partner; write {{ or }} for a brace itself")?;
                (Piece::hole(hole.trim())?, after)
            };
            pieces.push(piece);
            rest = after;
        }
        pieces.push(Piece::Text(rest.to_owned()));
        pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
        Ok(Self(pieces))
    }
}

impl Piece {
    fn hole(hole: &str) -> Result<Self, String> {
        if let Some((condition, words)) = hole.split_once('?') {
            let (yes, no) = words.split_once(':').ok_or("write a choice of words as {condition ? these : those}")?;
            Ok(Self::Either(Condition::compile(condition)?, yes.trim().to_owned(), no.trim().to_owned()))
        } else if let Some(term) = hole.strip_prefix('+') {
            Formula::compile(term).map(Self::Term)
        } else if UNKNOWNS.contains(&hole) {
            Ok(Self::Unknown(hole.to_owned()))
        } else {
            Formula::compile(hole).map(Self::Number)
        }
    }
}

impl Template {
    /// `None` where a hole has no value, as after a division by zero.
    pub fn fill(&self, operands: &Operands, script: Script) -> Option<String> {
        let mut filled = Filled { text: String::new(), script, in_fractions: operands.in_fractions, is_one: false };
        let mut pieces = self.0.iter().peekable();
        while let Some(piece) = pieces.next() {
            let next = pieces.peek().copied();
            match piece {
                Piece::Text(text) => filled.words(text),
                Piece::Unknown(name) => filled.words(operands.unknowns.get(name)?),
                Piece::Either(condition, yes, no) => {
                    filled.words(if condition.0.holds(&operands.numbers).ok()? { yes } else { no });
                }
                Piece::Number(formula) => filled.number(&formula.evaluate(&operands.numbers).ok()?, next),
                Piece::Term(formula) => {
                    let value = formula.evaluate(&operands.numbers).ok()?;
                    filled.words(if value.is_negative() { "- " } else { "+ " });
                    filled.number(&value.abs(), next);
                }
            }
        }
        Some(filled.text)
    }
}

impl Rule for Template {
    fn numbers(&self) -> Vec<String> {
        let names = self.0.iter().flat_map(|piece| match piece {
            Piece::Number(formula) | Piece::Term(formula) | Piece::Either(Condition(formula), ..) => {
                formula.variables()
            }
            Piece::Text(_) | Piece::Unknown(_) => Vec::new(),
        });
        names.collect()
    }

    fn unknowns(&self) -> Vec<String> {
        self.0
            .iter()
            .filter_map(|piece| if let Piece::Unknown(name) = piece { Some(name.clone()) } else { None })
            .collect()
    }

    fn has_value(&self, operands: &Operands) -> bool {
        self.fill(operands, Script::Display).is_some()
    }
}

struct Filled {
    text: String,
    script: Script,
    in_fractions: bool,
    /// Whether the last number was 1, so that "step(s)" is "step".
    is_one: bool,
}

impl Filled {
    fn words(&mut self, words: &str) {
        self.text.push_str(&words.replace("(s)", if self.is_one { "" } else { "s" }));
    }

    fn number(&mut self, value: &Number, next: Option<&Piece>) {
        self.is_one = value.abs().to_i64() == Some(1);
        let numeral = match self.script {
            Script::Display => numeral::displayed(value, self.in_fractions),
            Script::Plain => numeral::plain(value, self.in_fractions),
        };
        let is_coefficient = match next {
            Some(Piece::Unknown(_)) => true,
            Some(Piece::Text(text)) => text.starts_with('('),
            _ => false,
        };
        if self.script == Script::Display && self.text.ends_with('^') && value.is_integer() {
            self.text.pop();
            self.text.push_str(&numeral::superscript(&numeral));
        } else if is_coefficient && self.is_one && !(value.is_negative() && self.follows(&['+', '-', '×', '÷'])) {
            self.text.push_str(if value.is_negative() { "-" } else { "" });
        } else if self.needs_brackets(&numeral, next, is_coefficient) {
            self.text.extend(["(", &numeral, ")"]);
        } else {
            self.text.push_str(&numeral);
        }
    }

    fn needs_brackets(&self, numeral: &str, next: Option<&Piece>, is_coefficient: bool) -> bool {
        let precedes = |signs: &[char]| matches!(next, Some(Piece::Text(text)) if text.starts_with(signs));
        let is_base = precedes(&['^', '²', '³']);
        let is_negative = numeral.starts_with('-');
        let is_compound = numeral.contains(['/', '×']);
        (is_negative && (is_base || self.follows(&['+', '-', '−', '×', '÷', '*', '/', '^'])))
            || (is_compound && (is_base || is_coefficient || precedes(&['/']) || self.follows(&['÷', '/', '^'])))
    }

    fn follows(&self, signs: &[char]) -> bool {
        self.text.trim_end().ends_with(signs)
    }
}
