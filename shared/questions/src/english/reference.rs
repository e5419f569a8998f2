//! Words that lean on other sentences: resolving the safe ones, and spotting the rest.

use super::{Class, Clause, Tag, first_clause, noun_phrase};
use crate::text::{Kind, Phrase, Token};

/// Whether `phrase` makes sense to someone who has read only `context` before it.
pub fn stands_alone(phrase: &[Token], context: &[Token]) -> bool {
    phrase.iter().enumerate().all(|(index, token)| {
        let (before, rest) = phrase.cut(index);
        match pronoun_is_plural(token) {
            Some(plural) => {
                let is_antecedent = |noun: &Token| noun.tag == Tag::Noun && noun.is_plural() == plural;
                // In a predicate, "its" belongs to the subject, and not to a noun that happens to be near.
                let is_subjects = token.tag == Tag::Determiner && phrase.tag_at(0) == Tag::Verb;
                context.iter().any(is_antecedent) || !is_subjects && before.iter().any(is_antecedent)
            }
            // "That value" is clear once a value has been mentioned.
            None if token.tag == Tag::Determiner && is_mentioned(rest.after(1), before, context) => token.word != "my",
            None => !points_elsewhere(token, before, rest.after(1)),
        }
    })
}

fn is_mentioned(phrase: &[Token], before: &[Token], context: &[Token]) -> bool {
    noun_phrase::head(phrase).is_some_and(|head| {
        before.iter().chain(context).any(|earlier| earlier.stem == head.stem && !earlier.is_capitalised())
    })
}

fn pronoun_is_plural(token: &Token) -> Option<bool> {
    match token.word.as_str() {
        "it" | "its" | "itself" | "he" | "him" | "his" | "she" | "her" | "himself" | "herself" => Some(false),
        "they" | "them" | "their" | "themselves" => Some(true),
        _ => None,
    }
}

fn points_elsewhere(token: &Token, before: &[Token], after: &[Token]) -> bool {
    let is_last = after.first().is_none_or(|next| next.kind == Kind::Mark);
    match token.word.as_str() {
        "such" => after.word_at(0) != "as",
        "that" => token.tag == Tag::Determiner,
        "above" | "below" => {
            !matches!(after.tag_at(0), Tag::Determiner | Tag::Number | Tag::Adjective | Tag::Noun)
                || before.last().is_some_and(Token::is_article)
        }
        "so" | "too" | "later" | "instead" | "there" | "both" | "same" | "well" => is_last,
        "we" | "us" if before.len() > 1 && after.is_empty() => true,
        "table" | "step" | "line" | "part" | "unit" => after.tag_at(0) == Tag::Number,
        "other" | "second" | "third" => before.last().is_some_and(|last| last.word == "the"),
        _ => {
            token.linked && token.kind == Kind::Mark
                || token.is(Class::Pointer)
                || token.is(Class::Document) && token.tag == Tag::Noun
        }
    }
}

/// Replaces a subject such as "they" with the subject before it, which is what it nearly always means.
/// Returns whether that came from `previous`, and not from the clause's own opening.
pub fn resolve_subject(clause: &mut Clause, previous: Option<&Clause>) -> bool {
    let [pronoun] = clause.subject.as_slice() else { return false };
    let Some(plural) = pronoun_is_plural(pronoun).filter(|_| !is_dummy_it(clause)) else { return false };
    let opening = clause.links.iter().find(|link| link.fronted).and_then(|link| first_clause(&link.body));
    let opening = opening.filter(|opening| noun_phrase::head(&opening.subject).is_some());
    let fits = |earlier: &&Clause| {
        let is_person = noun_phrase::head(&earlier.subject).map(|head| head.is_capitalised() || head.is(Class::Person));
        earlier.is_plural() == plural
            && is_person.is_some_and(|person| person || pronoun.is_one_of(&["it", "they"]))
            && !has_rival(earlier, plural)
    };
    let Some(earlier) = opening.as_ref().or(previous).filter(fits) else { return false };
    clause.subject.clone_from(&earlier.subject);
    opening.is_none()
}

/// In "plants make seeds; they ...", the pronoun most likely means the plants. After "is called", it means the name.
fn has_rival(earlier: &Clause, plural: bool) -> bool {
    let introduces = |token: &Token| token.emphasised && token.tag == Tag::Noun && token.is_plural() == plural;
    earlier.complement.has_class(Class::Naming)
        || earlier.verb_is(Class::Naming)
        || earlier.complement.iter().any(introduces)
}

/// "It is hard to see", "it takes time".
fn is_dummy_it(clause: &Clause) -> bool {
    let leads_on =
        clause.complement.has_tag(&[Tag::To, Tag::Relative]) && noun_phrase::simple(&clause.complement).is_empty();
    let verb = clause.main_verb().and_then(|verb| verb.entry.verb);
    clause.subject.word_at(0) == "it" && (leads_on || matches!(verb, Some("take" | "seem" | "rain" | "mean" | "turn")))
}

/// What follows an opening such as "this is why", which makes the sentence before it the reason.
pub fn after_consequence(sentence: &[Token]) -> Option<&[Token]> {
    after_opening(
        sentence,
        &["this is why", "that is why", "therefore ,", "as a result ,", "for this reason ,", "consequently ,"],
    )
}

/// What follows an opening such as "this is because", which makes it the reason for the sentence before.
pub fn after_explanation(sentence: &[Token]) -> Option<&[Token]> {
    after_opening(
        sentence,
        &["this is because", "that is because", "this happens because", "this occurs because", "the reason is that"],
    )
}

fn after_opening<'a>(sentence: &'a [Token], openings: &[&str]) -> Option<&'a [Token]> {
    let mut openings = openings.iter().map(|opening| opening.split(' ').collect::<Vec<_>>());
    openings.find(|words| sentence.opens_with(words)).map(|words| sentence.after(words.len()))
}

/// Spells out a subject such as "these rocks" as the "igneous rocks" of the sentence before. Returns whether it did.
pub fn resolve_demonstrative(clause: &mut Clause, previous: &[Token]) -> bool {
    let [this, noun] = clause.subject.as_slice() else { return false };
    let mut phrases = noun_phrase::all(previous).into_iter().map(|(_, phrase)| noun_phrase::simple(phrase));
    let named = phrases.rfind(|phrase| phrase.last().is_some_and(|head| head.stem == noun.stem && head.stem.is_some()));
    let Some((_, modifiers)) = named.and_then(<[Token]>::split_last).filter(|_| this.is_one_of(&["this", "these"]))
    else {
        return false;
    };
    let bare = noun_phrase::without_article(modifiers);
    if bare.is_empty() || bare.has_tag(&[Tag::Determiner, Tag::Number]) || noun_phrase::is_vague(bare) {
        return false;
    }
    clause.subject = [if noun.is_plural() { bare } else { modifiers }, std::slice::from_ref(noun)].concat();
    true
}
