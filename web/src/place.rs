//! The address of a page, and the links that differ from it in one thing.

use std::fmt::Display;

use axum::http::Uri;
use url::form_urlencoded;

/// These belong to one view of a page, so no link carries them on.
const PASSING: [&str; 2] = ["page", "done"];

#[derive(Clone)]
pub struct Place {
    pub path: String,
    query: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Learn,
    Author,
    Replay,
    Review,
    Class,
}

impl Place {
    pub fn of(uri: &Uri) -> Self {
        // A browser takes a link that starts with two slashes of either kind for another site's.
        let path = format!("/{}", uri.path().trim_start_matches(['/', '\\']));
        Self { path, query: form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).into_owned().collect() }
    }

    pub fn section(&self) -> Section {
        match self.path.split('/').nth(1) {
            Some("author" | "content") => Section::Author,
            Some("sessions") => Section::Replay,
            Some("review" | "regrades") => Section::Review,
            Some("class") => Section::Class,
            _ => Section::Learn,
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.query.iter().find(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    /// Empty where it is not set.
    pub fn text(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().into()
    }

    /// Zero where it is not set.
    pub fn number(&self, name: &str) -> u32 {
        self.get(name).and_then(|number| number.parse().ok()).unwrap_or_default()
    }

    /// This page with one parameter changed, or with an empty value, left out.
    pub fn with(&self, name: &str, value: impl Display) -> String {
        self.link(&self.path, name, &value.to_string())
    }

    /// Another page with the same filters.
    pub fn at(&self, path: &str) -> String {
        self.link(path, "", "")
    }

    fn link(&self, path: &str, name: &str, value: &str) -> String {
        let kept = self.query.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        let kept = kept.filter(|(key, _)| *key != name && !PASSING.contains(key));
        let pairs = kept.chain([(name, value)]).filter(|(_, value)| !value.is_empty());
        match form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish() {
            query if query.is_empty() => path.into(),
            query => format!("{path}?{query}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(address: &str) -> Place {
        Place::of(&address.parse().unwrap())
    }

    #[test]
    fn a_link_keeps_the_filters_and_starts_from_the_first_page() {
        let here = place("/class?class=5b+%26+6a&page=abc&done=released&content=");
        assert_eq!(here.with("sittings", "best"), "/class?class=5b+%26+6a&sittings=best");
        assert_eq!(here.with("page", "def"), "/class?class=5b+%26+6a&page=def");
        assert_eq!(here.at("/class/items"), "/class/items?class=5b+%26+6a");
    }

    #[test]
    fn no_address_makes_a_link_to_another_site() {
        for address in ["//example.com/x", "/\\example.com/x", "https://other.example//example.com/x"] {
            assert_eq!(place(address).with("token", ""), "/example.com/x");
        }
    }
}
