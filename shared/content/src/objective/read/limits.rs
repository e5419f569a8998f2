//! How large the parts of an objective may be.

pub const MAX_CRITERIA: usize = 30;
/// Expectations and misconceptions together, since every answer is judged against each.
pub const MAX_CLAIMS: usize = 60;
/// Without examples. A grade's event holds at most 256 KiB, and carries the rubric beside its quotes.
pub const MAX_RUBRIC_BYTES: usize = 48 * 1024;
pub const MAX_RUBRIC_BYTES_WITH_EXAMPLES: usize = 512 * 1024;
/// In any one list.
pub const MAX_PROMPTS: usize = 50;
pub const MAX_LEVELS: usize = 12;
/// A prompt, an expectation, a misconception or a level's description.
pub const MAX_SENTENCE_CHARS: usize = 1_000;
/// A description, a scope or an example.
pub const MAX_PROSE_CHARS: usize = 4_000;
pub const MAX_TERMS: usize = 20;
pub const MAX_TERM_CHARS: usize = 60;
