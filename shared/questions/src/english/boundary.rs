//! Where a clause ends, and whether it was cut in the right place.

use super::{Class, Tag, noun_phrase};
use crate::text::{Phrase, Token};

/// How far a complement runs: to a mark, a subordinate clause or the next clause.
pub fn complement_length(tokens: &[Token]) -> usize {
    let mut in_list = false;
    for index in 0..tokens.len() {
        let (before, rest) = tokens.cut(index);
        // After an inner clause, it is not clear which of the two a "because" or an "and" belongs to.
        let is_nested = before.has_finite_verb();
        let ends = match rest.tag_at(0) {
            Tag::Comma if in_list && rest.tag_at(1) == Tag::Conjunction => !std::mem::take(&mut in_list),
            Tag::Comma => {
                in_list = noun_phrase::continues_list(rest) && !opens_clause(rest.after(1));
                let joins_adjectives =
                    before.last().is_some_and(|last| last.tag == Tag::Adjective) && rest.tag_at(1) == Tag::Adjective;
                !in_list && !joins_adjectives
            }
            Tag::Subordinator => !is_nested && rest.word_at(0) != "whether",
            Tag::Conjunction if rest.opens_with(&["so", "that"]) => !is_nested,
            Tag::Conjunction => {
                !is_nested && opens_clause(rest.after(1))
                    || rest.word_at(0) == "but"
                    || opens_predicate(rest.after(1)) && !is_nested
            }
            _ => rest.opens_with(&["in", "order", "to"]) && !is_nested,
        };
        if ends {
            return index;
        }
    }
    tokens.len()
}

/// In "is made and stored in the liver", the first verb shares what follows the second, and is not whole without it.
pub fn is_cut_short(complement: &[Token], rest: &[Token]) -> bool {
    let inner = complement.after(complement.run_of(|token| !matches!(token.tag, Tag::Subordinator | Tag::Relative)));
    match complement.last() {
        Some(_)
            if !inner.is_empty()
                && !inner.has_tag(&[Tag::Auxiliary, Tag::Verb, Tag::To, Tag::Gerund, Tag::Participle]) =>
        {
            true
        }
        Some(last) if last.tag == Tag::Infinitive && rest.tag_at(0) == Tag::Comma && rest.tag_at(2) == Tag::Comma => {
            true
        }
        Some(last) if last.tag == Tag::Participle && last.is(Class::Naming) => true,
        None => {
            rest.tag_at(0) == Tag::Conjunction
                && !rest.opens_with(&["so", "that"])
                && !opens_other_subject(rest.after(1))
        }
        Some(last) if last.tag == Tag::Preposition => {
            last.is_one_of(&["of", "as", "to"]) && !complement.has_finite_verb()
        }
        Some(last) if last.tag == Tag::Adjective => {
            matches!(rest.tag_at(0), Tag::Comma | Tag::Conjunction)
                && complement.has_tag(&[Tag::Determiner, Tag::Preposition])
        }
        Some(last) => matches!(last.tag, Tag::Determiner | Tag::Conjunction | Tag::To | Tag::Relative | Tag::Auxiliary),
    }
}

/// A verb that no word of the complement accounts for shows that the wrong word was taken for the main verb.
pub fn has_stray_verb(complement: &[Token]) -> bool {
    let verbs = complement.iter().filter(|token| matches!(token.tag, Tag::Auxiliary | Tag::Verb)).count();
    let opens_inner = |token: &&Token| {
        matches!(token.tag, Tag::Relative | Tag::Subordinator | Tag::Conjunction)
            || token.is_one_of(&["you", "we", "they", "it", "than"])
    };
    let inner = complement.after(complement.run_of(|token| !opens_inner(&token)));
    verbs > complement.iter().filter(opens_inner).count() || verbs > 0 && !inner.has_finite_verb()
}

pub fn opens_predicate(tokens: &[Token]) -> bool {
    matches!(tokens.tag_at(tokens.run_of(|token| token.tag == Tag::Adverb)), Tag::Auxiliary | Tag::Verb)
}

fn opens_clause(tokens: &[Token]) -> bool {
    let subject = tokens.before(tokens.run_of(|token| !matches!(token.tag, Tag::Auxiliary | Tag::Verb)));
    subject.len() < tokens.len()
        && !subject.has_word(&["than"])
        && !subject.has_tag(&[Tag::Comma, Tag::Relative, Tag::Subordinator, Tag::Conjunction])
}

fn opens_other_subject(tokens: &[Token]) -> bool {
    opens_clause(tokens) && !opens_predicate(tokens)
}
