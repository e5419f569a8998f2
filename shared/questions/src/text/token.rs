//! A word, a mark, or a whole span of code or maths.

use super::gist::Stem;
use crate::english::inflection;
use crate::english::{Class, Entry, Tag};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Mark,
    Code,
    Maths,
    /// A few words in quotation marks, which act as one noun.
    Quotation,
}

#[derive(Debug, Clone)]
pub struct Token {
    pub text: String,
    /// A word or mark in lower case, with plain apostrophes. Empty for other kinds, so that code never reads as English.
    pub word: String,
    pub kind: Kind,
    pub entry: Entry,
    /// What it means, if it is not a mark or a word of grammar.
    pub stem: Option<Stem>,
    pub tag: Tag,
    pub follows_space: bool,
    pub emphasised: bool,
    pub linked: bool,
}

impl Token {
    pub fn new(kind: Kind, text: &str) -> Self {
        let word = match kind {
            Kind::Word | Kind::Mark => text.to_lowercase().replace('’', "'"),
            Kind::Code | Kind::Maths | Kind::Quotation => String::new(),
        };
        let entry = Entry::of(&word);
        let (stem, tag) = match kind {
            Kind::Mark => (None, Tag::Mark),
            Kind::Word => (Stem::of_word(&word, entry), Tag::Noun),
            Kind::Code | Kind::Maths | Kind::Quotation => (Some(Stem::exact(text)), Tag::Noun),
        };
        Self {
            text: text.to_owned(),
            word,
            kind,
            entry,
            stem,
            tag,
            follows_space: true,
            emphasised: false,
            linked: false,
        }
    }

    /// Another word in this one's place.
    pub fn replaced_by(&self, word: &str) -> Self {
        Self { tag: self.tag, follows_space: self.follows_space, ..Self::new(Kind::Word, word) }
    }

    pub fn is(&self, class: Class) -> bool {
        self.entry.is(class)
    }

    pub fn is_one_of(&self, words: &[&str]) -> bool {
        words.contains(&self.word.as_str())
    }

    pub fn is_be(&self) -> bool {
        self.is_one_of(&["is", "are", "was", "were", "be", "been", "being", "am"])
    }

    pub fn is_article(&self) -> bool {
        self.is_one_of(&["a", "an", "the"])
    }

    pub fn is_literal(&self) -> bool {
        matches!(self.kind, Kind::Code | Kind::Maths)
    }

    pub fn is_capitalised(&self) -> bool {
        self.kind == Kind::Word && self.text.starts_with(char::is_uppercase)
    }

    pub fn is_numeral(&self) -> bool {
        self.word.starts_with(|c: char| c.is_ascii_digit()) && !self.word.contains(char::is_alphabetic)
    }

    /// "A great idea", but not "the Great Lakes" or "a public good".
    pub fn is_opinion(&self) -> bool {
        self.is(Class::Opinion) && (self.tag == Tag::Adjective || self.word.ends_with("ing")) && !self.is_capitalised()
    }

    pub fn is_possessive(&self) -> bool {
        self.word.ends_with("'s") || self.word.ends_with("s'")
    }

    pub fn is_plural(&self) -> bool {
        let is_acronym = self.text.ends_with('S');
        self.is(Class::Plural) || inflection::looks_plural(&self.word) && !self.is(Class::Singular) && !is_acronym
    }
}
