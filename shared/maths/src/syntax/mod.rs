//! From plain text or LaTeX to a tree.

mod function;
mod letters;
mod lexer;
mod names;
mod operands;
mod parser;
mod phrases;
mod print;
mod spelling;
mod token;
mod tree;

pub use self::{
    function::Function,
    tree::{Expr, INFINITY, Op, Relation},
};
use self::{lexer::Lexer, parser::Parser};
use crate::{Error, Locale};

/// Who is writing, which settles what letters mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// Maths among words.
    Learner,
    /// Maths among words, where any variable is a word or a unit.
    Arithmetic,
    /// Nothing but maths.
    Key,
    /// Nothing but maths, where names are whole words.
    Pack,
}

#[derive(Debug, Clone, Copy)]
pub struct Dialect<'a> {
    pub voice: Voice,
    pub locale: Locale,
    /// The variables to expect.
    pub variables: &'a [String],
    /// Whether "!" is a factorial, even where it could end a sentence.
    pub has_factorials: bool,
    /// Whether "100,200" is two numbers, even outside brackets.
    pub has_list: bool,
    /// Whether "more than 3" is an inequality about the one variable.
    pub has_bounds: bool,
}

impl Dialect<'_> {
    pub fn learner(locale: Locale) -> Self {
        Self {
            voice: Voice::Learner,
            locale,
            variables: &[],
            has_factorials: false,
            has_list: false,
            has_bounds: false,
        }
    }

    pub fn arithmetic(locale: Locale) -> Self {
        Self { voice: Voice::Arithmetic, ..Self::learner(locale) }
    }

    pub fn author(voice: Voice) -> Self {
        Self { voice, has_factorials: true, ..Self::learner(Locale::default()) }
    }
}

/// How much to read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Value,
    Relation,
    List,
}

/// Reads the whole of a text.
pub fn parse(text: &str, dialect: Dialect) -> Result<Expr, Error> {
    let text = text.trim();
    let text = text.strip_suffix('.').filter(|rest| !rest.ends_with(['.', 't'])).unwrap_or(text);
    let mut lexer = Lexer::new(text, dialect);
    lexer.run(true)?;
    if lexer.tokens.is_empty() {
        return Err(Error::Empty);
    }
    let mut parser = Parser::new(&lexer.tokens, dialect.voice);
    let tree = parser.read(Extent::List)?;
    parser.finish().map(|()| tree)
}

/// Reads as much as makes sense, and gives the bytes that took. What is over a limit is not read in part.
pub fn read_prefix(text: &str, dialect: Dialect, extent: Extent) -> Option<(Expr, usize)> {
    let mut lexer = Lexer::new(text, dialect);
    if lexer.run(false).is_err_and(|error| error.is_over_limit()) {
        return None;
    }
    let mut parser = Parser::new(&lexer.tokens, dialect.voice);
    let tree = match parser.read(extent) {
        Ok(tree) => tree,
        Err(error) if error.is_over_limit() => return None,
        Err(_) => {
            parser = Parser::new(lexer.tokens.get(..parser.complete)?, dialect.voice);
            parser.read(extent).ok()?
        }
    };
    Some((tree, lexer.end_of(parser.position)?))
}
