//! Reading an author's answer as a number, an expression or words.

use meno_maths::{Form, Locale, Notation, Quantity, Statement};

use super::{BadKey, Validator, solved_for};
use crate::{Key, names::excerpt};

/// A unit starts within this many bytes of the start of an answer.
const MAX_NUMBER_BYTES: usize = 80;
const MAX_UNIT_WORDS: usize = 3;
const CURRENCIES: [&str; 5] = ["\\$", "$", "£", "€", "¥"];

impl Key {
    /// The key that an answer stands for. `unit` and `tolerance` may be empty.
    ///
    /// `Validator::Concept` makes any answer words. The other two settle only what is ambiguous, such as "3m" and "ab".
    pub fn infer(
        answer: &str,
        unit: &str,
        tolerance: &str,
        form: Form,
        validator: Option<Validator>,
    ) -> Result<Self, BadKey> {
        let (answer, unit, tolerance) = (answer.trim(), unit.trim(), tolerance.trim());
        if answer.is_empty() {
            return Err(BadKey::Empty);
        }
        let is_measured = !unit.is_empty() || !tolerance.is_empty();
        let validator = if is_measured { Some(Validator::Numeric) } else { validator };
        let key = match (validator, number_and_unit(unlabelled(answer, validator), validator)) {
            (Some(Validator::Concept), _) => concept(answer),
            (_, Some((value, own_unit))) if !matches!(form, Form::Expanded | Form::Factored) => {
                let unit = if own_unit.is_empty() { unit } else { own_unit };
                Self::Numeric { value, unit: unit.to_owned(), tolerance: tolerance.to_owned(), form }
            }
            _ if is_expression(answer, validator) => Self::Expression { value: answer.to_owned(), form },
            _ => concept(answer),
        };
        key.check()?;
        if is_measured && !matches!(key, Self::Numeric { .. }) {
            return Err(BadKey::NotANumber(excerpt(answer)));
        }
        Ok(key)
    }
}

fn concept(answer: &str) -> Key {
    Key::Concept { references: vec![answer.to_owned()], keywords: vec![answer.to_owned()], wrong_keywords: Vec::new() }
}

/// "5" for "area = 5". A shorter name, as in "xy = 5", is algebra unless a number is expected.
fn unlabelled(answer: &str, validator: Option<Validator>) -> &str {
    let is_label = validator == Some(Validator::Numeric) || answer.split('=').next().is_some_and(has_word);
    if is_label { solved_for(answer) } else { answer }
}

fn number_and_unit(answer: &str, validator: Option<Validator>) -> Option<(String, &str)> {
    let (sign, unsigned) = answer.strip_prefix(['-', '−']).map_or(("", answer), |rest| ("-", rest));
    for currency in CURRENCIES {
        if let Some(amount) = unsigned.strip_prefix(currency).filter(|rest| !rest.contains('$') && is_number(rest)) {
            return Some((format!("{sign}{}", amount.trim()), currency.trim_start_matches('\\')));
        }
    }
    if is_number(answer) {
        return Some((answer.to_owned(), ""));
    }
    let splits = answer.char_indices().take(MAX_NUMBER_BYTES).filter_map(|(at, _)| answer.split_at_checked(at));
    let (value, unit) = splits
        .filter(|(value, unit)| starts_unit(value, unit) && is_number(value.trim()))
        .filter(|(_, unit)| is_unit(answer, unit, validator))
        .last()?;
    // "5 ft 3 in" is more than its first number, so it is left whole.
    let read = |text| Quantity::parse(text, Locale::default()).ok().map(|quantity| quantity.value().clone());
    if read(answer).is_some_and(|whole| Some(whole) != read(value)) {
        return Some((answer.to_owned(), ""));
    }
    Some((value.trim().to_owned(), unit.trim_start_matches('\\')))
}

fn is_number(text: &str) -> bool {
    Quantity::parse(text, Locale::default()).is_ok_and(|number| {
        // A known unit is split off, and so is a label such as "apples", which reading would skip.
        let is_labelled = !number.is_in_words() && matches!(number.notation(), Notation::Integer | Notation::Decimal);
        !number.has_unit() && (!is_labelled || text.parse::<meno_maths::Number>().is_ok())
    })
}

fn starts_unit(value: &str, unit: &str) -> bool {
    value.contains(|c: char| c.is_numeric())
        && !value.ends_with(char::is_alphabetic)
        && (unit.starts_with(|c: char| c.is_alphabetic() || "%°€£".contains(c)) || unit == "\\%")
}

/// Whether what follows a number is its unit, rather than algebra ("2x") or the rest of a sentence.
fn is_unit(answer: &str, unit: &str, validator: Option<Validator>) -> bool {
    let is_spaced = answer.strip_suffix(unit).is_some_and(|value| value.ends_with(' '));
    let is_known = Quantity::parse(answer, Locale::default()).is_ok_and(|quantity| quantity.has_unit());
    let could_be_algebra = Statement::parse(answer, Locale::default()).is_ok() && unit.starts_with(char::is_alphabetic);
    let is_one_letter = unit.chars().filter(|c| c.is_alphabetic()).count() == 1;
    let is_label = is_spaced
        && unit.split(' ').count() <= MAX_UNIT_WORDS
        && unit.split(' ').all(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
    match validator {
        _ if is_spaced || !could_be_algebra => is_known || (is_label && !could_be_algebra),
        Some(Validator::Numeric) => is_known,
        Some(Validator::Expression) => false,
        Some(Validator::Concept) | None => is_known && !is_one_letter,
    }
}

/// Whether an answer is meant as maths, even if it is mistyped.
fn is_expression(answer: &str, validator: Option<Validator>) -> bool {
    let is_readable = Statement::parse(answer, Locale::default()).is_ok();
    let is_one_name = answer.starts_with(char::is_alphabetic) && answer.chars().all(char::is_alphanumeric);
    if is_one_name {
        // "x" is a variable, but "DNA", "H2O" and "ice" are not products.
        return is_readable && (answer.chars().count() == 1 || validator == Some(Validator::Expression));
    }
    if is_ordinal_or_decade(answer) {
        return false;
    }
    let has_maths = answer.contains(|c: char| c.is_numeric() || "+-−*/×÷^=<>≤≥\\|()[]{}√∞".contains(c));
    has_maths && (!has_word(answer) || (is_readable && answer.contains(|c: char| c.is_numeric() || "=<>".contains(c))))
}

fn is_ordinal_or_decade(answer: &str) -> bool {
    let suffix = answer.trim_start_matches(|c: char| c.is_ascii_digit());
    matches!(suffix, "st" | "nd" | "rd" | "th") || (suffix == "s" && answer.len() == "1990s".len())
}

/// Whether there is a run of three letters that is neither a LaTeX command nor a function being called.
fn has_word(answer: &str) -> bool {
    let mut runs = answer.split_inclusive(|c: char| !c.is_alphabetic());
    let mut is_command = false;
    runs.any(|run| {
        let letters = run.chars().filter(|c| c.is_alphabetic()).count();
        let is_word = letters >= 3 && !is_command && !run.ends_with(['(', '}']);
        is_command = run.ends_with('\\');
        is_word
    })
}
