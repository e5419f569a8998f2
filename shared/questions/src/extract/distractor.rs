//! Finds the wrong options for a draft: first that they are really wrong, and then how believable they are.

use super::answer::{Answer, Shape, Sort};
use super::definitions::Definition;
use super::draft::Draft;
use crate::english::{self, Class, Tag, inflection, noun_phrase};
use crate::text::{Chunk, Gist, Phrase, Token};

pub struct Distractor {
    pub tokens: Vec<Token>,
    pub gist: Gist,
    /// Above zero if it is a believable partner for the right option, and below if it is easily told from it.
    pub fit: i32,
}

/// What the chunk says, against which a wrong option is checked.
pub struct Evidence<'a> {
    pub chunk: &'a Chunk,
    pub definitions: &'a [Definition<'a>],
    pub pool: &'a [Answer<'a>],
}

impl Evidence<'_> {
    pub fn distractors(&self, draft: &Draft) -> Vec<Distractor> {
        let neighbours = self.pool.iter().filter_map(|other| {
            let fit = likeness(draft, other)? + overlap_balance(draft, other) + other.source.weight.clamp(-8, 0) / 2;
            let tokens = self.is_wrong(draft, other).then(|| fitted(draft, other))??;
            let fit = fit + length_balance(draft, &tokens) + self.prominence(other);
            Some(Distractor { tokens, gist: other.gist.clone(), fit })
        });
        neighbours.chain(reversed(draft)).collect()
    }

    fn is_wrong(&self, draft: &Draft, other: &Answer) -> bool {
        let right = &draft.answer;
        let news = other.gist.without(&right.gist).without(&draft.cue);
        // One option inside the other is a wider or a narrower way to say the same.
        if news.is_empty() || right.gist.is_within(&other.gist) || self.are_akin(&right.about, &other.about) {
            return false;
        }
        let sentences = || self.chunk.sentences.iter();
        match right.shape {
            Shape::Thing(_) => {
                let name = other.head().map_or_else(|| news.clone(), |head| Gist::of([head]));
                let name = if name.is_within(&news) { name } else { news };
                let is_said_too = sentences()
                    .any(|sentence| name.meets(&sentence.gist) && draft.cue.is_covered_by(&sentence.gist, 60));
                let is_contrasted =
                    !other.about.is_empty() && other.slot == right.slot && !other.about.meets(&draft.cue);
                (is_contrasted || !is_said_too && !name.meets(&right.source.sentence.gist))
                    && !self.are_akin(&right.gist, &other.gist)
            }
            Shape::Count | Shape::Word | Shape::Entry(_) => other.source.sentence.index != right.source.sentence.index,
            Shape::Statement => {
                let is_next = other.source.sentence.index.abs_diff(right.source.sentence.index) < 2
                    && other.source.sentence.paragraph == right.source.sentence.paragraph;
                let told = right.gist.with(&draft.cue);
                other.source.sentence.index != right.source.sentence.index
                    && !other.gist.is_covered_by(&told, if is_next { 25 } else { 50 })
            }
            Shape::Meaning | Shape::Predicate { .. } | Shape::Aim | Shape::Means => {
                // If the subject is named where the other phrase was said, that may well be true of it too.
                let is_said_too = sentences().any(|sentence| {
                    right.about.is_covered_by(&sentence.gist, 100) && news.is_covered_by(&sentence.gist, 60)
                });
                let is_contrasted =
                    !other.about.is_empty() && other.slot == right.slot && !right.about.meets(&other.gist);
                let restates = other.gist.is_covered_by(&right.gist.with(&draft.cue), 70);
                (is_contrasted || !is_said_too && !news.is_covered_by(&right.source.sentence.gist, 50)) && !restates
            }
        }
    }

    /// Whether one is a kind of the other, or another name for it.
    fn are_akin(&self, one: &Gist, other: &Gist) -> bool {
        if one.is_empty() || other.is_empty() {
            return false;
        }
        let is_kind_of = |kind: &Gist, class: &Gist| {
            kind.is_within(class)
                || self.definitions.iter().any(|definition| {
                    definition.term.gist().is_within(kind)
                        && noun_phrase::whole(&definition.meaning).gist().meets(&class.without(kind))
                })
        };
        is_kind_of(one, other) || is_kind_of(other, one)
    }

    /// A thing that the chunk dwells on is a better lure than one that it mentions in passing.
    fn prominence(&self, other: &Answer) -> i32 {
        if !matches!(other.shape, Shape::Thing(_)) {
            return 0;
        }
        let mentions = self.chunk.sentences.iter().filter(|sentence| other.gist.is_within(&sentence.gist)).count();
        let is_topic = other.gist.is_within(&self.chunk.title);
        i32::from(mentions > 1) + i32::from(other.tokens.iter().any(|token| token.emphasised)) - 2 * i32::from(is_topic)
    }
}

