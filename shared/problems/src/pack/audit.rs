//! Checking a key against a question that is nothing but a sum, an expression or an equation.

use meno_maths::{Locale, Notation, Quantity, Statement, find_expressions};

use super::{
    Pack,
    fit::{MAX_QUESTION_BYTES, has_fraction, is_right},
    numeral,
    rules::Value,
};
use crate::{
    Key,
    key::{Expected, asks_for_a_form},
};

const ALGEBRA: &str = "math_algebra";
/// The words that ask for the maths as it stands. Any other, such as "estimate" or "double", may change the answer.
const PLAIN_WORDS: &str = "what what's is does equal equals work out calculate compute evaluate find solve for \
    simplify reduce expand multiply add subtract divide factor factorise factorize and fully completely the value \
    equation inequality expression following write give convert your answer as in to its decimal fraction lowest \
    terms simplest form please";
/// Punctuation, and what marks the place for the answer.
const PLAIN_SIGNS: &str = ".,?:$\\=_□☐";

impl Key {
    /// What the question works out to, where it is plainly one piece of maths and this key says otherwise.
    pub fn contradicted_by(&self, question: &str) -> Option<String> {
        let expected = Expected::of(self).filter(|expected| !expected.has_unit)?;
        let answers = answers(question, &expected)?;
        let answer = answers.first().filter(|_| !answers.iter().any(|answer| is_right(answer, &expected)))?;
        Some(match answer {
            Value::Number(number) => numeral::plain(number, has_fraction(question) && !expected.written.contains('.')),
            Value::Algebra(algebra) => algebra.clone(),
        })
    }
}

fn answers(question: &str, expected: &Expected) -> Option<Vec<Value>> {
    if question.len() > MAX_QUESTION_BYTES {
        return None;
    }
    // The question is Markdown, where a times sign is escaped.
    let text = question.replace("\\*", "*");
    let mut found = find_expressions(&text);
    found.retain(|(_, statement)| !statement.is_only_letters());
    let (before, after) = (text.get(..found.first()?.0.start)?, text.get(found.last()?.0.end..)?);
    if !is_plain(&before.replace("value of", "")) || !is_plain(after) {
        return None;
    }
    let value = match found.as_slice() {
        // A number for an expression depends on something that was said elsewhere.
        [(_, algebra)] if !algebra.variables().is_empty() => {
            let (pack, _) = Pack::built_in(ALGEBRA)?;
            return (algebra.is_relation() || expected.number().is_none()).then(|| pack.answers(question, expected));
        }
        // So does "Find 10%."
        [(span, _)] if is_finished(text.get(span.clone())?) && !asks_for_a_form(question) => None,
        [(_, sum)] => sum.value().filter(|_| is_sum(sum)),
        [(first, share), (last, whole)] => {
            let (before, after) = text.get(first.start..last.end)?.split_once(" of ")?;
            share.value()?.times(&whole.value()?).ok().filter(|_| is_finished(before) && is_finished(after))
        }
        _ => None,
    };
    Some(vec![Value::Number(value?)])
}

/// A single letter is an article, or the unknown in "solve for x".
fn is_plain(prose: &str) -> bool {
    let prose = prose.to_lowercase().replace('’', "'");
    let is_letter = |word: &str| word.len() == 1 && word.chars().all(char::is_alphabetic);
    (prose.split(|c: char| c.is_whitespace() || PLAIN_SIGNS.contains(c)))
        .all(|word| word.is_empty() || is_letter(word) || PLAIN_WORDS.split(' ').any(|plain| plain == word))
}

/// A ratio or a time is no sum, and a function may want degrees or another base.
fn is_sum(statement: &Statement) -> bool {
    !statement.to_string().replace("sqrt", "").contains(|c: char| c.is_ascii_alphabetic() || c == ':')
}

/// Whether it is one number, with nothing left to work out.
fn is_finished(text: &str) -> bool {
    let notation = Quantity::parse(text, Locale::default()).map(|number| number.notation());
    !matches!(notation, Err(_) | Ok(Notation::Calculation | Notation::Fraction { lowest_terms: false }))
}
