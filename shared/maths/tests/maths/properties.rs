use meno_maths::{Comparison, ExpressionKey, Form, Formula, Locale, Number, NumericKey, Pattern, Quantity, restates};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

const PIECES: &[&str] = &[
    "0", "1", "9", "12", ".", ",", " ", "x", "y", "e", "i", "+", "-", "*", "/", "^", "(", ")", "[", "]", "{", "}", "|",
    "=", "<", "±", "!", "%", "$", "²", "½", "√", "∞", "_", ":", "\\frac", "\\text{", "sin", "log", " or ", "two ",
    "half", " cm", "°", "...", "\n",
];

fn expression() -> impl Strategy<Value = String> {
    let leaf = select(&["x", "y", "2", "7", "0.1", "1/3", "sqrt(2)", "|x|"][..]).prop_map(String::from);
    leaf.prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), select(&["+", "-", "*", ""][..]), inner)
            .prop_map(|(left, sign, right)| format!("({left}){sign}({right})"))
    })
}

fn compare(key: &str, answer: &str) -> Comparison {
    let key = ExpressionKey::new(key, Form::Any).unwrap();
    key.compare(&key.parse_answer(answer, Locale::default()).unwrap())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_printed_number_reads_back_the_same(top: i64, bottom in 1..2_000_i64, power in -3..4_i64) {
        prop_assume!(top != 0);
        let number = Number::from(top).over(&bottom.into())?.pow(&power.into())?;
        prop_assert_eq!(&number.to_string().parse::<Number>()?, &number);
        prop_assert_eq!(&number.friendly().parse::<Number>()?, &number);
    }

    #[test]
    fn a_rewrite_is_correct(a in expression(), b in expression(), c in expression()) {
        prop_assert_eq!(compare(&format!("({a})(({b})-({c}))"), &format!("-({c})*({a})+({b})*({a})")), Comparison::Correct);
    }

    #[test]
    fn a_small_change_is_incorrect(a in expression(), change in select(&["+0.001", "-x/1000", "+|y|-y"][..])) {
        prop_assert_eq!(compare(&a, &format!("{a}{change}")), Comparison::Incorrect);
    }

    #[test]
    fn a_printed_statement_means_the_same(a in expression(), b in expression()) {
        let text = format!("-({a})^2/(1+({b})^2)");
        prop_assert_eq!(compare(&text, &ExpressionKey::new(&text, Form::Any)?.statement().to_string()), Comparison::Correct);
    }

    #[test]
    fn nothing_panics(pieces in prop::collection::vec(select(PIECES), 0..12)) {
        let text = pieces.concat();
        let (number, expression) = (NumericKey::new("1/3", "cm", "", Form::LowestTerms)?, ExpressionKey::new("x=2", Form::Factored)?);
        if let Some((quantity, used)) = Quantity::read_prefix(&text, Locale::default()) {
            prop_assert!(text.is_char_boundary(used));
            number.compare(&quantity);
        }
        if let Some((statement, used)) = expression.read_answer(&text, Locale::from_tag("de")) {
            prop_assert!(text.is_char_boundary(used));
            expression.compare(&statement);
        }
        drop((ExpressionKey::new(&text, Form::Any), Formula::parse(&text), Pattern::parse(&text), restates(&text, &text)));
    }
}
