//! Recognises an option from part of its words, allowing for inflections and typos.

use std::{cell::OnceCell, collections::BTreeSet};

use rust_stemmers::{Algorithm, Stemmer};

use super::{Choice, Key, vocabulary::VOCABULARY};
use crate::text::{Kind, Token, contains_run, meaning};

/// A lone word shorter than this is too common to stand for a long option.
const TELLING_WORD_LETTERS: usize = 6;
/// An option with no more words of its own than this is short enough for any one of them to stand for it.
const SHORT_OPTION_WORDS: usize = 3;
/// For each word that is in neither the option nor the question, this many must be the option's.
const WORDS_PER_STRANGER: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Likeness<'k> {
    Restates(&'k Choice),
    /// Uses words of the options, without restating just one of them.
    Related,
    Unrelated,
}

pub struct Paraphrases<'k, 'q> {
    key: &'k Key,
    question: &'q [Token],
    /// Built on first use, since most messages have no words to look up.
    index: OnceCell<Index<'k>>,
}

struct Index<'k> {
    options: Vec<(&'k Choice, Vec<Term>)>,
    question: Vec<Term>,
}

/// A word that carries content.
struct Term {
    word: String,
    stem: String,
}

impl<'k, 'q> Paraphrases<'k, 'q> {
    pub fn new(key: &'k Key, question: &'q [Token]) -> Self {
        Self { key, question, index: OnceCell::new() }
    }

    pub fn likeness(&self, said: &[Token]) -> Likeness<'k> {
        let terms = terms(said);
        if terms.is_empty() {
            return Likeness::Unrelated;
        }
        let index = self.index.get_or_init(|| Index::new(self.key, self.question));
        let stems: Vec<Option<&str>> = terms.iter().map(|term| index.stem_meant_by(term)).collect();
        if !stems.iter().flatten().any(|stem| index.owners(stem).next().is_some()) {
            return Likeness::Unrelated;
        }
        let restated = index.singled_out_by(&stems).or_else(|| self.excerpted_by(said).filter(|_| terms.len() > 1));
        restated.filter(|choice| agrees_with(choice, said)).map_or(Likeness::Related, Likeness::Restates)
    }

    /// Options made of the same words differ only in their order, which an exact excerpt keeps.
    fn excerpted_by(&self, said: &[Token]) -> Option<&'k Choice> {
        let first = content(said).next()?;
        let excerpt: Vec<&str> = meaning(said).into_iter().skip_while(|word| *word != first).collect();
        let has_words_of = |choice: &Choice, other: &Choice| content(&other.text).all(|word| choice.has_word(word));
        let is_reordering = |a: &Choice, b: &Choice| a != b && has_words_of(a, b) && has_words_of(b, a);
        let choices = &self.key.choices;
        only(choices.iter().filter(|choice| contains_run(&meaning(&choice.text), &excerpt)))
            .filter(|choice| choices.iter().any(|other| is_reordering(choice, other)))
    }
}

impl<'k> Index<'k> {
    fn new(key: &'k Key, question: &[Token]) -> Self {
        Self {
            options: key.choices.iter().map(|choice| (choice, terms(&choice.text))).collect(),
            question: terms(question),
        }
    }

    /// The stem in the options or the question that `term` is, or is a typo of. A slip between two is neither.
    fn stem_meant_by(&self, term: &Term) -> Option<&str> {
        let known = || self.options.iter().flat_map(|(_, terms)| terms).chain(&self.question);
        let exact = known().find(|known| known.stem == term.stem).map(|known| known.stem.as_str());
        exact.or_else(|| {
            let slips = |known: &Term| strsim::osa_distance(&term.word, &known.word);
            let meant = known().filter(|known| is_typo(&term.word, &known.word)).min_by_key(|known| slips(known))?;
            known().all(|other| other.stem == meant.stem || slips(other) > slips(meant)).then_some(meant.stem.as_str())
        })
    }

    fn owners(&self, stem: &str) -> impl Iterator<Item = &(&'k Choice, Vec<Term>)> {
        self.options.iter().filter(move |(_, terms)| has_stem(terms, stem))
    }

