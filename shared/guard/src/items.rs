//! What is distinctive of each item, so that a reply about one cannot draw on another.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use crate::{
    footing::{MATHS, TUTORING},
    lexicon::Stems,
    line::Line,
    words,
};

static EVERYDAY: Stems = Stems::named("everyday");

/// A term or phrase that more items than this share belongs to the whole lesson.
const MOST_OWNERS: usize = 3;
/// The evidence that one other item must gather: a technical term, or two lesser signs.
const PROOF: usize = 2;
const TECHNICAL_LENGTH: usize = 8;
const PHRASE_LENGTH: usize = 3;

/// An index of a content version's items.
#[derive(Debug, Default)]
pub struct Items {
    /// The hash of each term and phrase, with an item that has it. Sorted.
    entries: Box<[(u64, usize)]>,
}

impl Items {
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut entries = Vec::new();
        for (item, text) in texts.into_iter().enumerate() {
            let stems = words::content(text);
            entries.extend(runs(&stems).map(|run| (hash(run), item)));
        }
        entries.sort_unstable();
        entries.dedup();
        Self { entries: entries.into() }
    }

    /// In bytes, for a cache.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.entries)
    }

    /// Whether the line has what another item says, and neither the current one nor anything given does.
    pub(crate) fn lend_to(&self, line: &Line, current: usize, is_given: impl Fn(&str) -> bool) -> bool {
        let stems = words::content(&line.plain());
        let code: Vec<_> = line.code().flat_map(words::content).collect();
        let is_new = |stem: &String| !is_given(stem) && !TUTORING.has(stem) && !self.is_in(stem, current);
        let mut runs: Vec<_> = runs(&stems).filter(|run| run.iter().any(is_new)).collect();
        runs.sort_unstable();
        runs.dedup();
        let mut evidence: HashMap<usize, usize> = HashMap::new();
        for run in runs {
            let weight = match run {
                [stem] if code.contains(stem) && stem.len() > 1 => PROOF,
                [stem] => term_weight(stem),
                [_, _] => usize::from(run.iter().all(is_new) && !run.iter().all(|stem| is_schoolwork(stem))),
                _ => PROOF * usize::from(!run.iter().all(|stem| is_schoolwork(stem) || TUTORING.has(stem))),
            };
            let owners = self.owners(run);
            for (_, item) in owners.iter().filter(|(_, item)| *item != current && owners.len() <= MOST_OWNERS) {
                *evidence.entry(*item).or_default() += weight;
            }
        }
        evidence.values().any(|weight| *weight >= PROOF)
    }

    fn is_in(&self, stem: &String, item: usize) -> bool {
        self.entries.binary_search(&(hash(std::slice::from_ref(stem)), item)).is_ok()
    }

    fn owners(&self, run: &[String]) -> &[(u64, usize)] {
        let wanted = hash(run);
        let start = self.entries.partition_point(|(hash, _)| *hash < wanted);
        let end = self.entries.partition_point(|(hash, _)| *hash <= wanted);
        self.entries.get(start..end).unwrap_or_default()
    }
}

fn term_weight(stem: &str) -> usize {
    let digits = stem.chars().filter(char::is_ascii_digit).count();
    match stem {
        _ if is_schoolwork(stem) || EVERYDAY.has(stem) => 0,
        _ if digits > 2 || stem.len() >= TECHNICAL_LENGTH => PROOF,
        _ => 1,
    }
}

/// Any explanation may need these: the words of arithmetic, single letters and digits, and powers of ten.
fn is_schoolwork(stem: &str) -> bool {
    MATHS.has(stem) || stem.trim_start_matches('-').len() == 1 || stem.trim_end_matches('0') == "1"
}

fn runs(stems: &[String]) -> impl Iterator<Item = &[String]> {
    (1..=PHRASE_LENGTH).flat_map(|length| stems.windows(length))
}

fn hash(run: &[String]) -> u64 {
    let mut hasher = DefaultHasher::new();
    run.hash(&mut hasher);
    hasher.finish()
}
