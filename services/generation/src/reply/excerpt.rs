//! What a chunk is by voice: the two of its sentences that teach what a question asks.

use std::collections::HashSet;

use meno_proto::v1::OpenPrompt;
use meno_speakable::{Sentence, Subject, phrase, sentences};

use crate::question;

const SHORTEST_WORD: usize = 4;
/// A word is known by its start, so that its ending makes no difference.
const STEM_CHARS: usize = 5;
/// A sentence that opens with one of these leans on the one before it.
const REFERRING: [&str; 9] = ["It", "Its", "They", "Their", "This", "That", "These", "Those", "Such"];

/// All of a question that its excerpt depends on.
pub struct Question<'a> {
    pub text: &'a str,
    pub right: &'a str,
    pub wrong: &'a str,
    pub support: &'a str,
}

impl<'a> Question<'a> {
    pub fn of(open: &'a OpenPrompt) -> Self {
        let right = question::right_option(open).map_or("", |right| &right.text);
        let mut options = open.prompt.iter().flat_map(|prompt| &prompt.options);
        let wrong = options.find(|option| option.text != right).map_or("", |wrong| &wrong.text);
        Self { text: open.prompt.as_ref().map_or("", |prompt| &prompt.text), right, wrong, support: &open.support }
    }
}

/// One sentence supports the key. The other is about the wrong option where one is, so that the learner still has
/// to tell the two apart. They come in the chunk's own order.
pub fn of(chunk: &str, &Question { text, right, wrong, support }: &Question) -> Vec<Sentence> {
    let all = sentences(chunk, Subject::Prose);
    let known: Vec<_> = all.iter().map(|sentence| stems(sentence)).collect();
    let nearest = |wanted: &str, besides: Option<usize>| {
        let wanted = stems(&phrase(wanted, Subject::Prose));
        let shared = known.iter().map(|stems| stems.intersection(&wanted).count()).enumerate();
        shared.filter(|&(index, count)| count > 0 && Some(index) != besides).rev().max_by_key(|&(_, count)| count)
    };

    let asked = format!("{text} {right}");
    let support = nearest(if support.is_empty() { &asked } else { support }, None).map_or(0, |(at, _)| at);
    let leans = all.get(support).and_then(|text| text.split(' ').next()).is_some_and(|word| REFERRING.contains(&word));
    let other = match nearest(wrong, Some(support)) {
        Some((other, _)) if !leans => other,
        _ => support.checked_sub(1).unwrap_or(1),
    };
    let chosen = all.into_iter().enumerate().filter(|(index, _)| [support, other].contains(index));
    chosen.map(|(index, text)| Sentence { text, needed: index == support }).collect()
}

fn stems(text: &str) -> HashSet<String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let telling = words.filter(|word| word.len() >= SHORTEST_WORD || word.starts_with(char::is_numeric));
    telling.map(|word| word.chars().take(STEM_CHARS).flat_map(char::to_lowercase).collect()).collect()
}
