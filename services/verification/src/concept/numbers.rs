//! Whether the numbers in an account are those of the worked solution, doing the same jobs.

use std::iter;

use super::{key::Key, vocabulary::VOCABULARY, word::Word};
use crate::text::{Token, words};

/// How many tokens back a number's job is looked for: "started off at -3".
const REACH: usize = 4;
/// Smaller numbers are already digits, in standard spelling.
const TEENS: [&str; 7] = ["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

struct Number {
    value: String,
    /// The content word before it, such as the "start" of "start at -3".
    job: Option<Word>,
    /// Whether it is given as what the working came to.
    is_result: bool,
}

/// True of any message where the references have no numbers to contradict.
pub fn agree(key: &Key, message: &[Token]) -> bool {
    let references: Vec<Vec<Number>> = key.references.iter().map(|text| numbers(text)).collect();
    let (asked, said) = (numbers(&key.question), numbers(message));
    references.iter().all(Vec::is_empty) || references.iter().any(|worked| follow(&said, &asked, worked))
}

/// The tokens, with "negative 3" as "-3" and "twenty-one" as "21".
pub fn signed(tokens: &[Token]) -> Vec<Token> {
    let mut signed: Vec<Token> = Vec::new();
    for token in &in_digits(&unjoined(tokens)) {
        let is_sign = match signed.as_slice() {
            [.., last] if last.word == "negative" => true,
            [.., before, last] => last.word == "minus" && !before.is_number() && before.word != "then",
            _ => false,
        };
        if is_sign && token.is_number() {
            signed.pop();
            signed.push(Token { word: format!("-{}", token.word), ..token.clone() });
        } else {
            signed.push(token.clone());
        }
    }
    signed
}

/// The "x4" of "3x4" is typed as one word.
fn unjoined(tokens: &[Token]) -> Vec<Token> {
    let mut read: Vec<Token> = Vec::new();
    for token in tokens {
        let is_digits = |factor: &str| !factor.is_empty() && factor.bytes().all(|digit| digit.is_ascii_digit());
        let factors = token.word.strip_prefix('x').filter(|factors| factors.split('x').all(is_digits));
        match factors.filter(|_| read.last().is_some_and(Token::is_number)) {
            Some(factors) => {
                let words = factors.split('x').flat_map(|factor| ["x", factor]);
                read.extend(words.map(|word| Token { word: word.into(), ..token.clone() }));
            }
            None => read.push(token.clone()),
        }
    }
    read
}

fn in_digits(tokens: &[Token]) -> Vec<Token> {
    let mut read = Vec::new();
    let mut rest = tokens;
    while let [token, after @ ..] = rest {
        let teen = iter::zip(13.., TEENS).find(|(_, name)| *name == token.word);
        let tens = iter::zip((20..).step_by(10), TENS).find(|(_, name)| *name == token.word);
        let unhyphenated = after.split_first().filter(|(next, _)| next.word == "-" && !next.spaced);
        let units = unhyphenated.map_or(after, |(_, after)| after).split_first().filter(|_| tens.is_some());
        let units =
            units.and_then(|(next, after)| Some((next.word.parse().ok().filter(|it| (1..10).contains(it))?, after)));
        let (units, after): (u8, _) = units.unwrap_or((0, after));
        let word = teen.or(tens).map_or_else(|| token.word.clone(), |(value, _)| (value + units).to_string());
        read.push(Token { word, ..token.clone() });
        rest = after;
    }
    read
}

fn follow(said: &[Number], asked: &[Number], worked: &[Number]) -> bool {
    let is_known = |number: &Number| has(asked, &number.value) || has(worked, &number.value);
    // The problem's own number is no result, unless the solution ends with it too.
    let is_answer = |number: &Number| {
        !has(asked, &number.value)
            || worked.last().is_some_and(|last| last.value == number.value)
            || worked.iter().any(|step| step.is_result && step.value == number.value)
    };
    let drops_sign = |value: &str| {
        let negative = format!("-{value}");
        has(asked, &negative) && !has(asked, value) && !has(said, &negative)
    };
    let mut values: Vec<&str> = said.iter().filter(|it| !it.is_result).map(|it| it.value.as_str()).collect();
    values.sort_unstable();
    values.dedup();
    said.iter().all(|number| is_known(number) && number.keeps_its_job(worked))
        && said.iter().rfind(|number| number.is_result).is_none_or(is_answer)
        && !values.into_iter().any(drops_sign)
}

fn has(numbers: &[Number], value: &str) -> bool {
    numbers.iter().any(|number| number.value == value)
}

impl Number {
    /// "Started at 5" does not, where the solution starts only at -3.
    fn keeps_its_job(&self, worked: &[Number]) -> bool {
        let Some(job) = self.job.as_ref().filter(|job| !VOCABULARY.commutative.has(&job.text)) else { return true };
        let mut peers = worked.iter().filter(|step| step.job.as_ref().is_some_and(|known| job.is_form_of(known)));
        peers.clone().next().is_none() || peers.any(|step| step.value == self.value)
    }
}

fn numbers(tokens: &[Token]) -> Vec<Number> {
    let tokens = signed(tokens);
    let words = words(&tokens);
    let mut follows_result = vec![false; words.len() + 1];
    for span in VOCABULARY.result.find(&words) {
        follows_result.get_mut(span.end..=span.end).unwrap_or_default().fill(true);
    }
    let is_filler = VOCABULARY.filler.cover(&words);
    let is_content = |at: &usize| is_filler.get(*at) == Some(&false);
    let found = tokens.iter().enumerate().filter(|(at, token)| token.is_number() && is_content(at));
    found
        .map(|(at, token)| {
            let is_same_step = |at: &usize| !matches!(words.get(*at), Some(&("and" | "then")));
            let mut near = (at.saturating_sub(REACH)..at).rev().take_while(is_same_step);
            let previous = near.find(is_content).and_then(|at| tokens.get(at));
            let job = previous.filter(|token| token.is_word() && !token.is_number()).map(|it| Word::new(&it.word));
            Number { value: token.word.clone(), job, is_result: follows_result.get(at) == Some(&true) }
        })
        .collect()
}
