//! Suggestions for a name that an author got wrong.

/// Longer names are cut to this before they are compared, since the comparison is quadratic.
const MAX_COMPARED: usize = 64;

/// The candidate that is spelt most like `name`, whatever the letter case. `None` only if there are no candidates.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = |text: &str| text.chars().take(MAX_COMPARED).collect::<String>().to_lowercase();
    let name = folded(name);
    candidates.into_iter().min_by_key(|candidate| strsim::damerau_levenshtein(&name, &folded(candidate)))
}
