//! Whether a typed word is a word of the key, in another form or another spelling.
//!
//! A stemmer and an edit distance would each be too generous: one joins "positive" to "position", and the other
//! "sulfate" to "sulfite".

use std::iter;

use super::vocabulary::{FAMILIES, VOCABULARY};
use crate::text::Token;

/// Endings that leave a word's meaning as it was, with what may stand in their place: "carries" is "carry".
const ENDINGS: &[(&str, &[&str])] = &[
    ("s", &[""]),
    ("es", &[""]),
    ("ies", &["y"]),
    ("ied", &["y"]),
    ("ed", &["", "e"]),
    ("ing", &["", "e"]),
    ("ion", &["", "e"]),
    ("shun", &["t", "te"]),
    ("ation", &["", "e"]),
    ("ication", &["y"]),
    ("ward", &[""]),
    ("wards", &[""]),
];
/// Endings that a learner may add to a keyword, but not take from one: "bigger" is "big", and "low" is not "lower".
const ADDED_ENDINGS: &[&str] = &["er", "est", "ly", "ic", "al", "ness"];
/// Spellings of one sound, in the order that they are replaced.
const SOUNDS: &[(&str, &str)] = &[
    ("ph", "f"),
    ("bt", "pt"),
    ("bs", "ps"),
    ("tion", "shun"),
    ("sion", "shun"),
    ("shon", "shun"),
    ("shin", "shun"),
    ("shen", "shun"),
    ("ck", "k"),
    ("ce", "se"),
    ("ci", "si"),
    ("cy", "si"),
    ("chl", "kl"),
    ("chr", "kr"),
    ("c", "k"),
    ("x", "ks"),
    ("z", "s"),
    ("y", "i"),
];
const SHORTEST_ROOT: usize = 3;
/// Shorter words lie too close together for any slip but a swap to be told from another word.
const LONG_WORD: usize = 6;
/// A word this long is known even when it is both spelt by ear and mistyped.
const VERY_LONG_WORD: usize = 9;
/// Nothing longer is a word, and comparing such strings would be slow.
const LONGEST_WORD: usize = 40;
/// Terms of art differ in their first letters (abiotic, biotic) and their last (alkane, alkene).
const TELLING_START: usize = 2;
const TELLING_END: usize = 3;

/// From the loosest to the closest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Misspelt,
    Derived,
    Same,
}

#[derive(Debug)]
pub struct Word {
    pub text: String,
    /// The word itself, and whatever it may be a form of.
    roots: Vec<Root>,
}

#[derive(Debug)]
struct Root {
    spelling: String,
    sound: String,
}

impl Word {
    pub fn new(text: &str) -> Self {
        let is_plain = text.len() <= LONGEST_WORD && text.bytes().all(|letter| letter.is_ascii_lowercase());
        let roots = if is_plain { roots(text) } else { Vec::new() };
        let roots = roots.into_iter().map(|spelling| Root { sound: sound(&spelling), spelling }).collect();
        Self { text: text.to_owned(), roots }
    }

    /// How this word, as typed by a learner, resembles a word of the key.
    pub fn likeness(&self, known: &Self) -> Option<Likeness> {
        let mut pairs = self.roots.iter().flat_map(|typed| known.roots.iter().map(move |known| (typed, known)));
        if self.text == known.text {
            Some(Likeness::Same)
        } else if pairs.clone().any(|(typed, known)| typed.spelling == known.spelling) || self.extends(known) {
            Some(Likeness::Derived)
        } else {
            let is_misspelt = pairs.any(|(typed, known)| typed.is_slip_for(known))
                && !self.roots.iter().any(|root| VOCABULARY.well_spelt.has(&root.spelling));
            is_misspelt.then_some(Likeness::Misspelt)
        }
    }

    pub fn is_form_of(&self, known: &Self) -> bool {
        self.likeness(known) >= Some(Likeness::Derived)
    }

    fn extends(&self, known: &Self) -> bool {
        let stem = known.text.strip_suffix('e').unwrap_or(&known.text);
        let added = self.text.strip_prefix(stem).filter(|_| known.text.len() >= SHORTEST_ROOT);
        added.is_some_and(|added| {
            let ending = added.strip_prefix(|letter| known.text.ends_with(letter));
            iter::once(added).chain(ending).any(|ending| ADDED_ENDINGS.contains(&ending))
                && !VOCABULARY.underived.has(&self.text)
        })
    }
}

