//! A statement with a gap in it, where the wrong option is an opposite or a sibling of what was taken out.

use std::ops::Range;

use super::answer::{Answer, Shape};
use super::distractor::Distractor;
use super::draft::{Draft, Paired};
use super::evidence::Evidence;
use super::polarity;
use super::score::total;
use super::siblings::Tie;
use super::source::Source;
use super::statement::Statement;
use super::term::{Term, terms};
use super::turns::{self, Turn};
use crate::english::{Class, inflection, noun_phrase};
use crate::text::{Gist, Phrase, Token};
use crate::wording;

const OPPOSITE_MERIT: i32 = 9;
const POLARITY_MERIT: i32 = 8;
const COUNT_MERIT: i32 = 8;
const TERM_MERIT: i32 = 9;
/// The best of statements does not make up for a poor wrong option.
const MOST_WEIGHT: i32 = 3;
const OPTIONS_PER_GAP: usize = 20;
/// This bounds the work, since each statement's terms are tried against them all.
const MOST_TERMS: usize = 150;

pub fn drafts<'a>(statements: &[Statement<'a>], sources: &[Source<'a>], evidence: &Evidence) -> Vec<Paired<'a>> {
    let clauses = sources.iter().filter(|source| source.sentence.plain.has_finite_verb());
    let mut others: Vec<_> = clauses.flat_map(|&source| terms(&source.sentence.plain, source)).collect();
    others.sort_by_key(|term| -term.source.weight);
    others.truncate(MOST_TERMS);

    let mut drafts = Vec::new();
    for statement in statements {
        let turned = |turn: Turn, merit| {
            let wrong = Distractor { is_reversal: true, ..Distractor::new(turn.wrong, turn.force) };
            (draft(statement, turn.span, merit), vec![wrong])
        };
        let opposites = turns::opposites(&statement.words, evidence.usage.chunk);
        drafts.extend(opposites.into_iter().map(|turn| turned(turn, OPPOSITE_MERIT)));
        drafts.extend(polarity::turn(&statement.words).map(|turn| turned(turn, POLARITY_MERIT)));
        drafts.extend(turns::count(&statement.words).map(|turn| turned(turn, COUNT_MERIT)));
        let own_terms = terms(&statement.words, statement.source);
        drafts.extend(own_terms.iter().filter_map(|term| term_gap(statement, term, &others, evidence)));
    }
    drafts
}

fn draft<'a>(statement: &Statement<'a>, gap: Range<usize>, merit: i32) -> Draft<'a> {
    let words = statement.words.as_slice();
    let source = Source { weight: statement.source.weight.min(MOST_WEIGHT), ..statement.source };
    let answer = Answer::new(words.before(gap.end).after(gap.start), Shape::Word, source);
    let text = wording::fill_the_gap(&(wording::with_gap(words, gap.clone()) + "."));
    // The best of wrong options does not make up for a detail of an example.
    let merit = merit - total([(source.weight < -3, 2)]);
    Draft::gap(text, words, gap.start, answer, merit)
}

fn term_gap<'a>(statement: &Statement<'a>, term: &Term, others: &[Term], evidence: &Evidence) -> Option<Paired<'a>> {
    let (usage, core) = (evidence.usage, term.core());
    let context = [term.before, term.after].concat().gist();
    if term.is_listed() || term.after.word_at(0) == "called" || core.gist().is_within(&context) {
        return None;
    }
    let is_introduced = is_introduced(term, evidence);
    let is_topic = term.before.is_empty() || core.gist().is_within(&usage.chunk.title) || term.role().is_some();
    let merit = TERM_MERIT
        + total([
            (is_introduced, 1),
            (is_topic, 1),
            (noun_phrase::is_broad(core), -3),
            (context.len() < 4, -3),
            (context.len() < 3, -2),
            // Among code, a name is that of the language, which is the answer to everything.
            (core.iter().any(Token::is_capitalised) && usage.chunk.has_code, -5),
            (!core.iter().any(|word| usage.is_key(word)), -4),
            (term.after.word_at(0) == "of" && !is_introduced, -3),
            // Others can often do the same, and most things do not do what is denied of this one.
            (statement.words.has_word(&["can", "may"]) && !is_introduced && !term.is_code(), -2),
            (statement.words.has_class(Class::Negative) && !is_introduced, -3),
        ]);
    let wrong = others.iter().filter_map(|other| {
        let tokens = other.in_place_of(term)?;
        let fit = likeness(term, other, is_topic || is_introduced, evidence)?;
        is_wrong(term, other, &context, evidence).then(|| Distractor::new(tokens, fit))
    });
    Some((draft(statement, term.span(), merit), wrong.take(OPTIONS_PER_GAP).collect()))
}

