//! What holds of every built-in shape, whatever its operands.

use std::{cell::RefCell, collections::BTreeSet, sync::LazyLock};

use meno_maths::{Form, Locale, Number, Quantity};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use regex::{Captures, Regex};

use super::Pack;
use crate::{AgeGroup, Key, Problem, key::Expected};

/// Questions and their answers. `A` to `D` are from 2 to 12 and `M` and `N` are signed. `«...»` is worked out.
const ARITHMETIC: &[(&str, &str)] = &[
    ("What is M + N?", "«M + N»"),
    ("What is M - N?", "«M - N»"),
    ("What is M × N?", "«M * N»"),
    ("What is A × B?", "«A * B»"),
    ("What is AB × C?", "«AB * C»"),
    ("What is A0 × C?", "«A0 * C»"),
    ("What is M ÷ N?", "«M / N»"),
    ("What is AB + CD?", "«AB + CD»"),
    ("What is AB - C?", "«AB - C»"),
    ("What is AB - CD?", "«AB - CD»"),
    ("What is A.B + 0.CD?", "«A.B + 0.CD»"),
    ("What is A.B - 0.CD?", "«A.B - 0.CD»"),
    ("What is A.B × 0.C?", "«A.B * 0.C»"),
    ("What is A/B + C/D?", "«A/B + C/D»"),
    ("What is A/B - C/D?", "«A/B - C/D»"),
    ("What is A/B × C/D?", "«A/B * C/D»"),
    ("What is A/B ÷ C/D?", "«(A/B) / (C/D)»"),
    ("What is A × C/D?", "«A * C/D»"),
    ("What is «A + B» 1/13 - B C/13?", "«A + 1/13 - C/13»"),
    ("Simplify «A * C»/«B * C».", "«A / B»"),
    ("What is M + B × N?", "«M + B * N»"),
    ("What is M - B × N?", "«M - B * N»"),
    ("What is M × B - N?", "«M * B - N»"),
    ("What is M + «B * C» ÷ C?", "«M + B»"),
    ("What is M - «B * C» ÷ C?", "«M - B»"),
    ("What is M - N + C?", "«M - N + C»"),
    ("What is «A * B» ÷ B × N?", "«A * N»"),
    ("What is (A + N) × C?", "«(A + N) * C»"),
    ("What is C × (A - N)?", "«C * (A - N)»"),
    ("What is M^3?", "«M * M * M»"),
    ("What is M^-2?", "«1 / (M * M)»"),
    ("What is A^0?", "1"),
    ("What is -A^2?", "«-A * A»"),
    ("What is A/13 of «13 * B»?", "«A * B»"),
    ("What is A/B ÷ C?", "«A / B / C»"),
    ("What is A 1/2 + B C/13?", "«A + 1/2 + B + C/13»"),
    ("What is A% of BC?", "«A * BC / 100»"),
    ("«A * B» is what percent of «20 * B»?", "«5 * A»"),
    ("«A * B» is «10 * A»% of what number?", "«10 * B»"),
];

const ALGEBRA: &[(&str, &str)] = &[
    ("Solve x + A = «M + A».", "x = «M»"),
    ("Solve n - A = «M - A».", "«M»"),
    ("Solve Ax = «A * M».", "x = «M»"),
    ("Solve x/A = B.", "x = «A * B»"),
    ("Solve -Ax + B = «B - A * M».", "x = «M»"),
    ("Solve Ax - B = «A * M - B».", "x = «M»"),
    ("Solve «A + C»x + B = Cx + «A * D + B».", "x = D"),
    ("Solve A(x - B) = «A * (M - B)».", "x = «M»"),
    ("Solve x^2 = «A * A».", "x = A, x = -A"),
    ("Solve -Ax + B < «B - A * M».", "x > «M»"),
    ("Solve Ax > «A * M».", "x > «M»"),
    ("Solve Ax - B <= «A * M - B».", "x <= «M»"),
    ("Solve -Ax >= «-A * M».", "x <= «M»"),
    ("Expand -A(Bx - C).", "-«A * B»x + «A * C»"),
    ("Simplify Ax + Bx.", "«A + B»x"),
    ("Simplify Ay - C + By.", "«A + B»y - C"),
    ("Simplify Ax + C + Bx + D.", "«A + B»x + «C + D»"),
    ("Expand (Ax - B)^2.", "«A * A»x^2 - «2 * A * B»x + «B * B»"),
    ("Expand (x + A)(x + B).", "x^2 + «A + B»x + «A * B»"),
    ("Solve x/A - B = M.", "x = «A * (M + B)»"),
    ("Expand (x + A)(x - A).", "x^2 - «A * A»"),
    ("Factor x^2 - «A + B»x + «A * B».", "(x - A)(x - B)"),
    ("Simplify x^A * x^B.", "x^«A + B»"),
    ("Simplify x^«A + B» / x^B.", "x^A"),
    ("Simplify (x^A)^3.", "x^«3 * A»"),
    ("Simplify (Ax)^3.", "«A * A * A»x^3"),
];

