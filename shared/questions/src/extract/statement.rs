//! The parts of sentences that can be quoted alone, ranked by how far each states a general idea of the chunk.

use super::fact::Fact;
use super::score::total;
use super::source::{self, Source};
use super::usage::Usage;
use crate::english::{self, Class, Clause, Tag, noun_phrase, reference};
use crate::text::{Kind, Phrase, Token};

const LENGTHS: std::ops::RangeInclusive<usize> = 4..=36;
/// In tokens. A longer statement is hard to hold in mind.
const COMFORTABLE_LENGTH: usize = 26;
/// This bounds the work, since each statement is tried against the terms of all the others.
const MOST_STATEMENTS: usize = 40;

pub struct Statement<'a> {
    pub words: Vec<Token>,
    /// Its weight is that of these words, and not of their whole sentence.
    pub source: Source<'a>,
}

/// The weightiest first.
pub fn statements<'a>(usage: &Usage, sources: &[Source<'a>], facts: &[Fact<'a>]) -> Vec<Statement<'a>> {
    let quoted = sources.iter().flat_map(|&source| {
        english::assertions(&source.sentence.plain).into_iter().map(move |words| (words.to_vec(), source))
    });
    let resolved = facts.iter().filter_map(|fact| Some((with_subject_named(fact)?, fact.source)));
    let quotable = quoted.chain(resolved).filter(|(words, _)| is_quotable(words));
    let mut statements: Vec<_> = quotable
        .map(|(words, source)| Statement { source: Source { weight: weight(&words, source, usage), ..source }, words })
        .collect();
    statements.sort_by_key(|statement| -statement.source.weight);
    statements.truncate(MOST_STATEMENTS);
    statements
}

/// A sentence that opens with "they" or "these rocks", with what that stands for in its place.
fn with_subject_named(fact: &Fact) -> Option<Vec<Token>> {
    let (words, clause) = (english::without_opening(&fact.source.sentence.plain), &fact.clause);
    let length = match words.word_at(0) {
        "it" | "they" => 1,
        "this" | "these" => 2,
        _ => return None,
    };
    let rest = words.after(length);
    let is_first_clause = rest.before(2).has_word(&[clause.verb.word_at(0)]) && fact.source.companion.is_some();
    let rest = rest.before(rest.run_of(|token| !token.is_one_of(&[";", ":", "—"])));
    is_first_clause.then(|| [clause.subject.as_slice(), rest].concat())
}

fn is_quotable(words: &[Token]) -> bool {
    LENGTHS.contains(&words.len())
        && words.iter().all(|token| token.kind != Kind::Mark || token.tag == Tag::Comma)
        && words.last().is_some_and(|last| {
            (!last.is_be() || words.has_word(&["as", "than"])) && !matches!(last.tag, Tag::Comma | Tag::Relative)
        })
        && words.tag_at(words.len() - 2) != Tag::Comma
        && (has_main_verb(words) || words.word_at(0) == "use")
        && reference::stands_alone(words, &[])
}

/// "A tool that you can hold" has a verb, but is no sentence.
fn has_main_verb(words: &[Token]) -> bool {
    let first = words.run_of(|token| !matches!(token.tag, Tag::Auxiliary | Tag::Verb));
    let is_inner = words.before(first).has_tag(&[Tag::Relative, Tag::Subordinator])
        || words.before(first).has_word(&["than"]) && !words.opens_with(&["rather"]);
    let ends_opening = |pair: &[Token]| pair.tag_at(0) == Tag::Comma && pair.tag_at(1) != Tag::Conjunction;
    words.after(first + usize::from(is_inner)).has_finite_verb()
        && (words.tag_at(0) != Tag::Subordinator || words.windows(2).any(ends_opening) || words.has_word(&["then"]))
}

fn weight(words: &[Token], source: Source, usage: &Usage) -> i32 {
    let clause = english::first_clause(words);
    let subject = clause.as_ref().map_or(&[][..], |clause| clause.subject.as_slice());
    let is_generic = noun_phrase::head(subject).is_some()
        && !subject.before(2).has_word(&["the"])
        && !noun_phrase::is_partial(subject)
        && !noun_phrase::is_vague(subject);
    let key_terms = words.iter().filter(|word| usage.is_key(word)).count();
    // A walk through some code often stops to state the rule that it shows.
    let is_analogy = source.sentence.plain.before(2).has_word(&["think", "imagine", "picture"]);
    let is_rule = is_generic && !is_analogy && usage.chunk.has_code && subject.iter().any(|word| usage.is_key(word));
    let surroundings = if is_rule { source.surroundings.max(-2) } else { source.surroundings };
    surroundings
        + source::own_weight(words, usage)
        + total([
            (source.companion.is_some(), -1),
            (clause.is_none(), -2),
            (gives_rule(words), 2),
            // "Bridges have many advantages" only announces what comes next.
            (clause.as_ref().is_some_and(is_announcement), -5),
            (words.has_word(&["us"]) && !words.has_class(Class::Controlling) && !words.has_word(&["let", "lets"]), -3),
            (is_generic || subject.tag_at(0) == Tag::Gerund, 2),
            (noun_phrase::head(subject).is_some() && noun_phrase::is_vague(subject), -3),
            (subject.has_class(Class::Relational) || words.before(3).has_word(&["another", "other", "there"]), -3),
            (words.has_word(&["when", "if", "because", "must", "only", "each", "every"]), 1),
            (key_terms == 0, -4),
            (noun_phrase::head(subject).is_some_and(|head| !usage.is_key(head)) && key_terms < 2, -2),
            (words.gist().meets(&usage.chunk.title), 1),
            (words.iter().any(|word| word.emphasised && word.tag == Tag::Noun), 1),
            (words.gist().len() < 4, -2),
            (words.gist().len() < 3, -2),
            (words.len() > COMFORTABLE_LENGTH, -2),
            (has_loose_object(words), -5),
            (is_order(words), -7),
            (is_about_reader(words), -6),
            (words.iter().any(Token::is_opinion), -4),
            (words.before(1).has_class(Class::Study), -6),
            (is_apposition(words, source), -8),
            (words.opens_with(&["there"]) && words.len() < 8, -3),
            (matches!(words.tag_at(0), Tag::Verb | Tag::Auxiliary), -6),
            (words.has_word(&["would", "might", "could", "should"]) && usage.chunk.has_code, -4),
            (words.has_word(&["again", "still", "already", "also", "too", "then", "instead", "similar"]), -1),
            (words.before(6).has_word(&["it", "they", "them"]) && !words.before(6).has_tag(&[Tag::Subordinator]), -2),
        ])
        - usage.looseness(words)
}

/// "The sugar made in leaves", in a sentence that is otherwise in the present, is no statement about the past.
fn is_apposition(words: &[Token], source: Source) -> bool {
    let is_present = |word: &Token| matches!(word.tag, Tag::Auxiliary | Tag::Verb) && !word.is(Class::ParticipleForm);
    !words.iter().any(is_present)
        && source.sentence.plain.iter().any(is_present)
        && source.sentence.plain.has_word(&["—", ":"])
}

/// The "it" of "the pump fills it" cannot mean the pump, and so means something from another sentence.
fn has_loose_object(words: &[Token]) -> bool {
    let clause = words.before(
        words.run_of(|token| !matches!(token.tag, Tag::Comma | Tag::Conjunction | Tag::Subordinator | Tag::Relative)),
    );
    clause.after(1).has_word(&["it", "them"]) && noun_phrase::each_simple(clause).len() < 3
}

/// "You can", "we must".
fn gives_rule(words: &[Token]) -> bool {
    words.windows(2).any(|pair| matches!(pair.word_at(0), "we" | "you") && matches!(pair.word_at(1), "can" | "must"))
}

fn is_announcement(clause: &Clause) -> bool {
    let object = noun_phrase::simple(clause.complement.after(clause.complement.run_of(|word| word.tag == Tag::Adverb)));
    let is_whole = object.last().map(|head| head.stem) == clause.complement.last().map(|last| last.stem);
    clause.verb_is(Class::Light) && is_whole && noun_phrase::head(object).is_some_and(|head| head.is(Class::Vague))
}

/// "Try it", "to see why, run it". "Use a ruler to measure it" is a rule, and no order.
fn is_order(words: &[Token]) -> bool {
    let is_fronted = matches!(words.tag_at(0), Tag::Subordinator | Tag::To | Tag::Preposition);
    let main = if is_fronted { words.after(words.run_of(|token| token.tag != Tag::Comma) + 1) } else { words };
    let is_verb = main.tag_at(0) == Tag::Infinitive
        || main.first().is_some_and(|first| first.is(Class::Verb) && first.is(Class::BaseForm));
    let is_bare_verb = is_verb && main.word_at(0) != "use";
    is_bare_verb || main.opens_with(&["do", "not"]) || words.has_word(&["please", "yourself", "congratulations"])
}

/// "We will see", "you have learnt": what writer and reader do, where "you can" and "if you" give rules.
fn is_about_reader(words: &[Token]) -> bool {
    let is_conditional = words.has_word(&["if", "when", "whenever"]);
    (0..words.len()).filter(|&index| matches!(words.word_at(index), "we" | "you")).any(|index| {
        let verbs = words.after(index + 1).before(3);
        let is_study = verbs.iter().any(|verb| verb.tag != Tag::Noun && verb.is(Class::Study));
        let is_plan = matches!(verbs.word_at(0), "will" | "are" | "may") || verbs.opens_with(&["have"]) && index < 2;
        let is_wish = words.word_at(index) == "we" && verbs.has_word(&["want", "need", "have"]);
        is_study || (is_plan || is_wish) && !is_conditional
    })
}
