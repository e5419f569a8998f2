//! What a pack gives a problem.
#![cfg(test)]

use meno_problems::{Form, Key, KnownError, Pack, Problem, Step};

fn key(answer: &str) -> Key {
    Key::infer(answer, "", "", Form::Any, None).unwrap()
}

fn problem(text: &str, answer: &str) -> Problem {
    Problem {
        id: "p".into(),
        text: text.into(),
        key: key(answer),
        known_errors: Vec::new(),
        hints: Vec::new(),
        steps: Vec::new(),
        solution: None,
        teach_back: None,
        glossary: Vec::new(),
        skills: Vec::new(),
        weight: 1.0,
        subject: None,
    }
}

fn step(text: &str, key: Key) -> Step {
    Step { text: text.into(), key, hint: None, solves: false }
}

fn concept(keywords: &[&str], wrong_keywords: &[&str]) -> Key {
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    Key::Concept { references: Vec::new(), keywords: owned(keywords), wrong_keywords: owned(wrong_keywords) }
}

fn arithmetic() -> &'static Pack {
    Pack::built_in("math_arithmetic").unwrap().0
}

fn applied(mut problem: Problem, voice: &str) -> Problem {
    arithmetic().apply(&mut problem, voice);
    problem.finish();
    problem
}

#[track_caller]
fn assert_has_keywords(key: &Key, right: &str, wrong: &str) {
    let Key::Concept { keywords, wrong_keywords, .. } = key else { panic!("{key:?}") };
    assert!(keywords.contains(&right.into()) && wrong_keywords.contains(&wrong.into()), "{key:?}");
}

#[test]
fn a_bare_problem_gets_steps_a_solution_and_a_teach_back() {
    let problem = applied(problem("What is 5 - (-3)?", "8"), "simple");
    assert_has_keywords(&problem.steps[0].key, "add", "subtract");
    assert_eq!(problem.steps[1].text, "So 5 - (-3) is the same as 5 + 3. What is that?");
    assert!(!problem.steps[0].solves && problem.steps[1].solves);
    assert_eq!(
        problem.solution.unwrap(),
        "Taking away a negative number is the same as adding. So 5 - (-3) = 5 + 3 = 8."
    );
    assert_has_keywords(&problem.teach_back.unwrap(), "add the opposite", "3 steps to the left");
}

#[test]
fn what_the_author_wrote_is_kept_and_comes_first() {
    let error = KnownError { answer: "8".into(), misconception_id: "mine".into(), feedback: String::new() };
    let (steps, solution) = (vec![step("How far is -3 from zero?", key("3"))], Some("Count up.".to_owned()));
    let authored = Problem { known_errors: vec![error], steps, solution, ..problem("What is -3 + 5?", "2") };
    let problem = applied(authored.clone(), "standard");
    assert_eq!((&problem.steps, &problem.solution), (&authored.steps, &authored.solution));
    assert!(problem.known_errors.len() > 1 && problem.known_errors[0] == authored.known_errors[0]);
}

#[test]
fn a_step_with_no_keywords_gets_them_from_its_wording_and_the_operator() {
    let cases = [
        ("What is -3 + 5?", "2", "When we see +, are we adding or subtracting?", "plus", "take away"),
        ("What is 9 - 4?", "5", "Are we adding or subtracting?", "minus", "add"),
        ("What is 5 - (-3)?", "8", "Is this the same as adding or subtracting?", "add", "subtract"),
        ("What is 2 + (-6)?", "-4", "Which way do we move?", "left", "right"),
        ("What is -3 + 5?", "2", "What does -3 mean?", "below zero", "positive"),
    ];
    for (text, answer, asked, right, wrong) in cases {
        let authored = Problem { steps: vec![step(asked, concept(&[], &[]))], ..problem(text, answer) };
        assert_has_keywords(&applied(authored, "simple").steps[0].key, right, wrong);
    }
}

#[test]
fn authored_keywords_gain_synonyms_unless_the_author_tells_them_apart() {
    let steps =
        vec![step("Which?", concept(&["add"], &["subtract"])), step("Which word?", concept(&["add"], &["plus"]))];
    let problem = applied(Problem { steps, ..problem("What is 1 + 2?", "3") }, "simple");
    assert_has_keywords(&problem.steps[0].key, "plus", "take away");
    assert_eq!(problem.steps[1].key, concept(&["add"], &["plus"]));
}

#[test]
fn a_rule_that_gives_the_right_answer_does_not_fire() {
    let errors = arithmetic().errors("What is 2 + 2?", &key("4"));
    assert!(errors.iter().all(|error| error.misconception_id != "multiplied_instead"), "{errors:?}");
}