const CHEMISTRY: &[(&str, &str)] = &[
    ("If [H+] = 1e-A mol/L, what is the pH?", "A"),
    ("If [OH-] = 1e-A mol/L, what is the pH?", "«14 - A»"),
    ("If [OH-] = 1e-A mol/L, what is the pOH?", "A"),
    ("If [H+] = 1e-A mol/L, what is the pOH?", "«14 - A»"),
    ("If [H+] = 2e-A mol/L, what is the pH?", "«A - 1».70"),
    ("Its pH is A.5. What is the pOH?", "«14 - A.5»"),
    ("Its pH is A. What is [H+]?", "1e-A"),
    ("Its pH is A. What is [OH-]?", "1e«A - 14»"),
];

const TERM: &str = r"(?:\(-?[0-9./]*[0-9]\)|-?[0-9]+(?:[./][0-9]+)?)[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]*";

static WORKED_OUT: LazyLock<Regex> = LazyLock::new(|| Regex::new("«(.*?)»").unwrap());
static NUMERAL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"-?[0-9]+(?:[./][0-9]+)?").unwrap());
static ASKED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!(r"What is ({TERM}(?: [-+×÷] {TERM})*)\?")).unwrap());
static STATED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("({TERM}(?: [-+×÷] {TERM})+) = ({TERM}(?: [-+×÷] {TERM})*)")).unwrap());
static CLUMSY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[-+×÷] -[0-9]|--|(^|[ (])-?1 (steps|places|groups)|(^|[ (])-?1[xyn]|[{}]|\(s\)").unwrap()
});

fn value(text: &str) -> Number {
    Quantity::parse(text, Locale::default()).unwrap_or_else(|why| panic!("{text}: {why}")).value().clone()
}

fn filled(text: &str, operands: &[(char, i64)]) -> String {
    let text = operands.iter().fold(text.to_owned(), |text, (letter, operand)| {
        text.replace(*letter, &if *operand < 0 { format!("({operand})") } else { operand.to_string() })
    });
    WORKED_OUT.replace_all(&text, |found: &Captures| value(&found[1]).friendly()).into()
}

fn applied(pack: &Pack, text: &str, key: &Key, voice: &str) -> Problem {
    let problem = serde_json::json!({
        "id": "p", "text": text, "key": key, "weight": 1.0,
        "known_errors": [], "hints": [], "steps": [], "glossary": [], "skills": [],
    });
    let mut problem = serde_json::from_value(problem).unwrap();
    pack.apply(&mut problem, voice);
    problem.finish();
    problem
}

fn assert_arithmetic_is_right(problem: &Problem) {
    let solution = problem.solution.as_ref().unwrap();
    for stated in STATED.captures_iter(solution) {
        assert_eq!(value(&stated[1]), value(&stated[2]), "{}: {solution}", problem.text);
    }
    for step in &problem.steps {
        if let (Some(asked), Key::Numeric { value: answer, .. }) = (ASKED.captures(&step.text), &step.key) {
            assert_eq!(value(&asked[1]), value(answer), "{}: {}", problem.text, step.text);
        }
    }
    for error in &problem.known_errors {
        assert_eq!(problem.key.check_error(error), Ok(()), "{}", problem.text);
    }
}

