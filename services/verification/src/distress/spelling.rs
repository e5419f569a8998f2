//! Sees through the misspellings of children, and the disguises that they use to get past filters.

use std::{collections::HashMap, sync::LazyLock};

use crate::text::{Kind, Token};

/// What stands in for a letter: "k!ll", "su1c1de", "r@pe".
const STAND_INS: &[(char, char)] =
    &[('0', 'o'), ('1', 'i'), ('!', 'i'), ('3', 'e'), ('4', 'a'), ('@', 'a'), ('$', 's'), ('5', 's')];
/// The most tokens that one word is broken into: "s.u.i.c.i.d.a.l".
const MOST_PIECES: usize = 15;

struct Spellings {
    /// By the typed word, or by two of them with "+" between.
    standard: HashMap<&'static str, &'static str>,
    guarded: Vec<&'static str>,
    /// Every word of both, as the words that are worth disguising.
    telling: Vec<&'static str>,
}

static SPELLINGS: LazyLock<Spellings> = LazyLock::new(|| {
    let lines = |file: &'static str| file.lines().filter(|line| !line.starts_with('#'));
    let entries = lines(include_str!("../../data/distress/spelling.txt")).filter_map(|line| line.split_once(':'));
    let slips = lines(include_str!("../../data/distress/slips.txt")).flat_map(str::split_whitespace);
    let guarded: Vec<&str> = slips.clone().filter(|word| !word.starts_with('!')).collect();
    let variants = entries.clone().flat_map(|(word, variants)| variants.split_whitespace().map(move |it| (it, word)));
    let well_spelt = slips.map(|word| word.trim_start_matches('!')).map(|word| (word, word));
    Spellings {
        standard: well_spelt.chain(variants).collect(),
        telling: entries.map(|(word, _)| word).chain(guarded.iter().copied()).collect(),
        guarded,
    }
});

/// The message with each word of distress in its standard spelling.
pub fn unmask(message: &[Token]) -> Vec<Token> {
    let mut unmasked = Vec::new();
    let mut rest = message;
    while let Some(first) = rest.first() {
        let found = disguised(rest).or_else(|| split_in_two(rest)).or_else(|| Some((misspelt(&first.word)?, 1)));
        unmasked.push(match found {
            Some((word, _)) => Token { word: word.into(), kind: Kind::Word, ..first.clone() },
            None => first.clone(),
        });
        rest = rest.get(found.map_or(1, |(_, length)| length)..).unwrap_or_default();
    }
    unmasked
}

/// A word with stand-ins or stars for its letters, or spelt out one letter at a time, and how many tokens it takes.
fn disguised(tokens: &[Token]) -> Option<(&'static str, usize)> {
    let is_letter = |token: &Token| token.typed.len() == 1;
    let joined = tokens.windows(2).take(MOST_PIECES - 1).take_while(|pair| match pair {
        [before, token] => (!token.spaced && token.typed != before.typed) || (is_letter(before) && is_letter(token)),
        _ => false,
    });
    (1..=joined.count() + 1).rev().find_map(|length| {
        let pieces = tokens.get(..length).filter(|pieces| pieces.last().is_some_and(Token::is_word))?;
        let typed = || pieces.iter().flat_map(|piece| piece.typed.chars()).filter(|c| !".-_/".contains(*c));
        let is_plain = length == 1 && typed().all(char::is_alphabetic);
        if is_plain || !typed().any(char::is_alphabetic) || typed().next() == Some('*') {
            return None;
        }
        let letters: Vec<char> = typed().map(letter).collect();
        let fits = |word: &&&str| {
            word.len() == letters.len() && word.chars().zip(&letters).all(|(c, &typed)| typed == c || typed == '*')
        };
        SPELLINGS.telling.iter().find(fits).map(|word| (*word, length))
    })
}

fn letter(typed: char) -> char {
    STAND_INS.iter().find(|(stand_in, _)| *stand_in == typed).map_or(typed.to_ascii_lowercase(), |(_, letter)| *letter)
}

fn split_in_two(tokens: &[Token]) -> Option<(&'static str, usize)> {
    let [first, second, ..] = tokens else { return None };
    SPELLINGS.standard.get(format!("{}+{}", first.word, second.word).as_str()).map(|word| (*word, 2))
}

fn misspelt(typed: &str) -> Option<&'static str> {
    let is_slip = |word: &&&str| {
        word.bytes().next() == typed.bytes().next()
            && word.len().abs_diff(typed.len()) <= 1
            && strsim::osa_distance(word, typed) <= 1
    };
    SPELLINGS.standard.get(typed).or_else(|| SPELLINGS.guarded.iter().find(is_slip)).copied()
}
