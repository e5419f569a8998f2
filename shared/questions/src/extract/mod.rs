//! Questions from a chunk's own sentences.
//!
//! Clauses become [`fact`]s, and patterns turn those into [`draft`]s: a question with its right answer. Each draft is
//! paired with wrong options from the [`pool`] of the chunk's other phrases, at best those of its [`siblings`].
//! Each [`statement`] of a general idea also gives [`gaps`] to fill, and the [`selection`] keeps the best of all kinds.

mod answer;
mod causes;
mod contrasts;
mod definitions;
mod distractor;
mod draft;
mod endings;
mod entries;
mod evidence;
mod fact;
mod gaps;
mod last_resort;
mod polarity;
mod pool;
mod roles;
mod score;
mod selection;
mod siblings;
mod source;
mod statement;
mod takeaway;
mod term;
mod turns;
mod usage;

use draft::Paired;
use evidence::Evidence;
use fact::Fact;
use selection::{Candidate, Selection};
use source::Source;
use statement::Statement;
pub use takeaway::takeaway;
use usage::Usage;

use crate::Question;
use crate::text::Chunk;

/// One for each of a learner's attempts.
const NEEDED: usize = 3;
const MOST_QUESTIONS: usize = 6;
/// These bound the work, since each draft is tried against the whole pool.
const MOST_DRAFTS: usize = 40;
const LARGEST_POOL: usize = 500;
/// The weight at which a sentence is only a detail of an example.
const TRIVIAL: i32 = -3;
/// The score from which a question is worth keeping as a spare.
const STRONG: i32 = 12;
/// The score from which a question is trusted.
const TRUSTED: i32 = 7;

/// The questions about a chunk of Markdown that can be trusted: at most six, best first, and the same on every call.
///
/// Prose that is not English gives none.
pub fn extract(title: &str, markdown: &str) -> Vec<Question> {
    extract_at_least(title, markdown, 0)
}

/// [`extract`], topped up to `wanted` with weaker questions, and at last with gaps to fill, which suit any language.
///
/// There are still fewer where the chunk has too few words.
pub fn extract_at_least(title: &str, markdown: &str, wanted: usize) -> Vec<Question> {
    let chunk = Chunk::read(title, markdown);
    let usage = Usage::new(&chunk);
    let sources = source::sources(&usage);
    let facts = fact::facts(&chunk, &sources);
    let statements = if chunk.is_english { statement::statements(&usage, &sources, &facts) } else { Vec::new() };
    let paired = if chunk.is_english { paired_drafts(&usage, &sources, &facts, &statements) } else { Vec::new() };
    let ranked = candidates(&paired);
    let last_resort;
    let mut selection = Selection::new(&chunk);
    selection.fill(&ranked, TRUSTED, NEEDED);
    selection.fill(&ranked, STRONG, MOST_QUESTIONS);

    if selection.len() < wanted {
        last_resort = last_resort::drafts(&usage, &sources, &statements);
        let any = [ranked, candidates(&last_resort)].concat();
        selection.fill(&any, i32::MIN, wanted);
        selection.fill_with_repeats(&any, wanted);
    }
    selection.questions()
}

fn paired_drafts<'a>(
    usage: &Usage<'a>,
    sources: &[Source<'a>],
    facts: &[Fact<'a>],
    statements: &[Statement<'a>],
) -> Vec<Paired<'a>> {
    let mut definitions: Vec<_> = facts.iter().filter_map(definitions::stated).collect();
    definitions.extend(sources.iter().copied().flat_map(definitions::in_passing));

    let mut drafts: Vec<_> = definitions.iter().flat_map(definitions::Definition::drafts).collect();
    drafts.extend(sources.windows(2).filter_map(definitions::named_afterwards));
    drafts.extend(facts.iter().flat_map(causes::drafts));
    drafts.extend(facts.iter().flat_map(contrasts::drafts));
    drafts.extend(sources.iter().copied().flat_map(entries::drafts));
    drafts.extend(facts.iter().flat_map(roles::drafts));
    drafts.extend(statements.iter().flat_map(endings::drafts));

    let mut pool = pool::gather(sources, facts, &drafts);
    pool.retain(|answer| !answer.tokens.iter().any(|word| usage.is_sample(word)));
    pool.sort_by_key(|answer| -answer.source.weight.min(0));
    pool.truncate(LARGEST_POOL);
    drafts.retain(|draft| draft.answer.source.weight > TRIVIAL);
    for draft in &mut drafts {
        draft.merit -= draft.vagueness(usage);
    }
    drafts.sort_by_key(|draft| -draft.merit - draft.answer.source.weight);
    drafts.truncate(MOST_DRAFTS);

    let evidence = Evidence::new(usage, facts, &definitions);
    let paired = drafts.into_iter().map(|draft| {
        let wrong = distractor::find(&draft, &pool, &evidence);
        (draft, wrong)
    });
    paired.chain(gaps::drafts(statements, sources, &evidence)).collect()
}

fn candidates<'a>(paired: &'a [Paired<'a>]) -> Vec<Candidate<'a>> {
    paired.iter().flat_map(|(draft, options)| options.iter().map(move |wrong| Candidate { draft, wrong })).collect()
}
