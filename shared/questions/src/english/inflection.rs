//! How English spells its endings.

const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];

/// A noun's plural, or a verb's third person.
pub fn with_s(word: &str) -> String {
    match before_consonant_y(word) {
        _ if word == "have" => "has".to_owned(),
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "z", "ch", "sh", "o"].iter().any(|end| word.ends_with(end)) => format!("{word}es"),
        None => format!("{word}s"),
    }
}

/// The ways that `base` might be spelt with "ed" or "ing". Doubling depends on stress, so both spellings are given.
pub fn spellings(base: &str, ending: &str) -> impl Iterator<Item = String> {
    let stem = match (ending, before_consonant_y(base), base.strip_suffix("ie")) {
        ("ed", Some(stem), _) => format!("{stem}i"),
        ("ing", _, Some(stem)) => format!("{stem}y"),
        ("ing", ..) if base.ends_with("ee") => base.to_owned(),
        _ => base.strip_suffix('e').unwrap_or(base).to_owned(),
    };
    let mut letters = base.chars().rev();
    let last = letters.next().filter(|c| !VOWELS.contains(c) && letters.next().is_some_and(|c| VOWELS.contains(&c)));
    let doubled = last.map(|last| format!("{base}{last}{ending}"));
    doubled.into_iter().chain([stem + ending])
}

fn before_consonant_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(VOWELS))
}

pub fn starts_with_vowel(word: &str) -> bool {
    word.starts_with(VOWELS)
}

pub fn looks_plural(word: &str) -> bool {
    word.len() > 2 && word.ends_with('s') && !ends_with_any(word, &["ss", "us", "is", "'s"])
}

pub fn looks_like_adjective(word: &str) -> bool {
    ends_with_any(word, &["ous", "ful", "less", "ive", "able", "ible", "ic", "al", "-like"])
}

/// Words such as "erosion" and "photosynthesis".
pub fn looks_like_process(word: &str) -> bool {
    ends_with_any(word, &["tion", "sion", "sis", "ing"])
}

/// Whether a word has an ending that names seldom have.
pub fn looks_common(word: &str) -> bool {
    let endings = [
        "ity", "ism", "ment", "ness", "ance", "ence", "ship", "ogy", "ure", "ose", "ol", "ide", "gen", "ase", "ed",
        "ly", "ist", "plasm", "some", "cy",
    ];
    let plural = looks_plural(word) && !ends_with_any(word, &["ans", "ings", "ks", "as"]);
    plural || looks_like_adjective(word) || looks_like_process(word) || ends_with_any(word, &endings)
}

/// An ending counts only after a stem of some length: "ring" is not "r" with "ing".
pub fn ends_with_any(word: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| word.len() > ending.len() + 1 && word.ends_with(ending))
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
