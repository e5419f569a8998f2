//! Parts of the number line, written as inequalities, intervals, sets or unions.

use std::cmp::Ordering;

use super::evaluate::Evaluator;
use crate::{
    Notation, Number,
    quantity::numeral::Numeral,
    syntax::{Expr, Function, INFINITY, Op, Relation},
};

/// Whether it can only be a part of the number line. "(1, 3)" could be a point.
pub fn is_region(expr: &Expr) -> bool {
    expr.any(&|part| match part.node() {
        Some((Op::Chain(relations), _)) => relations.iter().any(|relation| *relation != Relation::Equal),
        Some((Op::Brackets(left, right), ends @ [_, _])) => {
            *left || *right || ends.iter().any(|end| infinity(end).is_some())
        }
        Some((Op::Union, _)) => true,
        _ => false,
    })
}

/// Whether two regions hold the same numbers; `None` unless both are solved, with constants for their ends.
pub fn same_region(evaluator: &Evaluator, left: &Expr, right: &Expr) -> Option<bool> {
    let mut variables = left.names(Expr::is_variable);
    variables.extend(right.names(Expr::is_variable));
    if variables.len() > 1 {
        return None;
    }
    let solved = [left, right].map(|region| without_bars(evaluator, region));
    let [left, right] = [solved[0].as_ref().unwrap_or(left), solved[1].as_ref().unwrap_or(right)];
    let mut ends = Vec::new();
    for region in [left, right] {
        collect_ends(evaluator, region, &mut ends)?;
    }
    let line = Line { evaluator, ends };
    Some(line.members(left)? == line.members(right)?)
}

/// Which side of every number it lies on, if it is an infinity.
pub fn infinity(expr: &Expr) -> Option<Ordering> {
    match expr.node() {
        Some((Op::Negate, [inner])) => infinity(inner).map(Ordering::reverse),
        _ => expr.is_named(INFINITY).then_some(Ordering::Greater),
    }
}

/// "|x - 2| > 1" as "x < 1 or x > 3", where what is between the bars is linear.
fn without_bars(evaluator: &Evaluator, region: &Expr) -> Option<Expr> {
    let abs = Op::Call(Function::Abs);
    let (left, relation, right) = region.as_relation()?;
    let (bars, relation, bound) =
        if left.is(&abs) { (left, relation, right) } else { (right, relation.flipped(), left) };
    let inner = bars.operands().first().filter(|_| bars.is(&abs))?;
    let variable = Expr::Name(inner.names(Expr::is_variable).pop_first()?.into());
    let at = |place: i64| evaluator.value(inner, &|_| Ok(Number::from(place).into())).ok()?.real().ok();
    let constant = |value| Expr::Numeral(Numeral::new(value, Notation::Decimal));
    let start = at(0)?;
    let slope = at(1)?.minus(&start).ok()?;
    let line = Op::Add.of([Op::Multiply.of([constant(slope.clone()), variable.clone()]), constant(start.clone())]);
    let bound = evaluator.constant(bound).ok().filter(|bound| !bound.is_negative() && evaluator.same(inner, &line))?;
    let (centre, reach) = (start.negated().over(&slope).ok()?, bound.over(&slope.abs()).ok()?);
    let below = Op::Chain(vec![relation.flipped()]).of([variable.clone(), constant(centre.minus(&reach).ok()?)]);
    let above = Op::Chain(vec![relation]).of([variable, constant(centre.plus(&reach).ok()?)]);
    match relation {
        Relation::Less | Relation::AtMost => Some(Op::And.of([below, above])),
        Relation::Greater | Relation::AtLeast => Some(Op::Or.of([below, above])),
        Relation::Equal | Relation::Unequal | Relation::In => None,
    }
}

fn collect_ends(evaluator: &Evaluator, expr: &Expr, ends: &mut Vec<Number>) -> Option<()> {
    if !expr.is_value() {
        return expr.operands().iter().try_for_each(|operand| collect_ends(evaluator, operand, ends));
    }
    if !expr.is_variable() && infinity(expr).is_none() {
        let end = evaluator.constant(expr).ok()?;
        if let Err(index) = ends.binary_search_by(|other| other.compare(&end)) {
            ends.insert(index, end);
        }
    }
    Some(())
}

/// The number line, cut into places: the stretch before the first end, that end, the stretch after it, and so on.
struct Line<'a> {
    evaluator: &'a Evaluator,
    ends: Vec<Number>,
}

impl Line<'_> {
    /// For each place, whether it stands in this relation to the end.
    fn places(&self, relation: Relation, end: &Expr) -> Option<Vec<bool>> {
        let places = 0..=2 * self.ends.len();
        if let Some(side) = infinity(end) {
            let is_strict = matches!(relation, Relation::Less | Relation::Greater);
            return is_strict.then(|| places.map(|_| relation.holds(side.reverse())).collect());
        }
        let end = self.evaluator.constant(end).ok()?;
        let own = 2 * self.ends.binary_search_by(|other| other.compare(&end)).ok()? + 1;
        Some(places.map(|place| relation.holds(place.cmp(&own))).collect())
    }

    fn members(&self, region: &Expr) -> Option<Vec<bool>> {
        let parts = || region.operands().iter().map(|part| self.members(part)).collect::<Option<Vec<_>>>();
        match region.node() {
            Some((Op::Brackets(left, right), [low, high])) => {
                let above = self.places(if *left { Relation::AtLeast } else { Relation::Greater }, low)?;
                let below = self.places(if *right { Relation::AtMost } else { Relation::Less }, high)?;
                Some(self.intersection(&[above, below])).filter(|members| members.contains(&true))
            }
            Some((Op::Chain(relations), sides)) => {
                let links = relations.iter().zip(sides.iter().zip(sides.iter().skip(1)));
                let links = links.map(|(relation, (left, right))| self.link(left, *relation, right));
                Some(self.intersection(&links.collect::<Option<Vec<_>>>()?))
            }
            Some((Op::And, _)) => Some(self.intersection(&parts()?)),
            Some((Op::Or | Op::Union | Op::Set, _)) => Some(self.union(&parts()?)),
            // A comma says "and" in "x > 1, x < 3", and "or" in "x < 1, x > 3".
            Some((Op::List, _)) => {
                let parts = parts()?;
                Some(self.intersection(&parts))
                    .filter(|members| members.contains(&true))
                    .or_else(|| Some(self.union(&parts)))
            }
            _ => self.places(Relation::Equal, region),
        }
    }

    fn link(&self, left: &Expr, relation: Relation, right: &Expr) -> Option<Vec<bool>> {
        match (left.is_variable(), relation, right.is_variable()) {
            (true, Relation::In, false) => self.members(right),
            (true, Relation::Equal, false) if !right.is_value() => self.members(right),
            (true, _, false) => self.places(relation, right),
            (false, _, true) => self.places(relation.flipped(), left),
            _ => None,
        }
    }

    fn intersection(&self, parts: &[Vec<bool>]) -> Vec<bool> {
        (0..=2 * self.ends.len()).map(|place| parts.iter().all(|part| part.get(place) == Some(&true))).collect()
    }

    fn union(&self, parts: &[Vec<bool>]) -> Vec<bool> {
        (0..=2 * self.ends.len()).map(|place| parts.iter().any(|part| part.get(place) == Some(&true))).collect()
    }
}
