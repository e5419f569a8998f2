//! What is read from a question's text, and what its author is warned of.

use meno_problems::{Form, Key};

use crate::support::{check_refused, check_warned, problem};

#[test]
fn a_problem_or_step_takes_the_form_it_asks_for_unless_one_is_named() {
    for (named, form) in [("", Form::LowestTerms), (", form: any", Form::Any)] {
        let fields = format!("text: Simplify 6/8., correct_answer: 3/4{named}");
        let problem = problem("a.yaml", &format!("{{{fields}, steps: [{{{fields}}}]}}"));
        let key = Key::infer("3/4", "", "", form, None).ok();
        assert_eq!((Some(&problem.key), Some(&problem.steps[0].key)), (key.as_ref(), key.as_ref()));
    }
}

#[test]
fn a_key_that_its_question_contradicts_gets_a_warning() {
    check_warned(
        "a.yaml",
        &[
            ("text: What is 7 × 8?\ncorrect_answer: 54", 2, "works out to 56"),
            ("text: Solve 2x+1=7.\ncorrect_answer: x=4", 2, "works out to x = 3"),
            ("text: What is 7 × 8?\nchoices: [54, 56]\ncorrect_answer: A", 3, "works out to 56"),
            ("text: Why?\ncorrect_answer: 9\nsteps:\n- text: What is 2 + 2?\n  correct_answer: 5", 5, "works out to 4"),
        ],
    );
    check_warned("a.csv", &[("Question,Answer\nWhat is 1 + 1?,2\nWhat is 7 × 8?,54", 3, "works out to 56")]);
}

#[test]
fn a_step_that_shows_the_problems_answer_gets_a_warning() {
    let head = "text: What is 7 × 8?\ncorrect_answer: 56\nsteps:\n- correct_answer: 8\n";
    check_warned(
        "a.yaml",
        &[
            (&format!("{head}  text: Share 56 among 7. How many each?"), 5, "show the problem's answer"),
            (&format!("{head}  text: How many groups?\n  hint: They make 56."), 6, "show the problem's answer"),
        ],
    );
}

#[test]
fn a_key_that_is_a_date_gets_a_warning() {
    check_warned(
        "a.yaml",
        &[
            ("text: How much is left?\ncorrect_answer: 2-Jan", 2, "is a date"),
            ("text: How much is left?\nchoices: [4-Mar, 1]\ncorrect_answer: B", 2, "is a date"),
        ],
    );
    check_warned("a.json", &[(r#"{"text": "How much is left?", "correct_answer": "2-Jan"}"#, 1, "is a date")]);
}

#[test]
fn an_unknown_name_is_refused_with_what_to_do() {
    check_refused(
        "a.yaml",
        &[
            ("text: Why?\ncorrect_answer: 1/2\nform: lowest", 3, "the nearest is lowest_terms"),
            ("text: Why?\ncorrect_answer: 1/2\ntype: geometry", 3, "must be published first"),
        ],
    );
}
