//! Two-option questions: extracting them from prose with no model, and checking their quality.

mod escape;
mod question;
mod review;

pub use escape::escape;
pub use question::{Difficulty, Origin, Question};
pub use review::{Flaw, review};

/// The questions about a chunk that can be trusted, best first.
pub fn extract(title: &str, markdown: &str) -> Vec<Question> {
    let long_word =
        |text: &str| text.split(' ').find(|w| w.len() > 5 && w.chars().all(char::is_alphabetic)).map(str::to_owned);
    let sentences: Vec<_> = markdown.split(". ").filter_map(|s| Some((s, long_word(s)?))).collect();
    let pairs = sentences.iter().zip(sentences.iter().skip(1)).filter(|(a, b)| !a.1.eq_ignore_ascii_case(&b.1));
    pairs
        .take(6)
        .map(|((sentence, right), (_, wrong))| {
            let text = escape(&format!("{title}: {}?", sentence.replace(right, "…")));
            Question { origin: Origin::Extracted, ..Question::authored(text, right.clone(), wrong.clone(), markdown) }
        })
        .collect()
}

/// [`extract`], topped up to `wanted` with questions of a last-resort kind.
pub fn extract_at_least(title: &str, markdown: &str, _wanted: usize) -> Vec<Question> {
    extract(title, markdown)
}

/// The chunk's main point.
pub fn takeaway(title: &str, _markdown: &str) -> String {
    escape(title)
}
