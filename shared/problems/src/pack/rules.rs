//! The formulas of a pack, and the operands that they are worked out from.

use std::collections::BTreeMap;

use meno_maths::{Bindings, Error, Formula, Locale, Number, Statement};

use super::{
    format::When,
    template::{Script, Template},
    written::{Compile, Written},
};
use crate::names::{excerpt, unknown};

/// The letters of a pattern that stand for the problem's variables. Every other letter stands for a number.
pub const UNKNOWNS: [&str; 2] = ["x", "y"];
/// What a misspelt function is compared with.
const FUNCTIONS: &str = "abs sign sqrt log10 ln exp floor ceil round min max gcd lcm mod numerator denominator decimal_places is_integer if";

/// What the names in a shape stand for in one problem.
#[derive(Debug, Clone, Default)]
pub struct Operands {
    pub numbers: Bindings,
    pub unknowns: BTreeMap<String, String>,
    /// Whether the problem is written in fractions, so that 3/4 is not shown as 0.75.
    pub in_fractions: bool,
}

impl Operands {
    /// A condition that has no value for these operands does not hold.
    pub fn meet(&self, when: &When) -> bool {
        when.as_ref().is_none_or(|when| when.get().is_some_and(|when| when.0.holds(&self.numbers) == Ok(true)))
    }

    pub fn text(&self, template: &Written<Template>) -> Option<String> {
        template.get()?.fill(self, Script::Display)
    }

    /// Those that have a value, and are not empty.
    pub fn texts(&self, templates: &[Written<Template>]) -> Vec<String> {
        templates.iter().filter_map(|template| self.text(template)).filter(|text| !text.is_empty()).collect()
    }
}

/// Something that is worked out from operands, and so can be checked before it meets a problem.
pub trait Rule {
    /// The numbers that it needs.
    fn numbers(&self) -> Vec<String>;
    /// The variables that it needs.
    fn unknowns(&self) -> Vec<String> {
        Vec::new()
    }
    fn has_value(&self, operands: &Operands) -> bool;
}

fn formula(text: &str, is_condition: bool) -> Result<Formula, String> {
    let quoted = excerpt(text.trim());
    match Formula::parse(text.trim()) {
        Ok(formula) if formula.is_condition() == is_condition => Ok(formula),
        Ok(_) if is_condition => Err(format!("{quoted:?} is a number, but a condition such as \"a > 0\" is needed")),
        Ok(_) => Err(format!("{quoted:?} is a condition, but a number is needed")),
        Err(Error::UnknownFunction(name)) => Err(unknown("function", &name, FUNCTIONS.split(' '))),
        Err(why) => Err(format!("cannot read the formula {quoted:?}: {why}")),
    }
}

impl Compile for Formula {
    fn compile(text: &str) -> Result<Self, String> {
        formula(text, false)
    }
}

#[derive(Debug, Clone)]
pub struct Condition(pub Formula);

impl Compile for Condition {
    fn compile(text: &str) -> Result<Self, String> {
        formula(text, true).map(Self)
    }
}

impl Rule for Condition {
    fn numbers(&self) -> Vec<String> {
        self.0.variables()
    }

    fn has_value(&self, operands: &Operands) -> bool {
        self.0.holds(&operands.numbers).is_ok()
    }
}

/// "name = formula".
#[derive(Debug, Clone)]
pub struct Definition {
    pub name: String,
    pub formula: Formula,
}

impl Compile for Definition {
    fn compile(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').filter(|(name, _)| is_name(name.trim()));
        let (name, formula) = parts.ok_or("write this as a name, an equals sign and a formula")?;
        Ok(Self { name: name.trim().to_owned(), formula: Formula::compile(formula)? })
    }
}

impl Rule for Definition {
    fn numbers(&self) -> Vec<String> {
        self.formula.variables()
    }

    fn has_value(&self, operands: &Operands) -> bool {
        self.formula.evaluate(&operands.numbers).is_ok()
    }
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// A number, given by a formula, or algebra with holes in it.
#[derive(Debug, Clone)]
pub enum Answer {
    Number(Formula),
    Algebra(Template),
}

/// An answer, worked out.
#[derive(Debug, Clone)]
pub enum Value {
    Number(Number),
    Algebra(String),
}

impl Answer {
    pub fn value(&self, operands: &Operands) -> Option<Value> {
        match self {
            Self::Number(formula) => formula.evaluate(&operands.numbers).ok().map(Value::Number),
            Self::Algebra(template) => template.fill(operands, Script::Plain).map(Value::Algebra),
        }
    }
}

impl Compile for Answer {
    fn compile(text: &str) -> Result<Self, String> {
        if text.contains('{') {
            Template::compile(text).map(Self::Algebra)
        } else {
            Formula::compile(text).map(Self::Number)
        }
    }
}

impl Rule for Answer {
    fn numbers(&self) -> Vec<String> {
        match self {
            Self::Number(formula) => formula.variables(),
            Self::Algebra(template) => template.numbers(),
        }
    }

    fn unknowns(&self) -> Vec<String> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Algebra(template) => template.unknowns(),
        }
    }

    fn has_value(&self, operands: &Operands) -> bool {
        match self.value(operands) {
            Some(Value::Algebra(text)) => Statement::parse(&text, Locale::default()).is_ok(),
            value => value.is_some(),
        }
    }
}
