use meno_maths::{Comparison, ExpressionKey, Form, Formula, Locale, MAX_DEPTH, Number, Quantity, expressions_in};

#[test]
fn what_is_too_big_is_told_from_what_is_not_maths() {
    let texts = [
        "9^9^9^9".to_owned(),
        "1e999999999".to_owned(),
        "9".repeat(8_000),
        format!("0.{}1", "0".repeat(8_000)),
        format!("{}1{}", "(".repeat(10_000), ")".repeat(10_000)),
        format!("{}1", "-".repeat(10_000)),
        format!("{}1", "1+".repeat(10_000)),
        format!("{}1", "2^".repeat(200)),
        format!("{}1", "√".repeat(200)),
        "factorial(99999999)".to_owned(),
    ];
    for text in texts {
        let errors = [
            Quantity::parse(&text, Locale::default()).err(),
            ExpressionKey::new(&text, Form::Any).err(),
            Formula::parse(&text).and_then(|formula| formula.evaluate(&[].into())).err(),
        ];
        assert!(
            errors.iter().all(|error| error.as_ref().is_some_and(meno_maths::Error::is_over_limit)),
            "{text:.20}: {errors:?}"
        );
        expressions_in(&text);
    }
    assert!(!"banana".parse::<Number>().unwrap_err().is_over_limit());
}

#[test]
fn what_is_within_the_limits_is_judged() {
    let key = ExpressionKey::new("250x", Form::Any).unwrap();
    let deep = format!("{}250x{}", "(".repeat(MAX_DEPTH), ")".repeat(MAX_DEPTH));
    for text in [deep, ["x"; 250].join("+")] {
        assert_eq!(key.compare(&key.parse_answer(&text, Locale::default()).unwrap()), Comparison::Correct);
    }
}

#[test]
fn an_answer_that_is_too_costly_to_check_is_not_correct() {
    let key = ExpressionKey::new("x", Form::Any).unwrap();
    for text in ["x + 9^9^9^9".to_owned(), format!("x{}", "+x^400-(x+1)^400".repeat(40))] {
        assert_eq!(key.compare(&key.parse_answer(&text, Locale::default()).unwrap()), Comparison::Incorrect);
    }
}
