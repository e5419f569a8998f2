//! The numbers that a text mentions.

use std::{ops::Range, sync::LazyLock};

use meno_maths::{Locale, Quantity};

use crate::{lexicon, words};

/// How many bytes beside a number can say what it is doing there.
const REACH: usize = 80;

pub struct Mention<'a> {
    pub quantity: Quantity,
    pub range: Range<usize>,
    pub written: &'a str,
    pub before: &'a str,
    pub after: &'a str,
}

pub fn mentions(text: &str) -> Vec<Mention<'_>> {
    let mut found: Vec<Mention> = Vec::new();
    for (start, rest) in words::starts(text) {
        let resume = found.last().map(|last| last.range.end);
        if resume.is_some_and(|resume| start < resume) {
            continue;
        }
        let before = tail(text.get(..start).unwrap_or_default());
        let follows_number = resume.and_then(|resume| text.get(resume..start)).is_some_and(|gap| gap.trim().is_empty());
        let is_operator = rest.starts_with("- ")
            || rest.starts_with('+')
            || follows_number && (rest.starts_with('-') || rest.starts_with("minus"))
            || before.ends_with(')') && rest.starts_with('-');
        // In "1 in 4" there are no inches.
        let is_odds = rest
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .strip_prefix(" in ")
            .is_some_and(|odds| odds.starts_with(|c: char| c.is_ascii_digit()));
        let quantity = || if is_odds { None } else { Quantity::read_prefix(rest, Locale::default()) };
        let read = || named(rest).or_else(quantity).or_else(|| digits(rest));
        if let Some((quantity, used)) = (!is_operator).then(read).flatten()
            && let Some((written, after)) = rest.split_at_checked(used)
        {
            let after = (0..=REACH).rev().find_map(|end| after.get(..end)).unwrap_or_default();
            found.push(Mention { quantity, range: start..start + used, written, before, after });
        }
    }
    found
}

fn tail(text: &str) -> &str {
    (text.len().saturating_sub(REACH)..).find_map(|start| text.get(start..)).unwrap_or_default()
}

/// "twelfth", "twenty-first", "a pair" and "XII", which no learner's answer is read as.
fn named(text: &str) -> Option<(Quantity, usize)> {
    static NAMES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        lexicon::section("amounts").flat_map(str::split_whitespace).filter_map(|pair| pair.split_once('=')).collect()
    });
    let word = text.split(|c: char| !c.is_alphanumeric() && c != '-').next()?;
    let (tens, last) = word.rsplit_once('-').unwrap_or(("", word));
    let cardinal = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(last)).map(|(_, cardinal)| cardinal);
    let spelt = match cardinal {
        // "two-thirds" and "one-fifth" are fractions.
        Some(cardinal) if tens.is_empty() || tens.ends_with("ty") => format!("{tens} {cardinal}"),
        _ => roman(word)?.to_string(),
    };
    Some((Quantity::parse(&spelt, Locale::default()).ok()?, word.len()))
}

fn roman(word: &str) -> Option<i64> {
    let worth = |c| [('I', 1), ('V', 5), ('X', 10), ('L', 50), ('C', 100)].into_iter().find(|(sign, _)| *sign == c);
    let values: Vec<i64> = word.chars().map(|c| Some(worth(c)?.1)).collect::<Option<_>>()?;
    let next = values.iter().skip(1).chain([&0]);
    (values.len() > 1).then(|| values.iter().zip(next).map(|(own, next)| if own < next { -own } else { *own }).sum())
}

/// The digits of what is no quantity as a whole, such as "12th".
fn digits(text: &str) -> Option<(Quantity, usize)> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).next().filter(|digits| !digits.is_empty())?;
    Quantity::read_prefix(digits, Locale::default())
}
