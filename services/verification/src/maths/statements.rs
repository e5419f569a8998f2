//! Finds the expressions, equations and lists in a text.

use std::ops::Range;

use meno_maths::{ExpressionKey, Statement};

use super::{Reader, mention::Maths, numbers::can_start};

/// Reading from each word to the end of a long line would take quadratic time.
const WINDOW_BYTES: usize = 600;
/// How many places a statement is looked for in, which bounds the work on any message.
const MOST_TRIES: usize = 200;
const PUNCTUATION: &str = ",;:!?)'’\"";
/// Words that would be read as a variable before the next word: "2x i think", "its a 4".
const ONE_LETTER_WORDS: [&str; 4] = ["a", "A", "i", "I"];
const SEPARATORS: [&str; 4] = [",", ";", " or ", " and "];
/// Where a statement stops at one of these, it has not ended but gone wrong.
const JOINING_MARKS: &str = "+*/^=<>≤≥×÷|\\[{";

/// `None` where there is more maths than anyone would write.
pub fn scan(text: &str, key: &ExpressionKey, reader: &Reader) -> Option<Vec<(Range<usize>, Maths)>> {
    let mut found = Vec::new();
    let (mut read_to, mut tries_left) = (0, MOST_TRIES);
    for (at, first) in text.char_indices() {
        let (before, rest) = text.split_at_checked(at)?;
        if at < read_to
            || first.is_whitespace()
            || PUNCTUATION.contains(first)
            || !can_start(before, rest)
            || is_word(rest)
        {
            continue;
        }
        let read = statement(rest, key, reader);
        // A word of prose is turned down at once.
        let is_prose = read.is_none() && (rest.chars().take(2).all(char::is_alphabetic) || rest.starts_with(". "));
        tries_left = tries_left.checked_sub(usize::from(!is_prose))?;
        let (length, maths) = match read {
            Some((statement, length)) if !runs_on(rest.get(length..)?) => {
                (length, key.is_plausible(&statement).then_some(Maths::Statement(statement)))
            }
            Some((_, length)) => (broken_length(rest, length), Some(Maths::Unreadable)),
            None if opens_maths(rest) => (broken_length(rest, 0), Some(Maths::Unreadable)),
            None => (rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()), None),
        };
        read_to = at + length;
        found.extend(maths.map(|maths| (at..read_to, maths)));
    }
    Some(found)
}

/// Where one item is wanted, a list is several mentions: steps of working, or guesses. "x < 2 or x > 5" is one.
fn statement(text: &str, key: &ExpressionKey, reader: &Reader) -> Option<(Statement, usize)> {
    let window = text.get(..text.floor_char_boundary(WINDOW_BYTES))?;
    let mut gaps = window.char_indices().filter(|(_, c)| c.is_whitespace());
    let end = gaps.find(|&(at, gap)| gap == '\n' || window.get(at + gap.len_utf8()..).is_some_and(is_word));
    let window = window.get(..end.map_or(window.len(), |(at, _)| at))?;
    let (whole, length) = key.read_answer(window, reader.locale)?;
    let written = window.get(..length)?;
    let is_compound = whole.item_count() == 2 && written.matches(['<', '>', '≤', '≥']).count() == 2;
    if whole.item_count() == 1 || is_compound || reader.wants_list() {
        return Some((whole, length));
    }
    first_item(written).and_then(|item| key.read_answer(item, reader.locale)).or(Some((whole, length)))
}

fn first_item(list: &str) -> Option<&str> {
    let mut depth = 0;
    list.char_indices().find_map(|(at, mark)| {
        depth += i32::from("([{".contains(mark)) - i32::from(")]}".contains(mark));
        let (item, after) = list.split_at_checked(at)?;
        (depth == 0 && SEPARATORS.iter().any(|separator| after.starts_with(separator))).then_some(item)
    })
}

fn is_word(text: &str) -> bool {
    let is_contraction =
        |after: &str| after.strip_prefix(['\'', '’']).is_some_and(|end| end.starts_with(char::is_alphabetic));
    let precedes_word = |after: &str| {
        let next = after.strip_prefix(' ').unwrap_or_default().split(|c: char| !c.is_alphabetic()).next();
        next.is_some_and(|next| next.len() > 1 && !["or", "and", "sqrt", "pi"].contains(&next))
    };
    ONE_LETTER_WORDS
        .iter()
        .filter_map(|word| text.strip_prefix(word))
        .any(|after| is_contraction(after) || precedes_word(after))
}

fn runs_on(after: &str) -> bool {
    let spaced = after.trim_start_matches(' ');
    let is_emphasis = spaced.starts_with('*')
        && spaced.len() == after.len()
        && !spaced.trim_start_matches('*').starts_with(char::is_alphanumeric);
    let is_dangling_dash = spaced.trim_end() == "-";
    (spaced.starts_with(|c| JOINING_MARKS.contains(c)) && !is_emphasis)
        || is_dangling_dash
        || after.starts_with(|c: char| c == '(' || c.is_numeric())
}

/// Whether the first word has a digit, or is a run of brackets.
fn opens_maths(text: &str) -> bool {
    let unopened = text.trim_start_matches(['(', '[', '{']);
    text.len() - unopened.len() > 1 || unopened.starts_with(char::is_numeric)
}

/// Broken maths runs from the part that could be read up to the next word, so that no part of it is an answer.
fn broken_length(text: &str, readable: usize) -> usize {
    let is_prose = |piece: &&str| {
        let word = piece.trim_end_matches(|c: char| c.is_whitespace() || ".,!?".contains(c));
        word.len() > 1 && word.chars().all(|c| c.is_alphabetic() || "'’".contains(c))
    };
    let line = text.get(readable..).unwrap_or_default().split_inclusive(char::is_whitespace);
    let mut length = readable;
    for piece in line.take_while(|piece| !is_prose(piece)) {
        length += piece.len();
        if piece.ends_with('\n') || piece.ends_with(", ") || piece.ends_with(". ") {
            break;
        }
    }
    text.get(..length).map_or(length, |broken| broken.trim_end_matches([' ', '\n', ',', '.']).len())
}
