//! Small changes that make a true statement false: a word for its opposite, or one count for another.

use super::score::total;
use crate::english::{Class, Entry, Tag, inflection, noun_phrase};
use crate::text::{Chunk, Kind, Phrase, Token};

/// Opposites of more than one word.
const PHRASES: [(&str, &str); 4] =
    [("compile time", "runtime"), ("runtime", "compile time"), ("at least", "at most"), ("at most", "at least")];

const NEIGHBOURING_COUNTS: [(&str, &str); 6] =
    [("two", "four"), ("three", "two"), ("four", "six"), ("five", "three"), ("six", "four"), ("eight", "six")];

/// The tokens at `span`, with what could stand in their place.
pub struct Turn {
    pub span: std::ops::Range<usize>,
    pub wrong: Vec<Token>,
    /// Above zero if the change goes to the point of the statement, and surely makes it false.
    pub force: i32,
}

impl Turn {
    pub fn new(words: &[Token], at: usize, length: usize, wrong: &str, force: i32) -> Option<Self> {
        // "An inner" becomes "an outer", but "an increase" becomes "a decrease".
        let article = if inflection::starts_with_vowel(wrong) { "an" } else { "a" };
        let previous = words.word_at(at.wrapping_sub(1));
        let article = Some(article).filter(|&article| matches!(previous, "a" | "an") && previous != article);
        let start = at - usize::from(article.is_some());
        let tag = words.get(at)?.tag;
        let wrong =
            article.into_iter().chain(wrong.split(' ')).map(|word| Token { tag, ..Token::new(Kind::Word, word) });
        Some(Self { span: start..at + length, wrong: wrong.collect(), force })
    }

    pub fn applied_to(&self, words: &[Token]) -> Vec<Token> {
        [words.before(self.span.start), &self.wrong, words.after(self.span.end)].concat()
    }
}

pub fn opposites(words: &[Token], chunk: &Chunk) -> Vec<Turn> {
    (0..words.len()).filter_map(|at| opposite(words, at, chunk)).collect()
}

fn opposite(words: &[Token], at: usize, chunk: &Chunk) -> Option<Turn> {
    let (before, rest) = words.cut(at);
    let word = rest.first()?;
    let (length, wrong) = opposite_at(rest)?;
    let after = rest.after(length);
    if word.is_capitalised() || is_set_phrase(before, word, after) || is_one_of_several(before, after) {
        return None;
    }
    let has_wrong = |words: &[Token]| {
        let wrong: Vec<_> = wrong.split(' ').collect();
        (0..words.len()).any(|start| words.after(start).opens_with(&wrong))
    };
    let is_comparative = word.word.ends_with("er") && word.tag != Tag::Preposition && word.tag != Tag::Noun
        || word.is_one_of(&["more", "less"]);
    let is_taught = chunk.sentences.iter().any(|sentence| has_wrong(&sentence.written));
    let is_verb = word.entry.verb.is_some() && !matches!(word.tag, Tag::Adjective | Tag::Noun);
    let is_predicate = before.after(at.saturating_sub(2)).iter().any(Token::is_be) && after.tag_at(0) != Tag::Noun;
    // What holds of "a large dog" may well hold of a small one.
    let only_describes = after.tag_at(0) == Tag::Noun && !is_comparative && length == 1;
    let force = total([
        (is_taught && !word.is_one_of(&["more", "before", "after"]), 2),
        (is_comparative || is_predicate || length > 1, 2),
        // Many verbs have a second sense, in which they are not opposites.
        (is_verb && !is_taught && !wrong.contains("crease"), -4),
        (after.has_word(&["than"]) && is_comparative, 1),
        (only_describes && !is_taught, -2),
        // Such a word is seldom the point, unless it says how a thing is done.
        (!is_taught && !is_comparative && !is_predicate && length == 1 && word.tag != Tag::Adverb, -2),
        (word.tag == Tag::Noun && !is_taught && !wrong.contains(' ') && length == 1, -5),
        (word.emphasised, 1),
        (after.first().is_some_and(Token::is_literal), -4),
        (word.word == "more" && !after.has_word(&["than"]), -4),
        // What can be so can often be otherwise too, and what is not one extreme need not be the other.
        (before.has_word(&["can", "may", "might", "could", "sometimes", "some"]) && !is_comparative, -3),
        (before.has_class(Class::Negative), -2),
        (has_wrong(words), -4),
        (before.has_word(&["such", "including", "like"]), -3),
    ]);
    Turn::new(words, at, length, wrong, force)
}

