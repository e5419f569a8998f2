//! Comparing two statements by meaning.

use super::{
    evaluate::Evaluator,
    forms,
    regions::{infinity, is_region, same_region},
    solutions::{as_solved, conclusion, is_rounded, solutions},
};
use crate::{
    Comparison::{self, Correct, Incorrect, WrongForm},
    Form,
    syntax::{Expr, Op, Relation},
};

pub fn compare(key: &Expr, answer: &Expr, form: Form) -> Comparison {
    Judge { evaluator: Evaluator::default(), form }.statements(key, answer)
}

struct Judge {
    evaluator: Evaluator,
    form: Form,
}

impl Judge {
    fn statements(&self, key: &Expr, answer: &Expr) -> Comparison {
        if is_region(key) || is_region(answer) {
            if let Some(is_same) = same_region(&self.evaluator, key, answer) {
                return if is_same { Correct } else { Incorrect };
            }
            if key.has(&Op::Or) != answer.has(&Op::Or) {
                return Incorrect;
            }
        }
        let (keys, mut answers) = (solutions(key), solutions(answer));
        if !keys.iter().any(|key| self.is_identity(key)) {
            answers = answers.into_iter().map(|item| conclusion(&self.evaluator, item)).collect();
        }
        let is_bare = |items: &[Expr]| items.iter().all(|item| as_solved(item).is_none());
        let tuple = Op::Brackets(false, false);
        match (keys.as_slice(), answers.as_slice(), coordinates(&keys), coordinates(&answers)) {
            (_, [point], Some(values), _) if point.is(&tuple) => self.in_order(&values, point.operands()),
            ([point], _, _, Some(values)) if point.is(&tuple) => self.in_order(point.operands(), &values),
            ([point], [_, _, ..], ..) if point.is(&tuple) && answer.is(&Op::List) => {
                worse(self.in_order(point.operands(), &answers), WrongForm)
            }
            // Where several unknowns are asked for, only their order says which bare value is which.
            (_, _, Some(_), None) => self.in_order(&keys, &answers),
            (_, _, None, Some(_)) if is_bare(&keys) => Incorrect,
            // A double root, or working such as "2x = 8, x = 4".
            ([only], [earlier @ .., last], ..) if earlier.iter().all(|step| self.items(only, step) != Incorrect) => {
                self.items(only, last)
            }
            _ => self.in_any_order(&keys, &answers),
        }
    }

    fn in_order(&self, keys: &[Expr], answers: &[Expr]) -> Comparison {
        let start = if keys.len() == answers.len() { Correct } else { Incorrect };
        keys.iter().zip(answers).fold(start, |so_far, (key, answer)| {
            if so_far == Incorrect { so_far } else { worse(so_far, self.items(key, answer)) }
        })
    }

    fn in_any_order(&self, keys: &[Expr], answers: &[Expr]) -> Comparison {
        if keys.len() != answers.len() {
            return Incorrect;
        }
        let (mut unused, mut result): (Vec<_>, _) = (answers.iter().collect(), Correct);
        for key in keys {
            let mut comparisons = unused.iter().map(|answer| self.items(key, answer)).enumerate();
            let Some((index, comparison)) = comparisons.find(|(_, comparison)| *comparison != Incorrect) else {
                return Incorrect;
            };
            unused.remove(index);
            result = worse(result, comparison);
        }
        result
    }

    fn items(&self, key: &Expr, answer: &Expr) -> Comparison {
        if self.evaluator.spend(1).is_err() {
            return Incorrect;
        }
        let is_chain = |expr: &Expr| matches!(expr, Expr::Node(Op::Chain(_), _));
        match (as_solved(key), as_solved(answer)) {
            (Some((wanted, key)), Some((given, answer))) if names_the_same(wanted, given) => self.items(key, answer),
            (Some((_, key)), _) if !is_chain(answer) => self.items(key, answer),
            (_, Some((label, answer))) if !is_chain(key) && !key.any(&|part| part == label) => self.items(key, answer),
            _ if key.is_value() && answer.is_value() => self.values(key, answer),
            _ => self.structures(key, answer),
        }
    }

    fn values(&self, key: &Expr, answer: &Expr) -> Comparison {
        let is_same = infinity(key).is_some() && infinity(key) == infinity(answer)
            || self.evaluator.same(key, answer)
            || is_rounded(&self.evaluator, key, answer);
        match is_same {
            true if forms::has_form(answer, key, self.form) => Correct,
            true => WrongForm,
            false => Incorrect,
        }
    }

    fn structures(&self, key: &Expr, answer: &Expr) -> Comparison {
        let Some(((wanted, keys), (given, answers))) = key.node().zip(answer.node()) else { return Incorrect };
        match (wanted, given) {
            (Op::Chain(_), Op::Chain(_)) if keys.len() == 2 && answers.len() == 2 => self.relations(key, answer),
            (Op::Chain(wanted), Op::Chain(given))
                if given.iter().rev().map(|relation| relation.flipped()).eq(wanted.iter().copied())
                    && wanted != given =>
            {
                self.in_order(keys, &answers.iter().rev().cloned().collect::<Vec<_>>())
            }
            _ if wanted != given => Incorrect,
            (Op::Set | Op::Union, _) => self.in_any_order(keys, answers),
            (Op::Ratio, _) => self.ratios(keys, answers),
            _ => self.in_order(keys, answers),
        }
    }

