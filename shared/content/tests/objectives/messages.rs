//! What an author is told.

use crate::support::{BREAD, assert_has, parse};

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_mistake_is_refused_on_its_line() {
    for (more, line, words) in [
        ("    weight: 0", 3, "sum to zero"),
        ("    weight: -1", 7, "weight must be a number"),
        ("    weight: NaN", 7, "weight must be a number"),
        ("    weight: inf", 7, "weight must be a number"),
        ("    wieght: 2", 7, "did you mean weight?"),
        ("    dimension: reasonning", 7, "the nearest is reasoning"),
        ("      - yeast gives off a gas", 7, "already on line 6"),
        ("    misconceptions: Yeast gives off a gas.", 7, "already on line 6"),
        ("  - title: Crust", 7, "no expectations"),
        ("  - expectations: Heat browns it.", 7, "no title"),
        ("  - {title: Explains the bubbles, expectations: Dough traps it.}", 7, "duplicate id"),
        ("    levels: [A, a]", 7, "two levels are named"),
        ("    levels: {A: 0.5, B: 0.5}", 7, "the same score"),
        ("    levels: [A, B: 0.5, C]", 7, "has no from"),
        ("    examples: {text: Air, verdict: good}", 7, "unknown verdict"),
        ("    examples: {text: Air, verdict: correct, expectation: 2}", 7, "does not name one"),
        ("sittings: 0", 7, "from 1 to 100"),
        ("time_expectation_minutes: 1 hour", 7, "whole number"),
        ("age_group: toddlers", 7, "unknown age group"),
        ("pacing: {soft_limit: 9, hard_limit: 9}", 7, "at least 11"),
        ("pacing: {exploration: [6, 3]}", 7, "the least and the most"),
        ("pacing: {exploration: [6, 8], soft_limit: 4}", 7, "winds up after 4"),
        ("pacing: {idle_minutes: 1, longest_gap_seconds: 90}", 7, "longer than idle_minutes"),
    ] {
        assert_has(&parse(&format!("{BREAD}{more}")).unwrap_err().errors, line, words);
    }
}

#[test]
fn all_mistakes_are_reported_at_once() {
    let errors = parse("kind: objective\ntitel: Bread\ntone: icy\nrubric: []").unwrap_err().errors;
    for (line, words) in [(1, "nothing to ask"), (2, "mean title?"), (3, "unknown tone"), (4, "no expectations")] {
        assert_has(&errors, line, words);
    }
    let misnamed = BREAD.replace("What goes on inside dough?", "{text: Why?, criterion: bubles}");
    assert_has(&parse(&misnamed).unwrap_err().errors, 2, "the nearest is explains-the-bubbles");
}

#[test]
fn a_rubric_that_would_not_fit_is_refused() {
    let long = "word ".repeat(190);
    let examples = numbered(600, |n| format!("      - correct: {n} {long}"));
    for (more, line, words) in [
        (numbered(30, |n| format!("  - {{id: c{n}, expectations: It is {n}.}}")), 36, "30 criteria"),
        (numbered(60, |n| format!("      - It is {n}.")), 66, "60 expectations and misconceptions"),
        (numbered(55, |n| format!("      - {n} {long}")), 3, "under 48 KiB"),
        (format!("    examples:\n{examples}"), 3, "under 512 KiB"),
    ] {
        assert_has(&parse(&format!("{BREAD}{more}")).unwrap_err().errors, line, words);
    }
}

#[test]
fn what_would_examine_badly_gets_a_warning() {
    for (more, line, words) in [
        ("    prompts: Does yeast give off a gas?", 7, "prompt seems to give away"),
        ("title: Gas from yeast", 7, "title seems to give away"),
        ("description: Learn how yeast gives off gas.", 7, "description seems to give away"),
        ("    prompts: What is flour? What is salt?", 7, "one question at a time"),
        ("      - Explains why dough rises", 7, "not a statement"),
        ("      - The student can describe kneading", 7, "not a statement"),
        ("      - Why does it rise?", 7, "not a statement"),
        ("      - gluten", 7, "not a statement"),
        ("      - Dough is stretchy. Heat sets it.", 7, "several ideas"),
        ("      - The dough is very stretchy, and the oven sets it hard.", 7, "several ideas"),
        ("  - {title: Crust, expectations: Heat browns it.}", 7, "ask from its title"),
        ("  - {title: Tries, dimension: engagement}", 7, "reported and not scored"),
        ("  - {title: Crust, expectations: Heat browns it.}\npacing: {hard_limit: 3}", 7, "2 criteria and turns for 1"),
    ] {
        assert_has(&parse(&format!("{BREAD}{more}")).unwrap().warnings, line, words);
    }
}

#[test]
fn sound_wording_gets_no_warning() {
    for more in [
        "      - Bread needs flour, water, and a little salt.",
        "      - States have their own bread laws.",
        "      - Dr. Pasteur studied it in the U.S. Army.",
        "      - F = ma",
        "      - Egyptians first baked raised bread.\n    prompts: Who first baked raised bread?",
    ] {
        assert_eq!(parse(&format!("{BREAD}{more}")).unwrap().warnings, [], "{more}");
    }
}
