//! Whether a phrase from elsewhere in the chunk is really a wrong answer. In doubt, it is not.

use super::answer::{Answer, Shape, Slot, Sort, Topic};
use super::definitions::Definition;
use super::draft::Draft;
use super::fact::Fact;
use super::siblings::{Siblings, Tie};
use super::usage::Usage;
use crate::english::{Class, noun_phrase};
use crate::text::{Gist, Phrase, Sentence, Token};

pub struct Evidence<'a> {
    pub usage: &'a Usage<'a>,
    pub siblings: Siblings<'a>,
    /// Everything that the chunk says: its sentences, and its facts with their pronouns resolved.
    statements: Vec<Gist>,
    /// Pairs of which one is a kind of the other, or another name for it.
    kin: Vec<(Gist, Gist)>,
}

impl<'a> Evidence<'a> {
    pub fn new(usage: &'a Usage<'a>, facts: &[Fact], definitions: &[Definition]) -> Self {
        let resolved: Vec<_> = facts.iter().map(|fact| fact.clause.statement()).collect();
        let statements = || usage.chunk.sentences.iter().map(|sentence| &sentence.written).chain(&resolved);
        Self {
            usage,
            siblings: Siblings::new(usage, definitions),
            statements: statements().map(|words| words.gist()).collect(),
            kin: statements().flat_map(|words| kin(words)).collect(),
        }
    }

    pub fn is_wrong(&self, draft: &Draft, other: &Answer) -> bool {
        let right = &draft.answer;
        let news = other.gist.without(&right.gist).without(&draft.cue);
        // One option inside the other is a wider or a narrower way to say the same.
        if news.is_empty() || right.gist.is_within(&other.gist) || self.are_related(&right.about, &other.about) {
            return false;
        }
        let (here, there) = (right.source.sentence, other.source.sentence);
        let told = right.gist.with(&draft.cue);
        match right.shape {
            Shape::Thing(_) => self.is_other_thing(draft, other, news),
            Shape::Count | Shape::Word | Shape::Entry(_) => here.index != there.index,
            Shape::Statement { .. } => {
                // The next sentence often goes on with the same explanation.
                let is_next = here.index.abs_diff(there.index) < 2 && here.paragraph == there.paragraph;
                let goes_on = is_next && other.about.gist.is_empty() && other.gist.meets(&right.gist);
                here.index != there.index
                    && !goes_on
                    && other.gist.shared(&told) < 3
                    && !other.gist.is_covered_by(&told, 60)
            }
            Shape::Meaning | Shape::Predicate { .. } | Shape::Aim | Shape::Means => {
                let is_said_too =
                    self.says(|said| right.about.gist.is_covered_by(said, 100) && news.is_covered_by(said, 60));
                let is_elsewhere = !is_said_too && !news.is_covered_by(&here.gist, 50);
                let is_same_deed =
                    right.slot == other.slot && right.gist.shared(&other.gist) > 1 && right.gist.len() > 3;
                // What acts on a thing and what the thing then does are one event, and either might be said of both.
                let is_same_event = other.about.gist.is_covered_by(&right.gist, 100) && right.shape != Shape::Meaning;
                let is_same_aim = right.shape == Shape::Aim && right.gist.len() <= 3 && right.gist.meets(&other.gist);
                (is_elsewhere && !is_same_deed && !is_same_event && !is_same_aim || is_contrasted(draft, other))
                    && !other.gist.is_covered_by(&told, 70)
            }
        }
    }

