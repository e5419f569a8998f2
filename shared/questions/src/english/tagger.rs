//! Gives each token its part of speech, from left to right.
//!
//! Most of the work is telling nouns from verbs, as in "the stack stores values". The tagger counts how many clauses
//! still lack a verb, and gives the place to the likeliest word that agrees with the subject.

use super::guess::{
    agrees, best_rival, can_be_finite, clause_follows, is_adverb, is_comparative, is_participle, is_past, is_sure_verb,
    opens_object, verb_odds,
};
use super::inflection::{ends_with_any, looks_like_adjective};
use super::{Class, noun_phrase};
use crate::text::{Kind, Phrase, Token};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    Determiner,
    Pronoun,
    Preposition,
    /// The "to" of an infinitive.
    To,
    Conjunction,
    Subordinator,
    /// "That", "which", "how" and the like, which open a clause inside a clause.
    Relative,
    /// A finite verb that can go in front of its subject: "is", "can", or the "has" of "has grown".
    Auxiliary,
    /// Any other finite verb.
    Verb,
    Infinitive,
    Participle,
    Gerund,
    Adverb,
    Adjective,
    Noun,
    Number,
    Comma,
    Mark,
}

pub fn tag(sentence: &mut [Token]) {
    let mut verbs_due = 1_usize;
    let mut clause_start = 0;
    for index in 0..sentence.len() {
        let Some((before, [token, after @ ..])) = sentence.split_at_mut_checked(index) else { return };
        token.tag = Context { before, token, after, subject: before.after(clause_start), verbs_due }.tag();
        let follows_comma = before.last().is_some_and(|last| last.tag == Tag::Comma);
        verbs_due = match token.tag {
            Tag::Auxiliary | Tag::Verb => verbs_due.saturating_sub(1),
            Tag::Subordinator | Tag::Relative => verbs_due + 1,
            Tag::Conjunction if follows_comma || token.is_one_of(&["but", "so"]) => verbs_due.max(1),
            Tag::Mark if token.is_one_of(&[";", ":", "—"]) => 1,
            _ => verbs_due,
        };
        if matches!(token.tag, Tag::Subordinator | Tag::Relative | Tag::Comma | Tag::Mark) {
            clause_start = index + 1;
        }
    }
}

struct Context<'a> {
    /// Already tagged.
    before: &'a [Token],
    token: &'a Token,
    /// Not yet tagged.
    after: &'a [Token],
    /// The end of `before`, from where the current clause began.
    subject: &'a [Token],
    verbs_due: usize,
}

