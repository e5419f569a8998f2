//! The fitted weights, which `examples/fit_exam` writes.

use std::{collections::HashMap, sync::LazyLock};

use super::sign::Signs;

pub static FITTED: LazyLock<Weights> = LazyLock::new(|| Weights::parse(include_str!("../../data/exam/weights.txt")));

/// Each sign's share of the log-odds that a passage says a point, says at least part of it, and contradicts it.
pub struct Weights(HashMap<String, [f32; 3]>);

impl Weights {
    pub fn parse(table: &str) -> Self {
        let rows = table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
            let mut cells = line.split_whitespace();
            let name = cells.next()?.to_owned();
            let mut weight = || cells.next()?.parse().ok();
            Some((name, [weight()?, weight()?, weight()?]))
        });
        Self(rows.collect())
    }

    pub fn chances(&self, signs: &Signs) -> [f32; 3] {
        let mut odds = [0.0; 3];
        for (weights, value) in signs.iter().filter_map(|(name, value)| Some((self.0.get(*name)?, value))) {
            odds.iter_mut().zip(weights).for_each(|(odds, weight)| *odds += weight * value);
        }
        odds.map(|odds: f32| 1.0 / (1.0 + (-odds).exp()))
    }
}
