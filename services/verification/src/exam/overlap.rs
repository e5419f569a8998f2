//! What the words alone say of a passage and a point.

use super::{
    term::{Term, Text, beyond, share_among},
    vocabulary::WORDS,
    word::{Word, has, without},
};
use crate::text::contains_run;

/// A term of the objective's title may go without saying.
const TITLE_WEIGHT: f32 = 0.4;
/// How many words after it a negation reaches.
const NEGATION_REACH: usize = 6;
const MOST: f32 = 0.65;
const HALF: f32 = 0.5;

#[derive(Debug, Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate sign, and any may hold with any other")]
pub struct Overlap {
    /// How much of the point the passage has, from 0 to 1.
    pub coverage: f32,
    /// How much of the passage is in the point.
    pub precision: f32,
    /// How many of the point's terms it has the opposite of.
    pub opposites: usize,
    pub differs_in_negation: bool,
    /// Two terms have changed places: "from the leaves to the roots".
    pub is_swapped: bool,
    /// It keeps most of the point, and has other terms in place of the rest.
    pub is_altered: bool,
    /// It has all of the point's words but the articles, unbroken.
    is_in_order: bool,
}

pub fn coverage(said: &[Term], point: &Text, title: &Text) -> f32 {
    let weight = |term: &Term| if title.terms.contains(term) { TITLE_WEIGHT } else { 1.0 };
    let covered: f32 = point.terms.iter().filter(|term| said.contains(term)).map(weight).sum();
    covered / point.terms.iter().map(weight).sum::<f32>().max(TITLE_WEIGHT)
}

impl Overlap {
    pub fn new(said: &Text, point: &Text, title: &Text) -> Self {
        let missing = beyond(&point.terms, &said.terms);
        let added = beyond(&said.terms, &point.terms);
        let (coverage, precision) = (coverage(&said.terms, point, title), share_among(&said.terms, &point.terms));
        Self {
            coverage,
            precision,
            opposites: missing.iter().filter(|term| added.iter().any(|it| it.opposes(term))).count(),
            differs_in_negation: differs_in_negation(said, point),
            is_swapped: is_swapped(&said.words, &point.words),
            is_altered: coverage.min(precision) >= MOST && !missing.is_empty() && !added.is_empty(),
            is_in_order: contains_run(&without_articles(said), &without_articles(point)),
        }
    }

    /// Says the point in its own terms and order, and next to nothing else, which needs no model to see.
    pub fn is_restatement(&self) -> bool {
        self.is_in_order && self.precision >= 0.8 && self.turns() == 0
    }

    /// Two turns cancel: "days are shorter in winter" does not deny "days are longer in summer".
    pub fn is_reversed(&self) -> bool {
        self.turns() % 2 == 1
    }

    pub fn turns(&self) -> usize {
        self.opposites + usize::from(self.differs_in_negation) + usize::from(self.is_swapped)
    }
}

/// Whether the words give any ground to call it a contradiction. A remark does not deny "without foxes…" merely by
/// having no negation of its own.
pub fn is_at_odds(said: &Text, point: &Text, overlap: &Overlap) -> bool {
    let [ours, theirs] = [said, point].map(|text| without(&text.words, &WORDS.supposition));
    let is_rearranged = !overlap.is_in_order && beyond(&point.terms, &said.terms).is_empty();
    overlap.is_swapped
        || is_rearranged
        || has(&ours, &WORDS.negative)
        || (has(&theirs, &WORDS.negation) && overlap.coverage >= HALF)
        || beyond(&said.terms, &point.terms).iter().any(|term| point.terms.iter().any(|it| it.rules_out(term)))
}

fn without_articles(text: &Text) -> Vec<&str> {
    text.words.iter().map(|word| word.text.as_str()).filter(|word| !WORDS.article.has(word)).collect()
}

/// "Does not let" may be how one says "prevents", but "does not prevent" is not.
fn differs_in_negation(said: &Text, point: &Text) -> bool {
    if has(&point.words, &WORDS.negation) {
        return !has(&said.words, &WORDS.negative);
    }
    let is_reworded = |word: &Word| WORDS.negative.has(&word.text) && !said.terms.contains(&Term::of(&word.text));
    negates(said, point) && !point.words.iter().any(is_reworded)
}

fn negates(said: &Text, point: &Text) -> bool {
    let is_in_point = |word: &Word| !WORDS.empty.has(&word.text) && point.terms.contains(&Term::of(&word.text));
    said.words.iter().enumerate().filter(|(_, word)| WORDS.negation.has(&word.text)).any(|(at, _)| {
        let reached = said.words.iter().skip(at + 1).take(NEGATION_REACH);
        let mut reached = reached.take_while(|word| !WORDS.connective.has(&word.text));
        let is_not_only = said.words.get(at + 1).is_some_and(|next| ["only", "just"].contains(&next.text.as_str()));
        !is_not_only && reached.any(is_in_point)
    })
}

/// "Is absorbed", "were taken".
pub fn is_passive(words: &[Word]) -> bool {
    let is_participle = |word: &Word| word.is_verb() && ["ed", "en"].iter().any(|ending| word.text.ends_with(ending));
    words.windows(2).any(|pair| matches!(pair, [be, verb] if WORDS.be.has(&be.text) && is_participle(verb)))
}

/// Whether two terms each follow the word that the other follows in the point.
fn is_swapped(said: &[Word], point: &[Word]) -> bool {
    // A change of voice moves the subject, and means the same.
    let keeps_voice = is_passive(said) == is_passive(point);
    let (said, point) = (places(said), places(point));
    let moved: Vec<(&Place, &Place)> = (point.iter())
        .filter(|place| !said.contains(place) && (keeps_voice || place.after.is_some()))
        .filter_map(|place| Some((place, said.iter().find(|it| it.term == place.term)?)))
        .collect();
    // After "than", one side of the exchange is enough. So it is after "from", if the source has become the goal.
    let follows = |place: &Place, words: &[&str]| words.iter().any(|word| place.after == Some(Term::of(word)));
    let is_telling = |was: &Place, now: &Place| {
        follows(was, &["than"]) || (follows(was, &["from"]) && (now.after.is_none() || follows(now, &["to", "into"])))
    };
    moved.iter().any(|(a, a_now)| {
        moved.iter().any(|(b, b_now)| {
            a.term != b.term && a_now.after == b.after && (b_now.after == a.after || is_telling(b, b_now))
        })
    })
}

#[derive(PartialEq)]
struct Place {
    term: Term,
    /// None at the start.
    after: Option<Term>,
}

/// Terms whose order is free, around "and" or "is", are left out.
fn places(words: &[Word]) -> Vec<Place> {
    let words: Vec<&Word> = words.iter().filter(|word| !WORDS.article.has(&word.text)).collect();
    let before = std::iter::once(None).chain(words.iter().map(Some));
    let is_free = |word: &Word| {
        word.follows_pause
            || WORDS.conjunction.has(&word.text)
            || WORDS.auxiliary.has(&word.text)
            || ["equals", "equal", "with"].contains(&word.text.as_str())
    };
    let places = words.iter().zip(before).filter(|(word, before)| {
        !WORDS.empty.has(&word.text) && !word.follows_pause && !before.is_some_and(|before| is_free(before))
    });
    places
        .map(|(word, before)| Place { term: Term::of(&word.text), after: before.map(|it| Term::of(&it.text)) })
        .collect()
}
