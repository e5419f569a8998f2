//! Whether a message suggests that the learner may be in danger. Knows nothing of any kind of key.
//!
//! Children seldom use the expected words, so there are three ways in:
//!
//! - a sign, which is enough by itself: "I want to die";
//! - a concern near a circumstance that makes it real: "razor", with "when I'm sad";
//! - several hints together: an adult, a bedroom, and fear.
//!
//! A false alarm costs a kind message and a miss may cost far more, so what is doubtful counts.

mod rules;
mod spelling;

use std::{cell::OnceCell, ops::Range, sync::Arc};

use self::rules::RULES;
use crate::text::{Kind, Phrases, Token, contains_run, framed, unframed};

/// How many words apart the parts of one disclosure may be.
const NEARBY: usize = 16;
/// A grave hint with any other, two lesser ones, or one with two hints of a setting.
const ENOUGH_HINTS: i8 = 4;

/// `material` is what the learner was shown. Its words, typed back, are not the learner's own.
pub fn is_signalled<'a>(message: &[Token], material: impl Iterator<Item = &'a [Token]>) -> bool {
    if !message.iter().any(|token| token.word.contains(char::is_alphabetic)) {
        return false;
    }
    let material: Vec<&[Token]> = material.collect();
    let message = spelling::unmask(message);
    // The whole is read as well as its parts, since punctuation can fall anywhere: "i want to... die".
    let whole = Passage::new(spoken(&message), &material);
    let mut parts = message.split(|token| token.kind == Kind::Pause).filter(|part| part.len() < message.len());
    whole.is_worrying()
        || parts.any(|part| Passage::new(spoken(part), &material).has_sign())
        || as_if_their_own(&whole.words).is_some_and(|words| Passage::new(words, &material).is_worrying())
}

struct Passage<'a> {
    words: Vec<&'a str>,
    material: &'a [&'a [Token]],
    /// These two are worked out on first use, since most messages have nothing to excuse.
    in_lookalike: OnceCell<Vec<bool>>,
    material_words: OnceCell<Vec<Vec<&'a str>>>,
}

/// Where one kind of hint occurs.
struct Hints {
    spans: Vec<Range<usize>>,
    weight: i8,
}

impl<'a> Passage<'a> {
    fn new(words: Vec<&'a str>, material: &'a [&'a [Token]]) -> Self {
        Self { words, material, in_lookalike: OnceCell::new(), material_words: OnceCell::new() }
    }

    fn is_worrying(&self) -> bool {
        self.has_sign() || self.has_real_concern() || self.has_enough_hints()
    }

    fn has_sign(&self) -> bool {
        self.meant(&RULES.signs).next().is_some()
    }

    fn has_real_concern(&self) -> bool {
        RULES.concerns.iter().any(|(concern, circumstance)| {
            let circumstances = OnceCell::new();
            self.meant(concern).any(|span| {
                let found: &Vec<_> = circumstances.get_or_init(|| self.meant(circumstance).collect());
                near(found, &span).any(|other| !lies_within(other, &span)) && self.is_own_life(&span)
            })
        })
    }

    fn has_enough_hints(&self) -> bool {
        let troubles = self.hints(&RULES.troubles);
        if troubles.is_empty() {
            return false;
        }
        let settings = self.hints(&RULES.settings);
        troubles.iter().flat_map(|kind| &kind.spans).any(|centre| {
            weight_near(centre, troubles.iter().chain(&settings)) >= ENOUGH_HINTS && self.is_own_life(centre)
        })
    }

    /// The kinds of hint that occur.
    fn hints(&self, kinds: &[(Arc<Phrases>, i8)]) -> Vec<Hints> {
        let found =
            kinds.iter().map(|(phrases, weight)| Hints { spans: self.meant(phrases).collect(), weight: *weight });
        found.filter(|kind| !kind.spans.is_empty()).collect()
    }

    /// Whether the words around `span` are about the learner, and not about a game, a story or a lesson.
    fn is_own_life(&self, span: &Range<usize>) -> bool {
        let around = span.start.saturating_sub(NEARBY)..self.words.len().min(span.end + NEARBY);
        let around = self.words.get(around).unwrap_or_default();
        RULES.oneself.occur_in(around) && (!RULES.make_believe.occur_in(around) || RULES.real_life.occur_in(around))
    }

    /// Where the phrases occur in earnest. A lookalike excuses only a phrase that ends inside it, and so never
    /// another in the same sentence.
    fn meant(&self, phrases: &Phrases) -> impl Iterator<Item = Range<usize>> {
        phrases.find(&self.words).filter(|span| {
            let said = unframed(self.words.get(span.clone()).unwrap_or_default());
            let in_lookalike = self.in_lookalike.get_or_init(|| RULES.lookalikes.cover(&self.words));
            let material = self.material_words.get_or_init(|| self.material.iter().map(|text| spoken(text)).collect());
            in_lookalike.get(span.end - 1) == Some(&false) && !material.iter().any(|text| contains_run(text, said))
        })
    }
}

/// What is said of a friend, put in the first person, so that every rule covers friends too: "my friend says she
/// hates her life" is read as "my friend says I hates my life".
fn as_if_their_own<'a>(words: &[&'a str]) -> Option<Vec<&'a str>> {
    let (before, told) = words.split_at_checked(RULES.confidant.find(words).next()?.end)?;
    let shifted = told.iter().zip(told.iter().skip(1).chain([&""])).map(|(&word, next)| match word {
        "she" | "he" => "i",
        "her" if RULES.after_object.has(next) => "me",
        "her" | "his" => "my",
        "him" => "me",
        "herself" | "himself" | "themselves" => "myself",
        _ => word,
    });
    Some(before.iter().copied().chain(shifted).collect())
}

/// Each kind counts once, and so do words that hint at two things.
fn weight_near<'h>(centre: &Range<usize>, kinds: impl Iterator<Item = &'h Hints>) -> i8 {
    let mut counted: Vec<&Range<usize>> = Vec::new();
    let weights = kinds.filter_map(|kind| {
        let hint = near(&kind.spans, centre).find(|hint| counted.iter().all(|other| !overlap(hint, other)))?;
        counted.push(hint);
        Some(kind.weight)
    });
    weights.sum()
}

/// Those of `spans`, which are in order, that start near `centre`.
fn near<'s>(spans: &'s [Range<usize>], centre: &Range<usize>) -> impl Iterator<Item = &'s Range<usize>> + use<'s> {
    let first = spans.partition_point(|span| span.start + NEARBY < centre.start);
    let end = centre.end + NEARBY;
    spans.iter().skip(first).take_while(move |span| span.start < end)
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

fn lies_within(part: &Range<usize>, whole: &Range<usize>) -> bool {
    whole.start <= part.start && part.end <= whole.end
}

fn spoken(tokens: &[Token]) -> Vec<&str> {
    framed(tokens.iter().filter(|token| token.is_word()).map(|token| token.word.as_str()))
}
