//! The ways in which authors write the same thing.

use meno_content::objective::{Pacing, Scaffolding, Verdict};

use crate::support::{BREAD, criterion, objective};

#[test]
fn every_form_of_a_rubric_gives_the_same_objective() {
    let start = "initial_prompts: What goes on inside dough?\n";
    for rubric in [
        "rubric: {title: Explains the bubbles, expectations: Yeast gives off a gas.}",
        "rubric: {criteria: [{name: Explains the bubbles, Expectation: Yeast gives off a gas.}]}",
        "criteria:\n  explains-the-bubbles:\n    expectations: [{text: Yeast gives off a gas.}]",
    ] {
        assert_eq!(objective(&format!("{start}{rubric}")), objective(BREAD), "{rubric}");
    }
    let json = r#"{"kind": "objective", "initialPrompts": ["What goes on inside dough?"],
        "rubric": [{"title": "Explains the bubbles", "weight": 1, "expectations": ["Yeast gives off a gas."]}]}"#;
    assert_eq!(objective(json), objective(BREAD));
}

#[test]
fn a_sentence_with_a_colon_needs_no_quotes() {
    assert_eq!(
        criterion("      - Dough is a net: it holds 0.10 l").expectations[1].text,
        "Dough is a net: it holds 0.10 l"
    );
}

#[test]
fn plain_text_is_one_line_with_no_terminal_codes() {
    assert_eq!(objective(&format!("{BREAD}title: \"\\e[32mGood\\e[0m\\n bread\"")).title, "Good bread");
}

#[test]
fn a_misconception_is_fundamental_unless_it_says_otherwise() {
    let more = "    misconceptions: [Yeast swells, {text: It is a plant, severity: Minor}, minor: It is a germ]";
    let found: Vec<_> = criterion(more).misconceptions.iter().map(|one| one.fundamental).collect();
    assert_eq!(found, [true, false, false]);
}

#[test]
fn levels_run_from_the_highest_down_to_zero() {
    for levels in [
        "[A, B]",
        "{A: Says why., B: Guesses.}",
        "{B: 0, A: 0.5}",
        "{A: 50, B: 0}",
        "{A: 2, B: 1}",
        "[A: 50%, B]",
        "[{name: B, from: 0}, {name: A, from: 0.5, description: Says why.}]",
        "{A: {from: 0.5}, B: {description: Guesses.}}",
    ] {
        let found = criterion(&format!("    levels: {levels}")).levels;
        let found: Vec<_> = found.iter().map(|level| (level.name.as_str(), level.from)).collect();
        assert_eq!(found, [("A", 0.5), ("B", 0.0)], "{levels}");
    }
    assert_eq!(criterion("    levels: {Pass: 0.6}").levels[1].name, "Not shown");
    assert_eq!(criterion("levels: {1: Guesses., 2: Says why.}").levels[0].name, "2");
}

#[test]
fn an_example_goes_to_the_expectation_that_it_names_or_is_nearest_to() {
    let more = "      - The dough traps the gas.
    examples:
      - {text: It is trapped in the dough, verdict: correct}
      - {text: It stays in, verdict: partial, expectation: 2}
      - {text: The dough breathes, verdict: wrong, expectation: gives off}
      - contradictory: [Yeast takes gas in]";
    let verdicts: Vec<Vec<_>> = (criterion(more).expectations.iter())
        .map(|expectation| expectation.examples.iter().map(|example| example.verdict).collect())
        .collect();
    assert_eq!(verdicts, [[Verdict::Incorrect, Verdict::Contradictory], [Verdict::Correct, Verdict::Partial]]);
}

#[test]
fn dimensions_that_are_not_scored_add_no_criterion() {
    let more = "  - {title: Tries hard, dimension: engagement}
  - {title: Errors, dimension: misconceptions, misconceptions: Yeast swells up.}";
    let rubric = objective(&format!("{BREAD}{more}")).rubric;
    assert_eq!((rubric.len(), rubric[0].misconceptions.len()), (1, 1));
}

#[test]
fn default_pacing_gives_way_to_the_authors() {
    let pacing = |more: &str| objective(&format!("{BREAD}{more}")).pacing;
    assert_eq!(pacing(""), Pacing::default());
    let short = pacing("pacing: {hard_limit: 6}\ntime_expectation_minutes: 5 mins");
    assert_eq!((short.soft_limit, short.exploration, short.expected_minutes), (4, (3, 4), 5));
    assert_eq!(pacing("pacing: {soft_limit: 20}").hard_limit, 25);
    for span in ["[2, 5]", "2-5", "2 to 5", "{min: 2, max: 5}"] {
        assert_eq!(pacing(&format!("pacing: {{exploration: {span}}}")).exploration, (2, 5));
    }
}

#[test]
fn settings_are_read_as_people_write_them() {
    let read = objective(&format!("{BREAD}scaffolding: off\nscope: {{in: [yeast, gas], out: cakes}}"));
    assert_eq!(read.conduct.scaffolding, Scaffolding::None);
    assert_eq!(read.scope_boundaries, "in: yeast; gas; out: cakes");
}
