//! A phrase that could be an option, with what is needed to find it a partner of the same kind.

use super::fact::Fact;
use super::source::Source;
use crate::english::{Class, Relation, Tag, inflection, noun_phrase};
use crate::text::{Gist, Phrase, Stem, Token};

#[derive(Clone)]
pub struct Answer<'a> {
    pub tokens: Vec<Token>,
    pub gist: Gist,
    pub shape: Shape,
    pub source: Source<'a>,
    /// What it was said of. Two things said of the same subject are both true, and so make no question.
    pub about: Topic,
    /// Where it stood. Phrases from the same slot make the most believable pairs.
    pub slot: Slot,
}

#[derive(Clone, Default)]
pub struct Topic {
    pub phrase: Vec<Token>,
    pub gist: Gist,
    pub head: Option<Stem>,
    /// Whether it is a person or has a name. What they do is seldom believable of a thing.
    pub is_someone: bool,
}

impl Topic {
    pub fn of(phrase: &[Token]) -> Self {
        let head = noun_phrase::head(phrase).and_then(|head| head.stem);
        let is_someone = match Sort::of(phrase) {
            // "The Romans", but not "the Amazon".
            Sort::Name => phrase.word_at(0) != "the" || noun_phrase::is_plural(phrase),
            sort => sort == Sort::Person,
        };
        Self { phrase: phrase.to_vec(), gist: phrase.gist(), head, is_someone }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Unknown,
    Subject,
    /// After this verb or preposition, or, for a predicate, beginning with this verb.
    After(Stem),
    Reason,
    Condition,
    /// A statement of something that happens.
    Event,
}

impl Slot {
    pub fn after(word: Option<&Token>) -> Self {
        let governing = word.filter(|word| word.tag == Tag::Preposition || word.entry.verb.is_some() || word.is_be());
        governing.map_or(Self::Unknown, |word| Self::After(Stem::exact(word.entry.verb.unwrap_or(&word.word))))
    }
}

/// Both options of a question have the same shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    /// "The liver".
    Thing(Sort),
    /// "An organ that cleans the blood".
    Meaning,
    /// "Cleans the blood".
    Predicate {
        plural: bool,
        past: bool,
    },
    /// "Clean the blood", as after "to".
    Aim,
    /// "Cleaning the blood", as after "by".
    Means,
    /// "The liver cleans the blood".
    Statement {
        past: bool,
    },
    Count,
    /// A word that fills a gap.
    Word,
    /// An entry of a table's column, or a description in a list.
    Entry(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    Name,
    Person,
    Literal,
    Time,
    Year,
    Quantity,
    Activity,
    Common,
}

impl Sort {
    pub fn of(phrase: &[Token]) -> Self {
        let words = noun_phrase::without_article(phrase);
        match (noun_phrase::head(phrase), words) {
            (_, [year] | [year, _]) if is_year(year) && words.after(1).iter().all(Token::is_capitalised) => Self::Year,
            _ if phrase.tag_at(0) == Tag::Gerund => Self::Activity,
            _ if words.first().is_some_and(Token::is_numeral) => Self::Quantity,
            (Some(head), _) if head.is_literal() || words.first().is_some_and(Token::is_literal) => Self::Literal,
            (Some(head), _) if head.is(Class::Time) => Self::Time,
            (Some(head), _) if head.is_capitalised() && head.text.chars().nth(1).is_some_and(char::is_lowercase) => {
                Self::Name
            }
            (Some(head), _)
                if head.is(Class::Person) || inflection::ends_with_any(&head.word, &["ologist", "ologists"]) =>
            {
                Self::Person
            }
            _ => Self::Common,
        }
    }
}

fn is_year(token: &Token) -> bool {
    let digits = token.word.trim_end_matches('s');
    (3..=4).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> Answer<'a> {
    pub fn new(tokens: &[Token], shape: Shape, source: Source<'a>) -> Self {
        Self {
            tokens: tokens.to_vec(),
            gist: tokens.gist(),
            shape,
            source,
            about: Topic::default(),
            slot: Slot::Unknown,
        }
    }

    pub fn thing(phrase: &[Token], source: Source<'a>) -> Self {
        Self::new(phrase, Shape::Thing(Sort::of(phrase)), source)
    }

    /// Part of what `fact` says about its subject.
    pub fn said_in(fact: &Fact<'a>, tokens: &[Token], shape: Shape) -> Self {
        let slot = Slot::after(fact.clause.main_verb());

        Self { about: Topic::of(&fact.clause.subject), slot, ..Self::new(tokens, shape, fact.source) }
    }

    pub fn predicate(fact: &Fact<'a>) -> Self {
        let shape = Shape::Predicate { plural: fact.clause.is_plural(), past: fact.clause.is_past() };
        Self::said_in(fact, &fact.clause.predicate(), shape)
    }

    pub fn statement(fact: &Fact<'a>) -> Self {
        let clause = &fact.clause;
        let is_event = !clause.verb_is(Class::Stative)
            && !clause.is_copular()
            && !clause.verb.has_word(&["can", "must", "should"]);
        let slot = if is_event && fact.has_named_subject() { Slot::Event } else { Slot::Unknown };
        let about = clause.link(Relation::Condition).map(|condition| Topic::of(&condition.body)).unwrap_or_default();
        Self { about, slot, ..Self::new(&clause.statement(), Shape::Statement { past: clause.is_past() }, fact.source) }
    }

    pub fn is_plural(&self) -> bool {
        noun_phrase::is_plural(&self.tokens)
    }

    pub fn is_list(&self) -> bool {
        self.tokens.tag_at(noun_phrase::simple(&self.tokens).len()) == Tag::Conjunction
            || self.tokens.has_tag(&[Tag::Comma])
    }

    pub fn head(&self) -> Option<&Token> {
        noun_phrase::head(&self.tokens)
    }
}
