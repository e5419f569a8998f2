//! Wrong answers that a key implies without listing them. Left undecided, each would be a free guess.

use std::{iter, sync::LazyLock};

use super::{vocabulary::VOCABULARY, word::Word};
use crate::text::{Kind, Token};

/// Each set's sides, and each side's words.
static OPPOSITES: LazyLock<Vec<Vec<Vec<Word>>>> = LazyLock::new(|| {
    let lines = include_str!("../../data/opposites.txt").lines().filter(|line| !line.starts_with('#'));
    let side = |side: &str| side.split_whitespace().map(Word::new).collect();
    lines.flat_map(|line| line.split('|')).map(|set| set.split('/').map(side).collect()).collect()
});

/// A longer keyword is a sentence, which one changed word may leave true.
const LONGEST_TERM: usize = 3;

/// The keyword with one of its words turned round: "less than" for "greater than".
pub fn opposites(keyword: &[Word]) -> Vec<String> {
    let mut found = Vec::new();
    for (place, word) in keyword.iter().enumerate().filter(|_| keyword.len() <= LONGEST_TERM) {
        let has_word = |side: &Vec<Word>| side.iter().any(|known| word.is_form_of(known));
        let sets = OPPOSITES.iter().filter(|set| set.iter().any(has_word));
        for opposite in sets.flatten().filter(|side| !has_word(side)).flatten() {
            let turned = keyword.iter().enumerate().map(|(at, word)| if at == place { opposite } else { word });
            found.push(turned.map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "));
        }
    }
    found
}

/// What the question offers beside the keyword: "base", for "acid" and "Is it an acid or a base?".
pub fn alternatives(question: &[Token], keyword: &[Word]) -> Vec<String> {
    let sentences = question.split(|token| token.kind == Kind::Pause && token.word != ",");
    let is_right = |offer: &Word| keyword.iter().any(|word| word.is_form_of(offer) || offer.is_form_of(word));
    let lists = sentences.map(offers).filter(|offers| offers.iter().any(is_right));
    lists.flatten().filter(|offer| !is_right(offer)).map(|offer| offer.text).collect()
}

/// The word that tells each of a sentence's alternatives from the others.
fn offers(sentence: &[Token]) -> Vec<Word> {
    let is_telling = |token: &&Token| token.word == "," || (token.is_word() && !VOCABULARY.filler.has(&token.word));
    let told: Vec<&str> = sentence.iter().filter(is_telling).map(|token| token.word.as_str()).collect();
    let mut halves = told.splitn(2, |word| *word == "or");
    let (Some(before), Some([last, after @ ..])) = (halves.next(), halves.next()) else { return Vec::new() };
    let before = before.strip_suffix(&[","]).unwrap_or(before);
    // In "Which is bigger, the sun or the moon?", the comma is no part of the list.
    let is_list = sentence.first().is_some_and(|first| {
        VOCABULARY.auxiliary.has(&first.word) || before.split(|word| *word == ",").all(|item| item.len() == 1)
    }) && !sentence.iter().any(|token| token.word == "which");
    let mut offers = vec![*last];
    for item in before.rsplit(|word| *word == ",") {
        // "A chemical change or a physical change" differ before their last word.
        let own = item.split_last().filter(|(end, _)| after.first() == Some(end)).map_or(item, |(_, own)| own);
        offers.extend(own.last());
        if !is_list || own.len() > 1 {
            break;
        }
    }
    let further = iter::zip(after, after.iter().skip(1)).filter(|(word, _)| **word == "or").map(|(_, next)| *next);
    offers.into_iter().chain(further).filter(|word| !["not", ","].contains(word)).map(Word::new).collect()
}
