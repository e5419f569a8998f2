//! The English in `data/`, in sections that each start with a name in brackets.

use std::{collections::HashSet, ops::Range, sync::OnceLock};

use regex::bytes::{Regex, RegexBuilder};

use crate::words;

const FILES: [&str; 3] =
    [include_str!("../data/words.txt"), include_str!("../data/manners.txt"), include_str!("../data/leaks.txt")];

/// The lines of a section, without comments.
pub fn section(name: &str) -> impl Iterator<Item = &'static str> {
    let heading = |line: &'static str| {
        line.strip_prefix('[')?.strip_suffix(']').filter(|name| name.chars().all(|c| c.is_alphabetic() || c == ' '))
    };
    let lines = FILES.into_iter().flat_map(str::lines).skip_while(move |line| heading(line) != Some(name)).skip(1);
    lines.take_while(move |line| heading(line).is_none()).filter(|line| !line.is_empty() && !line.starts_with("# "))
}

/// Compiles a pattern, in which `{{name}}` stands for any word of that section.
pub fn compile(pattern: &str) -> Option<Regex> {
    let mut parts = pattern.split("{{");
    let mut expanded = parts.next()?.to_owned();
    for part in parts {
        let (name, rest) = part.split_once("}}")?;
        let choices: Vec<_> = section(name).flat_map(str::split_whitespace).collect();
        expanded.extend(["(?:", &choices.join("|"), ")", rest]);
    }
    RegexBuilder::new(&expanded).unicode(false).case_insensitive(true).build().ok()
}

/// A section in which each line is a regular expression.
pub struct Patterns(&'static str, OnceLock<Option<Regex>>);

impl Patterns {
    pub const fn named(name: &'static str) -> Self {
        Self(name, OnceLock::new())
    }

    pub fn matches(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text.as_bytes()))
    }

    pub fn find<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.regex().into_iter().flat_map(|regex| regex.find_iter(text.as_bytes())).map(|found| found.range())
    }

    /// The text with a meaningless word in place of each match.
    pub fn mask(&self, text: &str) -> String {
        let masked = self.regex().map(|regex| regex.replace_all(text.as_bytes(), b"masked"));
        String::from_utf8_lossy(masked.as_deref().unwrap_or(text.as_bytes())).into_owned()
    }

    fn regex(&self) -> Option<&Regex> {
        self.1.get_or_init(|| compile(&section(self.0).collect::<Vec<_>>().join("|"))).as_ref()
    }
}

/// A section of words, which stand for all their forms.
pub struct Stems(&'static str, OnceLock<HashSet<String>>);

impl Stems {
    pub const fn named(name: &'static str) -> Self {
        Self(name, OnceLock::new())
    }

    pub fn has(&self, stem: &str) -> bool {
        self.1.get_or_init(|| section(self.0).flat_map(words::stems).collect()).contains(stem)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles() {
        let lines = FILES[1..].iter().flat_map(|file| file.lines());
        for line in lines.filter(|line| !line.starts_with("# ")) {
            assert!(compile(line).is_some(), "{line}");
        }
    }
}
