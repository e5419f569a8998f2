//! Whether a learner's own arithmetic is a sound account of a worked solution, whatever words it is told in.

use meno_maths::Number;

use super::{
    key::Key,
    vocabulary::VOCABULARY,
    working::{Step, Working},
};
use crate::text::{Token, meaning};

/// Given that its numbers are the solution's, and that its sums are true.
pub fn is_sound(key: &Key, message: &[Token]) -> bool {
    let (asked, told) = (Working::of(&key.question), Working::of(message));
    // The problem's own sum, with its answer, says nothing of how it was done.
    let is_copied = told.steps == asked.steps
        || (asked.steps.len() == 1 && matches!(told.steps.as_slice(), [only] if only.is_infix));
    !told.steps.is_empty()
        && !is_copied
        && !VOCABULARY.doubt.occur_in(&meaning(message))
        && key.references.iter().map(|text| Working::of(text)).any(|solution| {
            let ends_right = told.results.last().is_none_or(|last| solution.numbers.contains(last));
            ends_right && (reaches_answer(&told, &asked, &solution) || takes_same_steps(&told, &solution))
        })
}

/// Works from the problem's numbers to the solution's answer, by operations that the solution uses.
fn reaches_answer(told: &Working, asked: &Working, solution: &Working) -> bool {
    let answer = solution.results.last().or(solution.value.as_ref());
    let mut given = asked.numbers.iter().filter(|number| solution.numbers.contains(number)).peekable();
    let is_used = |number: &Number| told.numbers.contains(number);
    // "12 - 2 is 10, so 12" passes the answer and ends elsewhere.
    let ends_on = |answer: &Number| !is_used(answer) || told.numbers.last() == Some(answer);
    let is_known = |step: &Step| solution.steps.iter().any(|known| known.operation == step.operation);
    answer.is_some_and(|answer| told.value.as_ref() == Some(answer) && ends_on(answer))
        && given.peek().is_some()
        && given.all(is_used)
        && told.steps.iter().all(is_known)
}

/// "I took away 3 and divided by 2" comes to no value, but is all that was done to an equation.
fn takes_same_steps(told: &Working, solution: &Working) -> bool {
    let worked: Vec<&Step> = solution.steps.iter().filter(|step| !step.is_infix).collect();
    let is_same = |(told, worked): (&Step, &&Step)| told.operation == worked.operation && told.right == worked.right;
    let omits_nothing = |step: &Step| worked.iter().any(|known| known.operation == step.operation);
    told.steps.len() == worked.len()
        && told.steps.iter().zip(&worked).all(is_same)
        && solution.steps.iter().filter(|step| step.left.is_some()).all(omits_nothing)
}
