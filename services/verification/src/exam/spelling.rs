//! Mends slips of spelling against the subject's own words.

use super::{subject::Subject, term::Term, vocabulary::WORDS, word::Word};
use crate::concept::{is_misspelling, is_well_spelt};

const SHORTEST: usize = 4;
const LONGEST: usize = 30;
/// In a shorter word, one letter for another is as likely to make a different word.
const SHORTEST_WITH_WRONG_LETTER: usize = 7;
/// Terms of art differ in their last letters: "sulfate", "sulfite".
const TELLING_ENDINGS: [&str; 10] = ["ate", "ite", "ide", "ane", "ene", "yne", "ase", "ose", "ol", "al"];

pub fn mend(words: &mut [Word], subject: &Subject) {
    for word in words.iter_mut().filter(|word| is_unknown(word, subject)) {
        let typed = word.text.as_str();
        let near = subject.spellings.iter().filter(|known| {
            known.len() >= SHORTEST && known.len().abs_diff(typed.len()) <= 2 && known.get(..1) == typed.get(..1)
        });
        let meant = near.filter(|known| is_slip(typed, known) || is_misspelling(typed, known));
        if let Some(meant) = meant.min_by_key(|known| strsim::osa_distance(typed, known)) {
            word.shown = word.shown.replacen(typed, meant, 1);
            word.text.clone_from(meant);
        }
    }
}

fn is_unknown(word: &Word, subject: &Subject) -> bool {
    let text = word.text.as_str();
    let is_plain = (SHORTEST - 1..=LONGEST).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_lowercase());
    is_plain
        && !subject.spellings.contains(text)
        && !(WORDS.empty.has(text) || WORDS.glue.has(text) || WORDS.verb.has(text) || is_well_spelt(text))
        && matches!(Term::of(text), term @ Term::Stem(_) if subject.count(std::slice::from_ref(&term)) == 0)
}

/// One letter lost, gained, changed, or swapped with the next.
fn is_slip(typed: &str, known: &str) -> bool {
    let is_wrong_letter =
        typed.len() == known.len() && typed.bytes().zip(known.bytes()).filter(|(a, b)| a != b).count() == 1;
    let ending = |word: &str| TELLING_ENDINGS.into_iter().find(|ending| word.ends_with(ending));
    let is_other_term = ending(typed).zip(ending(known)).is_some_and(|(a, b)| a != b);
    strsim::osa_distance(typed, known) == 1
        && typed.len() >= SHORTEST
        && !is_other_term
// "Read" is not "ready", nor "plan" "plant".
&& (known.len() >= SHORTEST_WITH_WRONG_LETTER || !(known.starts_with(typed) || typed.starts_with(known)))
        && (!is_wrong_letter || known.len() >= SHORTEST_WITH_WRONG_LETTER)
}
