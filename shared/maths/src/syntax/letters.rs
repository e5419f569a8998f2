//! Whether a run of letters is maths or English.

use super::{
    Dialect, Voice, function,
    token::{GREEK, Symbol, WORDS},
};
use crate::{cursor::Cursor, quantity::unit::Unit};

/// The words that their shape alone does not give away.
#[rustfmt::skip]
const SHORT_WORDS: &[&str] = &[
    "ah", "am", "an", "as", "at", "be", "by", "do", "eh", "er", "go", "ha", "he", "hi", "hm", "id", "if", "im", "in", "is", "it",
    "me", "my", "no", "of", "oh", "ok", "on", "so", "to", "ty", "uh", "um", "up", "ur", "us", "we", "ya", "yo",
    "act", "ago", "any", "art", "bit", "box", "boy", "brb", "btw", "buy", "cry", "cuz", "dot", "dry", "fix", "fly", "for", "got",
    "guy", "him", "his", "hit", "hmm", "hmmm", "hot", "how", "lot", "low", "not", "now", "pls", "plz", "shh", "sky", "thx", "try", "why",
];

/// A run of letters, and what stands around it.
pub struct Run<'a> {
    pub letters: &'a str,
    pub previous: Option<&'a Symbol>,
    pub follows_space: bool,
    pub after: Cursor<'a>,
}

impl Run<'_> {
    /// The variables, constants and functions that it stands for, unless it is a word.
    pub fn symbols(&self, dialect: Dialect) -> Option<Vec<Symbol>> {
        let expected = |letter: char| {
            let spellings = [letter, letter.to_ascii_lowercase(), letter.to_ascii_uppercase()];
            spellings.into_iter().find(|spelling| dialect.variables.iter().any(|name| name.starts_with(*spelling)))
        };
        let name = |letter: char| Symbol::Name(expected(letter).unwrap_or(letter).into());
        if let Some(symbols) = self.around_known_name(&name) {
            return Some(symbols);
        }
        let is_maths = match dialect.voice {
            _ if !self.letters.is_ascii() => false,
            Voice::Arithmetic => self.letters == "e",
            Voice::Key if self.letters.len() == 1 || self.letters.len() <= 4 && self.is_attached() => true,
            Voice::Key => !self.looks_like_word() || self.letters.len() <= 3 && self.follows_operator(),
            _ if self.letters.chars().all(|letter| expected(letter).is_some()) => !self.is_short_word_in_prose(),
            _ if self.letters.len() == 1 => !self.is_short_word_in_prose() && !self.is_unit(),
            _ => !self.is_unit() && (!self.looks_like_word() || self.letters.len() <= 3 && self.is_attached()),
        };
        is_maths.then(|| self.letters.chars().map(name).collect())
    }

    /// A function or a Greek letter, with a letter or so run into it: "sinx", "pir", "xsqrt".
    fn around_known_name(&self, name: &impl Fn(char) -> Symbol) -> Option<Vec<Symbol>> {
        const USUAL_ARGUMENTS: &str = "xyz";
        if !(2..=12).contains(&self.letters.len()) {
            return None;
        }
        let lower = self.letters.to_ascii_lowercase();
        let functions = function::COMMON.iter().map(|(text, function)| (*text, Some(*function), ' '));
        let known = functions.chain(GREEK.iter().map(|(text, letter)| (*text, None, *letter)));
        let (start, text, function, letter) = known
            .filter_map(|(text, function, letter)| Some((lower.find(text)?, text, function, letter)))
            .filter(|(start, text, ..)| *start <= 1 && lower.len() <= start + text.len() + 2)
            .min_by_key(|(start, text, ..)| (*start, usize::MAX - text.len()))?;
        let (before, after) = (self.letters.get(..start)?, self.letters.get(start + text.len()..)?);
        let fits = match function {
            Some(_) if after.is_empty() => before.is_empty() || self.after.sees_any(&["("]),
            Some(_) => after.chars().all(|letter| USUAL_ARGUMENTS.contains(letter)),
            None => {
                before.is_empty()
                    && (after.is_empty() || text == "pi" && matches!(after, "r" | "rh" | "rl" | "d" | "x"))
            }
        };
        let symbol = function.map_or_else(|| Symbol::Name(letter.into()), Symbol::Function);
        fits.then(|| before.chars().map(name).chain([symbol]).chain(after.chars().map(name)).collect())
    }

    fn is_listed(&self) -> bool {
        SHORT_WORDS.iter().any(|word| word.eq_ignore_ascii_case(self.letters))
    }

    /// Products are short, and have no vowel or are in alphabetical order.
    fn looks_like_word(&self) -> bool {
        let has_vowel = self.letters.contains(|letter| "aeiouAEIOU".contains(letter));
        let is_in_order = self.letters.as_bytes().is_sorted_by(|left, right| left < right);
        self.is_listed()
            || match self.letters.len() {
                0..=2 => false,
                3 => has_vowel && !is_in_order,
                4 => has_vowel && self.letters != "abcd",
                _ => true,
            }
    }

    fn follows_operator(&self) -> bool {
        self.previous
            .is_some_and(|symbol| !symbol.ends_value() && !matches!(symbol, Symbol::Comma | Symbol::Or | Symbol::And))
    }

    /// Whether it touches maths as no word would.
    fn is_attached(&self) -> bool {
        let touches_before = !self.follows_space && self.previous.is_some_and(|symbol| *symbol != Symbol::Comma);
        touches_before && !self.after.sees_word() || self.after.sees_any(&["^", "²", "³", "+", "*", "="])
    }

    /// "a", "I" or "at", between a finished value and more words.
    fn is_short_word_in_prose(&self) -> bool {
        let is_word = self.is_listed() || matches!(self.letters, "a" | "A" | "i" | "I");
        let stands_apart = self.previous.is_none() || self.follows_space;
        let more_words = self.after.sees_word() && self.after.after_spaces().eat_from(WORDS).is_none();
        let is_contraction = self.after.sees_any(&["'m", "'d", "'ll", "'ve", "'s"]);
        let is_aside = self.previous == Some(&Symbol::Minus) && self.letters != "a";
        is_word && stands_apart && (is_contraction || more_words && (is_aside || !self.follows_operator()))
    }

    /// "cm" in "x = 4 cm".
    fn is_unit(&self) -> bool {
        let is_last = !self.after.after_spaces().sees_any(&["+", "-", "*", "=", "(", "<", ">", ")", "}"]);
        self.follows_space
            && matches!(self.previous, Some(Symbol::Numeral(_)))
            && is_last
            && Unit::named(self.letters).is_some()
    }
}
