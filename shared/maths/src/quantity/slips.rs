//! Misspelt units and number words. Left unread, "150 meeters" and "12 thousend" would pass for 150 cm and for 12.

use std::{collections::HashSet, sync::LazyLock};

/// Shorter words are too near to one another to tell a slip from a choice.
const SHORTEST_SLIP: usize = 5;
/// From this many letters a word may have one slip in it, and from this many two.
const LENGTHS: [usize; 2] = [6, 11];

static LOOKALIKES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    include_str!("lookalikes.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_whitespace)
        .collect()
});

/// The meaning of the known word, in lower case, that `written` is nearest to being. A real word is never a slip.
pub fn nearest<'k, T>(written: &str, known: impl IntoIterator<Item = (&'k str, T)>) -> Option<T> {
    let written = (written.len() >= SHORTEST_SLIP).then(|| written.to_ascii_lowercase())?;
    let slips = |word: &str| {
        let allowed = LENGTHS.iter().filter(|length| word.len().max(written.len()) >= **length).count();
        let is_alike = word.bytes().next() == written.bytes().next() && word.len().abs_diff(written.len()) <= allowed;
        is_alike.then(|| strsim::osa_distance(word, &written)).filter(|slips| *slips <= allowed)
    };
    let near = known.into_iter().filter_map(|(word, meaning)| Some((slips(word)?, meaning)));
    let (_, meaning) = near.min_by_key(|(slips, _)| *slips)?;
    (!LOOKALIKES.contains(written.as_str())).then_some(meaning)
}
