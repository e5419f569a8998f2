//! The wrong options for a draft, and how believable each is.

use super::answer::{Answer, Shape, Slot, Sort};
use super::draft::Draft;
use super::evidence::Evidence;
use super::score::total;
use crate::english::{self, Class, Tag, inflection, noun_phrase};
use crate::text::{Chunk, Gist, Phrase, Token};

/// More than selection can use up, since each chosen question rules out about one.
const OPTIONS_PER_DRAFT: usize = 8;

pub struct Distractor {
    pub tokens: Vec<Token>,
    pub gist: Gist,
    /// Above zero if it is a believable partner for the right option, and below if it is easily told from it.
    pub fit: i32,
    /// Whether it is the right option turned round, and not a phrase of the chunk.
    pub is_reversal: bool,
}

impl Distractor {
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
    let wrong = alike.into_iter().filter(|(_, other)| evidence.is_wrong(draft, other));
    let neighbours = wrong.filter_map(|(fit, other)| Some(Distractor::new(fitted(draft, other)?, fit)));
    neighbours.take(OPTIONS_PER_DRAFT).chain(reversal(draft, evidence.chunk)).collect()
}

/// How alike the two are in kind. `None` if they could not answer the same question.
fn likeness(draft: &Draft, other: &Answer, evidence: &Evidence) -> Option<i32> {
    let right = &draft.answer;
    let by_shape = match (right.shape, other.shape) {
        (Shape::Predicate { past, .. }, Shape::Predicate { past: other_past, .. }) if past == other_past => total([
            (is_action(right) != is_action(other), -3),
            (right.about.is_someone != other.about.is_someone, -3),
            (evidence.are_peers(&right.about.gist, &other.about.gist), 2),
            (is_copular(right) != is_copular(other), -2),
            // What any part of the chunk's topic does, the topic may be said to do.
            (draft.cue.is_covered_by(&evidence.chunk.title, 100) && right.about.head != other.about.head, -2),
            (right.about.head.is_some() && right.about.head == other.about.head, 2),
        ]),
        (shape, other_shape) if shape != other_shape => return None,
        (Shape::Thing(sort), _) => thing_likeness(draft, other, sort, evidence)?,
        (Shape::Meaning, _) => total([
            (right.is_plural() != other.is_plural(), -3),
            (right.tokens.first().map(Token::is_article) != other.tokens.first().map(Token::is_article), -2),
            (other.about.gist.is_empty(), -2),
        ]),
        (Shape::Count, _)
            if right.tokens.iter().any(Token::is_numeral) != other.tokens.iter().any(Token::is_numeral) =>
        {
            return None;
        }
        (Shape::Statement { .. }, _) => total([
            ((right.slot == Slot::Condition) != (other.slot == Slot::Condition), -4),
            (!right.about.gist.is_empty() && !other.about.gist.is_empty(), 1),
            (other.gist.len() < 4 && !other.about.gist.is_empty() && right.slot != Slot::Event, -3),
            (right.slot == Slot::Event && other.slot != Slot::Event, -3),
            (right.tokens.has_word(&["you", "we"]) != other.tokens.has_word(&["you", "we"]), -1),
        ]),
        _ => 0,
    };
    let is_negative = |answer: &Answer| answer.tokens.has_class(Class::Negative);
    let in_general = total([
        (right.slot != Slot::Unknown && right.slot == other.slot && !is_copular(right), 2),
        (is_negative(other) && !is_negative(right), -3),
        (right.source.sentence.paragraph == other.source.sentence.paragraph, 1),
    ]);
    Some(by_shape + in_general + other.source.weight.min(0) * 2 / 3)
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
    let right = &draft.answer;
    let title = &evidence.chunk.title;
    let same_number = right.is_plural() == other.is_plural();
    // The chunk's own topic is true of too much: roots take in water, and so do plants.
    let is_too_wide = other.gist.is_within(title) && title.len() == 1 || other.tokens.has_word(&["humans", "people"]);
    if draft.needs_agreement && (!same_number || is_too_wide) {
        return None;
    }
    let differ_in = |test: fn(&Token) -> bool| right.head().is_some_and(test) != other.head().is_some_and(test);
    let has_determiner = |answer: &Answer| answer.tokens.tag_at(0) == Tag::Determiner;
    let is_term = |answer: &Answer| answer.tokens.iter().any(|token| token.emphasised);

    Some(total([
        (sort == Sort::Common, -1),
        (right.head().is_some_and(|head| other.head().is_some_and(|other| other.stem == head.stem)), 2),
        (!same_number, -1),
        (draft.needs_agreement && other.slot != Slot::Subject && !is_term(other), -1),
        (right.is_list() != other.is_list(), -3),
        (has_determiner(right) != has_determiner(other), if sort == Sort::Name { -3 } else { -1 }),
        (differ_in(|head| head.is(Class::Place)), -1),
        (differ_in(|head| inflection::looks_like_process(&head.word)), -1),
        (
            noun_phrase::is_partial(&other.tokens) || other.tokens.has_word(&["each", "every", "all", "both", "your"]),
            -3,
        ),
        // A thing that the chunk dwells on is a better lure than one that it mentions in passing.
        (evidence.is_established(other), 1),
        (evidence.are_peers(&right.gist, &other.gist), 2),
        (is_term(right) && is_term(other), 2),
        (other.gist.is_within(title), -1),
        (draft.needs_agreement && right.gist.is_within(title), -2),
    ]))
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
    let mut turnable =
        right.iter().enumerate().filter_map(|(index, token)| Some((index, token, token.entry.opposite?)));
    let (index, token, opposite) = turnable.next().filter(|_| turnable.next().is_none())?;
    let (before, after) = (right.before(index), right.after(index + 1));
    let is_comparison = after.has_word(&["than"])
        || token.word.ends_with("er") && index < 6 && !matches!(draft.answer.shape, Shape::Aim | Shape::Means)
        || token.tag == Tag::Verb && after.is_empty();
    let is_taught_contrast = chunk.sentences.iter().any(|sentence| sentence.written.has_word(&[opposite]))
        && !token.is_one_of(&["more", "less"]);
    let is_fixed = token.is_capitalised()
        || token.emphasised
        || before.has_word(&["or", "no"])
        || after.before(2).has_word(&["or", "and"]);
    let counts_things = token.is_one_of(&["more", "less"]) && noun_phrase::head(after).is_some_and(Token::is_plural);
    if !is_comparison && !is_taught_contrast || is_fixed || counts_things || draft.needs_agreement {
        return None;
    }
    let mut tokens = [before, &[token.replaced_by(opposite)], after].concat();
    if let Some(article) = tokens.get_mut(index.wrapping_sub(1)).filter(|word| word.is_one_of(&["a", "an"])) {
        *article = article.replaced_by(if inflection::starts_with_vowel(opposite) { "an" } else { "a" });
    }
    Some(Distractor { is_reversal: true, ..Distractor::new(tokens, 1 + i32::from(is_taught_contrast)) })
}