    fn is_other_thing(&self, draft: &Draft, other: &Answer, news: Gist) -> bool {
        let right = &draft.answer;
        let [core, other_core] = [right, other].map(|answer| noun_phrase::simple(&answer.tokens).gist());
        let is_same_core =
            core != other_core && (core.is_covered_by(&other_core, 100) || other_core.is_covered_by(&core, 100));
        let is_reworded = core.shared(&other_core) > 1 && right.tokens.len() != other.tokens.len();
        // "Tall trees" and "old trees" may be the same trees.
        let is_same_head = right.head().map(|head| head.stem) == other.head().map(|head| head.stem)
            && matches!(right.shape, Shape::Thing(Sort::Common));
        let may_overlap = is_same_head && self.siblings.tie(&right.tokens, &other.tokens) == Tie::None;
        let name = Some(Gist::of(other.head())).filter(|head| head.is_covered_by(&news, 100)).unwrap_or(news);
        let is_said_too = self.says(|said| name.meets(said) && draft.cue.is_covered_by(said, 60));
        let is_elsewhere = !is_said_too && !name.meets(&right.source.sentence.gist);
        (is_elsewhere || is_contrasted(draft, other))
            && !is_same_core
            && !noun_phrase::may_be_same(&right.tokens, &other.tokens)
            && !may_overlap
            && !is_reworded
            && !self.are_akin(&right.gist, &other.gist)
    }

    /// Whether a sentence other than `here` says much of `context` about `thing`.
    pub fn says_elsewhere(&self, here: &Sentence, thing: &Gist, context: &Gist) -> bool {
        let mut others = self.usage.chunk.sentences.iter().filter(|other| other.index != here.index);
        others.any(|other| thing.is_within(&other.gist) && context.is_covered_by(&other.gist, 40))
    }

    fn says(&self, test: impl Fn(&Gist) -> bool) -> bool {
        self.statements.iter().any(test)
    }

    /// "Hard rock" and "soft rock" are rivals. "Rock" and "the rock's surface" are too close to tell apart.
    fn are_related(&self, one: &Topic, other: &Topic) -> bool {
        one.gist.meets(&other.gist) && one.head != other.head || self.are_akin(&one.gist, &other.gist)
    }

    pub fn are_akin(&self, one: &Gist, other: &Gist) -> bool {
        if one.is_empty() || other.is_empty() {
            return false;
        }
        let (only_one, only_other) = (one.without(other), other.without(one));
        let joins = |(left, right): &(Gist, Gist)| {
            left.meets(&only_one) && right.meets(&only_other) || left.meets(&only_other) && right.meets(&only_one)
        };
        only_one.is_empty() || only_other.is_empty() || self.kin.iter().any(joins)
    }
}

/// One sentence says both, in the same words, of two subjects: "mass is in kilograms, whereas weight is in newtons".
fn is_contrasted(draft: &Draft, other: &Answer) -> bool {
    let right = &draft.answer;
    let is_parallel = other.slot == right.slot
        && other.slot != Slot::Unknown
        && other.source.sentence.index == right.source.sentence.index;
    is_parallel && !other.about.gist.is_empty() && !right.about.gist.is_empty() && !right.about.gist.meets(&other.gist)
}

/// What stands on either side of each "such as", "is a", "called" or opening bracket.
fn kin(words: &[Token]) -> Vec<(Gist, Gist)> {
    let is_boundary = |token: &Token| {
        token.entry.is_any(&[Class::Preposition, Class::Relative, Class::Subordinator]) && token.word != "of"
    };
    let pair = |index: usize| {
        let (before, rest) = words.cut(index);
        let (marker, after) = rest.split_first()?;
        let is_list = marker.is_one_of(&["as", "like", "including", "include", "includes", "called", "(", ":", "—"]);
        let is_alias = marker.word == "," && matches!(after.word_at(0), "or" | "a" | "an");
        let is_class =
            marker.is_be() && !after.before(2).iter().any(|next| next.is(Class::ParticipleForm) || next.word == "than");
        let left = before.iter().rev().filter(|token| token.stem.is_some()).take(if is_class { 4 } else { 2 });
        (is_list || is_alias || is_class)
            .then(|| (Gist::of(left), after.before(after.run_of(|token| !is_boundary(token))).gist()))
    };
    (1..words.len()).filter_map(pair).collect()
}
