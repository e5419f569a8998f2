//! Finds the term that a learner asked about.

use meno_proto::internal::v1::Meaning;

/// The entry with the longest term that stands whole in `asked`, since that is the most specific.
pub fn look_up<'a>(glossary: &'a [Meaning], asked: &str) -> Option<&'a str> {
    let asked = normal(asked);
    let longest = |entry: &Meaning| {
        entry.terms.iter().map(|term| normal(term)).filter(|term| mentions(&asked, term)).map(|term| term.len()).max()
    };
    let found = glossary.iter().rev().filter_map(|entry| Some((longest(entry)?, entry.text.as_str())));
    found.max_by_key(|(length, _)| *length).map(|(_, text)| text)
}

fn normal(text: &str) -> String {
    text.to_lowercase().replace(['−', '–'], "-")
}

/// A plural counts, and "3" is not found in "-3" or in "30".
fn mentions(asked: &str, term: &str) -> bool {
    let is_word = |text: &str| text.starts_with(char::is_alphanumeric);
    asked.match_indices(term).any(|(start, _)| {
        let (before, after) =
            (asked.get(..start).unwrap_or_default(), asked.get(start + term.len()..).unwrap_or_default());
        let starts_inside = is_word(term) && before.ends_with(|last: char| last.is_alphanumeric() || last == '-');
        let ends_inside = term.ends_with(char::is_alphanumeric) && is_word(after.strip_prefix('s').unwrap_or(after));
        !term.is_empty() && !starts_inside && !ends_inside
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_specific_whole_term_is_explained() {
        let entry = |terms: &[&str], text: &str| Meaning {
            terms: terms.iter().map(|&term| term.into()).collect(),
            text: text.into(),
        };
        let glossary =
            [entry(&["-", "minus"], "sign"), entry(&["-3", "negative number"], "below zero"), entry(&["3"], "three")];
        for (asked, meaning) in [
            ("what does −3 mean?", Some("below zero")),
            ("What are Negative Numbers", Some("below zero")),
            ("what is the - for", Some("sign")),
            ("why 30?", None),
            ("what is a minuscule?", None),
        ] {
            assert_eq!(look_up(&glossary, asked), meaning, "{asked}");
        }
    }
}
