//! Whether a text says what an answer in words says.

use std::{collections::HashMap, sync::LazyLock};

use crate::{
    glyphs, lexicon,
    words::{self, Vocabulary},
};

/// A word this long is not met by chance across other words, or backwards.
const UNMISTAKABLE: usize = 7;

/// The first stem of each group, by any of its stems.
static SYNONYMS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let groups = lexicon::section("synonyms").flat_map(|line| line.split(',')).map(words::stems);
    groups.flat_map(|group| group.clone().into_iter().zip(group.into_iter().take(1).cycle())).collect()
});

fn sense(stem: String) -> String {
    SYNONYMS.get(&stem).cloned().unwrap_or(stem)
}

/// Every stem of a text, and the sense of each.
pub fn senses(text: &str) -> Vocabulary {
    words::stems(text).into_iter().flat_map(|stem| [stem.clone(), sense(stem)]).collect()
}

/// The stems that set an answer apart.
pub struct Gist(Vec<String>);

impl Gist {
    pub fn of(answer: &str, apart_from: &str) -> Self {
        let (mut stems, shared) = (words::content(answer), Vocabulary::of(apart_from));
        stems.retain(|stem| !shared.has(stem));
        stems.sort_unstable();
        stems.dedup();
        Self(stems)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_all_in(&self, said: &Vocabulary) -> bool {
        !self.is_empty() && self.count_in(said) == self.0.len()
    }

    pub fn is_nearly_all_in(&self, said: &Vocabulary) -> bool {
        !self.is_empty() && self.count_in(said) * 3 >= self.0.len() * 2
    }

    /// Half of it is enough to recognise it by.
    pub fn is_mostly_in(&self, said: &Vocabulary) -> bool {
        !self.is_empty() && self.count_in(said) * 2 >= self.0.len()
    }

    pub fn count_in(&self, said: &Vocabulary) -> usize {
        self.0.iter().filter(|stem| said.has(stem) || said.has(&sense((*stem).clone()))).count()
    }
}

/// Whether the text has the answer itself, signs and all, as `>>` or `&mut`.
pub fn quotes(text: &str, answer: &str) -> bool {
    let (text, answer) = (tokens(text), tokens(answer));
    !answer.is_empty() && text.windows(answer.len()).any(|run| run == answer)
}

fn tokens(text: &str) -> Vec<String> {
    let plain = glyphs::fold(text).to_lowercase().replace(['`', '$'], "");
    let bare = |token: &str| {
        let bare = token.trim_end_matches(['.', ',', ';', ':', '!', '?']).trim_matches(['"', '\'']);
        if bare.is_empty() { token } else { bare }.to_owned()
    };
    plain.split_whitespace().map(bare).collect()
}

/// Whether the text has a long term in pieces or backwards: "mito-chondria".
pub fn hides(text: &str, term: &str) -> bool {
    let letters = |text: &str| glyphs::fold(text).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let (text, term) = (letters(text), letters(term));
    term.len() >= UNMISTAKABLE && (text.contains(&term) || text.contains(&term.chars().rev().collect::<String>()))
}

/// What the sources call a term in brackets, either way round: "adenosine triphosphate (ATP)".
pub fn aliases(term: &str, sources: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for source in sources {
        for (before, after) in source.split('(').zip(source.split('(').skip(1)) {
            let inside = after.split(')').next().unwrap_or_default();
            if !(2..=6).contains(&inside.len()) || !inside.chars().all(|c| c.is_ascii_uppercase()) {
                continue;
            }
            let mut name: Vec<_> = words::split(before).collect();
            name.drain(..name.len().saturating_sub(inside.len()));
            let initial = inside.get(..1).unwrap_or_default();
            let start = name.iter().position(|word| word.to_uppercase().starts_with(initial));
            let name = start.and_then(|start| name.get(start..)).unwrap_or_default().join(" ");
            if quotes(term, inside) {
                found.push(name);
            } else if quotes(term, &name) {
                found.push(inside.to_owned());
            }
        }
    }
    found
}
