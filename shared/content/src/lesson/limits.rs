//! How small and how large the parts of a lesson may be.

/// With less prose than this, a chunk joins its neighbour.
pub const MIN_PROSE_CHARS: usize = 100;
/// Each retry is a new question, and a learner has three attempts.
pub const QUESTIONS_WANTED: usize = 3;
/// Passed only by a block that cannot be cut, or that has no question of its own.
pub const MAX_CHUNK_CHARS: usize = 6_000;
pub const MAX_CHUNK_ID_BYTES: usize = 64;

// An event holds at most 256 KiB. It may carry a chunk's text more than once, beside a title and a question.
pub const MAX_CHUNK_BYTES: usize = 48 * 1024;
pub const MAX_CHUNKS: usize = 2_000;
pub const MAX_TITLE_CHARS: usize = 200;
pub const MAX_QUESTION_BYTES: usize = 4_000;
pub const MAX_AUTHORED_PER_CHUNK: usize = 30;

/// The most prose that merging may put before a learner, for the sake of better questions: 550 words by default.
pub fn max_merged_words(chunk_words: usize) -> usize {
    chunk_words * 11 / 4
}

/// The same for a chunk that still lacks questions, such as a long worked example: 900 words by default.
pub fn max_rescued_words(chunk_words: usize) -> usize {
    chunk_words * 9 / 2
}
