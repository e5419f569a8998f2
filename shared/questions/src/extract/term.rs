//! The noun phrases that a gap can stand for.

use std::ops::Range;

use super::source::Source;
use crate::english::{Class, Tag, inflection, noun_phrase};
use crate::text::{Phrase, Stem, Token};

const LONGEST_TERM: usize = 3;

/// A noun phrase where it stands in a sentence.
pub struct Term<'a> {
    pub before: &'a [Token],
    pub phrase: &'a [Token],
    pub after: &'a [Token],
    pub source: Source<'a>,
}

pub fn terms<'a>(words: &'a [Token], source: Source<'a>) -> Vec<Term<'a>> {
    let term = |(before, phrase): (&[Token], &[Token])| {
        // Of "the `sort` command", only the name is asked for.
        let literal = phrase.iter().position(Token::is_literal);
        let (start, length) = literal.map_or((before.len(), phrase.len()), |at| (before.len() + at, 1));
        Term {
            before: words.before(start),
            phrase: words.after(start).before(length),
            after: words.after(start + length),
            source,
        }
    };
    noun_phrase::each_simple(words).into_iter().map(term).filter(Term::is_name).collect()
}

impl Term<'_> {
    pub fn core(&self) -> &[Token] {
        noun_phrase::core(self.phrase)
    }

    fn is_name(&self) -> bool {
        let core = self.core();
        (1..=LONGEST_TERM).contains(&core.len())
            && !noun_phrase::is_vague(core)
            && !core.has_class(Class::Relational)
            && !core.has_class(Class::Document)
            && !core.has_word(&["one", "ones", "multiple", "term", "word"])
            && !core.iter().any(|word| word.word.contains(['/', '.']))
            && !core.has_tag(&[Tag::Comma, Tag::Conjunction, Tag::Adverb])
            && core.last().is_some_and(|head| !head.is(Class::Adjective) && !head.is_possessive())
            // "A cell divides" can be mistaken for a phrase.
            && !(self.is_plural() && matches!(self.phrase.word_at(0), "a" | "an" | "each" | "every"))
    }

    /// A sibling could join a list, or a run of examples, and leave the statement true.
    pub fn is_listed(&self) -> bool {
        self.before.last().is_some_and(|last| last.is_one_of(&["and", "or"]))
            || self.before.has_word(&["such", "including", "include", "includes", "like"])
            || matches!(self.after.word_at(0), "and" | "or")
            || self.after.opens_with(&[",", "or"])
            || self.after.opens_with(&[",", "and"]) && self.before.last().is_some_and(|last| last.tag == Tag::Comma)
            || noun_phrase::continues_list(self.after)
    }

    pub fn is_subject(&self) -> bool {
        let is_governed = self.before.last().is_some_and(|last| last.stem.is_some() || last.tag == Tag::Preposition);
        !is_governed && self.after.before(2).has_finite_verb()
    }

    pub fn is_code(&self) -> bool {
        self.phrase.iter().any(Token::is_literal)
    }

    /// The "command" of "the `sort` command".
    pub fn role(&self) -> Option<Stem> {
        self.after.first().filter(|noun| noun.tag == Tag::Noun && self.is_code())?.stem
    }

    fn is_plural(&self) -> bool {
        self.core().last().is_some_and(Token::is_plural)
    }

    pub fn has_indefinite_article(&self) -> bool {
        matches!(self.phrase.word_at(0), "a" | "an")
    }

    /// This term as it would be written in the place of `other`, if its number and its article allow.
    pub fn in_place_of(&self, other: &Self) -> Option<Vec<Token>> {
        let (head, modifiers) = self.core().split_last()?;
        let is_bare = |term: &Self| term.core().len() == term.phrase.len();
        match (self.is_plural(), other.is_plural()) {
            (true, true) => Some(self.core().to_vec()),
            (false, true) if self.has_indefinite_article() && !head.is_literal() => {
                Some([modifiers, &[head.replaced_by(&inflection::with_s(&head.text))]].concat())
            }
            (false, false) if other.has_indefinite_article() && !is_bare(self) => {
                Some(self.phrase.to_vec()).filter(|phrase| phrase.first().is_some_and(Token::is_article))
            }
            (false, false) if is_bare(self) == is_bare(other) => Some(self.core().to_vec()),
            _ => None,
        }
    }

    /// What is taken out. "A" or "an" goes with the term, since it could tell which option fits.
    pub fn span(&self) -> Range<usize> {
        let end = self.before.len() + self.phrase.len();
        let length = self.core().len() + usize::from(self.has_indefinite_article());
        end - length..end
    }
}
