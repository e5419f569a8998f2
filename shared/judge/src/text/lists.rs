//! The English that the judge knows, from `data`.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::words::stem;

type Set = LazyLock<HashSet<&'static str>>;
type Stems = LazyLock<HashSet<String>>;

pub(super) static FUNCTION_WORDS: Set = LazyLock::new(|| words(include_str!("../../data/function_words.txt")));
pub(super) static NEGATIONS: Set = LazyLock::new(|| words(include_str!("../../data/negations.txt")));
pub(super) static CLAUSE_JOINTS: Set = LazyLock::new(|| words(section(LINKS, "[clauses]")));
pub(super) static LIST_JOINTS: Set = LazyLock::new(|| words(section(LINKS, "[lists]")));
pub(super) static FILLER_ANYWHERE: Set = LazyLock::new(|| phrases(section(FILLER, "[anywhere]")).collect());
pub(super) static FILLER_ALONE: Set = LazyLock::new(|| phrases(section(FILLER, "[alone]")).collect());

pub(super) static PASSIVE: Stems = LazyLock::new(|| stems(section(LINKS, "[passive]")));
pub(super) static DIRECTED: Stems = LazyLock::new(|| stems(section(LINKS, "[directed]")));
pub(super) static SYMMETRIC: Stems = LazyLock::new(|| stems(section(LINKS, "[symmetric]")));
pub(super) static ARTICLES: Stems = LazyLock::new(|| stems(section(LINKS, "[articles]")));
pub(super) static COPULAS: Stems = LazyLock::new(|| stems(section(LINKS, "[copulas]")));

/// Each set's two sides, as stems.
pub(super) static OPPOSITES: LazyLock<Vec<[Vec<String>; 2]>> = LazyLock::new(|| {
    let sets = phrases(include_str!("../../data/opposites.txt")).filter_map(|set| set.split_once('/'));
    sets.map(|(one, other)| [one, other].map(|side| side.split_whitespace().map(stem).collect())).collect()
});

const FILLER: &str = include_str!("../../data/filler.txt");
const LINKS: &str = include_str!("../../data/links.txt");

fn section(file: &'static str, heading: &str) -> &'static str {
    file.split_once(heading).and_then(|(_, rest)| rest.split("\n[").next()).unwrap_or_default()
}

fn phrases(text: &'static str) -> impl Iterator<Item = &'static str> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(|line| line.split('|')).map(str::trim).filter(|phrase| !phrase.is_empty())
}

fn words(text: &'static str) -> HashSet<&'static str> {
    phrases(text).flat_map(str::split_whitespace).collect()
}

fn stems(text: &'static str) -> HashSet<String> {
    words(text).into_iter().map(stem).collect()
}