    /// The one option that has every option word said, if enough of them are its own and few others were said.
    fn singled_out_by(&self, said: &[Option<&str>]) -> Option<&'k Choice> {
        let strangers = said.iter().filter(|stem| stem.is_none()).count();
        let stems: BTreeSet<&str> = said.iter().flatten().copied().collect();
        let (asked, offered): (Vec<&str>, Vec<&str>) = stems.iter().partition(|stem| has_stem(&self.question, stem));
        // Where the question names the options ("Is it a solid or a gas?"), its words are all there is to go by.
        let telling = if offered.is_empty() && asked.len() == 1 { &asked } else { &offered };
        let has_all = |terms: &[Term]| !telling.is_empty() && telling.iter().all(|stem| has_stem(terms, stem));
        let (choice, terms) = only(self.options.iter().filter(|(_, terms)| has_all(terms)))?;
        let own_words = terms.iter().filter(|term| self.owners(&term.stem).count() == 1).count();
        let is_enough = match offered.as_slice() {
            [] => own_words == 1,
            [stem] if stem.parse::<f64>().is_ok() => self.is_known_by_number(choice, stem),
            [stem] => own_words <= SHORT_OPTION_WORDS || stem.len() >= TELLING_WORD_LETTERS,
            _ => true,
        };
        (is_enough && strangers * WORDS_PER_STRANGER <= offered.len()).then_some(*choice)
    }

    /// "2" stands for "2 bytes", but not for "1/2", nor for a sentence with a 2 in it, where it may be a position.
    fn is_known_by_number(&self, choice: &Choice, number: &str) -> bool {
        let is_position = number.parse().is_ok_and(|place: usize| place <= self.options.len());
        let is_formula = choice.text.iter().any(|token| token.kind == Kind::Symbol && token.word != "%");
        !is_formula && (!is_position || content(&choice.text).next() == Some(number))
    }
}

/// Whether `said` asserts what the option does: it is negated only if the option is, adds no symbol, and does not
/// hold the words at a distance ("if", "or", "my friend says").
fn agrees_with(choice: &Choice, said: &[Token]) -> bool {
    let is_negated = |tokens: &[Token]| tokens.iter().any(|token| VOCABULARY.negation.has(&token.word));
    let changes_meaning = |token: &Token| token.kind == Kind::Symbol || VOCABULARY.distancing.has(&token.word);
    is_negated(said) == is_negated(&choice.text)
        && said.iter().filter(|token| changes_meaning(token)).all(|token| choice.has_word(&token.word))
}

/// Terms of art are often a letter or two apart at the front (ATP and ADP, hypotonic and hypertonic), so short words
/// must be exact, and the more slips a word has, the more of its start must be right.
fn is_typo(typed: &str, word: &str) -> bool {
    let shared_start = typed.chars().zip(word.chars()).take_while(|(a, b)| a == b).count();
    let slips = match (word.len(), shared_start) {
        (8.., 4..) => 2,
        (5.., 2..) => 1,
        _ => return false,
    };
    typed.len().abs_diff(word.len()) <= slips
        && typed.chars().chain(word.chars()).all(char::is_alphabetic)
        && strsim::osa_distance(typed, word) <= slips
}

/// The words that say which option is meant.
pub fn content(tokens: &[Token]) -> impl Iterator<Item = &str> {
    let words: Vec<&str> = tokens.iter().filter(|token| token.is_word()).map(|token| token.word.as_str()).collect();
    let is_filler = VOCABULARY.filler.cover(&words);
    words.into_iter().zip(is_filler).filter_map(|(word, is_filler)| (!is_filler).then_some(word))
}

fn terms(tokens: &[Token]) -> Vec<Term> {
    let stemmer = Stemmer::create(Algorithm::English);
    content(tokens).map(|word| Term { word: word.to_owned(), stem: stemmer.stem(word).into_owned() }).collect()
}

fn has_stem(terms: &[Term], stem: &str) -> bool {
    terms.iter().any(|term| term.stem == stem)
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
