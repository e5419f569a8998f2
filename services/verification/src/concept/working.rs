//! Follows the arithmetic in a text: "3 times 4 is 12, and then I added 2".

use meno_maths::{Locale, Number, Statement};

use super::{numbers::signed, vocabulary::VOCABULARY};
use crate::text::{Kind, Token, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Debug, PartialEq)]
pub struct Step {
    pub operation: Operation,
    /// `None` where it is left unsaid, as in "then I added 2".
    pub left: Option<Number>,
    pub right: Number,
    /// Whether it is written as a sum, and not told as something done.
    pub is_infix: bool,
}

#[derive(Debug, Default)]
pub struct Working {
    pub steps: Vec<Step>,
    /// In order, with each fraction as one.
    pub numbers: Vec<Number>,
    /// Those that are given as what something came to.
    pub results: Vec<Number>,
    /// What the last step comes to, where that can be worked out.
    pub value: Option<Number>,
    pub has_false_sum: bool,
    /// The number that a step with one operand applies to.
    current: Option<Number>,
    /// Whether a result stated now would be the last step's.
    awaits_result: bool,
}

enum Item {
    Number(Number),
    Operation(Operation),
    Equals,
    And,
    /// The "by" of "divided 12 by 4".
    With,
    From,
    Break,
    /// Maths that is not followed here, such as a variable or a power.
    Opaque,
}

impl Working {
    pub fn of(text: &[Token]) -> Self {
        let items = items(&signed(text));
        let number = |item: &Item| if let Item::Number(number) = item { Some(number.clone()) } else { None };
        let mut working = Self { numbers: items.iter().filter_map(number).collect(), ..Self::default() };
        let mut rest = items.as_slice();
        while !rest.is_empty() {
            rest = working.follow(rest);
        }
        working
    }

    /// Takes in at least one item, and returns the rest.
    fn follow<'i>(&mut self, items: &'i [Item]) -> &'i [Item] {
        use Item::{And, Break, Equals, From, Number as Num, Opaque, Operation as Op, With};
        match items {
            [Num(stated), Equals, Num(first), rest @ ..] if matches!(rest, [Op(_), Num(_), ..]) => {
                let rest = self.sum(first, rest);
                self.state(stated);
                rest
            }
            [Num(first), rest @ ..] => self.sum(first, rest),
            // A sum may run on from its result, "3 × 4 = 12 + 2", or be rewritten, "2 + 3 × 4 = 2 + 12".
            [Equals, Num(stated), rest @ ..] => {
                let expected = self.value.clone().filter(|_| self.awaits_result);
                self.results.push(stated.clone());
                let rest = self.sum(stated, rest);
                self.has_false_sum |= expected.is_some_and(|it| it != *stated && Some(it) != self.current);
                rest
            }
            [Op(operation), Num(right), From, Num(left), rest @ ..] => self.step(*operation, Some(left), right, rest),
            [Op(operation), Num(left), And | With, Num(right), rest @ ..]
                if !matches!(rest, [Op(_), Num(_), ..] | [Equals, Num(_), Op(_), ..]) =>
            {
                self.step(*operation, Some(left), right, rest)
            }
            [Op(operation), Num(right), rest @ ..] => self.step(*operation, None, right, rest),
            [Op(_) | Opaque, rest @ ..] => {
                (self.current, self.awaits_result) = (None, false);
                rest
            }
            [And | With | From | Break | Equals, rest @ ..] => rest,
            [] => items,
        }
    }

    fn state(&mut self, result: &Number) {
        self.has_false_sum |= self.value.as_ref().is_some_and(|value| value != result);
        self.results.push(result.clone());
        self.awaits_result = false;
    }

    fn step<'i>(
        &mut self,
        operation: Operation,
        left: Option<&Number>,
        right: &Number,
        rest: &'i [Item],
    ) -> &'i [Item] {
        self.value = left.or(self.current.as_ref()).and_then(|left| operation.apply(left, right));
        self.steps.push(Step { operation, left: left.cloned(), right: right.clone(), is_infix: false });
        (self.current, self.awaits_result) = (self.value.clone(), true);
        rest
    }

    /// Reads "2 + 3 × 4" from its first number, multiplying and dividing first.
    fn sum<'i>(&mut self, first: &Number, mut rest: &'i [Item]) -> &'i [Item] {
        let (mut total, mut sign, mut term) = (Some(Number::from(0)), Operation::Add, Some(first.clone()));
        let add_up = |total: Option<Number>, sign: Operation, term: Option<Number>| sign.apply(&total?, &term?);
        let mut left = Some(first.clone());
        while let [Item::Operation(operation), Item::Number(right), after @ ..] = rest {
            if matches!(operation, Operation::Add | Operation::Subtract) {
                (total, sign, term) = (add_up(total, sign, term), *operation, Some(right.clone()));
            } else {
                term = term.and_then(|term| operation.apply(&term, right));
            }
            self.steps.push(Step { operation: *operation, left: left.take(), right: right.clone(), is_infix: true });
            rest = after;
        }
        (self.current, self.awaits_result) = (add_up(total, sign, term), left.is_none());
        if self.awaits_result {
            self.value.clone_from(&self.current);
        }
        rest
    }
}

