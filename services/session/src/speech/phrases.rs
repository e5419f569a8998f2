//! Reads the few messages that are about the conversation itself, by the lists in `phrases.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

type Line = Vec<&'static str>;

static LISTS: LazyLock<HashMap<&'static str, Vec<Line>>> = LazyLock::new(|| {
    let (mut lists, mut name) = (HashMap::<_, Vec<Line>>::new(), "");
    for line in include_str!("phrases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix('[') {
            Some(heading) => name = heading.trim_end_matches(']'),
            None => lists.entry(name).or_default().push(line.split(" | ").collect()),
        }
    }
    lists
});

/// A message as the lists have it: each word in lower case, and followed by one space.
pub struct Words(String);

impl Words {
    pub fn of(message: &str) -> Self {
        let message = message.to_lowercase().replace(['\'', '’'], "");
        // A sign or a point inside a number is part of it.
        let words = message.split(|c: char| !c.is_alphanumeric() && !"-−./".contains(c)).flat_map(|word| {
            let is_number = word.contains(|c: char| c.is_ascii_digit());
            word.trim_end_matches('.').split(move |c| !is_number && "-./".contains(c))
        });
        Self(words.filter(|word| !word.is_empty()).flat_map(|word| [word, " "]).collect())
    }

    pub fn count(&self) -> usize {
        self.0.matches(' ').count()
    }

    /// Whether it has a phrase of these lists, and nothing else but courtesies.
    pub fn is_plain(&self, lists: &[&str]) -> bool {
        let rest = skip(&self.0, &["courtesy"], lists);
        after(rest, lists).is_some() && skip(rest, &[lists, &["courtesy"]].concat(), &[]).is_empty()
    }

    pub fn starts_with(&self, list: &str) -> bool {
        after(&self.0, &[list]).is_some()
    }

    /// "Yes, and ..."
    pub fn agrees_and_adds(&self) -> bool {
        self.starts_with("yes") && after(skip(&self.0, &["yes", "courtesy"], &[]), &["more"]).is_some()
    }

    /// What is left without the words that lead up to an answer. The last word is always left.
    pub fn answer(&self) -> &str {
        let rest = skip(&self.0, &["lead"], &[]).trim_end();
        if rest.is_empty() { self.0.split_whitespace().next_back().unwrap_or_default() } else { rest }
    }

    /// The number or letter of this list that the answer is a spelling of, and whether it is its usual spelling.
    pub fn sounds_like(&self, list: &str) -> Option<(&'static str, bool)> {
        lines(list).find_map(|line| {
            let place = line.iter().position(|&spelling| spelling == self.answer())?;
            Some((*line.first()?, place <= 1))
        })
    }
}

/// Whether a message takes back the answer before it.
pub fn is_amendment(message: &str) -> bool {
    let Words(words) = Words::of(message);
    let rest = skip(&words, &["interjection"], &["retraction"]);
    let corrected = after(rest, &["correction"]).filter(|_| rest.len() < words.len());
    after(rest, &["retraction"]).or(corrected).is_some_and(|rest| after(rest, &["addition"]).is_none())
}

/// The "five" of "No, I said five".
pub fn restated(message: &str) -> Option<&str> {
    const LONGEST_PREAMBLE: usize = 8;
    let cuts = message.match_indices(' ').take(LONGEST_PREAMBLE).map(|(at, _)| message.split_at(at));
    let mut restatements = cuts.filter(|(before, _)| {
        let Words(words) = Words::of(before);
        after(skip(&words, &["no", "courtesy"], &["restating"]), &["restating"]) == Some("")
    });
    restatements.next().map(|(_, answer)| answer.trim()).filter(|answer| !answer.is_empty())
}

/// What is left of a message without the words that announce a correction, which may be nothing.
pub fn corrected(message: &str) -> Option<&str> {
    const LONGEST_PREAMBLE: usize = 14;
    const ANNOUNCING: [&str; 3] = ["correction", "retraction", "restating"];
    let cuts = message.match_indices(' ').map(|(at, _)| at).chain([message.len()]).take(LONGEST_PREAMBLE);
    let corrections = cuts.map(|at| message.split_at(at)).filter(|(before, _)| {
        let Words(words) = Words::of(before);
        let announced = skip(&words, &["interjection"], &ANNOUNCING);
        !announced.is_empty() && skip(announced, &ANNOUNCING, &[]).is_empty()
    });
    corrections.last().map(|(_, rest)| rest.trim())
}

/// Whether a transcript has no words, or only a note such as `[BLANK_AUDIO]`.
pub fn is_noise(transcript: &str) -> bool {
    let Words(words) = Words::of(transcript);
    let is_note = transcript.trim_start().starts_with(['[', '(', '*']);
    !words.contains(char::is_alphanumeric) || is_note && skip(&words, &["noise"], &[]).is_empty()
}

fn lines(list: &str) -> impl Iterator<Item = &'static Line> + use<> {
    LISTS.get(list).into_iter().flatten()
}

/// What follows the longest phrase of these lists that `words` starts with.
fn after<'w>(words: &'w str, lists: &[&str]) -> Option<&'w str> {
    let phrases = lists.iter().flat_map(|list| lines(list)).flatten();
    phrases.filter_map(|phrase| words.strip_prefix(phrase)?.strip_prefix(' ')).min_by_key(|rest| rest.len())
}

/// Passes over phrases of `lists`, as far as one of `until`.
fn skip<'w>(mut words: &'w str, lists: &[&str], until: &[&str]) -> &'w str {
    while let Some(rest) = after(words, lists).filter(|_| after(words, until).is_none()) {
        words = rest;
    }
    words
}
