//! The lists of `data/words.txt`.

use std::sync::LazyLock;

use foldhash::HashMap;

type List = HashMap<&'static str, &'static str>;

static LISTS: LazyLock<HashMap<&'static str, List>> = LazyLock::new(|| {
    let (mut lists, mut name) = (HashMap::<_, List>::default(), "");
    for line in include_str!("../data/words.txt").lines().skip_while(|line| !line.starts_with('[')) {
        match line.rsplit_once(" ->") {
            Some((spellings, said)) => {
                lists.entry(name).or_default().extend(spellings.split(' ').map(|spelling| (spelling, said.trim())));
            }
            None => name = line.strip_prefix('[').map_or(name, |heading| heading.trim_end_matches(']')),
        }
    }
    lists
});

pub fn said(list: &str, written: &str) -> Option<&'static str> {
    LISTS.get(list)?.get(written).copied()
}

pub fn has(list: &str, written: &str) -> bool {
    said(list, written).is_some()
}

/// What stands in for something that has to be seen.
pub fn shown(what: &str) -> &'static str {
    said("shown", what).unwrap_or_default()
}

/// Single spaces, and none before a mark.
pub fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        let mut letters = word.chars();
        let is_mark = letters.next().is_some_and(|first| ",.;:?!".contains(first))
            && !letters.next().is_some_and(char::is_alphanumeric);
        if is_mark {
            tidy.truncate(tidy.trim_end_matches(',').len());
        } else if !tidy.is_empty() {
            tidy.push(' ');
        }
        tidy.push_str(word);
    }
    tidy.trim_matches([',', ' ']).to_owned()
}