impl Operation {
    fn apply(self, left: &Number, right: &Number) -> Option<Number> {
        match self {
            Self::Add => left.plus(right),
            Self::Subtract => left.minus(right),
            Self::Multiply => left.times(right),
            Self::Divide => left.over(right),
        }
        .ok()
    }
}

/// Words that play no part in a sum are left out.
fn items(tokens: &[Token]) -> Vec<Item> {
    let said = words(tokens);
    let mut items = Vec::new();
    let mut at = 0;
    while let Some((rest @ [_, ..], said)) = tokens.get(at..).zip(said.get(at..)) {
        let (item, length) = item(rest, said, matches!(items.last(), Some(Item::Number(_))));
        // "Divided by" and "times it by" are one operation.
        let is_spare = matches!((items.last(), &item), (Some(Item::Operation(_)), Some(Item::With)));
        items.extend(item.filter(|_| !is_spare));
        at += length;
    }
    items
}

fn item(tokens: &[Token], said: &[&str], follows_number: bool) -> (Option<Item>, usize) {
    let number = |text: &str| Statement::parse(text, Locale::from_tag("")).ok().and_then(|it| it.value());
    let number = |text: &str| Some(number(text).map_or(Item::Opaque, Item::Number));
    let operations = [
        (&VOCABULARY.adding, Operation::Add),
        (&VOCABULARY.subtracting, Operation::Subtract),
        (&VOCABULARY.multiplying, Operation::Multiply),
        (&VOCABULARY.dividing, Operation::Divide),
    ];
    let operation = operations.iter().find_map(|(phrases, operation)| Some((*operation, phrases.longest_at(said)?)));
    if let Some((operation, length)) = operation {
        return (Some(Item::Operation(operation)), length);
    }
    if let Some(length) = VOCABULARY.result.longest_at(said) {
        return (Some(Item::Equals), length);
    }
    match (tokens, said) {
        ([top, bar, bottom, ..], [_, "/", ..]) if top.is_number() && bottom.is_number() && !bar.spaced => {
            (number(&format!("{}/{}", top.word, bottom.word)), 3)
        }
        ([first, ..], _) if first.is_number() => (number(&first.word), 1),
        ([_, next, ..], [sign @ ("-" | "x" | "*"), ..]) if follows_number && next.is_number() => {
            (Some(Item::Operation(if *sign == "-" { Operation::Subtract } else { Operation::Multiply })), 1)
        }
        (_, [word, ..]) if VOCABULARY.opaque.has(word) => (Some(Item::Opaque), 1),
        (_, ["and", ..]) => (Some(Item::And), 1),
        (_, ["to" | "by" | "with" | "onto" | "between" | "into", ..]) => (Some(Item::With), 1),
        (_, ["from" | "off", ..]) => (Some(Item::From), 1),
        ([first, ..], [word, ..]) if first.kind == Kind::Pause || *word == "then" => (Some(Item::Break), 1),
        _ => (None, 1),
    }
}
