//! The operators, from the loosest to the tightest.

use super::{
    Expr, Extent, Function, Op, Voice,
    token::{Bracket, Symbol, Token},
};
use crate::{Error, MAX_DEPTH};

pub type Parsed = Result<Expr, Error>;

pub struct Parser<'a> {
    tokens: &'a [Token<'a>],
    pub voice: Voice,
    pub position: usize,
    /// The most tokens that were seen to make sense by themselves.
    pub complete: usize,
    depth: usize,
    /// What ends the innermost enclosure.
    pub closer: Option<Closer>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Closer {
    Bracket,
    Bar,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token<'a>], voice: Voice) -> Self {
        Self { tokens, voice, position: 0, complete: 0, depth: 0, closer: None }
    }

    pub fn read(&mut self, extent: Extent) -> Parsed {
        match extent {
            Extent::Value => self.sum(),
            Extent::Relation => self.chain(),
            Extent::List => Ok(gathered(Op::List, self.items()?)),
        }
    }

    pub fn finish(&self) -> Result<(), Error> {
        if self.peek().is_none() { Ok(()) } else { Err(self.unexpected()) }
    }

    pub fn unexpected(&self) -> Error {
        self.tokens.get(self.position).map_or(Error::Unfinished, |token| Error::Unexpected(token.text.into()))
    }

    pub fn ahead(&self, distance: usize) -> Option<&'a Symbol> {
        self.tokens.get(self.position + distance).map(|token| &token.symbol)
    }

    pub fn peek(&self) -> Option<&'a Symbol> {
        self.ahead(0)
    }

    pub fn behind(&self, distance: usize) -> Option<&'a Symbol> {
        self.tokens.get(self.position.checked_sub(distance)?).map(|token| &token.symbol)
    }

    pub fn follows_space(&self) -> bool {
        self.tokens.get(self.position).is_some_and(|token| token.follows_space)
    }

    pub fn eat(&mut self, symbol: &Symbol) -> bool {
        let found = self.peek() == Some(symbol);
        self.position += usize::from(found);
        found
    }

    pub fn require(&mut self, symbol: &Symbol) -> Result<(), Error> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected()) }
    }

    /// Every recursion goes through here, which bounds the stack.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth >= MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn separated(&mut self, separator: &Symbol, op: Op, read: fn(&mut Self) -> Parsed) -> Parsed {
        let mut parts = vec![read(self)?];
        while self.eat(separator) {
            parts.push(read(self)?);
        }
        Ok(gathered(op, parts))
    }

    pub fn items(&mut self) -> Result<Vec<Expr>, Error> {
        let mut items = vec![self.alternatives()?];
        while self.eat(&Symbol::Comma) || items.last().is_some_and(|item| self.is_next_point(item)) {
            if !self.eat(&Symbol::And) {
                self.eat(&Symbol::Or);
            }
            items.push(self.alternatives()?);
        }
        Ok(items)
    }

    /// Points need no comma between them: "(1, 2) (3, 4)".
    fn is_next_point(&self, last: &Expr) -> bool {
        last.is(&Op::Brackets(false, false)) && self.peek() == Some(&Symbol::Open(Bracket::Round))
    }

    fn alternatives(&mut self) -> Parsed {
        self.separated(&Symbol::Or, Op::Or, |parser| parser.separated(&Symbol::And, Op::And, Self::chain))
    }

    fn chain(&mut self) -> Parsed {
        if self.eat(&Symbol::Not) {
            return Ok(Op::Not.of([self.nested(Self::chain)?]));
        }
        let (mut sides, mut relations) = (vec![self.side()?], Vec::new());
        while let Some(Symbol::Relation(relation)) = self.peek() {
            self.position += 1;
            relations.push(*relation);
            sides.push(self.side()?);
        }
        Ok(gathered(Op::Chain(relations), sides))
    }

    fn side(&mut self) -> Parsed {
        self.separated(&Symbol::Union, Op::Union, |parser| parser.separated(&Symbol::Colon, Op::Ratio, Self::quotient))
    }

    fn quotient(&mut self) -> Parsed {
        self.separated(&Symbol::Remainder, Op::Remainder, Self::sum)
    }

    pub fn sum(&mut self) -> Parsed {
        let mut sum = self.product()?;
        while let Some(sign @ (Symbol::Plus | Symbol::Minus | Symbol::PlusMinus | Symbol::MinusPlus)) = self.peek() {
            self.position += 1;
            let term = self.product()?;
            sum = if *sign == Symbol::Minus {
                Op::Subtract.of([sum, term])
            } else {
                Op::Add.of([sum, signed(sign, term)])
            };
        }
        Ok(sum)
    }

    /// Left to right, so that "1/2x" is half of x. But "6x ÷ 2x" and "1/2 ÷ 3/4" divide by all that follows the sign.
    fn product(&mut self) -> Parsed {
        let mut product = self.fraction()?;
        loop {
            product = if self.eat(&Symbol::Times) || self.is_juxtaposed() && !self.is_next_point(&product) {
                Op::Multiply.of([product, self.fraction()?])
            } else if self.eat(&Symbol::Divide) || self.eat(&Symbol::Slash) {
                Op::Divide.of([product, self.with_letters(Self::fraction)?])
            } else {
                return Ok(product);
            };
        }
    }

    /// A value, times the letters written directly after it.
    pub fn with_letters(&mut self, read: fn(&mut Self) -> Parsed) -> Parsed {
        let mut product = read(self)?;
        while matches!(self.peek(), Some(Symbol::Name(_))) && !self.follows_space() {
            product = Op::Multiply.of([product, self.power()?]);
        }
        Ok(product)
    }

    fn is_juxtaposed(&self) -> bool {
        match self.peek() {
            Some(Symbol::Name(_) | Symbol::Function(_) | Symbol::Frac | Symbol::Open(_)) => true,
            Some(Symbol::Bar) => self.closer != Some(Closer::Bar),
            Some(Symbol::Numeral(_)) => self.behind(1) == Some(&Symbol::Close(Bracket::Round)) && !self.follows_space(),
            _ => false,
        }
    }

    fn fraction(&mut self) -> Parsed {
        let mut fraction = self.signed()?;
        while !self.divides_fractions(&fraction) && self.eat(&Symbol::Slash) {
            fraction = Op::Fraction.of([fraction, self.signed()?]);
        }
        Ok(fraction)
    }

    /// The middle slash of "1/2 / 3/4".
    fn divides_fractions(&self, left: &Expr) -> bool {
        let is_tight = |token: &Token| token.symbol == Symbol::Slash && !token.follows_space;
        self.voice != Voice::Pack
            && left.is(&Op::Fraction)
            && self.follows_space()
            && self.tokens.get(self.position + 2).is_some_and(is_tight)
    }

    pub fn signed(&mut self) -> Parsed {
        let Some(sign @ (Symbol::Plus | Symbol::Minus | Symbol::PlusMinus | Symbol::MinusPlus)) = self.peek() else {
            return self.power();
        };
        self.position += 1;
        Ok(signed(sign, self.nested(Self::signed)?))
    }

    pub fn power(&mut self) -> Parsed {
        let mut value = self.operand()?;
        loop {
            if self.closer.is_none() {
                self.complete = self.position;
            }
            let Some(
                mark @ (Symbol::Caret | Symbol::Raised(_) | Symbol::Factorial | Symbol::Percent | Symbol::Degrees),
            ) = self.peek()
            else {
                return Ok(value);
            };
            self.position += 1;
            value = match mark {
                Symbol::Raised(power) => Op::Power.of([value, Expr::integer(*power)]),
                Symbol::Factorial => Op::Call(Function::Factorial).of([value]),
                Symbol::Percent => Op::Divide.of([value, Expr::integer(100)]),
                Symbol::Degrees => Op::Degrees.of([value]),
                _ => Op::Power.of([value, self.nested(Self::signed)?]),
            };
        }
    }
}

fn signed(sign: &Symbol, value: Expr) -> Expr {
    match sign {
        Symbol::Minus => Op::Negate.of([value]),
        Symbol::PlusMinus => Op::PlusMinus.of([value]),
        Symbol::MinusPlus => Op::PlusMinus.of([Op::Negate.of([value])]),
        _ => value,
    }
}

/// The parts under one operator, unless there is only one.
pub fn gathered(op: Op, parts: Vec<Expr>) -> Expr {
    match <[Expr; 1]>::try_from(parts) {
        Ok([only]) => only,
        Err(parts) => Expr::Node(op, parts),
    }
}