impl Root {
    fn is_slip_for(&self, known: &Self) -> bool {
        let (typed, word) = (self.spelling.as_bytes(), known.spelling.as_bytes());
        let shortest = typed.len().min(word.len());
        (self.sound == known.sound && shortest >= SHORTEST_ROOT)
            || (typed.first() == word.first() && shortest > SHORTEST_ROOT && is_swap(typed, word))
            || (word.len() >= LONG_WORD && is_slip(typed, word))
            || (word.len() >= VERY_LONG_WORD && is_slip(self.sound.as_bytes(), known.sound.as_bytes()))
    }
}

pub fn is_misspelling(typed: &str, known: &str) -> bool {
    Word::new(typed).likeness(&Word::new(known)) == Some(Likeness::Misspelt)
}

/// Whether it is a real word that lies one slip from another.
pub fn is_well_spelt(word: &str) -> bool {
    roots(word).iter().any(|root| VOCABULARY.well_spelt.has(root))
}

/// "Grow" for "grew".
pub fn family_head(word: &str) -> Option<&'static str> {
    FAMILIES.get(word)?.split_whitespace().next()
}

/// The words that say something, in order.
pub fn content(tokens: &[Token]) -> Vec<Word> {
    let words = tokens.iter().filter(|token| token.is_word()).map(|token| token.word.as_str()).collect::<Vec<_>>();
    let is_filler = VOCABULARY.filler.cover(&words);
    iter::zip(words, is_filler).filter(|(_, is_filler)| !is_filler).map(|(word, _)| Word::new(word)).collect()
}

fn roots(word: &str) -> Vec<String> {
    let mut roots = vec![word.to_owned()];
    if VOCABULARY.underived.has(word) {
        return roots;
    }
    let endings = ENDINGS.iter().filter_map(|(ending, replacements)| Some((word.strip_suffix(ending)?, replacements)));
    for (stem, replacements) in endings.filter(|_| !word.ends_with("ss")) {
        roots.extend(replacements.iter().map(|replacement| format!("{stem}{replacement}")));
        // A stem too short to be a word has lost its double letter: "ading".
        if stem.len() + 1 == SHORTEST_ROOT && word.len() > SHORTEST_ROOT {
            roots.extend(stem.chars().last().map(|last| format!("{stem}{last}")));
        }
        if let [.., before, last] = stem.as_bytes()
            && before == last
        {
            roots.extend(stem.get(..stem.len() - 1).map(str::to_owned));
        }
    }
    let families: Vec<&str> = roots.iter().filter_map(|root| FAMILIES.get(root.as_str()).copied()).collect();
    roots.retain(|root| root.len() >= SHORTEST_ROOT || root == word);
    roots.extend(families.into_iter().flat_map(str::split_whitespace).map(str::to_owned));
    roots
}

/// One spelling for words that sound alike: "subtrakt" and "subtract".
fn sound(word: &str) -> String {
    let mut letters: Vec<char> =
        SOUNDS.iter().fold(word.to_owned(), |word, (spelling, sound)| word.replace(spelling, sound)).chars().collect();
    letters.dedup_by(|a, b| a == b && !"eo".contains(*a));
    letters.into_iter().collect()
}

/// What is left of two words without their common start and end, and the lengths of those.
fn difference<'a>(typed: &'a [u8], word: &'a [u8]) -> (usize, &'a [u8], &'a [u8], usize) {
    let start = iter::zip(typed, word).take_while(|(a, b)| a == b).count();
    let (typed, word) = (typed.split_at(start).1, word.split_at(start).1);
    let end = iter::zip(typed.iter().rev(), word.iter().rev()).take_while(|(a, b)| a == b).count();
    (start, typed.split_at(typed.len() - end).0, word.split_at(word.len() - end).0, end)
}

fn is_swap(typed: &[u8], word: &[u8]) -> bool {
    matches!(difference(typed, word), (_, [a, b], [c, d], _) if a == d && b == c)
}

/// One letter lost or gained inside the word, or one vowel for another where it is hard to hear.
fn is_slip(typed: &[u8], word: &[u8]) -> bool {
    let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
    match difference(typed, word) {
        (TELLING_START.., [], [_], 1..) | (TELLING_START.., [_], [], 1..) | (_, [], [b'e'], 0) => {
            word.len() > LONG_WORD
        }
        (1.., [b'e'], [b'i'], TELLING_END..) | (1.., [b'i'], [b'e'], TELLING_END..) => true,
        (TELLING_START.., [a], [b], TELLING_END..) => is_vowel(a) && is_vowel(b),
        _ => false,
    }
}
