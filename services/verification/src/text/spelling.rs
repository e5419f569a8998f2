//! One spelling for each word, so that phrases need not list contractions, chat shorthand and common slips.

use std::sync::LazyLock;

use foldhash::HashMap;

static STANDARD: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    include_str!("../../data/spelling.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(':'))
        .flat_map(|(standard, variants)| variants.split_whitespace().map(move |variant| (variant, standard)))
        .collect()
});

/// The lower-case word or words that `typed` stands for: "Dont" is "do not".
pub fn respell(typed: &str) -> Vec<String> {
    let word = unstretch(typed.to_lowercase());
    let bare = word.contains('\'').then(|| word.replace('\'', ""));
    match (STANDARD.get(word.as_str()).or_else(|| STANDARD.get(bare.as_deref()?)), word.strip_suffix("'s")) {
        (Some(standard), _) => standard.split(' ').map(str::to_owned).collect(),
        (None, Some(subject)) => vec![subject.to_owned(), "is".to_owned()],
        (None, None) => vec![bare.unwrap_or(word)],
    }
}

/// "heeelp" is "help". One letter held down is left alone, since "aaa" is a scream and "iii" a numeral.
fn unstretch(word: String) -> String {
    if word.is_ascii() && !word.as_bytes().array_windows().any(|[a, b, c]| a == b && b == c) {
        return word;
    }
    let letters: Vec<char> = word.chars().collect();
    let runs = letters.chunk_by(|a, b| a == b && a.is_alphabetic());
    runs.flat_map(|run| run.iter().take(if run.len() > 2 && run.len() < letters.len() { 1 } else { run.len() }))
        .collect()
}
