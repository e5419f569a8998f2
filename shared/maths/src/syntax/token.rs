//! The symbols of maths, and the ways to spell them.

use super::{Function, Relation};
use crate::quantity::numeral::Numeral;

#[derive(Debug, Clone, PartialEq)]
pub enum Symbol {
    Numeral(Numeral),
    Name(String),
    Function(Function),
    Relation(Relation),
    Open(Bracket),
    Close(Bracket),
    /// A power in a word: "squared".
    Raised(i64),
    Plus,
    Minus,
    PlusMinus,
    MinusPlus,
    Times,
    Divide,
    Slash,
    Caret,
    Underscore,
    Factorial,
    Percent,
    Degrees,
    Bar,
    Colon,
    Remainder,
    Comma,
    Union,
    Or,
    And,
    Not,
    Frac,
    Infinity,
    Reals,
    EmptySet,
    NextRow,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
    Matrix,
}

#[derive(Debug)]
pub struct Token<'a> {
    pub symbol: Symbol,
    pub text: &'a str,
    /// The byte after it.
    pub end: usize,
    pub follows_space: bool,
}

impl Symbol {
    pub fn ends_value(&self) -> bool {
        matches!(
            self,
            Self::Numeral(_)
                | Self::Name(_)
                | Self::Close(_)
                | Self::Raised(_)
                | Self::Bar
                | Self::Factorial
                | Self::Percent
                | Self::Degrees
        )
    }
}

/// LaTeX that changes only the look. Where one spelling starts another, here and below, the longer is first.
#[rustfmt::skip]
pub const LAYOUT: &[&str] = &[
    "$", "\\$", "\\(", "\\)", "\\[", "\\]", "\\left.", "\\right.", "\\left", "\\right", "\\displaystyle",
    "\\bigl", "\\bigr", "\\big", "\\bigg", "`",
];

/// LaTeX whose braces hold maths or words to be read as they stand.
pub const DRESSING: &[&str] =
    &["\\boxed{", "\\text{", "\\textrm{", "\\mathrm{", "\\mathbf{", "\\mathit{", "\\operatorname{"];

#[rustfmt::skip]
pub const SIGNS: &[(&str, Symbol)] = {
    use {Bracket::{Curly, Matrix, Round, Square}, Relation::{AtLeast, AtMost, Equal, Greater, In, Less, Unequal}, Symbol as S};
    &[
        ("+/-", S::PlusMinus), ("±", S::PlusMinus), ("∓", S::MinusPlus), ("+", S::Plus), ("-", S::Minus),
        ("**", S::Caret), ("*", S::Times), ("×", S::Times), ("÷", S::Divide), ("/", S::Slash),
        ("^\\circ", S::Degrees), ("^{\\circ}", S::Degrees), ("°", S::Degrees), ("^", S::Caret), ("_", S::Underscore),
        ("(", S::Open(Round)), (")", S::Close(Round)), ("[", S::Open(Square)), ("]", S::Close(Square)),
        ("{", S::Open(Curly)), ("}", S::Close(Curly)), ("⟨", S::Open(Round)), ("⟩", S::Close(Round)),
        ("=/=", S::Relation(Unequal)), ("==", S::Relation(Equal)), ("=<", S::Relation(AtMost)), ("=", S::Relation(Equal)),
        ("!=", S::Relation(Unequal)), ("≠", S::Relation(Unequal)), ("≈", S::Relation(Equal)), ("∈", S::Relation(In)),
        ("<=", S::Relation(AtMost)), ("≤", S::Relation(AtMost)), ("<", S::Relation(Less)),
        (">=", S::Relation(AtLeast)), ("≥", S::Relation(AtLeast)), (">", S::Relation(Greater)),
        (",", S::Comma), (";", S::Comma), ("&", S::Comma), (":", S::Colon), ("|", S::Bar), ("!", S::Factorial),
        ("%", S::Percent), ("∪", S::Union), ("∞", S::Infinity), ("ℝ", S::Reals), ("∅", S::EmptySet),
        ("√", S::Function(Function::Root)), ("∛", S::Function(Function::Cbrt)),
        ("\\frac", S::Frac), ("\\dfrac", S::Frac), ("\\tfrac", S::Frac), ("\\times", S::Times), ("\\cdot", S::Times),
        ("\\div", S::Divide), ("\\pm", S::PlusMinus), ("\\mp", S::MinusPlus), ("\\%", S::Percent),
        ("\\{", S::Open(Curly)), ("\\}", S::Close(Curly)), ("\\langle", S::Open(Round)), ("\\rangle", S::Close(Round)),
        ("\\le", S::Relation(AtMost)), ("\\leq", S::Relation(AtMost)), ("\\leqslant", S::Relation(AtMost)),
        ("\\ge", S::Relation(AtLeast)), ("\\geq", S::Relation(AtLeast)), ("\\geqslant", S::Relation(AtLeast)),
        ("\\lt", S::Relation(Less)), ("\\gt", S::Relation(Greater)), ("\\ne", S::Relation(Unequal)),
        ("\\neq", S::Relation(Unequal)), ("\\approx", S::Relation(Equal)), ("\\in", S::Relation(In)),
        ("\\cup", S::Union), ("\\infty", S::Infinity), ("\\mathbb{R}", S::Reals), ("\\emptyset", S::EmptySet),
        ("\\varnothing", S::EmptySet), ("\\mid", S::Bar), ("\\vert", S::Bar), ("\\lvert", S::Bar), ("\\rvert", S::Bar),
        ("\\begin{bmatrix}", S::Open(Matrix)), ("\\begin{pmatrix}", S::Open(Matrix)), ("\\begin{matrix}", S::Open(Matrix)),
        ("\\end{bmatrix}", S::Close(Matrix)), ("\\end{pmatrix}", S::Close(Matrix)), ("\\end{matrix}", S::Close(Matrix)),
        ("\\\\", S::NextRow),
    ]
};

