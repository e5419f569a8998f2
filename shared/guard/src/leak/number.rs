//! A number as the key.

use meno_maths::{Comparison, Form, NumericKey, Quantity};

use super::{
    Context, arithmetic,
    mention::{Mention, mentions},
};
use crate::lexicon::Patterns;

static RESULT: Patterns = Patterns::named("result");
static OPERAND: Patterns = Patterns::named("operand");
static IDIOM: Patterns = Patterns::named("idiom");

/// `None` where the key is no number.
pub fn leaks(text: &str, value: &str, unit: &str, tolerance: &str, context: &Context) -> Option<bool> {
    let key = NumericKey::new(value, unit, tolerance, Form::Any).ok()?;
    let is_key = |quantity: &Quantity| {
        quantity.value() == key.value() || matches!(key.compare(quantity), Comparison::Correct | Comparison::WrongForm)
    };
    let (said, asked) = (mentions(text), mentions(context.question));
    let gives_away = |mention: &Mention| {
        let setting = setting(mention);
        // Only the question's own way of writing it is given: "0.75" answers "What is 3/4 as a decimal?"
        let mut givens = asked.iter().filter(|given| is_same(&given.quantity, &mention.quantity)).peekable();
        if givens.peek().is_none() {
            return !IDIOM.matches(&format!("{}<{}>{}", mention.before, mention.written, mention.after));
        }
        RESULT.matches(&setting) && !OPERAND.matches(&setting) && !givens.any(|given| lead(given) == lead(mention))
    };
    Some(
        said.iter().any(|mention| is_key(&mention.quantity) && gives_away(mention))
            || arithmetic::unprompted_results(text, &said, context).any(|value| is_key(&value.into())),
    )
}

fn is_same(one: &Quantity, other: &Quantity) -> bool {
    one.value().abs() == other.value().abs()
        && one.notation() == other.notation()
        // "Subtract 5" restates "-5", but "-5" says more than "5" does.
        && (one.value().is_negative() || !other.value().is_negative())
}

/// The words around a number, with `#` in its place.
fn setting(mention: &Mention) -> String {
    [mention.before, mention.after].map(|side| side.replace(['#', '$', '*', '"'], "")).join("#")
}

/// What comes just before a number. Where the question has the same, the text only repeats it.
fn lead(mention: &Mention) -> Vec<String> {
    let spaced = mention.before.to_lowercase().replace('=', " = ").replace('$', "");
    spaced.split_whitespace().rev().take(2).map(String::from).collect()
}
