//! Whether a hint gives the answer away.

use meno_problems::Key;

use crate::text::{after, before, one_line, pattern};

pattern!(FRACTION = r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}");
pattern!(DECORATION = r"\\left|\\right|[\\$`]");
pattern!(SPACED_SIGN = r" ?([-+*/^=<>]) ?");
pattern!(ANNOUNCEMENT = r"(?:answer|result|solution) is:? ?$");
// What makes a number part of a longer one, or of an expression.
pattern!(JOINED_BEFORE = r"(?:[\w/^{+*-]|\d[.,]|step )$");
pattern!(JOINED_AFTER = r"^(?:[\w/^}(+*-]|[.,]\d)");

/// What the question already shows gives nothing away, unless the hint says that it is the answer.
pub fn shows_answer(hint: &str, question: &str, key: &Key) -> bool {
    let (hint, question) = (plain(hint), plain(question));
    let is_shown = |answer: &String| {
        let answer = plain(answer);
        lead_ins(&hint, &answer).any(|lead_in| ANNOUNCEMENT.is_match(lead_in))
            || (lead_ins(&hint, &answer).next().is_some() && !has_whole(&question, &answer))
    };
    match key {
        Key::Numeric { value, .. } | Key::Expression { value, .. } => is_shown(value),
        Key::Concept { references, keywords, .. } => references.iter().chain(keywords).any(is_shown),
        // A hint that goes through the options points to none of them, and "no" or "a" is in many a sentence.
        Key::Choice { options, correct } => options.iter().enumerate().all(|(index, option)| {
            let is_common = ["a", "i", "no", "yes", "true", "false"].contains(&plain(option).as_str());
            (is_shown(option) && !is_common) == (index == *correct)
        }),
    }
}

fn plain(text: &str) -> String {
    let text = FRACTION.replace_all(text, "$1/$2").to_lowercase().replace('−', "-");
    SPACED_SIGN.replace_all(&one_line(&DECORATION.replace_all(&text, "")), "$1").into_owned()
}

/// Whether `text` has `answer`, if only as an operand or a coefficient.
fn has_whole(text: &str, answer: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    (text.match_indices(answer)).any(|(start, _)| {
        !before(text, start).ends_with(is_digit) && !after(text, start + answer.len()).starts_with(is_digit)
    })
}

/// The few words before each place where `answer` stands alone in `text`.
fn lead_ins<'a>(text: &'a str, answer: &'a str) -> impl Iterator<Item = &'a str> {
    text.match_indices(answer).filter(|_| !answer.is_empty()).filter_map(move |(start, _)| {
        let lead_in = after(before(text, start), text.floor_char_boundary(start.saturating_sub(16)));
        let following = after(text, start + answer.len());
        let is_alone = !JOINED_BEFORE.is_match(lead_in) && !JOINED_AFTER.is_match(following);
        // A single digit in the middle of a sentence is usually there by chance.
        let is_incidental = answer.len() == 1
            && following.starts_with(' ')
            && !lead_in.ends_with('=')
            && !ANNOUNCEMENT.is_match(lead_in);
        (is_alone && !is_incidental).then_some(lead_in)
    })
}