#[rustfmt::skip]
pub const WORDS: &[(&str, Symbol)] = {
    use {Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal}, Symbol as S};
    &[
        ("or", S::Or), ("and", S::And), ("union", S::Union), ("plus or minus", S::PlusMinus), ("plus", S::Plus),
        ("minus", S::Minus), ("negative", S::Minus), ("times", S::Times), ("multiplied by", S::Times),
        ("divided by", S::Divide), ("over", S::Slash), ("squared", S::Raised(2)), ("cubed", S::Raised(3)),
        ("to the power of", S::Caret), ("to the power", S::Caret),
        ("square root of", S::Function(Function::Root)), ("cube root of", S::Function(Function::Cbrt)),
        ("equals", S::Relation(Equal)), ("is equal to", S::Relation(Equal)), ("is not equal to", S::Relation(Unequal)),
        ("is less than or equal to", S::Relation(AtMost)), ("is at most", S::Relation(AtMost)),
        ("is greater than or equal to", S::Relation(AtLeast)), ("is at least", S::Relation(AtLeast)),
        ("is less than", S::Relation(Less)), ("is smaller than", S::Relation(Less)),
        ("is greater than", S::Relation(Greater)), ("is more than", S::Relation(Greater)),
        ("is bigger than", S::Relation(Greater)),
        ("infinity", S::Infinity), ("infty", S::Infinity), ("inf", S::Infinity), ("oo", S::Infinity),
        ("all real numbers", S::Reals), ("all reals", S::Reals), ("any real number", S::Reals), ("empty set", S::EmptySet),
        ("no solutions", S::EmptySet), ("no solution", S::EmptySet),
        ("no real solutions", S::EmptySet), ("no real solution", S::EmptySet),
    ]
};

#[rustfmt::skip]
pub const GREEK: &[(&str, char)] = &[
    ("pi", 'π'), ("theta", 'θ'), ("alpha", 'α'), ("beta", 'β'), ("gamma", 'γ'), ("delta", 'δ'), ("epsilon", 'ε'),
    ("lambda", 'λ'), ("mu", 'µ'), ("rho", 'ρ'), ("sigma", 'σ'), ("tau", 'τ'), ("phi", 'φ'), ("omega", 'ω'),
];