fn opposite_at(words: &[Token]) -> Option<(usize, &'static str)> {
    let phrase = PHRASES.iter().find_map(|&(right, wrong)| {
        let right: Vec<_> = right.split(' ').collect();
        words.opens_with(&right).then_some((right.len(), wrong))
    });
    let noun = noun_phrase::head(words);
    match (words.word_at(0), words.word_at(1)) {
        ("the", "same") if !words.has_word(&["as", "way", "time", "data", "thing"]) => {
            Some((2, if noun?.is_plural() { "different" } else { "a different" }))
        }
        ("less", "than") => Some((1, "greater")),
        ("more", _) if words.tag_at(1) == Tag::Noun && noun.is_some_and(Token::is_plural) => Some((1, "fewer")),
        _ => phrase.or_else(|| Some((1, words.first()?.entry.opposite?))),
    }
}

/// Where a word has another sense, or its opposite would not be English: "no longer", "known as", "the leaves".
fn is_set_phrase(before: &[Token], word: &Token, after: &[Token]) -> bool {
    let previous = before.last();
    let is_verb = |text: &str| Entry::of(text).verb.is_some();
    let changes_part_of_speech = word.entry.opposite.is_some_and(|opposite| match word.tag {
        Tag::Noun => is_verb(&word.word) && is_verb(opposite) && word.word.ends_with('s'),
        Tag::Verb | Tag::Infinitive => !is_verb(opposite),
        _ => false,
    });
    let is_fixed = match word.word.as_str() {
        "more" | "less" => after.is_empty() || after.word_at(0) == "than" && !previous.is_some_and(Token::is_be),
        "relative" | "local" | "correct" | "complete" | "direct" | "manual" => word.tag != Tag::Adjective,
        "possible" | "able" | "necessary" => !previous.is_some_and(|verb| verb.tag == Tag::Auxiliary),
        "first" | "last" => {
            previous.is_none_or(|last| last.word != "the") || after.tag_at(0) != Tag::Noun || after.word_at(0) == "time"
        }
        "known" => matches!(after.word_at(0), "as" | "to" | "for"),
        "after" => previous.is_some_and(|verb| verb.is(Class::Naming) || verb.entry.verb == Some("look")),
        "inside" | "outside" => after.is_empty(),
        // "Releases it into the air" cannot become "absorbs it into the air".
        _ => is_verb(&word.word) && after.before(5).has_word(&["into", "from"]),
    };
    is_fixed
        || changes_part_of_speech
        || previous.is_some_and(|last| last.tag == Tag::Number || last.is_one_of(&["no", "one", "as", "how", "than"]))
}

/// In "hot or cold" or "fast and cheap", the rest of the list gives the answer away.
fn is_one_of_several(before: &[Token], after: &[Token]) -> bool {
    before.last().is_some_and(|last| last.is_one_of(&["and", "or"])) || matches!(after.word_at(0), "and" | "or")
}

/// "Four chambers" for "two chambers", where the statement says how many there are.
pub fn count(words: &[Token]) -> Option<Turn> {
    let at = words.run_of(|token| !token.is(Class::Number));
    let (before, rest) = words.cut(at);
    let (_, wrong) = NEIGHBOURING_COUNTS.into_iter().find(|&(right, _)| rest.word_at(0) == right)?;
    let previous = before.last()?;
    let is_exact = previous.tag == Tag::Verb || previous.is_be() || previous.is_one_of(&["in", "of", "into", "only"]);
    let is_asserted = before.has_finite_verb()
        && !before.has_tag(&[Tag::To, Tag::Relative, Tag::Subordinator])
        && !before.has_class(Class::Modal);
    // A list after the number would let a learner count it.
    let is_alone = !rest.has_word(&["and", "or"]);
    Turn::new(words, at, 1, wrong, 0).filter(|_| is_exact && is_asserted && is_alone && noun_phrase::is_plural(rest))
}
