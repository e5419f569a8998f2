//! Patterns over whole words, read from the files in `data/`.
//!
//! A file is a series of lists. A line `name:` starts one, and each line after it holds phrases:
//!
//! | Syntax | Matches |
//! |---|---|
//! | `a b \| c` | "a b", or "c", in any spelling that `spelling.txt` knows |
//! | `(a \| b)`, `[a \| b]` | one of them; one of them or nothing |
//! | `@name`, `@name*` | a phrase of an earlier list; up to eight in a row, or none |
//! | `_`, `...` | any word; up to four words, or none |
//! | `^`, `$` | the start and the end of a clause |
//!
//! Every phrase has a bounded length, so a search is linear in the message. Unlike regular expressions of this size,
//! the lists take next to no time or memory to load.

use std::{iter, ops::Range, sync::Arc};

// Its keys are fixed, so no message can choose ones that collide.
use foldhash::{HashMap, HashSet};

use super::spelling::respell;

const START: &str = "^";
pub const END: &str = "$";

const MOST_REPEATS: usize = 8;
const LONGEST_GAP: usize = 4;

/// Puts words between the marks that `^` and `$` match.
pub fn framed<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    iter::once(START).chain(words).chain([END]).collect()
}

/// Takes off whichever of those marks `words` have.
pub fn unframed<'a, 'w>(words: &'a [&'w str]) -> &'a [&'w str] {
    let words = words.strip_prefix(&[START]).unwrap_or(words);
    words.strip_suffix(&[END]).unwrap_or(words)
}

/// The lists of one file, by name.
#[derive(Default)]
pub struct Phrasebook(HashMap<&'static str, Arc<Phrases>>);

impl Phrasebook {
    pub fn parse(file: &'static str) -> Self {
        let mut book = Self::default();
        let mut lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
        while let Some(name) = lines.next().and_then(|line| line.strip_suffix(':')) {
            let body: Vec<&str> = iter::from_fn(|| lines.next_if(|line| !line.ends_with(':'))).collect();
            let source = "()[]|".chars().fold(body.join("|"), |text, mark| text.replace(mark, &format!(" {mark} ")));
            let phrases = book.alternatives(&mut source.split_whitespace());
            book.0.insert(name, phrases);
        }
        book
    }

    /// The list of that name. A misspelt name is a bug, which any test of a debug build meets.
    pub fn list(&self, name: &str) -> Arc<Phrases> {
        debug_assert!(self.0.contains_key(name), "no phrase list is named {name}");
        self.0.get(name).cloned().unwrap_or_default()
    }

    /// Reads up to the bracket that closes the current group.
    fn alternatives<'a>(&self, source: &mut impl Iterator<Item = &'a str>) -> Arc<Phrases> {
        let mut phrases = Phrases::default();
        let mut steps = Vec::new();
        while let Some(item) = source.next() {
            match item {
                ")" | "]" => break,
                "|" => phrases.add(std::mem::take(&mut steps)),
                "(" => steps.push(Step::OneOf(self.alternatives(source))),
                "[" => steps.push(Step::UpTo(1, self.alternatives(source))),
                "_" => steps.push(Step::AnyWord),
                "..." => steps.push(Step::Gap),
                _ => match item.strip_prefix('@').map(|name| (name, name.strip_suffix('*'))) {
                    Some((_, Some(name))) => steps.push(Step::UpTo(MOST_REPEATS, self.list(name))),
                    Some((name, None)) => steps.push(Step::OneOf(self.list(name))),
                    None => steps.extend(respell(item).into_iter().map(Step::Word)),
                },
            }
        }
        phrases.add(steps);
        Arc::new(phrases)
    }
}

/// A set of phrases, indexed by the words that they can start with. Those that start alike share those steps.
#[derive(Default)]
pub struct Phrases {
    roots: Vec<Branch>,
    /// The [`mark`] of every first word, which turns most other words away without a look at the index.
    marks: u64,
    /// These two hold places in `roots`.
    by_first_word: HashMap<String, Vec<usize>>,
    unindexed: Vec<usize>,
}

