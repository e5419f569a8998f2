//! An author's answer, read as a key.
#![cfg(test)]

use meno_problems::{BadKey, Form, Key, KnownError, Validator, nearest};

fn infer(answer: &str, validator: Option<Validator>) -> Result<Key, BadKey> {
    Key::infer(answer, "", "", Form::Any, validator)
}

#[track_caller]
fn assert_read_as(kind: &str, validator: Option<Validator>, answers: &[&str]) {
    let kind_of = |answer: &str| match infer(answer, validator) {
        Ok(Key::Numeric { .. }) => "numeric",
        Ok(Key::Expression { .. }) => "expression",
        Ok(_) => "concept",
        Err(_) => "bad",
    };
    let misread: Vec<_> =
        answers.iter().map(|answer| (answer, kind_of(answer))).filter(|read| read.1 != kind).collect();
    assert_eq!(misread, []);
}

#[test]
fn a_number_is_numeric_however_it_is_written() {
    let numbers = ["2", "-3/4", "1 1/2", "0.10", "6.02e23", "1,000", "\\frac{1}{2}", "$\\frac{1}{2}$", "sqrt(2)", "½"];
    assert_read_as("numeric", None, &numbers);
}

#[test]
fn a_unit_is_split_from_its_number() {
    let cases = [
        ("40 cm", "40", "cm"),
        ("40cm", "40", "cm"),
        ("25%", "25", "%"),
        ("$4.50", "4.50", "$"),
        ("5 m^2", "5", "m^2"),
        ("9.8 m/s^2", "9.8", "m/s^2"),
        ("-3°C", "-3", "°C"),
        ("1 1/2 cups", "1 1/2", "cups"),
        ("12 apples", "12", "apples"),
        ("area = 5 cm", "5", "cm"),
        ("5 ft 3 in", "5 ft 3 in", ""),
        ("1 x 10^-3 M", "1 x 10^-3", "M"),
    ];
    for (answer, value, unit) in cases {
        let key = Key::Numeric { value: value.into(), unit: unit.into(), tolerance: String::new(), form: Form::Any };
        assert_eq!(infer(answer, None), Ok(key), "{answer}");
    }
}

#[test]
fn algebra_is_an_expression() {
    let algebra =
        ["x=4", "(x+1)(x+2)", "[2,5)", "2x", "3m", "x", "x > -3", "x=3 or x=-3", "\\sqrt{x}", "sin(x)", "2 x"];
    assert_read_as("expression", None, &algebra);
}

#[test]
fn words_are_a_concept() {
    let words = [
        "photosynthesis",
        "no solution",
        "World War 2",
        "2nd",
        "1990s",
        "H2O",
        "DNA",
        "x-ray",
        "and/or",
        "no",
        "Paris (France)",
    ];
    assert_read_as("concept", None, &words);
}

#[test]
fn mistyped_maths_is_refused_and_never_taken_for_words() {
    assert_read_as("bad", None, &["", "2+", "1/0", "3..5", "x=", "(x+1", "sqrt(2", "\\frac{1}", "9^9^9^9"]);
}

#[test]
fn a_validator_settles_what_is_ambiguous() {
    assert_read_as("numeric", Some(Validator::Numeric), &["3m"]);
    assert_read_as("concept", Some(Validator::Numeric), &["acidic"]);
    assert_read_as("expression", Some(Validator::Expression), &["ab", "3cm"]);
    assert_read_as("numeric", Some(Validator::Expression), &["4"]);
    assert_read_as("concept", Some(Validator::Concept), &["1984", "C++"]);
}

#[test]
fn only_a_number_has_a_tolerance() {
    assert_eq!(Key::infer("ten-ish", "", "1", Form::Any, None), Err(BadKey::NotANumber("ten-ish".into())));
    assert!(Key::infer("10", "", "roughly", Form::Any, None).is_err());
}

#[test]
fn a_known_error_must_be_readable_and_wrong() {
    let cases =
        [("1/2", "2", true), ("1/2", "0.5", false), ("1/2", "2+", false), ("x=4", "x=5", true), ("x=4", "4", false)];
    for (key, answer, is_usable) in cases {
        let error = KnownError { answer: answer.into(), misconception_id: "slip".into(), feedback: String::new() };
        assert_eq!(infer(key, None).unwrap().check_error(&error).is_ok(), is_usable, "{answer} for {key}");
    }
}

#[test]
fn a_choice_needs_distinct_options_and_a_right_one() {
    let check = |options: &[&str], correct| {
        Key::Choice { options: options.iter().map(|&it| it.into()).collect(), correct }.check()
    };
    assert_eq!(check(&["a", "b"], 1), Ok(()));
    assert_eq!(check(&["a"], 0), Err(BadKey::TooFewOptions));
    assert_eq!(check(&["a", "a"], 0), Err(BadKey::RepeatedOption("a".into())));
    assert_eq!(check(&["a", "b"], 2), Err(BadKey::NoRightOption));
}

#[test]
fn an_answer_is_shown_as_inline_markdown() {
    let cases = [
        ("40 cm", "40 cm"),
        ("5 m^2", "5 m²"),
        ("25%", "25%"),
        ("$4.50", "\\$4.50"),
        ("x=4", "$x = 4$"),
        ("x<=-3", "$x ≤ -3$"),
        ("x^12", "$x^{12}$"),
        ("$\\frac{1}{2}$", "$\\frac{1}{2}$"),
        ("no solution", "no solution"),
    ];
    for (answer, shown) in cases {
        assert_eq!(infer(answer, None).unwrap().shown(), shown);
    }
}

#[test]
fn the_nearest_name_ignores_letter_case() {
    assert_eq!(nearest("Anwser", ["text", "answer"]), Some("answer"));
    assert_eq!(nearest("lowest", ["any", "lowest_terms"]), Some("lowest_terms"));
    assert_eq!(nearest("terms", ["any", "lowest_terms"]), Some("lowest_terms"));
    assert_eq!(nearest("answer", []), None);
}