/// Whether this is where the text gives the term.
fn is_introduced(term: &Term, evidence: &Evidence) -> bool {
    let is_stressed = term.core().first().is_some_and(|first| first.emphasised);
    is_stressed && evidence.siblings.is_defined(term.phrase)
        || term.before.after(term.before.len().saturating_sub(2)).has_word(&["called", "known", "termed"])
}

fn likeness(term: &Term, other: &Term, is_the_point: bool, evidence: &Evidence) -> Option<i32> {
    let by_tie = match evidence.siblings.tie(term.phrase, other.phrase) {
        Tie::None if !are_distinct_topics(term, other, evidence) => return None,
        Tie::None if is_the_point => -2,
        Tie::None => -5,
        Tie::Listed if term.is_code() => -1,
        Tie::Listed => -2,
        Tie::Distinguished => 1,
        Tie::Contrasted => 3,
    };
    let is_process = |term: &Term| term.core().last().is_some_and(|head| inflection::looks_like_process(&head.word));
    let by_form = total([
        (
            other.core().last().is_some_and(|head| head.is(Class::Vague))
                && !term.core().gist().meets(&other.core().gist()),
            -3,
        ),
        (noun_phrase::is_broad(other.phrase), -4),
        (!other.core().iter().any(|word| evidence.usage.is_key(word)), -2),
        (is_process(term) != is_process(other), -1),
        (term.has_indefinite_article() && !other.has_indefinite_article(), -1),
        (term.is_code() != other.is_code(), -3),
        (term.role().is_some() && term.role() == other.role(), 2),
        (other.is_code() && other.core().width() == 1, -3),
    ]);
    Some(by_tie + by_form + other.source.weight.min(0) / 2)
}

/// Two things that the chunk has something to say about, with no word in common, are seldom the same thing.
fn are_distinct_topics(term: &Term, other: &Term, evidence: &Evidence) -> bool {
    let usage = evidence.usage;
    let is_topic = evidence.siblings.is_defined(other.phrase)
        || other.is_subject() && (usage.chunk.is_short() || usage.recurs(other.core()));
    let is_name = |term: &Term| term.core().iter().any(Token::is_capitalised);
    // A title such as "Keeping lists in arrays" may name one thing twice.
    let in_title = |term: &Term| term.core().gist().meets(&usage.chunk.title);
    let may_be_same = in_title(term) && in_title(other) || term.core().gist().meets(&other.core().gist());
    is_topic && !may_be_same && !term.is_code() && !other.is_code() && is_name(term) == is_name(other)
}

fn is_wrong(term: &Term, other: &Term, context: &Gist, evidence: &Evidence) -> bool {
    let (right, wrong) = (term.core().gist(), other.core().gist());
    let news = wrong.without(&right);
    !news.meets(context)
        && !noun_phrase::may_be_same(term.phrase, other.phrase)
        && !other.core().iter().any(|word| evidence.usage.is_sample(word))
        && !evidence.are_akin(&right, &wrong)
        && !evidence.says_elsewhere(term.source.sentence, &news, context)
}
