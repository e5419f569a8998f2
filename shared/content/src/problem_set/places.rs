//! Choices keep their author's order, unless that order gives the answers away.

use meno_problems::{Key, Problem};
use sha2::{Digest, Sha256};

use crate::text::pattern;

/// With fewer, the same place every time may well be chance.
const TELLING_RUN: usize = 4;

pattern!(
    HAS_ITS_PLACE = r"(?i:^(?:true|false|yes|no)$|\b(?:above|below|these|both|neither)\b)|\b[A-D] (?:and|or) [A-D]\b"
);

/// Question banks often put the right choice first, and leave the shuffling to their platform. Says whether any moved.
pub fn spread_right_choices(problems: &mut [Problem]) -> bool {
    let movable = problems.iter_mut().filter_map(|Problem { id, key, .. }| match key {
        Key::Choice { options, correct } if !options.iter().any(|option| HAS_ITS_PLACE.is_match(option)) => {
            Some((id, options, correct))
        }
        _ => None,
    });
    let movable: Vec<_> = movable.collect();
    let first_place = movable.first().map(|(_, _, correct)| **correct);
    if movable.len() < TELLING_RUN || movable.iter().any(|(_, _, correct)| Some(**correct) != first_place) {
        return false;
    }
    for (id, options, correct) in movable {
        // From the id, so that publishing the same file again changes nothing.
        let turn = Sha256::digest(id).iter().map(|&byte| usize::from(byte)).sum::<usize>() % options.len().max(1);
        options.rotate_right(turn);
        *correct = (*correct + turn) % options.len().max(1);
    }
    true
}