struct Branch {
    step: Step,
    ends_a_phrase: bool,
    next: Vec<Branch>,
}

enum Step {
    Word(String),
    AnyWord,
    Gap,
    OneOf(Arc<Phrases>),
    UpTo(usize, Arc<Phrases>),
}

/// A set of match lengths: bit `n` is set where `n` words match. Following them all at once avoids backtracking.
type Lengths = u64;

impl Phrases {
    /// The longest match from each word where one starts.
    pub fn find(&self, words: &[&str]) -> impl Iterator<Item = Range<usize>> {
        (0..words.len()).filter_map(|start| Some(start..start + self.longest_at(words.get(start..)?)?))
    }

    /// The length of the longest phrase that `words` start with.
    pub fn longest_at(&self, words: &[&str]) -> Option<usize> {
        self.lengths(words).checked_ilog2().map(|length| length as usize)
    }

    /// For each word, whether it is part of a match.
    pub fn cover(&self, words: &[&str]) -> Vec<bool> {
        let mut covered = vec![false; words.len()];
        for span in self.find(words) {
            covered.get_mut(span).unwrap_or_default().fill(true);
        }
        covered
    }

    pub fn occur_in(&self, words: &[&str]) -> bool {
        self.find(words).next().is_some()
    }

    pub fn has(&self, word: &str) -> bool {
        self.longest_at(&[word]) == Some(1)
    }

    fn add(&mut self, steps: Vec<Step>) {
        debug_assert!(!steps.is_empty(), "an empty phrase would match everywhere");
        let first_words: Option<Vec<String>> = first_words(&steps).map(|words| words.into_iter().cloned().collect());
        let Some(root) = graft(&mut self.roots, &mut steps.into_iter()) else { return };
        let list = |roots: &mut Vec<usize>| roots.extend((!roots.contains(&root)).then_some(root));
        let Some(first_words) = first_words else {
            self.marks = u64::MAX;
            return list(&mut self.unindexed);
        };
        for word in first_words {
            self.marks |= mark(&word);
            list(self.by_first_word.entry(word).or_default());
        }
    }

    fn lengths(&self, words: &[&str]) -> Lengths {
        let first = words.first().filter(|word| self.marks & mark(word) != 0);
        let indexed = first.and_then(|word| self.by_first_word.get(*word)).map_or(&[][..], Vec::as_slice);
        let roots = indexed.iter().chain(&self.unindexed).filter_map(|&root| self.roots.get(root));
        roots.fold(0, |all, root| all | root.follow(words, 1))
    }
}

/// One of 64 bits, by a word's length and first letter.
fn mark(word: &str) -> u64 {
    1 << ((word.len() * 29 + usize::from(word.bytes().next().unwrap_or(0))) % 64)
}

/// Adds a phrase's steps, and returns the place of its first among `branches`. `None` if there are none left.
fn graft(branches: &mut Vec<Branch>, steps: &mut impl Iterator<Item = Step>) -> Option<usize> {
    let step = steps.next()?;
    let place = branches.iter().position(|branch| branch.step.is(&step)).unwrap_or_else(|| {
        branches.push(Branch { step, ends_a_phrase: false, next: Vec::new() });
        branches.len() - 1
    });
    let branch = branches.get_mut(place)?;
    branch.ends_a_phrase |= graft(&mut branch.next, steps).is_none();
    Some(place)
}

impl Branch {
    fn follow(&self, words: &[&str], from: Lengths) -> Lengths {
        let reached = self.step.advance(words, from);
        if reached == 0 {
            return 0;
        }
        let ended = if self.ends_a_phrase { reached } else { 0 };
        self.next.iter().fold(ended, |all, next| all | next.follow(words, reached))
    }
}

