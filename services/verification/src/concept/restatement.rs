//! Whether a message says what a reference says, in nearly its words.
//!
//! Rules cannot tell a paraphrase from a near miss, so little may be left out, added or moved.

use super::{
    key::Key,
    numbers::signed,
    vocabulary::VOCABULARY,
    word::{Word, content},
};
use crate::text::{Token, meaning};

/// For each word that is left out or added, this many of the reference's must be there.
const WORDS_PER_CHANGE: usize = 5;
/// An account of a method has at least this many words of the solution that are not the problem's.
const METHOD_WORDS: usize = 2;

pub fn is_found(key: &Key, message: &[Token]) -> bool {
    let (asked, said) = (content(&signed(&key.question)), content(&signed(message)));
    let has_idiom = |text: &[Token]| VOCABULARY.idiom.occur_in(&meaning(text));
    // A reference of one word is a keyword, and it has been seen that the message asserts none.
    let is_keyword = |reference: &[Token]| key.has_right_keyword() && content(reference).len() == 1;
    let mut references = key.references.iter().filter(|it| !is_keyword(it) && (has_idiom(it) || !has_idiom(message)));
    references.any(|reference| {
        let reference = signed(reference);
        let whole = content(&reference);
        let mut sentences = reference.split(|token| token.word == ".");
        let is_retold = |sentence: &[Token]| {
            is_negated(sentence) == is_negated(message) && retells(&said, &content(sentence), &whole, &asked)
        };
        (is_negated(&reference) == is_negated(message) && restates(&said, &whole, &asked)) || sentences.any(is_retold)
    })
}

/// Has the reference's words in the reference's order, and above all those that the question does not give away.
fn restates(said: &[Word], reference: &[Word], asked: &[Word]) -> bool {
    let mut unread = said.iter();
    let mut missing = Vec::new();
    for known in reference {
        match unread.clone().position(|word| word.likeness(known).is_some()) {
            Some(skipped) => drop(unread.nth(skipped)),
            None => missing.push(known),
        }
    }
    let added: Vec<&Word> = said.iter().filter(|word| !has(reference, word)).collect();
    let kept = reference.len() - missing.len();
    let changes = missing.len() + added.iter().filter(|word| !has(asked, word)).count();
    let is_moved = |known: &&Word| said.iter().any(|word| word.likeness(known).is_some());
    kept > 0
        && changes * WORDS_PER_CHANGE <= kept
        && missing.iter().all(|word| has(asked, word) && !is_moved(word))
        && !missing.into_iter().chain(added).any(is_pivotal)
}

/// Tells the method of a worked solution, which is a sentence that uses all of the problem's numbers. The order is
/// free, since `numbers` has checked what each one does.
fn retells(said: &[Word], sentence: &[Word], solution: &[Word], asked: &[Word]) -> bool {
    let mut operands = asked.iter().filter(|word| is_number(word)).peekable();
    let is_method = operands.peek().is_some() && operands.all(|number| has(sentence, number));
    let is_said = |known: &&Word| said.iter().any(|word| word.likeness(known).is_some());
    let is_optional = |word: &Word| VOCABULARY.narration.has(&word.text);
    is_method
        && sentence.iter().all(|word| is_said(&word) || is_optional(word))
        && sentence.iter().filter(is_said).filter(|word| !is_number(word) && !has(asked, word)).count() >= METHOD_WORDS
        && said.iter().all(|word| is_optional(word) || has(solution, word) || has(asked, word))
}

fn has(known: &[Word], word: &Word) -> bool {
    known.iter().any(|known| word.likeness(known).is_some())
}

fn is_number(word: &Word) -> bool {
    word.text.ends_with(|last: char| last.is_ascii_digit())
}

fn is_pivotal(word: &Word) -> bool {
    is_number(word) || word.text.len() == 1 || VOCABULARY.pivotal.has(&word.text) || VOCABULARY.weakener.has(&word.text)
}

fn is_negated(tokens: &[Token]) -> bool {
    VOCABULARY.negation.occur_in(&meaning(tokens))
}
