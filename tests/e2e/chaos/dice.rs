//! Choices that a seed repeats, on any machine and with any version of any library.

use std::ops::Range;
use std::time::Duration;

use meno_runtime::digest;

pub struct Dice([u8; 32]);

impl Dice {
    /// Each player has dice of their own, so that timing cannot change who gets which throw.
    pub fn new(seed: u64, player: &str) -> Self {
        Self(digest(&[&seed.to_be_bytes(), player.as_bytes()]))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = digest(&[&self.0]);
        u32::from_be_bytes(*self.0.first_chunk().unwrap()) as usize % bound
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn millis(&mut self, range: Range<usize>) -> Duration {
        Duration::from_millis((range.start + self.below(range.len())) as u64)
    }
}