/// `None` where a match may start with any word, or with none.
fn first_words(steps: &[Step]) -> Option<HashSet<&String>> {
    match steps.split_first()? {
        (Step::Word(word), _) => Some(iter::once(word).collect()),
        (Step::OneOf(phrases), _) if phrases.unindexed.is_empty() => Some(phrases.by_first_word.keys().collect()),
        (Step::UpTo(_, phrases), rest) if phrases.unindexed.is_empty() => {
            Some(first_words(rest)?.into_iter().chain(phrases.by_first_word.keys()).collect())
        }
        _ => None,
    }
}

impl Step {
    /// Two bracketed groups are never the same, however they are written.
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Word(a), Self::Word(b)) => a == b,
            (Self::AnyWord, Self::AnyWord) | (Self::Gap, Self::Gap) => true,
            (Self::OneOf(a), Self::OneOf(b)) => Arc::ptr_eq(a, b),
            (Self::UpTo(most, a), Self::UpTo(also, b)) => most == also && Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    fn advance(&self, words: &[&str], from: Lengths) -> Lengths {
        let any_word = |rest: &[&str]| Lengths::from(rest.first().is_some_and(|word| *word != END)) << 1;
        match self {
            Self::Word(word) => extend(words, from, |rest| Lengths::from(rest.first() == Some(&word.as_str())) << 1),
            Self::AnyWord => extend(words, from, any_word),
            Self::Gap => repeat(LONGEST_GAP, words, from, any_word),
            Self::OneOf(phrases) => extend(words, from, |rest| phrases.lengths(rest)),
            Self::UpTo(most, phrases) => repeat(*most, words, from, |rest| phrases.lengths(rest)),
        }
    }
}

/// Continues each of the matches in `from` with whatever `next` matches after it.
fn extend(words: &[&str], mut from: Lengths, next: impl Fn(&[&str]) -> Lengths) -> Lengths {
    let mut lengths = 0;
    while from != 0 {
        let taken = from.trailing_zeros();
        lengths |= words.get(taken as usize..).map_or(0, &next) << taken;
        from &= from - 1;
    }
    lengths
}

fn repeat(most: usize, words: &[&str], from: Lengths, next: impl Fn(&[&str]) -> Lengths) -> Lengths {
    let (mut all, mut newest) = (from, from);
    for _ in 0..most {
        newest = extend(words, newest, &next) & !all;
        if newest == 0 {
            break;
        }
        all |= newest;
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(phrase: &str, text: &str, want: Option<&str>) {
        let book = Phrasebook::parse(format!("pet:\ncat | guinea pig\nphrase:\n{phrase}").leak());
        let words = framed(text.split(' '));
        let found = book.list("phrase").find(&words).next().map(|span| words[span].join(" "));
        assert_eq!(found.as_deref(), want, "{phrase:?} in {text:?}");
    }

    #[test]
    fn only_whole_words_match() {
        check("pass", "my password", None);
        check("pass", "i pass", Some("pass"));
    }

    #[test]
    fn the_longest_alternative_wins() {
        check("[my] (big | big old) [@pet]", "my big old guinea pig", Some("my big old guinea pig"));
    }

    #[test]
    fn phrases_that_start_alike_keep_their_own_ends() {
        let phrases = "my @pet sleeps | my @pet | my @pet* eat well | @pet* _ now";
        check(phrases, "my cat eat", Some("my cat"));
        check(phrases, "my cat sleeps", Some("my cat sleeps"));
        check(phrases, "my cat cat eat well", Some("my cat cat eat well"));
        check(phrases, "my eat", None);
        check(phrases, "go now", Some("go now"));
    }

    #[test]
    fn anchors_hold_a_phrase_to_its_clause() {
        check("^ @pet* $", "cat guinea pig", Some("^ cat guinea pig $"));
        check("^ @pet* $", "cat food", None);
        check("cat _", "cat", None);
    }

    #[test]
    fn a_gap_is_at_most_four_words() {
        check("my ... cat", "my b c d e cat", Some("my b c d e cat"));
        check("my ... cat", "my b c d e f cat", None);
    }

    #[test]
    fn phrases_are_respelled_like_messages() {
        check("don't", "do not", Some("do not"));
    }
}
