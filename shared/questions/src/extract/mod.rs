//! Questions from a chunk's own sentences.
//!
//! Clauses become [`fact`]s, and patterns turn those into [`draft`]s: a question with its right answer. Each draft is
//! paired with wrong options from the [`pool`] of the chunk's other phrases, and the [`selection`] keeps the best.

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
mod pool;
mod roles;
mod score;
mod selection;
mod source;
mod takeaway;

use distractor::Distractor;
use draft::Draft;
use evidence::Evidence;
use selection::{Candidate, Selection};
use source::Source;
pub use takeaway::takeaway;

use crate::Question;
use crate::text::Chunk;

/// One for each of a learner's attempts.
const NEEDED: usize = 3;
const MOST_QUESTIONS: usize = 6;
/// The weight at which a sentence is only a detail of an example.
const TRIVIAL: i32 = -3;
/// The score from which a question is worth keeping as a spare.
const STRONG: i32 = 10;
/// The score from which a question is trusted.
const TRUSTED: i32 = 8;
/// The score from which a question is still better than a gap in a sentence.
const PASSABLE: i32 = 6;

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
    let sources = source::sources(&chunk);
    let paired = if chunk.is_english { paired_drafts(&chunk, &sources) } else { Vec::new() };
    let parsed = candidates(&paired);
    let gaps;
    let mut selection = Selection::new(&chunk);
    selection.fill(&parsed, TRUSTED, NEEDED);
    selection.fill(&parsed, STRONG, MOST_QUESTIONS);

    selection.fill(&parsed, PASSABLE, wanted);
    if selection.len() < wanted {
        gaps = gaps::drafts(&chunk, &sources);
        let gaps = candidates(&gaps);
        selection.fill(&gaps, i32::MIN, wanted);
        selection.fill_with_repeats(&gaps, wanted);
    }
    selection.questions()
}

fn paired_drafts<'a>(chunk: &'a Chunk, sources: &[Source<'a>]) -> Vec<(Draft<'a>, Vec<Distractor>)> {
    let facts = fact::facts(chunk, sources);
    let mut definitions: Vec<_> = facts.iter().filter_map(definitions::stated).collect();
    definitions.extend(sources.iter().copied().flat_map(definitions::in_passing));

    let mut drafts: Vec<_> = definitions.iter().flat_map(definitions::Definition::drafts).collect();
    drafts.extend(sources.windows(2).filter_map(definitions::named_afterwards));
    drafts.extend(facts.iter().flat_map(causes::drafts));
    drafts.extend(facts.iter().flat_map(contrasts::drafts));
    drafts.extend(sources.iter().copied().flat_map(entries::drafts));
    drafts.extend(facts.iter().flat_map(roles::drafts));
    drafts.extend(sources.iter().copied().flat_map(endings::drafts));

    let pool = pool::gather(sources, &facts, &drafts);
    drafts.retain(|draft| draft.answer.source.weight > TRIVIAL);
    let evidence = Evidence::new(chunk, &facts);
    let distractors: Vec<_> = drafts.iter().map(|draft| distractor::find(draft, &pool, &evidence)).collect();
    drafts.into_iter().zip(distractors).collect()
}

fn candidates<'a>(paired: &'a [(Draft<'a>, Vec<Distractor>)]) -> Vec<Candidate<'a>> {
    paired.iter().flat_map(|(draft, options)| options.iter().map(move |wrong| Candidate { draft, wrong })).collect()
}
