//! Every maths parser and comparison. An input is lines: a key, an answer, a unit and a tolerance.
#![no_main]

use libfuzzer_sys::fuzz_target;
use meno_maths::{
    Bindings, Comparison, ExpressionKey, Form, Formula, Locale, Number, NumericKey, Pattern, Quantity, Statement,
    expressions_in, restates,
};

const FORMS: [Form; 5] = [Form::Any, Form::LowestTerms, Form::Decimal, Form::Expanded, Form::Factored];
const LOCALES: [&str; 4] = ["en", "de", "fr", "en-IN"];

fuzz_target!(|text: &str| {
    let mut lines = text.split('\n');
    let [key, answer, unit, tolerance] = std::array::from_fn(|_| lines.next().unwrap_or_default());
    let (form, locale) = (FORMS[text.len() % FORMS.len()], Locale::from_tag(LOCALES[text.len() % LOCALES.len()]));

    if let Ok(key) = NumericKey::new(key, unit, tolerance, form) {
        numbers(&key, answer, locale);
    }
    if let Ok(key) = ExpressionKey::new(key, form) {
        algebra(&key, answer, locale);
    }
    packs(key, answer);
    restates(key, answer);
    let lengths = [
        Quantity::read_prefix(text, locale).map(|(_, used)| used),
        Statement::read_prefix(text, locale).map(|(_, used)| used),
    ];
    assert!(lengths.into_iter().flatten().all(|used| used > 0 && text.is_char_boundary(used)));
});

fn numbers(key: &NumericKey, answer: &str, locale: Locale) {
    let value = key.value();
    assert!(key.matches(&value.clone().into()));
    assert!(!value.friendly().is_empty());
    if value.is_exact() {
        assert_eq!(value.to_string().parse::<Number>().as_ref(), Ok(value));
    }
    if let Ok(answer) = Quantity::parse(answer, locale) {
        assert!(key.compare(&answer) != Comparison::Correct || key.matches(&answer));
    }
    drop(key.known_error(answer));
}

fn algebra(key: &ExpressionKey, answer: &str, locale: Locale) {
    assert!(key.is_written_as(key.statement()));
    if let Some((answer, _)) = key.read_answer(answer, locale) {
        assert_ne!(key.compare(&answer), Comparison::Close);
        assert!(!answer.to_string().is_empty());
        key.is_plausible(&answer);
    }
}

fn packs(rule: &str, problem: &str) {
    if let Ok(pattern) = Pattern::parse(rule) {
        for statement in expressions_in(problem) {
            pattern.bind(&statement);
        }
    }
    if let Ok(formula) = Formula::parse(rule) {
        let value = problem.parse().unwrap_or(Number::from(-3));
        let bindings: Bindings = formula.variables().into_iter().map(|name| (name, value.clone())).collect();
        drop((formula.evaluate(&bindings), formula.holds(&bindings)));
    }
}
