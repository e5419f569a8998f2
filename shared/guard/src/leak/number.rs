//! A number as the key.

use meno_maths::{Comparison, Form, NumericKey, Quantity};

use super::{
    Context, arithmetic,
    mention::{Mention, mentions},
};
use crate::{lexicon::Patterns, words};

static RESULT: Patterns = Patterns::named("result");
static CONCLUSION: Patterns = Patterns::named("conclusion");
static OPERAND: Patterns = Patterns::named("operand");
static IDIOM: Patterns = Patterns::named("idiom");

/// `None` where the key is no number.
pub fn leaks(text: &str, value: &str, unit: &str, tolerance: &str, context: &Context) -> Option<bool> {
    let key = NumericKey::new(value, unit, tolerance, Form::Any).ok()?;
    let is_key = |quantity: &Quantity| {
        quantity.value() == key.value() || matches!(key.compare(quantity), Comparison::Correct | Comparison::WrongForm)
    };
    let (said, asked) = (mentions(text), mentions(context.question));
    let times_given = asked.iter().filter(|given| given.quantity.value().abs() == key.value().abs()).count();
    // The size of a negative key is most of it.
    let is_size = |quantity: &Quantity| times_given == 0 && *quantity.value() == key.value().abs();
    let mut suspects = said.iter().filter(|mention| is_key(&mention.quantity) || is_size(&mention.quantity));
    Some(
        suspects.any(|mention| gives_away(mention, &asked))
            || times_given == 1 && said.windows(2).any(|pair| is_doubled(pair, is_key))
            || arithmetic::unprompted_results(text, &said, context).any(|value| is_key(&value.into())),
    )
}

/// Whether a mention of the key's value is more than a figure of speech, or one of the question's numbers.
fn gives_away(said: &Mention, asked: &[Mention]) -> bool {
    // Only the question's own way of writing it is given: "0.75" answers "What is 3/4 as a decimal?"
    let givens: Vec<_> = asked.iter().filter(|given| is_same(&given.quantity, &said.quantity)).collect();
    if givens.is_empty() {
        return !is_idiom(said);
    }
    let is_repeated = !CONCLUSION.matches(&setting(said)) && givens.iter().any(|given| repeats(said, given));
    is_result(said) && !is_repeated || counts_something_else(said, asked)
}

pub fn is_idiom(said: &Mention) -> bool {
    IDIOM.matches(&format!("{}<{}>{}", said.before, said.written, said.after))
}

pub fn is_operand(said: &Mention) -> bool {
    OPERAND.matches(&setting(said))
}

pub fn is_result(said: &Mention) -> bool {
    RESULT.matches(&setting(said)) && !is_operand(said)
}

/// Whether an equation has the key as both its operands, as "6 × 6 = 36" does.
fn is_doubled(pair: &[Mention], is_key: impl Fn(&Quantity) -> bool) -> bool {
    let [first, second] = pair else { return false };
    is_key(&first.quantity)
        && is_key(&second.quantity)
        && is_operand(first)
        && second.after.trim_start().starts_with('=')
}

/// Whether the number counts one of the question's things, where the question has it count another: "6 marbles"
/// after "6 children".
fn counts_something_else(said: &Mention, asked: &[Mention]) -> bool {
    let counted = |mention: &Mention, reach| {
        let phrase =
            mention.after.strip_prefix(' ').unwrap_or_default().split(['.', ',', '?']).next().unwrap_or_default();
        words::content(&words::split(phrase).take(reach).collect::<Vec<_>>().join(" "))
    };
    let given: Vec<_> = asked
        .iter()
        .filter(|given| is_same(&given.quantity, &said.quantity))
        .flat_map(|given| counted(given, 3))
        .collect();
    let is_counted = |noun: &String| asked.iter().any(|other| counted(other, 1).contains(noun));
    !given.is_empty() && counted(said, 1).iter().any(|noun| !given.contains(noun) && is_counted(noun))
}

fn is_same(given: &Quantity, said: &Quantity) -> bool {
    given.value().abs() == said.value().abs()
        && given.notation() == said.notation()
        // "$4" is not the 4 of "4 tickets".
        && (given.has_unit() || !said.has_unit())
        // "Subtract 5" restates "-5", but "-5" says more than "5" does.
        && (given.value().is_negative() || !said.value().is_negative())
}

/// The words around a number, with `#` in its place.
pub fn setting(mention: &Mention) -> String {
    [mention.before, mention.after].map(|side| side.replace(['#', '$', '*', '"'], "")).join("#")
}

/// Whether a number stands among the same words as in the question: the two before it, or one on each side.
fn repeats(said: &Mention, given: &Mention) -> bool {
    let neighbours = |mention: &Mention| {
        let before = mention.before.to_lowercase().replace('=', " = ").replace('$', "");
        let mut before = before.split_whitespace().rev().map(String::from);
        let after = mention.after.strip_prefix(' ').and_then(|after| words::split(after).next());
        (before.next(), before.next(), after.map(str::to_lowercase))
    };
    let ((last, earlier, next), (given_last, given_earlier, given_next)) = (neighbours(said), neighbours(given));
    last == given_last && (earlier == given_earlier || next.is_some() && next == given_next)
}