    fn ratios(&self, keys: &[Expr], answers: &[Expr]) -> Comparison {
        let mut scales = keys.iter().zip(answers).map(|(key, answer)| self.evaluator.ratio(key, answer));
        let first = scales.next().flatten();
        match self.in_order(keys, answers) {
            Incorrect if keys.len() == answers.len() && first.is_some() && scales.all(|scale| scale == first) => {
                if self.form == Form::Any { Correct } else { WrongForm }
            }
            comparison => comparison,
        }
    }

    /// Two relations are the same where one is the other rearranged and scaled.
    fn relations(&self, key: &Expr, answer: &Expr) -> Comparison {
        let Some(((key_left, wanted, key_right), (left, given, right))) = key.as_relation().zip(answer.as_relation())
        else {
            return Incorrect;
        };
        if self.is_identity(key) || key.is_constant() {
            // Every true identity says the same, so only its wording can be asked for.
            return if key.spelling() == answer.spelling() { Correct } else { Incorrect };
        }
        let sides =
            [(given, left, right), (given.flipped(), right, left)].into_iter().filter(|(given, ..)| *given == wanted);
        let mut side_by_side =
            sides.map(|(_, left, right)| worse(self.items(key_left, left), self.items(key_right, right)));
        if let Some(comparison) = side_by_side.find(|comparison| *comparison != Incorrect) {
            return comparison;
        }
        let scale = self.evaluator.ratio(&difference(key_left, key_right), &difference(left, right));
        let is_rearranged =
            scale.is_some_and(|scale| wanted == if scale.re.is_negative() { given.flipped() } else { given });
        match is_rearranged {
            true if self.form == Form::Any && !is_left_unsolved(key, answer) => Correct,
            true => WrongForm,
            false if self.solves(key, answer) || self.solves(answer, key) => WrongForm,
            false => Incorrect,
        }
    }

    fn is_identity(&self, item: &Expr) -> bool {
        matches!(item.as_relation(), Some((left, Relation::Equal, right)) if as_solved(item).is_none() && self.evaluator.same(left, right))
    }

    /// Whether `solved` is the one solution of `equation`, as "y = 2/x" is of "xy = 2".
    fn solves(&self, solved: &Expr, equation: &Expr) -> bool {
        let Some(((name, value), (left, Relation::Equal, right))) = as_solved(solved).zip(equation.as_relation())
        else {
            return false;
        };
        let difference = difference(left, right);
        substituted(&difference, name, value).is_some_and(|result| self.evaluator.is_zero(&result))
            && !self.evaluator.is_zero(&difference)
    }
}

fn worse(left: Comparison, right: Comparison) -> Comparison {
    if left == Correct || right == Incorrect { right } else { left }
}

/// Whether the key is solved for a variable, and the answer stops short of that. A curve in two variables may be given
/// as any of its equations, but for one that is solved for the other variable, or nearly solved, as "2y = x + 1" is.
fn is_left_unsolved(key: &Expr, answer: &Expr) -> bool {
    let [left, right] = key.operands() else { return false };
    let is_subject = |(name, value): &(&Expr, &Expr)| name.is_variable() && !value.any(&|part| part == *name);
    let Some((subject, _)) = [(left, right), (right, left)].into_iter().find(is_subject) else { return false };
    let is_halfway = |side: &Expr| {
        side.is_variable()
            || side.names(Expr::is_variable) == subject.names(Expr::is_variable) && side.terms().len() == 1
    };
    key.names(Expr::is_variable).len() != 2 || answer.operands().iter().any(is_halfway)
}

fn difference(left: &Expr, right: &Expr) -> Expr {
    Op::Subtract.of([left.clone(), right.clone()])
}

/// With `value` for `name`, where the name occurs once and only the four operations are done to it.
fn substituted(expr: &Expr, name: &Expr, value: &Expr) -> Option<Expr> {
    let has_name = |operand: &Expr| operand.any(&|part| part == name);
    match expr.node() {
        _ if expr == name => Some(value.clone()),
        Some((op @ (Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Fraction | Op::Negate), operands))
            if operands.iter().filter(|operand| has_name(operand)).count() == 1 =>
        {
            let replace = |operand: &Expr| {
                if has_name(operand) { substituted(operand, name, value) } else { Some(operand.clone()) }
            };
            Some(Expr::Node(op.clone(), operands.iter().map(replace).collect::<Option<_>>()?))
        }
        _ => None,
    }
}

/// `y` may stand for `f(x)`, and `x_1` for one solution for `x`.
fn names_the_same(wanted: &Expr, given: &Expr) -> bool {
    let is_function_of_variable =
        |label: &Expr| matches!(label.node(), Some((Op::Apply, [_, argument])) if argument.is_variable());
    match (wanted, given) {
        (Expr::Name(wanted), Expr::Name(given)) => wanted == given || wanted == stem(given),
        _ => {
            wanted.spelling() == given.spelling()
                || is_function_of_variable(wanted) && given.is_named("y")
                || is_function_of_variable(given) && wanted.is_named("y")
        }
    }
}

fn stem(name: &str) -> &str {
    name.split('_').next().unwrap_or(name)
}

/// The values of "y = 2, x = 1" in the order of their names, where it names several different unknowns.
fn coordinates(items: &[Expr]) -> Option<Vec<Expr>> {
    let named = |item| as_solved(item).map(|(label, value)| (label.to_string(), value));
    let mut named: Vec<_> = items.iter().map(named).collect::<Option<_>>()?;
    named.sort_by(|left, right| left.0.cmp(&right.0));
    let are_different = named.len() > 1 && named.is_sorted_by(|left, right| stem(&left.0) != stem(&right.0));
    are_different.then(|| named.into_iter().map(|(_, value)| value.clone()).collect())
}
