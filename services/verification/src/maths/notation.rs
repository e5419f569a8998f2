//! Rewrites what the maths parser would misread: list numbering, arrows, chat shorthand, a misspelt "negative", and
//! algebra said in words.

use std::borrow::Cow;

use meno_maths::{Locale, Quantity};

use super::Reader;
use crate::text::{is_invisible, respell};

const REWRITES: [(&[&str], &str); 3] = [
    (&[r"\(", r"\)", r"\[", r"\]"], " "),
    (&["-->", "->", "=>", "→", "⇒", r"\Rightarrow"], " so "),
    (&["negative...", "negative…", "minus...", "minus…", "(-)", "(−)", "[-]"], "negative "),
];
const EMOTICONS: [&str; 7] = [":3", ";3", ":-3", "<3", "</3", ":0", "0_0"];
const SIGN_WORDS: [&str; 9] = ["-ve", "−ve", "(-ve)", "neg", "minis", "minuse", "minas", "minous", "minuss"];
/// Where one starts another, the longer comes first.
const SPOKEN: [(&str, &str); 25] = [
    ("is greater than or equal to", ">="),
    ("is less than or equal to", "<="),
    ("is greater than", ">"),
    ("is bigger than", ">"),
    ("is more than", ">"),
    ("is less than", "<"),
    ("is smaller than", "<"),
    ("is at least", ">="),
    ("is at most", "<="),
    ("is equal to", "="),
    ("equals", "="),
    ("is", "="),
    ("must be", "="),
    ("would be", "="),
    ("can be", "="),
    ("plus or minus", "±"),
    ("plus", "+"),
    ("minus", "-"),
    ("negative", "-"),
    ("times", "*"),
    ("divided by", "/"),
    ("over", "/"),
    ("squared", "^2"),
    ("cubed", "^3"),
    ("to the power of", "^"),
];

pub fn standardised(message: &str, reader: &Reader) -> String {
    let visible: String = message.chars().filter(|&c| !is_invisible(c)).collect();
    let rewrites = REWRITES.iter().flat_map(|(forms, standard)| forms.iter().map(move |form| (form, standard)));
    let text = rewrites.fold(visible, |text, (form, standard)| text.replace(form, standard));
    let lines = without_numbering(&text).into_iter().map(|line| {
        let words = spelt_out(line);
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        if reader.algebra.is_some() { in_symbols(&with_steps_apart(&words), reader.locale) } else { words.join(" ") }
    });
    let lines: Vec<String> = lines.collect();
    let lists = lines.chunk_by(|a, b| is_solved(a) && is_solved(b) && reader.wants_list());
    lists.map(|list| list.join(", ")).collect::<Vec<_>>().join("\n")
}

/// The words of a line, with signs in their standard spelling, and without the digits of "b4" and "<3".
fn spelt_out(line: &str) -> Vec<Cow<'_, str>> {
    let mut previous = "";
    let spell = |word| {
        let bare = str::trim_end_matches(word, ['.', ',', '!', '?']);
        let follows_maths = is_maths(previous) && !is_emoticon(previous);
        previous = word;
        if is_negative(word) {
            "negative".into()
        } else if is_emoticon(bare) && !follows_maths {
            "☺".into()
        } else if is_shorthand(bare) {
            word.replacen(bare, &respell(bare).join(" "), 1).into()
        } else {
            word.into()
        }
    };
    line.split(' ').map(spell).collect()
}

/// "<333" is as much a heart as "<3".
fn is_emoticon(word: &str) -> bool {
    EMOTICONS.contains(&word) || word.strip_prefix("<3").is_some_and(|rest| rest.chars().all(|c| c == '3'))
}

/// Whether it is a word spelt with a digit, as "l8r" is.
pub fn is_shorthand(word: &str) -> bool {
    let is_mixed = word.contains(char::is_alphabetic) && word.contains(char::is_numeric);
    is_mixed && word.chars().all(char::is_alphanumeric) && !respell(word).concat().contains(char::is_numeric)
}

/// Whether a line is like "x = 2". Several in a row are one list of solutions.
fn is_solved(line: &str) -> bool {
    line.split_once('=').is_some_and(|(name, value)| name.trim().len() == 1 && !value.contains('='))
}

