//! What operators work on: numbers, names, functions and whatever is in brackets.

use super::{
    Expr, Function, INFINITY, Op, Voice,
    parser::{Closer, Parsed, Parser, gathered},
    token::{Bracket, Symbol},
};
use crate::Error;

impl Parser<'_> {
    pub fn operand(&mut self) -> Parsed {
        let symbol = self.peek().ok_or(Error::Unfinished)?;
        self.position += 1;
        let infinity = || Expr::Name(INFINITY.into());
        match symbol {
            Symbol::Numeral(numeral) => Ok(Expr::Numeral(numeral.clone())),
            Symbol::Name(name) if self.is_applied(name) => {
                let arguments = self.arguments()?;
                Ok(Expr::Node(Op::Apply, [Expr::Name(name.clone())].into_iter().chain(arguments).collect()))
            }
            Symbol::Name(name) => Ok(Expr::Name(name.clone())),
            Symbol::Function(function) => self.call(*function),
            Symbol::Frac => Ok(Op::Fraction.of([self.latex_argument()?, self.latex_argument()?])),
            Symbol::Open(Bracket::Matrix) => self.enclosed(Closer::Bracket, Self::matrix),
            Symbol::Open(Bracket::Curly) => self.enclosed(Closer::Bracket, Self::braces),
            Symbol::Open(bracket) => self.enclosed(Closer::Bracket, |parser| parser.brackets(*bracket)),
            Symbol::Bar => {
                let inner = self.enclosed(Closer::Bar, Self::sum)?;
                self.require(&Symbol::Bar).map(|()| Op::Call(Function::Abs).of([inner]))
            }
            Symbol::Infinity => Ok(infinity()),
            Symbol::Reals => Ok(Op::Brackets(false, false).of([Op::Negate.of([infinity()]), infinity()])),
            Symbol::EmptySet => Ok(Op::Set.of([])),
            _ => {
                self.position -= 1;
                Err(self.unexpected())
            }
        }
    }

    fn enclosed<T>(&mut self, closer: Closer, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let outer = self.closer.replace(closer);
        let result = self.nested(read);
        self.closer = outer;
        result
    }

    /// An operand that is part of a larger one. Braces count towards the depth by themselves.
    fn latex_argument(&mut self) -> Parsed {
        match self.peek() {
            Some(Symbol::Open(_)) => self.operand(),
            Some(Symbol::Name(name)) => {
                self.position += 1;
                Ok(Expr::Name(name.clone()))
            }
            _ => self.enclosed(Closer::Bracket, Self::operand),
        }
    }

    /// Whether the name just read is a function, as in "f(x + 1)" and "P(t) =", or a factor, as in "x(x + 1)".
    fn is_applied(&self, name: &str) -> bool {
        if self.peek() != Some(&Symbol::Open(Bracket::Round)) || self.follows_space() {
            return false;
        }
        let is_itself = |symbol: &Symbol| matches!(symbol, Symbol::Name(inner) if inner == name);
        let mut inside =
            (1..).map_while(|distance| self.ahead(distance)).take_while(|symbol| !matches!(symbol, Symbol::Close(_)));
        let was_used = |argument| (2..=self.position).any(|distance| self.behind(distance) == argument);
        let has_one_argument = self.ahead(2) == Some(&Symbol::Close(Bracket::Round));
        let is_whole_side = !self
            .behind(2)
            .is_some_and(|symbol| !matches!(symbol, Symbol::Relation(_) | Symbol::Comma))
            && match self.ahead(3) {
                Some(Symbol::Relation(_)) => true,
                None => {
                    name.starts_with(|letter: char| letter.is_uppercase() || letter == 'h') || was_used(self.ahead(1))
                }
                Some(_) => false,
            };
        if self.voice == Voice::Pack {
            return name.chars().nth(1).is_some();
        }
        let is_usual = name.starts_with(['f', 'g']) && !matches!(self.behind(2), Some(Symbol::Name(_)));
        name.ends_with(['\'', '¹']) || (is_usual || has_one_argument && is_whole_side) && !inside.any(is_itself)
    }

    fn arguments(&mut self) -> Result<Vec<Expr>, Error> {
        self.require(&Symbol::Open(Bracket::Round))?;
        let arguments = self.enclosed(Closer::Bracket, Self::items)?;
        self.require(&Symbol::Close(Bracket::Round)).map(|()| arguments)
    }

    /// A function, with any base, degree or power on its name.
    fn call(&mut self, function: Function) -> Parsed {
        let has_base = function == Function::Log && self.eat(&Symbol::Underscore);
        let has_degree = function == Function::Root && self.peek() == Some(&Symbol::Open(Bracket::Square));
        let second = (has_base || has_degree).then(|| self.latex_argument()).transpose()?;
        let power = self.eat(&Symbol::Caret).then(|| self.power_on_name()).transpose()?;
        let mut arguments = match self.peek() {
            Some(Symbol::Open(Bracket::Round)) => self.arguments()?,
            Some(Symbol::Open(_) | Symbol::Bar) => vec![self.operand()?],
            _ if matches!(function, Function::Root | Function::Cbrt) => vec![self.nested(Self::radicand)?],
            _ => vec![self.nested(|parser| parser.with_letters(Self::signed))?],
        };
        arguments.extend(second);
        if !function.arity().contains(&arguments.len()) {
            return Err(Error::Arguments(function.name()));
        }
        let is_minus_one = |power: &Expr| power.as_numeral().is_some_and(|power| power.value == (-1).into());
        Ok(match (power, function.inverse()) {
            (Some(power), Some(inverse)) if is_minus_one(&power) => Expr::Node(Op::Call(inverse), arguments),
            (Some(power), _) => Op::Power.of([Expr::Node(Op::Call(function), arguments), power]),
            (None, _) => Expr::Node(Op::Call(function), arguments),
        })
    }

    fn power_on_name(&mut self) -> Parsed {
        if self.eat(&Symbol::Minus) { Ok(Op::Negate.of([self.latex_argument()?])) } else { self.latex_argument() }
    }

    fn radicand(&mut self) -> Parsed {
        if self.peek() == Some(&Symbol::Minus) { self.signed() } else { self.operand() }
    }

    /// A group, a tuple, an interval, or a matrix as rows in brackets.
    fn brackets(&mut self, open: Bracket) -> Parsed {
        let items = self.items()?;
        let close = match self.peek() {
            Some(Symbol::Close(close @ (Bracket::Round | Bracket::Square))) if *close == open || items.len() == 2 => {
                *close
            }
            _ => return Err(self.unexpected()),
        };
        self.position += 1;
        let op = Op::Brackets(open == Bracket::Square, close == Bracket::Square);
        if op == Op::Brackets(true, true) && items.iter().all(|row| row.is(&op)) {
            return Ok(Expr::Node(
                Op::Matrix,
                items.iter().map(|row| Expr::Node(Op::List, row.operands().into())).collect(),
            ));
        }
        Ok(gathered(op, items))
    }

    /// A group, a set, or the condition of "{x | x > 3}".
    fn braces(&mut self) -> Parsed {
        let close = Symbol::Close(Bracket::Curly);
        if self.eat(&close) {
            return Ok(Op::Set.of([]));
        }
        let is_builder = matches!(
            (self.peek(), self.ahead(1), self.ahead(3)),
            (Some(Symbol::Name(_)), Some(Symbol::Bar | Symbol::Colon), Some(Symbol::Relation(_) | Symbol::Numeral(_)))
        );
        self.position += if is_builder { 2 } else { 0 };
        let items = self.items()?;
        self.require(&close).map(|()| gathered(if is_builder { Op::List } else { Op::Set }, items))
    }

    fn matrix(&mut self) -> Parsed {
        let mut rows = Vec::new();
        while !self.eat(&Symbol::Close(Bracket::Matrix)) {
            rows.push(Expr::Node(Op::List, self.items()?));
            self.eat(&Symbol::NextRow);
        }
        Ok(Expr::Node(Op::Matrix, rows))
    }
}
