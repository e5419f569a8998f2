//! What can be guessed of words that have no tag yet.

use super::inflection::ends_with_any;
use super::{Class, Entry};
use crate::text::{Kind, Phrase, Token};

pub fn is_adverb(token: &Token) -> bool {
    token.entry.is_any(&[Class::Adverb, Class::Connective])
        || !token.entry.is_known() && ends_with_any(&token.word, &["ly"]) && !token.is_capitalised()
}

pub fn is_comparative(token: &Token) -> bool {
    let mut stems = ["er", "est", "r", "st"].into_iter().filter_map(|ending| token.word.strip_suffix(ending));
    stems.any(|stem| Entry::of(stem).is(Class::Adjective))
        || token.entry.opposite.is_some() && token.word.ends_with("er")
}

fn is_regular_past(token: &Token) -> bool {
    !token.entry.is_known() && ends_with_any(&token.word, &["ed"])
}

pub fn is_past(token: &Token) -> bool {
    token.is(Class::PastForm) || is_regular_past(token) && !token.word.contains('-')
}

pub fn is_participle(token: &Token) -> bool {
    token.is(Class::ParticipleForm) || is_regular_past(token)
}

pub fn can_be_finite(token: &Token, after: &[Token]) -> bool {
    let unlisted = !token.entry.is_known()
        && token.is_plural()
        && after.before(1).has_class(Class::Determiner)
        && after.word_at(0) != "each";
    token.entry.is_any(&[Class::BaseForm, Class::ThirdPersonForm]) || is_past(token) || unlisted
}

pub fn is_sure_verb(token: &Token) -> bool {
    token.is(Class::Modal)
        || token.is_one_of(&["is", "are", "was", "were", "had", "did"])
        || token.is(Class::Verb)
            && token.entry.is_any(&[Class::BaseForm, Class::ThirdPersonForm])
            && !token.is(Class::Noun)
}

pub fn opens_object(token: &Token) -> bool {
    token.entry.is_any(&[Class::Determiner, Class::Pronoun, Class::Number]) || token.is_numeral()
}

/// How likely a word is to be a verb, judging by itself and the next word: 1 is unlikely, and 3 or more is nearly sure.
pub fn verb_odds(token: &Token, after: &[Token]) -> i32 {
    let by_itself = match () {
        () if token.is(Class::Verb) || token.is(Class::PastForm) && !token.is(Class::BaseForm) => 3,
        () if token.is(Class::LikelyVerb) || is_regular_past(token) => 2,
        () => i32::from(can_be_finite(token, after)),
    };
    match after.first() {
        Some(next) if opens_object(next) && by_itself > 0 => by_itself + 2,
        Some(next) if token.entry.verb == Some("help") && is_sure_verb(next) => 4,
        Some(next) if next.word == "," && by_itself < 2 => 0,
        Some(next) if next.word == "of" && by_itself < 3 => 0,
        _ => by_itself,
    }
}

/// The best odds among the next `reach` words that could be this clause's verb instead.
pub fn best_rival(token: &Token, after: &[Token], reach: usize) -> i32 {
    let ends_clause = |word: &Token| {
        word.kind == Kind::Mark
            || word.word == "than"
            || word.entry.is_any(&[Class::Relative, Class::Subordinator, Class::Conjunction, Class::Pronoun])
    };
    let stretch = after.before(after.run_of(|word| !ends_clause(word)).min(reach));
    let previous_words = std::iter::once(token).chain(stretch);
    let odds = previous_words.zip(stretch).enumerate().map(|(index, (previous, word))| {
        let after_noun = previous.stem.is_some() && !previous.is(Class::Adjective) || is_adverb(previous);
        let agrees = if previous.is_plural() { word.is(Class::BaseForm) } else { word.is(Class::ThirdPersonForm) };
        match () {
            () if is_sure_verb(word) && word.stem.is_none() && previous.word != "to" => 9,
            () if after_noun && (agrees || is_sure_verb(word) || index == 0 && is_past(word)) => {
                verb_odds(word, after.after(index + 1))
            }
            () => 0,
        }
    });
    odds.max().unwrap_or(0)
}

/// Whether a subject and its verb seem to come before the next mark.
pub fn clause_follows(after: &[Token]) -> bool {
    let stretch = after.before(
        after.run_of(|word| word.kind != Kind::Mark && !word.entry.is_any(&[Class::Relative, Class::Conjunction])),
    );
    let has_verb = stretch.iter().zip(stretch.after(1)).enumerate().any(|(index, (previous, word))| {
        let after_subject = previous.stem.is_some() || previous.is(Class::Pronoun) || is_adverb(previous);
        let agrees = word.is(Class::ThirdPersonForm) != previous.is_plural() || is_past(word);
        after_subject && (is_sure_verb(word) || agrees && verb_odds(word, stretch.after(index + 2)) > 1)
    });
    has_verb || stretch.first().is_some_and(|first| first.is_one_of(&["you", "we", "they", "he", "she"]))
}

/// Whether a verb in the present tense suits a subject of this number.
pub fn agrees(verb: &Token, plural: bool) -> bool {
    if plural { verb.is(Class::BaseForm) } else { verb.word.ends_with('s') && !verb.is(Class::BaseForm) }
}