#[test]
fn a_shape_whose_answer_is_not_the_keys_gives_nothing() {
    let problem = applied(problem("Mia has 3 + 5 pens and loses 2. How many are left?", "6"), "simple");
    assert!(problem.known_errors.is_empty() && problem.steps.is_empty() && problem.solution.is_none());
}

#[test]
fn help_that_would_show_the_answer_by_coincidence_is_left_out() {
    let problem = applied(problem("What is -3 + 6?", "3"), "simple");
    assert!(problem.steps.iter().all(|step| step.solves || step.key != key("3")), "{:?}", problem.steps);
    assert!(problem.glossary.iter().all(|meaning| !meaning.text.contains(" 3 ")), "{:?}", problem.glossary);
    assert!(problem.glossary.iter().any(|meaning| meaning.terms.contains(&"-3".into())));
}

#[test]
fn an_error_in_a_choice_is_the_option_that_has_its_value() {
    let choice = Key::Choice { options: vec!["45".into(), "2".into(), "8.0".into()], correct: 1 };
    let errors = arithmetic().errors("What is -3 + 5?", &choice);
    assert_eq!(errors.iter().map(|error| &error.answer).collect::<Vec<_>>(), ["8.0"]);
}

#[test]
fn a_pack_read_back_from_json_works_as_before() {
    let stored: Pack = serde_json::from_str(&serde_json::to_string(arithmetic()).unwrap()).unwrap();
    let mut completed = problem("What is 1/2 + 1/3?", "5/6");
    stored.apply(&mut completed, "simple");
    completed.finish();
    assert!(stored == *arithmetic());
    assert_eq!(completed, applied(problem("What is 1/2 + 1/3?", "5/6"), "simple"));
}

#[test]
fn only_a_last_step_with_the_problems_answer_solves_it() {
    let cases =
        [("1/2", "0.5", true), ("x = 4", "4", true), ("4", "x = 4", true), ("1 m", "100 cm", true), ("2", "3", false)];
    for (answer, last, solves) in cases {
        let mut problem =
            Problem { steps: vec![step("First?", key(last)), step("Last?", key(last))], ..problem("?", answer) };
        problem.finish();
        assert_eq!((problem.steps[0].solves, problem.steps[1].solves), (false, solves), "{last} for {answer}");
    }
}

#[test]
fn a_solution_is_the_reference_for_a_missing_teach_back() {
    let mut problem = Problem { solution: Some("Count up.".into()), ..problem("?", "2") };
    problem.finish();
    assert_eq!(problem.teach_back.unwrap().shown(), "Count up.");
}

#[test]
fn a_product_is_built_from_fives_tens_or_doubles() {
    for (text, answer, first) in [
        ("What is 6 × 7?", "42", "Split 7 into 5 and 2. What is 5 × 6?"),
        ("What is 3 × 4?", "12", "Split 3 into 2 and 1. What is 2 × 4?"),
        ("What is 8 × 2?", "16", "Multiplying by 2 is doubling. What is 8 + 8?"),
        ("What is 23 × 4?", "92", "Split 23 into 20 and 3. What is 20 × 4?"),
        ("What is 300 × 4?", "1200", "300 is 3 × 100, so start small. What is 3 × 4?"),
        ("What is 7 × 10?", "70", "Count up by 10, 7 times. Where do you land?"),
    ] {
        let steps = applied(problem(text, answer), "simple").steps;
        assert_eq!((steps[0].text.as_str(), steps.last().unwrap().solves), (first, true));
    }
}

#[test]
fn a_step_for_one_number_of_a_fraction_shows_the_gap() {
    let steps = applied(problem("What is 1/2 + 1/3?", "5/6"), "simple").steps;
    assert_eq!((steps[1].text.as_str(), &steps[1].key), ("1/2 = ?/6. What number goes on top?", &key("3")));
}

#[test]
fn a_step_is_left_out_where_a_miscount_would_solve_the_problem() {
    let counts_to_zero = |text, answer| applied(problem(text, answer), "simple").steps[1].key == key("3");
    assert!(!counts_to_zero("What is -3 + 5?", "2") && counts_to_zero("What is -3 + 9?", "6"));
}

#[test]
fn a_packs_step_takes_the_form_that_it_asks_for() {
    let steps = applied(problem("What is 15% of 80?", "12"), "simple").steps;
    assert_eq!(steps[0].key, Key::infer("0.15", "", "", Form::Decimal, None).unwrap());
}