/// Lines that start "1.", "2." and so on are a list. One such line alone is an answer and its reason.
fn without_numbering(text: &str) -> Vec<&str> {
    let mut next = 1;
    let unnumbered = text.lines().map(|line| {
        let item = line.trim_start().strip_prefix(&next.to_string()).and_then(|rest| rest.strip_prefix(['.', ')']));
        item.filter(|item| item.starts_with(' ')).inspect(|_| next += 1).unwrap_or(line)
    });
    let unnumbered = unnumbered.collect();
    if next > 2 { unnumbered } else { text.lines().collect() }
}

/// A sign that went unread would turn a wrong answer into a right one.
fn is_negative(word: &str) -> bool {
    let is_slip = || word.len() <= "negative".len() + 1 && strsim::osa_distance(&word.to_lowercase(), "negative") <= 2;
    SIGN_WORDS.iter().any(|sign| sign.eq_ignore_ascii_case(word)) || (word.starts_with(['n', 'N']) && is_slip())
}

/// "5y = 15 y = 3" is two steps, and has no "15y" in it.
fn with_steps_apart<'w>(words: &[&'w str]) -> Vec<&'w str> {
    let mut apart: Vec<&str> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let ends_step = matches!(apart.as_slice(), [.., "=", value] if value.parse::<f64>().is_ok())
            || apart
                .last()
                .and_then(|last| last.split_once('='))
                .is_some_and(|(_, value)| value.parse::<f64>().is_ok());
        let starts_step = is_solved(word) || (word.len() == 1 && words.get(at + 1) == Some(&"="));
        apart.extend((ends_step && starts_step && word.starts_with(char::is_alphabetic)).then_some(","));
        apart.push(word);
    }
    apart
}

/// "x is greater than four" is "x > 4". A word is a symbol only between pieces of maths, as "is" in "it is 4" is not.
fn in_symbols(words: &[&str], locale: Locale) -> String {
    let mut written: Vec<String> = Vec::new();
    let (mut rest, mut follows_sign) = (words, false);
    while let Some((&word, after)) = rest.split_first() {
        let follows_maths = written.last().is_some_and(|last| is_maths(last));
        let symbol = SPOKEN.iter().find_map(|&(phrase, symbol)| {
            let (said, after) = rest.split_at_checked(phrase.split(' ').count())?;
            phrase.split(' ').zip(said).all(|(a, b)| a.eq_ignore_ascii_case(b)).then_some(())?;
            let is_sign = |word: &str| ["negative", "minus", "plus"].contains(&word);
            let precedes_maths =
                after.first().is_some_and(|next| is_maths(next) || is_sign(next) || digits(next, locale).is_some());
            let fits = match symbol {
                "^2" | "^3" => follows_maths,
                "-" | "±" => precedes_maths,
                _ => follows_maths && precedes_maths,
            };
            fits.then_some((symbol.to_owned(), after))
        });
        let is_pronoun = word.eq_ignore_ascii_case("one") && !follows_maths && words.len() > 1;
        let number = || digits(word, locale).filter(|_| !is_pronoun).map(|digits| (digits, after));
        let (next, after) = symbol.or_else(number).unwrap_or_else(|| (word.to_owned(), after));
        match written.last_mut() {
            // Apart from its number, a sign would be taken for a dash.
            Some(sign) if follows_sign => sign.push_str(&next),
            _ => written.push(next.clone()),
        }
        (rest, follows_sign) = (after, next == "-" && word != "-");
    }
    written.join(" ")
}

fn is_maths(word: &str) -> bool {
    let is_variable = word.len() == 1 && word != "I" && word.chars().all(char::is_alphabetic);
    let is_notation = word.contains(|c: char| c.is_numeric() || "=+-^<>()".contains(c));
    (is_variable || is_notation) && !word.ends_with([',', ':'])
}

/// A number of one word, such as "four", in digits. Its punctuation is kept.
fn digits(word: &str, locale: Locale) -> Option<String> {
    let (quantity, length) = Quantity::read_prefix(word, locale).filter(|(quantity, _)| quantity.is_in_words())?;
    Some(format!("{}{}", quantity.value(), word.get(length..)?))
}
