//! The wrong options for a draft, and how believable each is.

use super::answer::{Answer, Shape, Slot, Sort};
use super::draft::Draft;
use super::evidence::Evidence;
use super::score::total;
use super::siblings::Tie;
use super::turns;
use crate::english::{self, Class, Tag, inflection, noun_phrase};
use crate::text::{Chunk, Gist, Phrase, Stem, Token};

/// More than selection can use up, since each chosen question rules out about one.
const OPTIONS_PER_DRAFT: usize = 8;
/// The most phrases to check against the whole chunk, for one draft.
const MOST_CHECKED: usize = 30;
const DOUBTFUL_FIT: i32 = -2;

pub struct Distractor {
    pub tokens: Vec<Token>,
    pub gist: Gist,
    /// Above zero if it is a believable partner for the right option, and below if it is easily told from it.
    pub fit: i32,
    /// Whether it is the right option turned round, and not a phrase of the chunk.
    pub is_reversal: bool,
}

impl Distractor {
    /// A poor fit counts double, since no question is good enough to make up for a second right option.
    pub fn score(&self) -> i32 {
        if self.is_reversal { self.fit } else { self.fit + (self.fit - DOUBTFUL_FIT).min(0) }
    }

    pub fn new(tokens: Vec<Token>, fit: i32) -> Self {
        Self { gist: tokens.gist(), tokens, fit, is_reversal: false }
    }
}

pub fn find(draft: &Draft, pool: &[Answer], evidence: &Evidence) -> Vec<Distractor> {
    if let Some(foil) = &draft.foil {
        return vec![Distractor::new(foil.clone(), 3)];
    }
    let mut alike: Vec<_> = pool
        .iter()
        .filter_map(|other| Some((likeness(draft, other, evidence)? + balance(draft, other), other)))
        .collect();
    alike.sort_by_key(|&(fit, _)| -fit);
    let wrong = alike.into_iter().take(MOST_CHECKED).filter(|(_, other)| evidence.is_wrong(draft, other));
    let neighbours = wrong.filter_map(|(fit, other)| Some(Distractor::new(fitted(draft, other)?, fit)));
    neighbours.take(OPTIONS_PER_DRAFT).chain(reversal(draft, evidence.usage.chunk)).collect()
}

/// How alike the two are in kind. `None` if they could not answer the same question.
fn likeness(draft: &Draft, other: &Answer, evidence: &Evidence) -> Option<i32> {
    let right = &draft.answer;
    let by_shape = match (right.shape, other.shape) {
        (Shape::Predicate { past, .. }, Shape::Predicate { past: other_past, .. }) if past == other_past => {
            total([
                (is_action(right) != is_action(other), -2),
                (right.about.is_someone != other.about.is_someone, -3),
                (is_copular(right) != is_copular(other), -2),
            ]) + subject_likeness(right, other, evidence)
        }
        (shape, other_shape) if shape != other_shape => return None,
        (Shape::Thing(sort), _) => thing_likeness(draft, other, sort, evidence)?,
        (Shape::Meaning, _) => total([
            (right.is_plural() != other.is_plural(), -3),
            (right.tokens.first().map(Token::is_article) != other.tokens.first().map(Token::is_article), -2),
            (other.about.gist.is_empty(), -2),
        ]),
        // One deed serves many ends, so another end must belong to a different deed.
        (Shape::Aim | Shape::Means, _) => subject_likeness(right, other, evidence).max(-4),
        (Shape::Count, _)
            if right.tokens.iter().any(Token::is_numeral) != other.tokens.iter().any(Token::is_numeral) =>
        {
            return None;
        }
        (Shape::Statement { .. }, _) => total([
            ((right.slot == Slot::Condition) != (other.slot == Slot::Condition), -4),
            // What holds anyway also holds when the question's condition is met.
            (right.slot == Slot::Event && other.about.gist.is_empty(), -5),
            (right.slot == Slot::Reason && other.slot != Slot::Reason, -3),
            (evidence.usage.looseness(&other.tokens) > 3 || other.tokens.has_word(&["term", "word"]), -3),
            (other.gist.len() < 4 && !other.about.gist.is_empty() && right.slot != Slot::Event, -3),
            (right.slot == Slot::Event && other.slot != Slot::Event, -3),
            (right.tokens.has_word(&["you", "we"]) != other.tokens.has_word(&["you", "we"]), -1),
        ]),
        _ => 0,
    };
    let is_negative = |answer: &Answer| answer.tokens.has_class(Class::Negative);
    let in_general = total([
        (are_parallel(right, other) && !is_copular(right), 1),
        (is_negative(other) && !is_negative(right), -3),
        (right.source.sentence.paragraph == other.source.sentence.paragraph, 1),
    ]);
    Some(by_shape + in_general + other.source.weight.min(0) * 2 / 3)
}

/// What is said of a sibling is likely false of this subject. What is said of anything else may be true of it too.
fn subject_likeness(right: &Answer, other: &Answer, evidence: &Evidence) -> i32 {
    match evidence.siblings.tie(&right.about.phrase, &other.about.phrase) {
        Tie::Contrasted => 3,
        Tie::Distinguished => 1,
        Tie::Listed => 0,
        Tie::None if evidence.usage.chunk.is_short() && !other.about.gist.is_empty() => -2,
        Tie::None => -5,
    }
}

