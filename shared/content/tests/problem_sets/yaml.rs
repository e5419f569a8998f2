//! YAML and JSON, and the rules that every format shares.

use meno_problems::Key;

use crate::support::{check_refused, check_warned, choice, number, parse, problem, set};

const SUM: &str = "text: What is 4 + 3?\ncorrect_answer: 7\n";

#[test]
fn a_file_may_hold_a_set_a_list_or_one_problem() {
    let one = r#"{"text": "What is 4 + 3?", "correct_answer": "7"}"#;
    for source in [one.to_owned(), format!("[\n\t{one}\n]"), format!(r#"{{"kind":"problem_set","problems":[{one}]}}"#)]
    {
        assert_eq!(set("sums.json", &source), set("sums.yml", SUM));
    }
    assert_eq!(
        set("sums.json", &format!("```json\n// Week 3\n{one}\n```")),
        set("sums.yml", &SUM.replace(' ', "\u{A0}"))
    );
    assert_eq!(set("easy_sums.yaml", SUM).title, "Easy sums");
}

#[test]
fn values_arrive_as_they_were_typed() {
    for typed in ["0.10", "1e3", "-0.50", "123456789012345678901234567890"] {
        assert_eq!(problem("a.json", &format!(r#"{{"text": "Q", "correct_answer": {typed}}}"#)).key, number(typed, ""));
    }
    assert_eq!(problem("a.yaml", "text: Q\ncorrect_answer: 1/2").key, number("1/2", ""));
    assert_eq!(problem("a.yaml", "text: Q\nchoices: [yes, no]\ncorrect_answer: no").key, choice(&["yes", "no"], 1));
    assert_eq!(problem("a.json", r#"{"text": "\ud83c\udf55 1\/2", "correct_answer": 1}"#).text, "🍕 1/2");
}

#[test]
fn a_choice_is_named_by_its_text_before_its_letter() {
    for (answer, correct) in [("A", 1), ("B", 0), ("o", 2), ("C", 2), ("(c)", 2)] {
        let key =
            problem("a.yaml", &format!("text: Which blood group?\nchoices: [B, A, O]\ncorrect_answer: {answer}")).key;
        assert_eq!(key, choice(&["B", "A", "O"], correct), "for {answer}");
    }
}

#[test]
fn keywords_make_an_answer_one_in_words() {
    let key = problem("a.yaml", "text: Why?\ncorrect_answer: It melts\nkeywords: melt").key;
    assert_eq!(
        key,
        Key::Concept { references: vec!["It melts".into()], keywords: vec!["melt".into()], wrong_keywords: vec![] }
    );
}

#[test]
fn an_id_comes_from_the_text_and_never_from_a_position() {
    let ids = |source| set("a.yaml", source).problems.into_iter().map(|problem| problem.id).collect::<Vec<_>>();
    let forwards = ids("- {text: 5 + 3, correct_answer: 8}\n- {text: 5 - 3, correct_answer: 2}");
    let backwards = ids("- {text: 5 - 3, correct_answer: 2}\n- {text: 5 + 3, correct_answer: 8}");
    assert_eq!((&forwards[0], &forwards[1]), (&backwards[1], &backwards[0]));
    assert_ne!(forwards[0], forwards[1]);
}

#[test]
fn a_mistake_is_refused_with_its_line_and_the_nearest_name() {
    let with = |more: &str| format!("{SUM}{more}");
    let in_set = |setting: &str| format!("{setting}\nproblems: [{{text: Q, correct_answer: 1}}]");
    check_refused(
        "a.yaml",
        &[
            (&with("tolerence: 1"), 3, "did you mean tolerance?"),
            ("text: Q\nanswer: 1", 2, "did you mean correct_answer?"),
            (&with("text: Again"), 3, "given twice"),
            (&with("type: math_arithmatic"), 3, "the nearest is math_arithmetic"),
            (&with("form: lowest"), 3, "lowest_terms"),
            (&with("weight: -1"), 3, "weight must be"),
            (&with("weight: NaN"), 3, "weight must be"),
            (&with("weight: 0"), 1, "sum to zero"),
            (&with("keywords: [addition]"), 2, "for an answer in words"),
            (&with("known_errors:\n  - answer: 14/2"), 4, "14/2"),
            (&with("steps:\n  - text: Why is the sky blue?"), 4, "this step has no answer"),
            (&with("steps:\n  - text: Q\n    hints: H"), 5, "did you mean hint?"),
            (&with("hints:\n  - Remember: count on"), 4, "put quotes"),
            ("text: Q\ncorrect_answer: 3/0", 2, "3/0"),
            ("text: Q\ncorrect_answer: [1, 5]", 2, "put quotes"),
            ("text: Q\nchoices: [0, null, 1]\ncorrect_answer: B", 2, "is empty"),
            ("text: Q", 1, "no correct_answer"),
            ("correct_answer: 1", 1, "no text"),
            ("text: Q\nchoices: [red, green]\ncorrect_answer: gren", 3, "the nearest is \"green\""),
            ("text: Q\nchoices: [red, green]\ncorrect_answer: C", 3, "not among the choices"),
            ("text: Q\nchoices: [red]\ncorrect_answer: red", 2, "2 to 26 choices"),
            (
                "- {id: a, text: Q, correct_answer: 1}\n- {id: a, text: R, correct_answer: 2}",
                2,
                "already used on line 1",
            ),
            (&in_set("age_group: grade_3-5"), 1, "the nearest is grades_3-5"),
            (&in_set("attempt_scores: [0.5, 1]"), 1, "do not rise"),
            (&in_set("kind: problemset"), 1, "the nearest is problem_set"),
            ("kind: objectives", 1, "the nearest is objective"),
            ("title: Empty\nproblems: []", 2, "no problems"),
            ("title: A\ntext: Solve: x", 2, "not valid YAML"),
            ("correct_answer: 1\ntext: \"$\\frac{1}{2}$\"", 2, "backslash twice"),
            (&with("---\ntext: Q"), 4, "one document"),
        ],
    );
}

#[test]
fn what_is_too_large_is_refused_by_line() {
    let with = |more: String| format!("{SUM}{more}");
    let doubling =
        (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}, *a{0}]\n", n - 1)).collect::<Vec<_>>().concat();
    check_refused(
        "a.yaml",
        &[
            (&"- {text: Q, correct_answer: 1}\n".repeat(2001), 2001, "2000 problems"),
            (&with(format!("id: {}", "x".repeat(65))), 3, "64 bytes"),
            (&with(format!("solution: {}", "word ".repeat(10_000))), 1, "48 KiB"),
            (&with(format!("steps:\n{}", "  - {text: Q, correct_answer: 1}\n".repeat(21))), 24, "20 steps"),
            (&with(format!("hints:\n{}", "  - Count\n".repeat(51))), 54, "50 hints"),
            (&"[".repeat(100), 1, ""),
            (&format!("a0: &a0 text\n{doubling}"), 10, "copy too much"),
        ],
    );
}

#[test]
fn a_hint_that_shows_the_answer_gets_a_warning() {
    check_warned(
        "a.yaml",
        &[
            (&format!("{SUM}hints: [You should get 7.]"), 3, "seems to show the answer"),
            ("text: What is 7 × 1?\ncorrect_answer: 7\nhints: The answer is 7", 3, "seems to show"),
            ("text: Halve 3/2.\ncorrect_answer: 3/4\nhints: It is $\\frac{3}{4}$.", 3, "seems to show"),
            ("text: Q\nchoices: [red, green]\ncorrect_answer: B\nhints: It is green.", 4, "seems to show"),
            ("- {text: Q, correct_answer: 1}\n- {text: Q, correct_answer: 1}", 2, "same text as the one on line 1"),
        ],
    );
    for source in [
        &format!("{SUM}hints: [It is less than 17., 'Not 7.5, and not -7.', A week has 7 days.]"),
        "text: Solve 2x = 4.\ncorrect_answer: 2\nhints: Divide by 2.",
        "text: Q\nchoices: [red, green]\ncorrect_answer: B\nhints: Is grass red or green?",
    ] {
        assert_eq!(parse("a.yaml", source).unwrap().warnings, [], "in {source}");
    }
}
