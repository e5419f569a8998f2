//! Which things of a chunk are of one kind and yet distinct. What is said of one is then likely false of the other.

use super::definitions::Definition;
use super::usage::Usage;
use crate::english::{Class, Tag, noun_phrase};
use crate::text::{Gist, Kind, Phrase, Token};

const LONGEST_LIST: usize = 6;
const LONGEST_TERM: usize = 3;

/// How surely two things are siblings, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    None,
    /// Listed together, or two names in code. Much is true of both.
    Listed,
    /// Each has its own definition, or they are two kinds of one thing.
    Distinguished,
    /// Opposites, or set against each other by the text.
    Contrasted,
}

pub struct Siblings<'a> {
    usage: &'a Usage<'a>,
    listed: Vec<(Gist, Gist)>,
    contrasted: Vec<(Gist, Gist)>,
    defined: Vec<Gist>,
}

impl<'a> Siblings<'a> {
    pub fn new(usage: &'a Usage<'a>, definitions: &[Definition]) -> Self {
        let sentences = || usage.chunk.sentences.iter().map(|sentence| sentence.plain.as_slice());
        let defined = definitions.iter().map(|definition| name(&definition.term));
        Self {
            usage,
            listed: sentences().flat_map(listed).collect(),
            contrasted: sentences().flat_map(contrasted).collect(),
            defined: defined.chain(sentences().filter(|words| words.has_finite_verb()).flat_map(stressed)).collect(),
        }
    }

    pub fn tie(&self, one: &[Token], other: &[Token]) -> Tie {
        let (one, other) = (noun_phrase::core(one), noun_phrase::core(other));
        let (Some(head), Some(other_head)) = (one.last(), other.last()) else { return Tie::None };
        let (gist, other_gist) = (one.gist(), other.gist());
        let has_pair = |pairs: &[(Gist, Gist)]| {
            pairs.iter().any(|(a, b)| (a, b) == (&gist, &other_gist) || (b, a) == (&gist, &other_gist))
        };
        let same_head = head.stem == other_head.stem;
        let are_opposed = one.iter().any(|word| word.entry.opposite.is_some_and(|it| other.has_word(&[it])));
        let is_kind = |phrase: &[Token]| {
            self.usage.is_established(phrase) && !noun_phrase::is_vague(phrase.before(phrase.len() - 1))
        };
        if gist.is_within(&other_gist) || other_gist.is_within(&gist) {
            Tie::None
        } else if are_opposed && (same_head || one.len() == 1 && other.len() == 1) {
            Tie::Contrasted
        } else if noun_phrase::may_be_same(one, other) {
            Tie::None
        } else if has_pair(&self.contrasted) {
            Tie::Contrasted
        } else if self.is_defined(one) && self.is_defined(other) || same_head && is_kind(one) && is_kind(other) {
            Tie::Distinguished
        } else if has_pair(&self.listed) || one.len() == 1 && other.len() == 1 && is_like_code(head, other_head) {
            Tie::Listed
        } else {
            Tie::None
        }
    }

    pub fn is_defined(&self, phrase: &[Token]) -> bool {
        self.defined.contains(&name(phrase))
    }
}

fn name(phrase: &[Token]) -> Gist {
    noun_phrase::core(phrase).gist()
}

fn is_like_code(one: &Token, other: &Token) -> bool {
    let form = |code: &Token| (code.text.starts_with(char::is_uppercase), code.text.starts_with(char::is_alphabetic));
    one.kind == Kind::Code && other.kind == Kind::Code && form(one) == form(other)
}

/// The noun phrases that are emphasised on their own, and not as part of a longer stretch.
fn stressed(words: &[Token]) -> Vec<Gist> {
    let is_term = |(before, phrase): &(&[Token], &[Token])| {
        let core = noun_phrase::core(phrase);
        let mut neighbours = before.last().into_iter().chain(words.get(before.len() + phrase.len()));
        core.len() <= LONGEST_TERM
            && core.first().is_some_and(|first| first.emphasised)
            && !noun_phrase::is_vague(core)
            && neighbours.all(|word| !word.emphasised || word.kind == Kind::Mark)
    };
    noun_phrase::each_simple(words).into_iter().filter(is_term).map(|(_, phrase)| name(phrase)).collect()
}

/// Every two items of each list, such as "iron, tin and lead".
fn listed(words: &[Token]) -> Vec<(Gist, Gist)> {
    let mut pairs = Vec::new();
    for (_, list) in noun_phrase::all(words) {
        let list = list.rsplit(|token| token.word == "of").next().unwrap_or_default();
        let items = list.split(|token| token.is_one_of(&[",", "and", "or"])).map(name);
        let items: Vec<_> = items.filter(|item| !item.is_empty()).take(LONGEST_LIST).collect();
        for (index, item) in items.iter().enumerate() {
            pairs.extend(items.iter().take(index).map(|earlier| (earlier.clone(), item.clone())));
        }
    }
    pairs
}

/// The two sides of each "unlike", "whereas", "rather than" and the like.
fn contrasted(words: &[Token]) -> Vec<(Gist, Gist)> {
    let phrases = noun_phrase::each_simple(words);
    let pair = |(index, &(before, phrase)): (usize, &(&[Token], &[Token]))| {
        let marker = before.after(before.len().saturating_sub(2));
        let (_, rival) = match (marker.word_at(0), marker.last()?.word.as_str()) {
            ("rather", "than") | ("instead", "of") | ("opposed", "to") | ("," | "but", "not") | (_, "versus") => {
                phrases.get(index.checked_sub(1)?)
            }
            (_, "unlike") | ("contrast", "to") if index == 0 => {
                phrases.iter().find(|(before, _)| before.has_tag(&[Tag::Comma]))
            }
            (_, "than" | "whereas") | (",", "while") => phrases.first(),
            _ => None,
        }?;
        (!phrase.has_class(Class::Relational)).then(|| (name(rival), name(phrase)))
    };
    phrases.iter().enumerate().filter_map(pair).collect()
}
