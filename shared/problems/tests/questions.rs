//! What a question's own text says about its key.
#![cfg(test)]

use meno_problems::{Form, Key};

fn key(answer: &str) -> Key {
    Key::infer(answer, "", "", Form::Any, None).unwrap()
}

#[track_caller]
fn assert_form(wanted: Form, cases: &[(&str, &str)]) {
    let form_of = |&(question, answer): &(&str, &str)| match key(answer).with_form_asked_by(question) {
        Key::Numeric { form, .. } | Key::Expression { form, .. } => form,
        _ => Form::Any,
    };
    let misread: Vec<_> = cases.iter().map(|case| (case, form_of(case))).filter(|read| read.1 != wanted).collect();
    assert_eq!(misread, []);
}

#[test]
fn a_key_takes_the_form_that_its_question_asks_for() {
    assert_form(
        Form::Decimal,
        &[
            ("Write 3/4 as a decimal.", "0.75"),
            ("Convert 40% to a decimal, not a fraction.", "0.4"),
            ("Solve 4x = 1. Give your answer as a decimal.", "x = 0.25"),
            ("Simplify 1/4 + 1/4, and round to one decimal place.", "0.5"),
        ],
    );
    assert_form(
        Form::LowestTerms,
        &[
            ("Simplify 6/8.", "3/4"),
            ("Reduce $\\frac{8}{4}$.", "2"),
            ("What is 1/6 + 1/3? Answer in lowest terms.", "1/2"),
            ("Write 10/4 in its simplest form.", "2 1/2"),
            ("Simplify the ratio 6:8.", "3:4"),
            ("Simplify sqrt(12).", "2sqrt(3)"),
            ("Simplify (2x + 2)/(2x + 4).", "(x + 1)/(x + 2)"),
        ],
    );
    assert_form(
        Form::Expanded,
        &[
            ("Expand (x + 3)^2.", "x^2 + 6x + 9"),
            ("Simplify 2x + 3x.", "5x"),
            ("Multiply out and simplify: x(x + 1) - x", "x^2"),
            ("Combine like terms: 2a + b + a", "3a + b"),
            ("2(x + 1) is in factored form. Expand it.", "2x + 2"),
        ],
    );
    assert_form(
        Form::Factored,
        &[
            ("Factor x^2+3x+2.", "(x+1)(x+2)"),
            ("Fully factorise 2x + 6.", "2(x + 3)"),
            ("Simplify, then factor: x + x + 6", "2(x + 3)"),
            ("Write 12 as a product of primes.", "2^2 * 3"),
        ],
    );
}

#[test]
fn words_that_only_resemble_a_request_ask_for_no_form() {
    assert_form(
        Form::Any,
        &[
            ("What is 1/2 + 1/4?", "3/4"),
            ("What is 1/2 + 1/4? You don't need to simplify.", "3/4"),
            ("Expand (x + 1)(x + 2). Do not simplify.", "x^2 + 3x + 2"),
            ("Give 3 ÷ 4 as a fraction or as a decimal.", "0.75"),
            ("What is the greatest common factor of 6 and 9?", "3"),
            ("Reduce 3/4 of a cup by half.", "3/8"),
            ("To expand (x + 3)^2, first write it as a product.", "(x + 3)(x + 3)"),
            ("Simplify 1.5 + 2.5.", "4"),
        ],
    );
}

#[test]
fn a_form_that_the_key_itself_lacks_is_not_taken() {
    assert_form(
        Form::Any,
        &[("Write 0.75 as a decimal fraction.", "75/100"), ("Simplify 12/16.", "6/8"), ("Simplify 6/8.", "0.75")],
    );
}

#[test]
fn a_form_that_was_given_is_kept() {
    let given = Key::infer("2", "", "", Form::Decimal, None).unwrap();
    assert_eq!(given.clone().with_form_asked_by("Simplify 8/4."), given);
}

#[test]
fn a_key_that_plain_maths_contradicts_is_told_what_it_works_out_to() {
    for (question, answer, worked_out) in [
        ("What is 7 × 8?", "54", "56"),
        ("7 \\* 8 = ?", "54", "56"),
        ("Work out $1 + 2 + 3 + 4$.", "11", "10"),
        ("What is 1/2 + 1/4?", "2/6", "3/4"),
        ("Write 3/4 as a decimal.", "0.34", "0.75"),
        ("What is 15% of 80?", "15", "12"),
        ("What is 2/3 of 12?", "4", "8"),
        ("Solve 2x+1=7.", "x=4", "x = 3"),
        ("Solve for $n$: $3n - 5 = 10$", "4", "n = 5"),
        ("Solve -2x < 6.", "x < -3", "x > -3"),
        ("Expand 3(x + 4).", "3x + 4", "3x + 12"),
    ] {
        assert_eq!(key(answer).contradicted_by(question).as_deref(), Some(worked_out), "{question}");
    }
}

#[test]
fn a_question_that_is_more_than_its_maths_contradicts_nothing() {
    for (question, answer) in [
        ("Estimate 49 × 21.", "1000"),
        ("What is 17 ÷ 3, to the nearest whole number?", "6"),
        ("What is 2 ÷ 3?", "0.67"),
        ("Sam has 3 + 5 marbles and loses half. How many are left?", "4"),
        ("What is half of 6 + 4?", "5"),
        ("What is 1/2 of 6 + 4?", "7"),
        ("3 + ? = 7", "4"),
        ("Find 10%.", "8"),
        ("Add 5.", "12"),
        ("If 2x + 1 = 7, what is 4x?", "12"),
        ("What is 2x + 3x?", "10"),
        ("What is sin(30)?", "0.5"),
        ("Simplify 6:8.", "3:4"),
        ("What is 1/4 + 1/2?", "75%"),
    ] {
        assert_eq!(key(answer).contradicted_by(question), None, "{question}");
    }
}