/// "Is a metal", and not "is mined".
fn is_copular(predicate: &Answer) -> bool {
    let words = predicate.tokens.as_slice();
    words.first().is_some_and(Token::is_be) && !words.before(3).has_tag(&[Tag::Participle, Tag::Gerund])
}

fn is_action(predicate: &Answer) -> bool {
    let verb = predicate.tokens.iter().find(|token| token.tag != Tag::Adverb);
    verb.is_some_and(|verb| verb.tag == Tag::Verb && !verb.is(Class::Stative))
}

fn thing_likeness(draft: &Draft, other: &Answer, sort: Sort, evidence: &Evidence) -> Option<i32> {
    let (right, usage) = (&draft.answer, evidence.usage);
    let title = &usage.chunk.title;
    let same_number = right.is_plural() == other.is_plural();
    let tie = evidence.siblings.tie(&right.tokens, &other.tokens);
    // The chunk's own topic is true of too much: roots take in water, and so do plants.
    let is_too_wide = other.gist.is_within(title) && title.len() == 1 || noun_phrase::is_broad(&other.tokens);
    if draft.needs_agreement && !same_number || is_too_wide && tie < Tie::Distinguished {
        return None;
    }
    let by_tie = match tie {
        Tie::Contrasted => 4,
        Tie::Distinguished => 3,
        // Things that are listed together are often got, used or made together.
        Tie::Listed => {
            if draft.needs_agreement || sort == Sort::Literal {
                0
            } else {
                -3
            }
        }
        Tie::None if matches!(sort, Sort::Year | Sort::Time | Sort::Person) => 1,
        Tie::None if are_parallel(right, other) => total([(!usage.chunk.is_short(), -1)]),
        Tie::None if evidence.siblings.is_defined(&other.tokens) => -3,
        Tie::None => -6,
    };
    let differ_in = |test: fn(&Token) -> bool| right.head().is_some_and(test) != other.head().is_some_and(test);
    let has_determiner = |answer: &Answer| answer.tokens.tag_at(0) == Tag::Determiner;
    let is_partial =
        noun_phrase::is_partial(&other.tokens) || other.tokens.has_word(&["each", "every", "all", "both", "your"]);
    Some(
        by_tie
            + total([
                (!same_number, -2),
                (right.is_list() != other.is_list(), -3),
                (has_determiner(right) != has_determiner(other), if sort == Sort::Name { -3 } else { -1 }),
                (differ_in(|head| head.is(Class::Place)), -1),
                (differ_in(|head| inflection::looks_like_process(&head.word)), -1),
                (is_partial, -5),
                (other.head().is_some_and(|head| head.is(Class::Vague)) && tie == Tie::None, -2),
                (other.tokens.len() > right.tokens.len() + 2, -2),
                (usage.looseness(&other.tokens) > 0 && tie == Tie::None, -3),
                (draft.needs_agreement && right.gist.is_within(title), -1),
            ]),
    )
}

/// Both are subjects, or both follow the same verb or preposition.
fn are_parallel(right: &Answer, other: &Answer) -> bool {
    let is_telling = ![Slot::Unknown, Slot::After(Stem::exact("of"))].contains(&right.slot);
    is_telling && right.slot == other.slot
}

/// A learner should not be able to choose by length, or by which option repeats the question's words.
fn balance(draft: &Draft, other: &Answer) -> i32 {
    let by_overlap = match (draft.answer.gist.meets(&draft.cue), other.gist.meets(&draft.cue)) {
        (true, false) => -4,
        (false, true) => -1,
        _ => 0,
    };
    // The constant keeps a few letters from mattering between two short options.
    let [right, wrong] = [&draft.answer, other].map(|answer| 12 + answer.tokens.width());
    let by_length = match 100 * right.min(wrong) / right.max(wrong) {
        80.. => 1,
        65.. => 0,
        50.. => -2,
        _ => -5,
    };
    by_overlap + by_length
}

/// The other phrase, changed to agree with the words that lead into it.
fn fitted(draft: &Draft, other: &Answer) -> Option<Vec<Token>> {
    match (draft.answer.shape, other.shape) {
        (Shape::Predicate { plural, .. }, Shape::Predicate { plural: was_plural, .. }) if plural != was_plural => {
            english::agreeing(&other.tokens, plural)
                .filter(|tokens| !tokens.has_word(&["it", "its", "they", "their", "them"]))
        }
        (Shape::Thing(_), _)
            if draft.answer.tokens.word_at(0) == "the" && matches!(other.tokens.word_at(0), "a" | "an") =>
        {
            Some([draft.answer.tokens.before(1), other.tokens.after(1)].concat())
        }
        _ => Some(other.tokens.clone()),
    }
}

/// The right answer with its one word of direction turned round: "a lower pressure" for "a higher pressure".
fn reversal(draft: &Draft, chunk: &Chunk) -> Option<Distractor> {
    let right = &draft.answer.tokens;
    let turn = turns::opposites(right, chunk).into_iter().max_by_key(|turn| turn.force)?;
    let is_sure = turn.force > 1 && !matches!(draft.answer.shape, Shape::Thing(_) if right.len() < 3);
    (is_sure && !draft.needs_agreement && !draft.shown.has_word(&["can", "may"]))
        .then(|| Distractor { is_reversal: true, ..Distractor::new(turn.applied_to(right), turn.force - 1) })
}
