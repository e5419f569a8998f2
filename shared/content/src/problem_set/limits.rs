//! How large the parts of a problem set may be.

use std::ops::RangeInclusive;

pub const MAX_PROBLEMS: usize = 2_000;
pub const MAX_ID_BYTES: usize = 64;
/// With all its parts. An event holds at most 256 KiB, and may carry some of them more than once.
pub const MAX_PROBLEM_BYTES: usize = 48 * 1024;
pub const MAX_STEPS: usize = 20;
pub const MAX_HINTS: usize = 50;
pub const MAX_KNOWN_ERRORS: usize = 50;
/// Each is named by a letter.
pub const CHOICES: RangeInclusive<usize> = 2..=26;
pub const MAX_TITLE_CHARS: usize = 200;
pub const MAX_WEIGHT: f64 = 1_000_000.0;
