//! From text to symbols.

use super::{
    Dialect, Relation, Voice, function,
    letters::Run,
    names, phrases,
    token::{Bracket, DRESSING, GREEK, LAYOUT, SIGNS, Symbol, Token, WORDS},
};
use crate::{
    Error, MAX_DEPTH, MAX_SYMBOLS,
    cursor::{Cursor, is_letter},
    glyphs,
    quantity::{
        numeral::{self, Numeral, Setting},
        words,
    },
};

/// The most of a word that an error quotes.
const LONGEST_QUOTE: usize = 24;

pub struct Lexer<'a> {
    pub tokens: Vec<Token<'a>>,
    text: &'a str,
    cursor: Cursor<'a>,
    dialect: Dialect<'a>,
    open: Vec<Opening>,
    follows_space: bool,
}

#[derive(PartialEq)]
enum Opening {
    /// Brackets that may hold a list.
    Items,
    /// Braces around an argument in LaTeX.
    Argument,
    /// Braces that are no part of the maths.
    Dressing,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, dialect: Dialect<'a>) -> Self {
        Self { tokens: Vec::new(), text, cursor: Cursor::new(text), dialect, open: Vec::new(), follows_space: false }
    }

    /// Reads up to the end, or up to the first thing that is not maths.
    pub fn run(&mut self, crosses_lines: bool) -> Result<(), Error> {
        for _ in 0..MAX_SYMBOLS * 4 {
            let before = self.cursor;
            self.follows_space |= !self.cursor.skip_spaces().since(before).is_empty();
            let start = self.cursor;
            let symbols = match start.peek() {
                None => return Ok(()),
                Some('\n') if !crosses_lines && self.open.is_empty() => return Ok(()),
                Some('\n') => self.line_break(),
                Some(next) => self.symbols(next)?,
            };
            let (text, end) = (self.cursor.since(start), self.text.len() - self.cursor.rest().len());
            for symbol in symbols {
                self.tokens.push(Token { symbol, text, end, follows_space: std::mem::take(&mut self.follows_space) });
            }
            if self.open.len() > MAX_DEPTH {
                return Err(Error::TooDeep);
            }
            if self.tokens.len() > MAX_SYMBOLS {
                break;
            }
        }
        Err(Error::TooLong)
    }

    /// The byte after this many tokens and the delimiters that close around them.
    pub fn end_of(&self, count: usize) -> Option<usize> {
        let (read, rest) = self.text.split_at_checked(self.tokens.get(count.checked_sub(1)?)?.end)?;
        let mut cursor = Cursor::new(rest);
        for _ in read.matches('}').count()..read.matches('{').count() {
            cursor.eat_spaced(&["}"]);
        }
        if read.contains(['$', '\\', '`']) {
            cursor.attempt(|ahead| ahead.require(&["$$", "$", "`"]).filter(|()| !ahead.sees_digit()));
            cursor.eat_spaced(&["\\)", "\\]"]);
        }
        Some(self.text.len() - cursor.rest().len())
    }

    fn previous(&self) -> Option<&Symbol> {
        self.tokens.last().map(|token| &token.symbol)
    }

    fn line_break(&mut self) -> Vec<Symbol> {
        self.cursor.advance();
        self.follows_space = true;
        let separates = self.open.is_empty()
            && self.dialect.voice != Voice::Pack
            && self.previous().is_some_and(Symbol::ends_value);
        separates.then_some(Symbol::Comma).into_iter().collect()
    }

    fn symbols(&mut self, next: char) -> Result<Vec<Symbol>, Error> {
        let start = self.cursor;
        if numeral::is_next(start) {
            return self.numeral();
        }
        if self.dialect.voice != Voice::Pack
            && let Some(name) = self.cursor.attempt(names::derivative)
        {
            return Ok(vec![Symbol::Name(name)]);
        }
        let symbols = if is_letter(next) { self.letters() } else { self.signs(next) };
        symbols.ok_or_else(|| {
            let word = start.rest().split_whitespace().next().unwrap_or_default();
            Error::NotMaths(word.chars().take(LONGEST_QUOTE).collect())
        })
    }

    fn numeral(&mut self) -> Result<Vec<Symbol>, Error> {
        if self.previous() == Some(&Symbol::Frac) {
            // In "\frac12" each digit is an argument.
            let digits = std::iter::from_fn(|| self.cursor.attempt(|ahead| ahead.advance()?.to_digit(10))).take(2);
            let symbols: Vec<_> = digits.map(|digit| Symbol::Numeral(Numeral::integer(digit.into()))).collect();
            return if symbols.is_empty() { Err(Error::Unexpected(".".into())) } else { Ok(symbols) };
        }
        let commas_separate = self.open.last().map_or(self.dialect.has_list, |opening| *opening == Opening::Items);
        let setting = if commas_separate { Setting::Items } else { Setting::Algebra };
        let numeral = numeral::read(&mut self.cursor, self.dialect.locale, setting)?;
        let may_be_mixed = !matches!(self.previous(), Some(Symbol::Caret | Symbol::Underscore));
        let mixed = self.cursor.attempt(|ahead| numeral::mixed(ahead, &numeral).filter(|_| may_be_mixed));
        Ok(vec![Symbol::Numeral(mixed.unwrap_or(numeral))])
    }

    fn signs(&mut self, next: char) -> Option<Vec<Symbol>> {
        if matches!(next, '$' | '\\' | '`') && self.cursor.eat_any(LAYOUT) {
            return Some(Vec::new());
        }
        if next == '\\' && self.cursor.eat_any(DRESSING) {
            self.open.push(Opening::Dressing);
            return Some(Vec::new());
        }
        // "x = +-3", but not "5 + -3" closed up.
        if !self.previous().is_some_and(Symbol::ends_value) && self.cursor.eat("+-") {
            return Some(vec![Symbol::PlusMinus]);
        }
        if let Some(symbol) = self.cursor.eat_from(SIGNS) {
            return self.sign(symbol);
        }
        if let Some(fraction) = self.cursor.attempt(numeral::typeset_fraction) {
            return Some(vec![Symbol::Numeral(fraction)]);
        }
        if glyphs::superscript(next).is_some() {
            return self.script(Symbol::Caret, glyphs::superscript);
        }
        if glyphs::subscript(next).is_some() {
            return self.script(Symbol::Underscore, glyphs::subscript);
        }
        self.cursor.advance();
        if next == '\\'
            && let Some(function) = self.cursor.eat_from(function::COMMON)
        {
            return Some(vec![Symbol::Function(function)]);
        }
        let letter = match next {
            '\\' => self.cursor.eat_from(GREEK)?,
            'Α'..='ω' | 'µ' => next,
            _ => return None,
        };
        Some(vec![Symbol::Name(names::decorated(letter.into(), &mut self.cursor, self.dialect))])
    }

    /// Keeps track of brackets, and turns away punctuation that only looks like maths.
    fn sign(&mut self, symbol: Symbol) -> Option<Vec<Symbol>> {
        let symbol = self.outward_bracket(&symbol).unwrap_or(symbol);
        match symbol {
            Symbol::Open(bracket) => {
                let starts_value =
                    self.previous().is_none_or(|symbol| matches!(symbol, Symbol::Relation(_) | Symbol::Union));
                self.open.push(if bracket == Bracket::Curly && !starts_value {
                    Opening::Argument
                } else {
                    Opening::Items
                });
            }
            Symbol::Close(_) if self.open.pop() == Some(Opening::Dressing) => return Some(Vec::new()),
            Symbol::Factorial
                if !self.dialect.has_factorials && !self.cursor.sees_any(&["/", "*", ")", "}", "(", " /", " ="]) =>
            {
                return None;
            }
            Symbol::Colon if self.open.is_empty() && !self.follows_space && self.cursor.sees_any(&[" "]) => {
                return None;
            }
            _ => {}
        }
        Some(vec![symbol])
    }

    /// A square bracket that faces away from its interval is a round one: "]3, ∞[".
    fn outward_bracket(&self, symbol: &Symbol) -> Option<Symbol> {
        match (symbol, self.previous()) {
            (Symbol::Close(Bracket::Square), None | Some(Symbol::Relation(_) | Symbol::Union | Symbol::Or)) => {
                Some(Symbol::Open(Bracket::Round))
            }
            (Symbol::Open(Bracket::Square), Some(end)) if end.ends_value() || *end == Symbol::Infinity => {
                let opens_value = self.cursor.sees(|next| next.is_alphanumeric() || "-([".contains(next));
                let is_in_list = !self.open.is_empty() && self.tokens.iter().any(|token| token.symbol == Symbol::Comma);
                (is_in_list && (!opens_value || self.cursor.sees_any(&["u"]))).then_some(Symbol::Close(Bracket::Round))
            }
            _ => None,
        }
    }

    /// A raised or lowered run, as its sign and a bracket.
    fn script(&mut self, sign: Symbol, plain: fn(char) -> Option<char>) -> Option<Vec<Symbol>> {
        let text = self.cursor.take(plain);
        let mut inner = Lexer::new(&text, Dialect::author(Voice::Key));
        inner.run(false).ok()?;
        let symbols = inner.tokens.into_iter().map(|token| token.symbol);
        Some(
            [sign, Symbol::Open(Bracket::Curly)]
                .into_iter()
                .chain(symbols)
                .chain([Symbol::Close(Bracket::Curly)])
                .collect(),
        )
    }

    fn letters(&mut self) -> Option<Vec<Symbol>> {
        let bracketed =
            self.cursor.attempt(|ahead| ahead.eat_from(function::BRACKETED).filter(|_| ahead.sees_any(&["("])));
        if let Some(function) = bracketed {
            return Some(vec![Symbol::Function(function)]);
        }
        if self.dialect.voice == Voice::Pack {
            return Some(vec![self.whole_name()]);
        }
        if let Some(symbol) = self.cursor.eat_from(WORDS).or_else(|| self.letter_as_sign()) {
            return Some(vec![symbol]);
        }
        if let Some(symbols) =
            phrases::read(&mut self.cursor, self.tokens.last().map(|token| &token.symbol), self.dialect)
        {
            return Some(symbols);
        }
        let locale = self.dialect.locale;
        if !self.previous().is_some_and(Symbol::ends_value)
            && let Some(numeral) = self.cursor.attempt(|ahead| words::amount(ahead, locale))
        {
            return Some(vec![Symbol::Numeral(numeral)]);
        }
        let letters = self.cursor.letters();
        let run =
            Run { letters: &letters, previous: self.previous(), follows_space: self.follows_space, after: self.cursor };
        let mut symbols = run.symbols(self.dialect)?;
        match symbols.last_mut() {
            Some(Symbol::Name(name)) => *name = names::decorated(std::mem::take(name), &mut self.cursor, self.dialect),
            Some(Symbol::Function(function::Function::Log)) if self.has_base_attached() => {
                symbols.push(Symbol::Underscore);
            }
            _ => {}
        }
        Some(symbols)
    }

    /// "log2(8)".
    fn has_base_attached(&self) -> bool {
        let mut ahead = self.cursor;
        !ahead.digits().is_empty() && ahead.eat("(")
    }

    fn whole_name(&mut self) -> Symbol {
        let name = self.cursor.take(|next| (is_letter(next) || next.is_ascii_digit() || next == '_').then_some(next));
        match name.as_str() {
            "and" => Symbol::And,
            "or" => Symbol::Or,
            "not" => Symbol::Not,
            "pi" => Symbol::Name("π".into()),
            _ => match function::COMMON.iter().chain(function::BRACKETED).find(|(text, _)| *text == name) {
                Some((_, function)) if self.cursor.after_spaces().sees_any(&["("]) => Symbol::Function(*function),
                _ => Symbol::Name(name),
            },
        }
    }

    /// The "x" of "3 x 4", the "U" between intervals and the "is" of "x is 4".
    fn letter_as_sign(&mut self) -> Option<Symbol> {
        let (previous, mut after) = (self.previous()?, self.cursor);
        let symbol =
            after.eat_from(&[("x", Symbol::Times), ("u", Symbol::Union), ("is", Symbol::Relation(Relation::Equal))])?;
        let mut next = after.after_spaces();
        let is_sign = match symbol {
            Symbol::Times => {
                let is_spaced = self.follows_space && after.sees_any(&[" "]);
                let follows_numeral = matches!(previous, Symbol::Numeral(_));
                if is_spaced && (next.eat_any(&["(", "\\frac{"]) || follows_numeral) {
                    next.eat("-");
                }
                let is_variable = self.dialect.variables.iter().any(|name| name == "x");
                (follows_numeral || matches!(previous, Symbol::Close(_))) && numeral::is_next(next) && !is_variable
            }
            Symbol::Union => {
                let follows_list = self.tokens.iter().any(|token| token.symbol == Symbol::Comma);
                matches!(previous, Symbol::Close(_)) && follows_list && next.sees_any(&["(", "[", "]", "{"])
            }
            _ => {
                let is_alone = self
                    .tokens
                    .iter()
                    .rev()
                    .nth(1)
                    .is_none_or(|token| matches!(token.symbol, Symbol::Comma | Symbol::Or | Symbol::And));
                matches!(previous, Symbol::Name(_)) && is_alone
            }
        };
        is_sign.then(|| {
            self.cursor = after;
            symbol
        })
    }
}