fn assert_help_is_safe_and_well_written(problem: &Problem, answer: &str) {
    let steps = problem.steps.iter().flat_map(|step| [Some(&step.text), step.hint.as_ref()]).flatten();
    let feedback = problem.known_errors.iter().map(|error| &error.feedback);
    let secret = answer.rsplit(['=', '<', '>']).next().unwrap().trim().parse::<Number>().ok();
    let is_asked = |numeral: &str| NUMERAL.find_iter(&problem.text).any(|asked| asked.as_str() == numeral);
    for text in steps.chain(feedback).chain(problem.glossary.iter().map(|meaning| &meaning.text)) {
        let mut numerals = NUMERAL.find_iter(text).map(|numeral| numeral.as_str()).filter(|numeral| !is_asked(numeral));
        assert!(!numerals.any(|numeral| Some(value(numeral)) == secret), "{}: {text}", problem.text);
        assert!(
            secret.is_some() || !text.contains(answer) || problem.text.contains(answer),
            "{}: {text}",
            problem.text
        );
        assert!(!CLUMSY.is_match(text), "{}: {text}", problem.text);
    }
    assert!(!CLUMSY.is_match(problem.solution.as_ref().unwrap()), "{:?}", problem.solution);
}

/// One word, such as "borrow", is in many a message that explains nothing.
fn assert_teach_back_keywords_are_phrases(problem: &Problem) {
    let Some(Key::Concept { keywords, .. }) = &problem.teach_back else { panic!("{}", problem.text) };
    for keyword in keywords {
        let words = keyword.split([' ', '*']).filter(|word| !["a", "an", "the"].contains(word));
        assert!(words.count() > 1, "{}: {keyword}", problem.text);
    }
}

fn assert_every_shape_is_sound(id: &str, questions: &[(&str, &str)]) {
    let (pack, _) = Pack::built_in(id).unwrap();
    let untried = RefCell::new(pack.outline().into_iter().map(|(id, _)| id).collect::<BTreeSet<_>>());
    let config = Config { cases: 30, failure_persistence: None, max_shrink_iters: 0, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let signed = || proptest::sample::select((-9..=9).filter(|operand| *operand != 0).collect::<Vec<i64>>());
    let operands =
        (proptest::array::uniform4(2..=12_i64), signed(), signed(), proptest::sample::select(&AgeGroup::VOICES));
    let outcome = runner.run(&operands, |([a, b, c, d], first, second, voice)| {
        let operands = [('A', a), ('B', b), ('C', c), ('D', d), ('M', first), ('N', second)];
        for (question, answer) in questions {
            let (question, answer) = (filled(question, &operands), filled(answer, &operands));
            let key = Key::infer(&answer, "", "", Form::Any, pack.validator()).unwrap();
            let expected = Expected::of(&key).unwrap();
            let fits = pack.fits(&question, &expected);
            assert!(!fits.is_empty(), "no shape fits {question} {answer}");
            untried.borrow_mut().remove(&fits[0].shape.id.text);
            let problem = applied(pack, &question, &key, voice);
            assert_eq!(key.contradicted_by(&question), None, "{question} {answer}");
            assert_arithmetic_is_right(&problem);
            assert_teach_back_keywords_are_phrases(&problem);
            assert_help_is_safe_and_well_written(&problem, &answer);
        }
        Ok(())
    });
    outcome.unwrap();
    assert_eq!(untried.into_inner(), BTreeSet::new(), "shapes that no question tried");
}

#[test]
fn arithmetic_help_is_right_and_keeps_the_answer_back() {
    assert_every_shape_is_sound("math_arithmetic", ARITHMETIC);
}

#[test]
fn algebra_help_is_right_and_keeps_the_answer_back() {
    assert_every_shape_is_sound("math_algebra", ALGEBRA);
}

#[test]
fn chemistry_help_is_right_and_keeps_the_answer_back() {
    assert_every_shape_is_sound("chemistry_ph", CHEMISTRY);
}
