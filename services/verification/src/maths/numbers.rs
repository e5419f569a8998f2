//! Finds the numbers in a text. A calculation such as "5 - (-3)" is one piece, so that no operand passes for a result.

use std::ops::Range;

use meno_maths::{Locale, Quantity};

use super::{mention::Maths, vocabulary::VOCABULARY};
use crate::text::{Token, framed, meaning, tokenize};

const OPERATORS: [&str; 24] = [
    "**",
    "+",
    "-",
    "−",
    "–",
    "*",
    "×",
    "·",
    "⋅",
    "/",
    "÷",
    "^",
    r"\times",
    r"\cdot",
    r"\div",
    "x",
    "X",
    "plus",
    "minus",
    "times",
    "divided by",
    "multiplied by",
    "take away",
    "to the power of",
];
/// Besides numbers and letters, what a calculation can be made of.
const CONSTANTS: [&str; 3] = ["π", r"\pi", "pi"];
const FUNCTIONS: [&str; 13] =
    ["√", "∛", r"\sqrt", "sqrt", r"\frac", r"\dfrac", r"\log", r"\ln", "log", "ln", "sin", "cos", "tan"];
const QUALIFIERS: [&str; 12] = ["±", "∓", "+/-", "+/", "+-", r"\pm", "≥", "≤", ">=", "<=", "^", "|"];
const DASHES: [char; 3] = ['-', '–', '—'];
const OPENERS: [char; 2] = ['(', '{'];
const CLOSERS: [char; 2] = [')', '}'];
/// No number is longer, and reading from each word to the end of a long text would take quadratic time.
const WINDOW_BYTES: usize = 200;
/// Bounds the work on any message.
const MOST_TERMS: usize = 600;
/// How far back the word before a dash can start.
const LOOK_BACK_BYTES: usize = 24;

/// `None` where there is more maths than anyone would write.
pub fn scan(text: &str, locale: Locale) -> Option<Vec<(Range<usize>, Maths)>> {
    let mut found = Vec::new();
    let (mut read_to, mut terms_left) = (0, MOST_TERMS);
    for (at, _) in text.char_indices() {
        let (before, rest) = text.split_at_checked(at)?;
        if at < read_to || !can_start(before, rest) || is_ordinal(rest) {
            continue;
        }
        let Some(run) = Run::read(rest, locale) else { continue };
        terms_left = terms_left.checked_sub(run.terms)?;
        // The brackets that it closes were opened before its first number.
        let opened = before.get(read_to..)?.chars().rev().take_while(|c| OPENERS.contains(c));
        let bytes = at - opened.take(run.unopened).count()..at + run.length;
        let quantity = run.lone.or_else(|| Quantity::parse(text.get(bytes.clone())?, locale).ok());
        let (before, after) = (text.get(..bytes.start)?, text.get(bytes.end..)?);
        read_to = bytes.end;
        found.push((bytes, quantity.filter(|_| !is_qualified(before, after)).map_or(Maths::Unreadable, Maths::Number)));
    }
    Some(found)
}

/// Whether a mark beside a number keeps it from meaning itself: "±2", "x ≥ 2", "-(2)", "2/".
fn is_qualified(before: &str, after: &str) -> bool {
    let is_negated = before.strip_suffix(OPENERS).is_some_and(|before| {
        let unsigned = before.trim_end().strip_suffix(['-', '−']);
        unsigned.is_some_and(|unsigned| before.len() == unsigned.len() + 1 || can_start(unsigned, "- "))
    });
    let before = before.trim_end_matches(' ');
    let is_cut_short = ["/", "-", "^"].contains(&after.trim()) || after.starts_with('|');
    is_negated || is_cut_short || QUALIFIERS.iter().any(|mark| before.ends_with(mark))
}

fn is_ordinal(text: &str) -> bool {
    let suffix = text.trim_start_matches(|c: char| c.is_ascii_digit());
    suffix.len() < text.len() && ["st", "nd", "rd", "th"].iter().any(|ending| after_word(suffix, ending).is_some())
}

/// Whether maths can start here. It cannot inside a word ("H2O"), nor at a dash that is punctuation ("easy - 2").
pub fn can_start(before: &str, rest: &str) -> bool {
    let is_attached = before.ends_with(|c: char| c.is_alphanumeric() || "'’_".contains(c));
    let is_introduced = || {
        let recent = before.get(before.ceil_char_boundary(before.len().saturating_sub(LOOK_BACK_BYTES))..);
        let tokens = tokenize(recent.unwrap_or_default());
        let ends_in_word = tokens.last().is_some_and(Token::has_meaning);
        ends_in_word && VOCABULARY.before_value.occur_in(&framed(meaning(&tokens)))
    };
    match rest.strip_prefix(DASHES) {
        Some(_) if before.trim().is_empty() || before.trim_end().ends_with(['=', '(', '{', '$', ':']) => true,
        Some(after) if is_attached || after.starts_with(' ') => is_introduced(),
        None if is_attached => rest.starts_with(|c: char| c.is_ascii_digit()) && is_introduced(),
        _ => true,
    }
}