impl Context<'_> {
    fn tag(&self) -> Tag {
        match self.token.kind {
            Kind::Mark if self.token.word == "," => Tag::Comma,
            Kind::Mark => Tag::Mark,
            Kind::Code | Kind::Maths | Kind::Quotation => Tag::Noun,
            Kind::Word => self.grammar_word().or_else(|| self.verb()).unwrap_or_else(|| self.noun_or_adjective()),
        }
    }

    /// The nearest earlier token that is not an adverb.
    fn previous(&self) -> Option<&Token> {
        self.before.iter().rfind(|token| token.tag != Tag::Adverb)
    }

    fn previous_tag(&self) -> Tag {
        self.previous().map_or(Tag::Mark, |token| token.tag)
    }

    /// What follows, after any adverbs.
    fn ahead(&self) -> &[Token] {
        self.after.after(self.after.run_of(is_adverb))
    }

    fn grammar_word(&self) -> Option<Tag> {
        let token = self.token;
        let next_is = |class| self.ahead().first().is_some_and(|next| next.is(class));
        let is_name = token.is_capitalised() && !self.before.is_empty();
        let after_article = self.before.last().is_some_and(|last| last.is_article() && last.tag == Tag::Determiner);
        Some(match token.word.as_str() {
            _ if token.is_numeral() || token.is(Class::Number) => Tag::Number,
            _ if is_name => Tag::Noun,
            "is" | "are" | "was" | "were" | "am" => Tag::Auxiliary,
            "be" => Tag::Infinitive,
            "been" => Tag::Participle,
            "being" => Tag::Gerund,
            "has" | "have" | "had" if self.previous_tag() != Tag::To && !self.follows_modal() => {
                let is_perfect = next_is(Class::ParticipleForm) || self.ahead().word_at(0) == "been";
                if is_perfect { Tag::Auxiliary } else { Tag::Verb }
            }
            "do" | "does" | "did" if self.after.word_at(0) == "not" || self.after.first().is_some_and(is_sure_verb) => {
                Tag::Auxiliary
            }
            "to" if self.opens_infinitive() => Tag::To,
            "that" => self.that(),
            "so" if self.after.word_at(0) == "that" => Tag::Conjunction,

            "like" if matches!(self.previous_tag(), Tag::Pronoun | Tag::To) || self.follows_modal() => return None,
            "because" if self.after.word_at(0) == "of" => Tag::Preposition,
            "such" if self.after.word_at(0) == "as" => Tag::Preposition,
            "once" if !clause_follows(self.after) => Tag::Adverb,
            "first" | "once" | "so" if self.previous_tag() == Tag::Auxiliary => Tag::Adverb,
            _ if after_article && token.entry.is_any(&[Class::Preposition, Class::Modal]) => Tag::Noun,
            _ if token.is(Class::Subordinator) && (!token.is(Class::Preposition) || clause_follows(self.after)) => {
                Tag::Subordinator
            }
            _ if token.is(Class::Modal) => Tag::Auxiliary,
            _ if token.is(Class::Determiner) => Tag::Determiner,
            _ if token.is(Class::Pronoun) => Tag::Pronoun,
            _ if token.is(Class::Preposition) => Tag::Preposition,
            _ if token.is(Class::Conjunction) => Tag::Conjunction,
            _ if token.is(Class::Relative) => Tag::Relative,
            _ if is_adverb(token) => Tag::Adverb,
            _ => return None,
        })
    }

    fn follows_modal(&self) -> bool {
        self.previous()
            .is_some_and(|verb| verb.tag == Tag::Auxiliary && (verb.is(Class::Modal) || verb.entry.verb == Some("do")))
    }

    fn opens_infinitive(&self) -> bool {
        let Some((verb, rest)) = self.ahead().split_first() else { return false };
        let object_follows = rest.first().is_some_and(|next| opens_object(next) || next.stem.is_some());
        let is_verb = if verb.is(Class::BaseForm) {
            verb_odds(verb, rest) > 1 || object_follows && !self.subject.has_word(&["from"])
        } else {
            !verb.entry.is_known() && rest.first().is_some_and(Token::is_article)
        };
        verb.word == "be" || is_verb && !verb.is_capitalised()
    }

    fn that(&self) -> Tag {
        match self.previous_tag() {
            Tag::Preposition | Tag::Mark | Tag::Subordinator => Tag::Determiner,
            Tag::Verb | Tag::Infinitive | Tag::Gerund | Tag::Conjunction | Tag::Comma
                if !clause_follows(self.after) =>
            {
                Tag::Determiner
            }
            _ => Tag::Relative,
        }
    }

    fn verb(&self) -> Option<Tag> {
        let token = self.token;
        let previous = self.previous();
        if self.previous_tag() == Tag::To || self.follows_modal() {
            return Some(Tag::Infinitive);
        }
        if previous.is_some_and(|verb| verb.is_be() || verb.tag == Tag::Auxiliary || verb.entry.verb == Some("get")) {
            return self.non_finite();
        }
        let is_finite = can_be_finite(token, self.after)
            && match self.previous_tag() {
                Tag::Pronoun => previous
                    .is_some_and(|pronoun| self.verbs_due > 0 || !pronoun.is_one_of(&["it", "them", "us", "you"])),
                Tag::Relative => {
                    verb_odds(token, self.after) > 1 && !self.after.first().is_some_and(is_sure_verb)
                        || self.is_verb_of_relative()
                }
                Tag::Noun | Tag::Number => self.is_verb_of_subject(),
                Tag::Determiner => previous.is_some_and(|word| word.word == "this") && token.is(Class::ThirdPersonForm),
                Tag::Participle | Tag::Adjective | Tag::Verb => {
                    self.verbs_due > 0 && token.is(Class::Verb) && !is_participle(token)
                }
                Tag::Conjunction | Tag::Comma => return self.coordinated_verb().or_else(|| self.non_finite()),
                Tag::Mark => return self.subjectless().or_else(|| self.non_finite()),
                _ => false,
            };
        if is_finite { Some(Tag::Verb) } else { self.bare_infinitive().or_else(|| self.non_finite()) }
    }

    fn is_verb_of_relative(&self) -> bool {
        self.previous().is_some_and(|relative| relative.is_one_of(&["that", "which", "who"]))
            && self.before.iter().rev().nth(1).is_some_and(|noun| matches!(noun.tag, Tag::Noun | Tag::Comma))
            && !self.after.first().is_some_and(is_sure_verb)
    }

    fn is_verb_of_subject(&self) -> bool {
        let token = self.token;
        let Some(noun) = self.previous().filter(|noun| !noun.is_possessive()) else { return false };
        let ends_setting = self.subject.tag_at(0) == Tag::Preposition && self.after.word_at(0) == ",";
        if ends_setting || noun.tag == Tag::Number && !token.is(Class::Verb) && !is_past(token) {
            return false;
        }
        let odds = verb_odds(token, self.after);
        if self.verbs_due == 0 {
            // A clause with no word to open it: "the energy plants need", or "it cools and rain falls".
            let follows_and = matches!(self.before, [.., last, and, _] if and.word == "and" && last.tag != Tag::Noun);
            return odds + i32::from(follows_and) > 2 && agrees(token, noun.is_plural()) && !self.has_causative();
        }
        // Inside a relative clause, a later verb belongs to the clause outside.
        let rival = best_rival(token, self.after, if self.verbs_due > 1 { 1 } else { self.after.len() });
        let has_far_subject = odds > 2 && !is_past(token) && (noun.is_literal() || self.subject.has_finite_verb());
        if agrees(token, noun_phrase::is_plural(self.subject)) || agrees(token, noun.is_plural()) || has_far_subject {
            // "Price controls cause shortages": with no article, the first word is likelier to describe the second.
            let is_compound = self.subject.len() == 1
                && self.after.before(1).has_class(Class::BaseForm)
                && self.after.get(1).is_some_and(|object| object.stem.is_some());
            odds > rival || odds == rival && odds > 1 && !is_compound
        } else {
            is_past(token) && !self.reads_as_participle(rival)
        }
    }

    /// "Crops grown in shade need water": a past form may only describe the subject, and leave the verb to come.
    fn reads_as_participle(&self, rival: i32) -> bool {
        let is_present = |verb: &Token| {
            verb.is_one_of(&["is", "are", "has", "can", "will"]) || verb.tag == Tag::Verb && !is_past(verb)
        };
        let by_context = match self.after.first() {
            Some(next) if next.word == "by" => true,
            Some(next) if next.is(Class::Preposition) => {
                rival > 1 || self.before.iter().chain(self.after).any(is_present)
            }
            Some(next) if opens_object(next) => rival > 4,
            _ => rival > 2,
        };
        is_participle(self.token) && by_context
    }

    fn has_causative(&self) -> bool {
        self.subject
            .iter()
            .any(|verb| matches!(verb.entry.verb, Some("let" | "help" | "make")) && verb.tag != Tag::Noun)
    }

    /// The "grow" of "helps plants grow".
    fn bare_infinitive(&self) -> Option<Tag> {
        let after_object =
            matches!(self.previous_tag(), Tag::Noun | Tag::Pronoun) || self.previous()?.entry.verb == Some("help");
        let is_verb = self.token.is(Class::BaseForm) && verb_odds(self.token, self.after) > 1;
        (is_verb && after_object && self.has_causative()).then_some(Tag::Infinitive)
    }

    /// A verb after "and" or a comma takes the part of the last verb of the same form.
    fn coordinated_verb(&self) -> Option<Tag> {
        let token = self.token;
        let odds = verb_odds(token, self.after);
        if odds < 2 && !is_past(token) || self.after.first().is_some_and(is_sure_verb) {
            return None;
        }
        let same_form = |earlier: &&Token| match earlier.tag {
            Tag::Auxiliary => {
                !is_participle(token) && (token.is(Class::ThirdPersonForm) || earlier.word != "is")
                    || earlier.is_one_of(&["was", "were"]) && is_past(token)
            }
            Tag::Verb if is_past(earlier) && is_past(token) => true,
            Tag::Verb => {
                [Class::BaseForm, Class::ThirdPersonForm].iter().any(|&form| earlier.is(form) && token.is(form))
            }
            Tag::Infinitive => token.is(Class::BaseForm),
            Tag::Participle => is_participle(token) && !self.after.first().is_some_and(opens_object),
            _ => false,
        };
        match self.before.iter().rev().find(same_form).map(|earlier| earlier.tag) {
            _ if !can_be_finite(token, self.after) => None,
            Some(Tag::Auxiliary) => Some(Tag::Verb),
            // The verb that follows an aside: "Lava, which is hot, flows".
            None if self.verbs_due > 0 && self.before.iter().filter(|token| token.tag == Tag::Comma).count() > 1 => {
                Some(Tag::Verb)
            }
            None => self.subjectless().filter(|_| self.previous_tag() == Tag::Comma),
            found => found,
        }
    }

    /// A verb with no subject: a command, or an item of a list such as "Stores the key".
    fn subjectless(&self) -> Option<Tag> {
        let names_something = self.after.first().is_some_and(|next| next.is_literal() || next.is_capitalised());
        match verb_odds(self.token, self.after) + i32::from(names_something) {
            3.. if self.token.is(Class::BaseForm) => Some(Tag::Infinitive),
            4.. if self.token.is(Class::ThirdPersonForm) => Some(Tag::Verb),
            _ => None,
        }
    }

    fn non_finite(&self) -> Option<Tag> {
        let token = self.token;
        let before_noun =
            self.after.first().is_some_and(|next| next.stem.is_some() && !is_adverb(next) && !is_sure_verb(next));
        let in_noun_phrase = matches!(self.previous_tag(), Tag::Determiner | Tag::Adjective)
            || self.previous().is_some_and(Token::is_possessive);
        let after_auxiliary = self.previous().is_some_and(|verb| verb.is_be() || verb.tag == Tag::Auxiliary);
        if is_participle(token) && (after_auxiliary || !token.is(Class::BaseForm)) {
            let describes_noun = in_noun_phrase
                || before_noun && !after_auxiliary && self.previous_tag() != Tag::Noun && !token.is(Class::Naming);
            Some(if describes_noun { Tag::Adjective } else { Tag::Participle })
        } else if token.is(Class::GerundForm) || !token.entry.is_known() && ends_with_any(&token.word, &["ing"]) {
            let is_verbal = !in_noun_phrase
                && token.word != "living"
                && (token.entry.is_known()
                    || before_noun
                    || after_auxiliary
                    || self.after.first().is_some_and(opens_object));
            (is_verbal && !self.after.first().is_some_and(is_sure_verb)).then_some(Tag::Gerund)
        } else {
            None
        }
    }

    fn noun_or_adjective(&self) -> Tag {
        let token = self.token;
        let looks_it = !token.entry.is_known() && (looks_like_adjective(&token.word) || is_comparative(token));
        // "A variable is" and "the cold of winter": nothing follows for it to describe.
        let ends_phrase = |next: &Token| {
            let is_its_verb = is_sure_verb(next)
                || token.is(Class::Noun) && next.is(Class::LikelyVerb) && next.is(Class::ThirdPersonForm);
            is_its_verb || next.stem.is_none() && !next.is_one_of(&[",", "and", "or"])
        };
        let stands_alone =
            self.before.last().is_some_and(Token::is_article) && self.after.first().is_none_or(ends_phrase);
        if (token.is(Class::Adjective) || looks_it) && !stands_alone { Tag::Adjective } else { Tag::Noun }
    }
}