/// How alike the two are in kind. `None` if they could not answer the same question.
fn likeness(draft: &Draft, other: &Answer) -> Option<i32> {
    let right = &draft.answer;
    let same_slot = 2 * i32::from(right.slot.is_some() && right.slot == other.slot);
    let is_negative = |answer: &Answer| answer.tokens.has_class(Class::Negative);
    let polarity = -3 * i32::from(is_negative(other) && !is_negative(right));
    match (right.shape, other.shape) {
        (Shape::Thing(sort), Shape::Thing(other_sort)) if sort == other_sort => {
            Some(same_slot + thing_likeness(draft, other, sort)?)
        }
        (Shape::Predicate { past, .. }, Shape::Predicate { past: other_past, .. }) if past == other_past => {
            let is_action = |answer: &Answer| {
                answer.tokens.iter().any(|verb| verb.tag == Tag::Verb && !verb.is(Class::Stative))
                    && !answer.tokens.before(2).has_tag(&[Tag::Auxiliary])
            };
            let same_kind = if is_action(right) == is_action(other) { 0 } else { -3 };
            Some(same_slot + same_kind + polarity + subject_likeness(right, other))
        }
        (Shape::Meaning, Shape::Meaning) => Some(if right.is_plural() == other.is_plural() { 1 } else { -3 }),
        (Shape::Count, Shape::Count) => {
            (right.tokens.iter().any(Token::is_numeral) == other.tokens.iter().any(Token::is_numeral)).then_some(1)
        }
        (shape, other_shape) => (shape == other_shape).then_some(same_slot + polarity),
    }
}

fn subject_likeness(right: &Answer, other: &Answer) -> i32 {
    2 * i32::from(right.about.meets(&other.about)) - 1
}

fn thing_likeness(draft: &Draft, other: &Answer, sort: Sort) -> Option<i32> {
    let right = &draft.answer;
    let same_number = right.is_plural() == other.is_plural();
    if draft.needs_agreement && !same_number {
        return None;
    }
    let both = |test: fn(&Token) -> bool| (right.head().is_some_and(test), other.head().is_some_and(test));
    let is_sibling = right.head().is_some_and(|head| other.head().is_some_and(|other| other.stem == head.stem));
    let is_quantified = other.tokens.first().is_some_and(|first| first.tag == Tag::Determiner && !first.is_article())
        || other.tokens.has_class(Class::Relational);
    let same_field = |test| match both(test) {
        (true, true) => 1,
        (false, false) => 0,
        _ => -1,
    };
    let same_determiner = (right.tokens.tag_at(0) == Tag::Determiner) == (other.tokens.tag_at(0) == Tag::Determiner);
    Some(
        i32::from(is_sibling) + i32::from(sort != Sort::Common) + i32::from(same_number) + i32::from(same_determiner)
            - 3
            + same_field(|head| head.is(Class::Place))
            + same_field(|head| inflection::looks_like_process(&head.word))
            - 3 * i32::from(is_quantified),
    )
}

/// If only one option repeats the question's words, a learner can pick it, or rule it out, without thinking.
fn overlap_balance(draft: &Draft, other: &Answer) -> i32 {
    match (draft.answer.gist.meets(&draft.cue), other.gist.meets(&draft.cue)) {
        (true, false) => -4,
        (false, true) => -1,
        _ => 0,
    }
}

fn length_balance(draft: &Draft, other: &[Token]) -> i32 {
    let length =
        |tokens: &[Token]| draft.lead.len() + 10 + tokens.iter().map(|token| token.text.len() + 1).sum::<usize>();
    let (right, wrong) = (length(&draft.answer.tokens), length(other));
    match 100 * right.min(wrong) / right.max(wrong) {
        80.. => 1,
        65.. => 0,
        50.. => -2,
        _ => -5,
    }
}

/// The other phrase, changed to agree with the words that lead into it.
fn fitted(draft: &Draft, other: &Answer) -> Option<Vec<Token>> {
    match (draft.answer.shape, other.shape) {
        (Shape::Predicate { plural, .. }, Shape::Predicate { plural: was_plural, .. }) if plural != was_plural => {
            english::agreeing(&other.tokens, plural)
        }
        _ => Some(other.tokens.clone()),
    }
}

/// The right answer with its one word of direction turned round: "a lower pressure" for "a higher pressure".
fn reversed(draft: &Draft) -> Option<Distractor> {
    let right = &draft.answer.tokens;
    let mut turnable =
        right.iter().enumerate().filter_map(|(index, token)| Some((index, token, token.entry.opposite?)));
    let (index, token, opposite) = turnable.next().filter(|_| turnable.next().is_none())?;
    let (before, after) = (right.before(index), right.after(index + 1));
    let is_comparison = ["er", "est"].iter().any(|ending| token.word.ends_with(ending)) || after.has_word(&["than"]);
    let is_fixed_phrase = token.is_capitalised()
        || before.has_word(&["or"])
        || matches!(after.word_at(0), "or" | "and")
        || before.last().is_some_and(|last| last.word == "no");
    let counts_things = token.is_one_of(&["more", "less"]) && noun_phrase::head(after).is_some_and(Token::is_plural);
    if is_fixed_phrase || counts_things || draft.needs_agreement {
        return None;
    }
    let mut tokens = [before, &[token.replaced_by(opposite)], after].concat();
    if let Some(article) = tokens.get_mut(index.wrapping_sub(1)).filter(|word| word.is_one_of(&["a", "an"])) {
        *article = article.replaced_by(if opposite.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" });
    }
    Some(Distractor { gist: tokens.gist(), tokens, fit: if is_comparison || token.tag == Tag::Verb { 4 } else { 1 } })
}