/// Terms, with the operators and brackets between them.
struct Run {
    length: usize,
    terms: usize,
    /// How many brackets it closes without having opened them.
    unopened: usize,
    /// Its value, where it is a single number.
    lone: Option<Quantity>,
}

impl Run {
    /// A letter or a function by itself is prose.
    fn read(text: &str, locale: Locale) -> Option<Self> {
        let (mut rest, lone) = term(text, locale)?;
        let is_value = lone.is_some() || !text.starts_with(|c: char| c.is_ascii_alphabetic());
        let mut run = Self { length: 0, terms: 1, unopened: 0, lone };
        let mut depth = 0;
        while let Some((joint, after)) = continuation(rest, locale).filter(|_| run.terms <= MOST_TERMS) {
            for mark in joint.chars() {
                match depth {
                    _ if OPENERS.contains(&mark) => depth += 1,
                    0 if CLOSERS.contains(&mark) => run.unopened += 1,
                    _ if CLOSERS.contains(&mark) => depth -= 1,
                    _ => {}
                }
            }
            (rest, run.lone, run.terms) = (after, None, run.terms + 1);
        }
        let closed = rest.chars().take(depth).take_while(|c| CLOSERS.contains(c)).count();
        run.length = text.len() - rest.len() + closed;
        (is_value || run.terms > 1).then_some(run)
    }
}

/// The marks that join another term on, and what follows that term.
fn continuation(text: &str, locale: Locale) -> Option<(&str, &str)> {
    let closed = Some(text.trim_start_matches(CLOSERS)).filter(|closed| !closed.is_empty())?;
    let spaced = closed.trim_start_matches(' ');
    let operated = OPERATORS.iter().filter_map(|operator| after_word(spaced, operator));
    // A product, a time, or digits that the number before could not take: "2(3)", "2x", "10:25", "1.2.3", "2 sqrt(3)".
    let glued = closed.strip_prefix([':', '.']).filter(|after| after.starts_with(|c: char| c.is_ascii_digit()));
    let beside = CONSTANTS.iter().chain(&FUNCTIONS).any(|name| after_word(spaced, name).is_some()).then_some(spaced);
    let attached = (!closed.starts_with(['.', ',', '$'])).then_some(closed);
    let openings = operated.map(|after| after.trim_start_matches(' ')).chain(glued).chain(beside).chain(attached);
    openings.map(|after| after.trim_start_matches(OPENERS)).find_map(|after| {
        let (rest, _) = term(after, locale)?;
        Some((text.get(..text.len() - after.len())?, rest))
    })
}

/// What follows the term that `text` starts with, and its value if it is a number.
fn term(text: &str, locale: Locale) -> Option<(&str, Option<Quantity>)> {
    if text.starts_with(char::is_whitespace) {
        return None;
    }
    let window = text.get(..text.floor_char_boundary(WINDOW_BYTES))?;
    let line = window.split('\n').next().unwrap_or(window);
    if let Some((quantity, length)) = Quantity::read_prefix(line, locale) {
        return Some((text.get(length..)?, Some(quantity)));
    }
    let unsigned = text.strip_prefix(['-', '−']).unwrap_or(text);
    let after_digits = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_name = || CONSTANTS.iter().chain(&FUNCTIONS).find_map(|name| after_word(unsigned, name));
    let rest = (after_digits.len() < unsigned.len()).then_some(after_digits).or_else(after_name);
    Some((rest.or_else(|| after_variable(unsigned))?, None))
}

/// A lone letter, unless it is the word "a" or "I".
fn after_variable(text: &str) -> Option<&str> {
    let after = text.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    let is_word =
        text.starts_with(['a', 'A', 'i', 'I', 'u']) && after.trim_start_matches(' ').starts_with(char::is_alphanumeric);
    (!is_word && !after.starts_with(|c: char| c.is_alphabetic() || "'’".contains(c))).then_some(after)
}

/// What follows `word`, unless it is only the start of a longer one.
fn after_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    text.strip_prefix(word).filter(|after| !(word.ends_with(is_letter) && after.starts_with(is_letter)))
}
