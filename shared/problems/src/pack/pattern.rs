//! The expression that a shape looks for in a problem.

use std::collections::BTreeSet;

use meno_maths::{Bindings, Statement};

use super::{
    rules::{Definition, Operands, UNKNOWNS},
    written::Compile,
};
use crate::names::excerpt;

/// "a*x + b < c", or "a*x < c where b = 0" for a special case that lacks one of the letters.
#[derive(Debug, Clone)]
pub struct Pattern {
    expression: meno_maths::Pattern,
    given: Bindings,
    pub unknowns: BTreeSet<String>,
}

impl Compile for Pattern {
    fn compile(text: &str) -> Result<Self, String> {
        let mut parts = text.split(" where ");
        let written = parts.next().unwrap_or_default();
        let unreadable = |why| format!("cannot read the pattern {:?}: {why}", excerpt(text));
        let given = parts.map(|part| {
            let Definition { name, formula } = Definition::compile(part)?;
            Ok((name, formula.evaluate(&Bindings::new()).map_err(unreadable)?))
        });
        Ok(Self {
            expression: meno_maths::Pattern::with_unknowns(written, &UNKNOWNS).map_err(unreadable)?,
            given: given.collect::<Result<_, String>>()?,
            unknowns: UNKNOWNS.into_iter().filter(|name| written.contains(name)).map(str::to_owned).collect(),
        })
    }
}

impl Pattern {
    pub fn numbers(&self) -> BTreeSet<String> {
        self.expression.variables().into_iter().chain(self.given.keys().cloned()).collect()
    }

    pub fn bind(&self, statement: &Statement) -> Option<Operands> {
        let (mut numbers, unknowns) = self.expression.bind_with_unknowns(statement)?;
        numbers.extend(self.given.clone());
        Some(Operands { numbers, unknowns, in_fractions: false })
    }
}
