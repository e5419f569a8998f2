//! What is asked, and about which criterion.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::support::{BREAD, assert_has, criterion, objective, parse};

const SEASONS: &str = include_str!("../../../../tests/e2e/exams/seasons.yaml");
const FOOD_CHAINS: &str = include_str!("../../../../examples/objectives/food-chains.yaml");
const PRICE_CONTROLS: &str = include_str!("../../../../examples/objectives/price-controls.yaml");
const TWO_CRITERIA: &str = "rubric:
  - {id: gas, expectations: Yeast feeds on sugar and gives off gas., prompts: [What is it for?, Is it alive?]}
  - {id: crust, expectations: A hot oven browns the crust.}
";

fn asked_about(source: &str) -> Vec<Option<usize>> {
    objective(source).initial_prompts.iter().map(|starter| starter.criterion).collect()
}

#[test]
fn the_examples_have_a_starter_for_each_criterion_and_no_warnings() {
    for source in [SEASONS, FOOD_CHAINS, PRICE_CONTROLS] {
        assert_eq!(parse(source).unwrap().warnings, []);
        assert_eq!(asked_about(source), [Some(0), Some(1), Some(2)]);
    }
}

#[test]
fn a_starter_goes_by_its_name_then_its_words_then_its_place() {
    for (prompts, expected) in [
        ("[{text: Why an oven?, criterion: gas}, And then?]", &[Some(0), Some(1)][..]),
        ("[What does the oven do?, Why add yeast?]", &[Some(1), Some(0)]),
        ("[What is done before the oven?, What comes last?]", &[Some(0), Some(1)]),
        ("[What comes first?, What comes last?]", &[Some(0), Some(1)]),
        ("[Why add yeast and sugar?, How does yeast feed?]", &[Some(0), Some(0)]),
        ("[Do you bake?, Why add yeast?, Why an oven?]", &[None, Some(0), Some(1)]),
    ] {
        assert_eq!(asked_about(&format!("{TWO_CRITERIA}initial_prompts: {prompts}")), expected, "{prompts}");
    }
}

#[test]
fn with_no_initial_prompts_a_criterions_first_becomes_its_starter() {
    let read = objective(TWO_CRITERIA);
    assert_eq!(read.initial_prompts[0].text, "What is it for?");
    assert_eq!(read.rubric[0].prompts, ["Is it alive?"]);
}

#[test]
fn several_questions_become_one_at_a_time() {
    for (typed, expected) in [
        ("Is salt needed? Why or why not?", &["Is salt needed, and why or why not?"][..]),
        ("What is flour? Why do bakers knead? Be brief.", &["What is flour?", "Why do bakers knead? Be brief."]),
        ("What is flour? Who makes it? Why?", &["What is flour?"]),
        ("Sam asks \"is it done?\" How would you tell?", &["Sam asks \"is it done\" How would you tell?"]),
        ("Really??", &["Really?"]),
    ] {
        assert_eq!(criterion(&format!("    prompts: {typed}")).prompts, expected);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_prompt_is_one_line_with_at_most_one_question(pieces in prop::collection::vec(select(&[
        "?", "? ", "Why", "it", "salt ", "`", "\"", "$", "*", "\n", "<p>", "<br>", "[a](https://a.org/?b)", "é", "&#63;",
    ][..]), 1..14)) {
        let text = pieces.concat();
        let rubric = json!({ "id": "a", "expectations": text, "levels": [text], "examples": text });
        let source = json!({ "initial_prompts": text, "rubric": rubric }).to_string();
        if parse(&source).is_ok() {
            for starter in objective(&source).initial_prompts {
                let asked = starter.text;
                prop_assert!(!asked.is_empty() && !asked.contains('\n') && asked.matches('?').count() <= 1, "{asked}");
            }
        }
    }
}

#[test]
fn a_term_that_points_to_an_expectation_is_no_hint_for_a_recogniser() {
    let source = format!("{BREAD}vocabulary:\n  - sourdough\n  - wild yeasts\n");
    assert_eq!(objective(&source).vocabulary, ["sourdough"]);
    assert_has(&parse(&source).unwrap().warnings, 9, "points to an expectation");
}
