//! A parsed clause, and the forms that it takes in a question.

use super::{Class, Tag, inflection, is_past, noun_phrase};
use crate::text::{Kind, Phrase, Token};

/// "In winter (setting), bears (subject) usually sleep (verb) in dens (complement) because food is scarce (link)."
#[derive(Debug, Clone, Default)]
pub struct Clause {
    pub setting: Vec<Token>,
    pub subject: Vec<Token>,
    /// The verb with its auxiliaries and adverbs.
    pub verb: Vec<Token>,
    pub complement: Vec<Token>,
    pub links: Vec<Link>,
}

/// A subordinate part of a clause.
#[derive(Debug, Clone)]
pub struct Link {
    pub relation: Relation,
    /// "Because", "so that", "when".
    pub opener: Vec<Token>,
    pub body: Vec<Token>,
    pub fronted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    /// "Because ...".
    Reason,
    /// "So that ...".
    Goal,
    /// "In order to ...".
    Purpose,
    /// "If ...", "until ...": the clause is not true without it.
    Condition,
    /// "Although ...": the clause is true without it.
    Contrast,
}

impl Link {
    /// A reason that came before the clause, and was joined to it by "so" or "therefore".
    pub fn reason(body: Vec<Token>) -> Self {
        Self { relation: Relation::Reason, opener: vec![Token::new(Kind::Word, "because")], body, fronted: true }
    }

    pub fn tokens(&self) -> Vec<Token> {
        [self.opener.as_slice(), &self.body].concat()
    }
}

impl Clause {
    pub fn predicate(&self) -> Vec<Token> {
        [self.verb.as_slice(), &self.complement].concat()
    }

    pub fn statement(&self) -> Vec<Token> {
        [self.subject.as_slice(), &self.verb, &self.complement].concat()
    }

    /// The statement with the condition that it depends on.
    pub fn qualified_statement(&self) -> Vec<Token> {
        [self.statement(), self.link(Relation::Condition).map(Link::tokens).unwrap_or_default()].concat()
    }

    pub fn link(&self, relation: Relation) -> Option<&Link> {
        self.links.iter().find(|link| link.relation == relation)
    }

    pub fn main_verb(&self) -> Option<&Token> {
        self.verb.iter().rfind(|token| token.tag != Tag::Adverb)
    }

    pub fn verb_is(&self, class: Class) -> bool {
        self.main_verb().is_some_and(|verb| verb.is(class))
    }

    pub fn is_copular(&self) -> bool {
        self.main_verb().is_some_and(Token::is_be)
    }

    pub fn is_passive(&self) -> bool {
        self.main_verb().is_some_and(|verb| verb.tag == Tag::Participle)
            && self.verb.iter().any(Token::is_be)
            && !self.is_copular()
    }

    pub fn is_past(&self) -> bool {
        self.verb.iter().any(|verb| verb.is_one_of(&["was", "were", "had", "did", "could"]) || self.is_past_verb(verb))
    }

    /// "Cut" is past after a singular subject, where the present would be "cuts".
    fn is_past_verb(&self, verb: &Token) -> bool {
        verb.tag == Tag::Verb
            && is_past(verb)
            && !(verb.is(Class::BaseForm) && verb.entry.verb == Some(&verb.word) && self.is_plural())
    }

    pub fn is_negative(&self) -> bool {
        let main = self.complement.before(self.complement.run_of(|token| token.tag != Tag::Relative));
        [self.subject.before(1), &self.verb, main].iter().any(|part| part.has_class(Class::Negative))
    }

    pub fn is_plural(&self) -> bool {
        match self.verb.iter().find(|token| token.tag != Tag::Adverb) {
            Some(verb) if verb.is_one_of(&["are", "were", "have", "do"]) => true,
            Some(verb) if verb.word.ends_with('s') && !verb.is(Class::BaseForm) => false,
            Some(verb) if verb.tag == Tag::Verb && !is_past(verb) => true,
            _ => noun_phrase::is_plural(&self.subject),
        }
    }

    /// The form of "do" that would ask about this clause.
    pub fn do_form(&self) -> &'static str {
        match (self.is_past(), self.is_plural()) {
            (true, _) => "did",
            (_, true) => "do",
            _ => "does",
        }
    }

    /// Subject and verb in question order: "can cells divide", "does water expand". `None` if the verb is not listed.
    pub fn inverted(&self) -> Option<Vec<Token>> {
        let (adverbs, verbs) = self.verb.cut(self.verb.run_of(|token| token.tag == Tag::Adverb));
        let (finite, rest) = verbs.split_first()?;
        let mut tokens = if finite.tag == Tag::Auxiliary {
            [std::slice::from_ref(finite), &self.subject, adverbs, rest].concat()
        } else {
            let base = finite.replaced_by(finite.entry.verb?);
            [
                &[Token { tag: Tag::Auxiliary, ..Token::new(Kind::Word, self.do_form()) }][..],
                &self.subject,
                adverbs,
                &[base],
                rest,
            ]
            .concat()
        };
        // "Cannot" comes apart around the subject.
        tokens.iter_mut().filter(|token| token.word == "not").for_each(|not| not.follows_space = true);
        Some(tokens)
    }
}

/// A predicate with its verb changed to suit a subject of the other number.
pub fn agreeing(predicate: &[Token], plural: bool) -> Option<Vec<Token>> {
    let (adverbs, verbs) = predicate.cut(predicate.run_of(|token| token.tag == Tag::Adverb));
    let (verb, rest) = verbs.split_first()?;
    let word = match (verb.word.as_str(), plural) {
        // "They are a gas" would not do.
        _ if verb.is_be() && !noun_phrase::simple(rest).is_empty() => return None,
        ("is" | "are", _) => if plural { "are" } else { "is" }.to_owned(),
        ("was" | "were", _) => if plural { "were" } else { "was" }.to_owned(),
        _ if verb.is(Class::Modal) || is_past(verb) && !verb.is(Class::BaseForm) => verb.word.clone(),
        (_, true) => verb.entry.verb?.to_owned(),
        (_, false) => inflection::with_s(verb.entry.verb?),
    };
    Some([adverbs, &[verb.replaced_by(&word)], rest].concat())
}
