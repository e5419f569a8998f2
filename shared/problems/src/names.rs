//! Suggestions for a name that an author got wrong.

/// Longer names are cut to this before they are compared, since the comparison is quadratic.
const MAX_COMPARED: usize = 64;
/// Fewer letters than this are in many a name by chance.
const SHORTEST_PART: usize = 3;

/// The candidate that starts with `name`, else has it inside, else is spelt most like it, whatever the letter case.
/// `None` only if there are no candidates.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = |text: &str| excerpt(text).to_lowercase();
    let name = folded(name);
    candidates.into_iter().min_by_key(|candidate| {
        let candidate = folded(candidate);
        let place = candidate.find(&name).filter(|_| name.len() >= SHORTEST_PART);
        (place != Some(0), place.is_none(), strsim::damerau_levenshtein(&name, &candidate))
    })
}

/// The start of an author's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(MAX_COMPARED).collect();
    if start.len() < text.len() { format!("{start}…") } else { start }
}

/// Says that a name is unknown, and which one may have been meant.
pub(crate) fn unknown<'a>(what: &str, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let suggestion = nearest(name, candidates).map(|near| format!("; did you mean {near:?}?")).unwrap_or_default();
    format!("unknown {what} {:?}{suggestion}", excerpt(name))
}
