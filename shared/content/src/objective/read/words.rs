//! What a text is about, as word stems, and the word lists that reading an objective needs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};

/// The stemmer takes more than linear time, and no word is longer than this.
const LONGEST_WORD: usize = 48;

static LISTS: LazyLock<HashMap<&str, HashSet<&str>>> = LazyLock::new(|| {
    let (mut lists, mut name) = (HashMap::<_, HashSet<_>>::new(), "");
    for line in include_str!("../../../data/objective-words.txt").lines().filter(|line| !line.starts_with('#')) {
        match line.strip_prefix('[') {
            Some(heading) => name = heading.trim_end_matches(']'),
            None => lists.entry(name).or_default().extend(line.split_whitespace()),
        }
    }
    lists
});

pub type Stems = BTreeSet<String>;

pub fn is_in(list: &str, word: &str) -> bool {
    LISTS.get(list).is_some_and(|words| words.contains(word))
}

/// In lower case.
pub fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

pub fn stems(text: &str) -> Stems {
    let stemmer = Stemmer::create(Algorithm::English);
    let telling = words(text).into_iter().filter(|word| word.len() <= LONGEST_WORD && !is_in("empty", word));
    telling.map(|word| stemmer.stem(&word).into_owned()).collect()
}

/// Equal for texts that differ only in case or in how they end.
pub fn folded(text: &str) -> String {
    text.trim_end_matches(['.', '!', ' ']).to_lowercase().replace('’', "'")
}

/// The first of the `candidates` that share the most words with `text`.
pub fn nearest(text: &str, candidates: &[Stems]) -> usize {
    let stems = stems(text);
    let shared = candidates.iter().map(|candidate| candidate.intersection(&stems).count());
    shared.enumerate().rev().max_by_key(|&(_, count)| count).map_or(0, |(index, _)| index)
}
