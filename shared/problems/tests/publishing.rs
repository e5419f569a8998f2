//! What `Pack::parse` takes and refuses.
#![cfg(test)]

use std::fmt::Write;

use meno_problems::Pack;

const GEOMETRY: &str = include_str!("../../../examples/packs/geometry.yaml");

/// Spoils the example pack, and expects one mistake on the line that was spoilt.
#[track_caller]
fn assert_refused(right: &str, wrong: &str, message: &str) {
    let line = GEOMETRY[..GEOMETRY.find(right).unwrap()].matches('\n').count() + 1;
    let mistakes = Pack::parse(&GEOMETRY.replacen(right, wrong, 1)).unwrap_err();
    assert!(mistakes.len() == 1 && mistakes[0].message.contains(message), "{mistakes:?}");
    assert_eq!(mistakes[0].line as usize, line, "{mistakes:?}");
}

#[test]
fn the_built_in_packs_pass_their_own_checks_and_tests() {
    for id in Pack::BUILT_IN_IDS {
        let source = std::fs::read_to_string(format!("{}/packs/{id}.yaml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let parsed = Pack::parse(&source).unwrap_or_else(|mistakes| panic!("{id}: {mistakes:#?}"));
        assert!(parsed == *Pack::built_in(id).unwrap().0, "{id}");
    }
}

#[test]
fn the_pack_in_the_documentation_is_valid() {
    let example =
        include_str!("../../../docs/packs.md").split("```yaml\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(Pack::parse(example).err(), None);
}

#[test]
fn a_pack_may_add_an_age_group() {
    let pack = Pack::parse(GEOMETRY).unwrap();
    assert_eq!(pack.age_groups[0].id, "adult_learners");
    assert_eq!(pack.outline()[0], ("rectangle_area".to_owned(), "The area of a rectangle".to_owned()));
}

#[test]
fn a_misspelt_name_is_refused_with_the_nearest_valid_one() {
    assert_refused("feedback:", "feedbak:", "did you mean \"feedback\"?");
    assert_refused("answer: l * w", "answer: l * ww", "did you mean \"w\"?");
    assert_refused("answer: l + w", "answer: sqt(l)", "sqrt");
    assert_refused("voice: standard", "voice: standrad", "did you mean \"standard\"?");
    assert_refused("validator: numeric", "validator: numerical", "did you mean \"numeric\"?");
    assert_refused("shape: rectangle_area", "shape: rectangle_aera", "did you mean \"rectangle_area\"?");
}

#[test]
fn an_id_is_plain_and_used_once() {
    assert_refused("id: rectangle_perimeter", "id: rectangle_area", "used twice");
    assert_refused("id: added_sides", "id: found_perimeter", "used twice");
    assert_refused("id: adult_learners", "id: adult learners", "letters, digits");
    assert_refused("id: adult_learners", "id: college", "built in");
}

#[test]
fn a_rule_that_cannot_be_evaluated_is_refused() {
    assert_refused("answer: l + w", "answer: l +", "cannot read the formula");
    assert_refused("answer: l + w", "answer: l / 0", "cannot be evaluated");
    assert_refused("answer: l + w", "answer: l > w", "a number is needed");
    assert_refused("{w} row(s)", "{w row(s)", "a brace has no partner");
}

#[test]
fn help_may_neither_name_the_answer_nor_praise() {
    assert_refused("It looks as if you added the sides.", "It is {answer}.", "only a solution");
    assert_refused("It looks as if you added the sides.", "Good job!", "praise");
}

#[test]
fn a_failing_test_is_refused() {
    assert_refused("16: found_perimeter", "17: found_perimeter", "test failed");
    assert_refused("shape: rectangle_area", "shape: rectangle_perimeter", "test failed");
}

#[test]
fn every_mistake_is_reported_at_once() {
    assert_eq!(Pack::parse(&GEOMETRY.replace("answer: l * w", "answer: l * h")).unwrap_err().len(), 3);
}

#[test]
fn bombs_and_oversize_packs_are_refused() {
    let head = "kind: subject_pack\ntitle: Big\nsynonyms:\n";
    let aliases = format!("{head}  - &a [{}]\n{}", "w, ".repeat(5_000), "  - *a\n".repeat(5_000));
    let long_aliases = format!("{head}  - [&a {}, {}]", "w".repeat(1_900), "*a, ".repeat(20_000));
    let nested = format!("{head}  - {}", "[".repeat(10_000));
    let long = format!("{head}{}", "  - [word]\n".repeat(100_000));
    let shapes = (0..300).fold("kind: subject_pack\ntitle: Big\nshapes:\n".to_owned(), |mut yaml, index| {
        writeln!(yaml, "  - {{id: s{index}, title: S, patterns: [a + b], answer: a}}").unwrap();
        yaml
    });
    for (index, yaml) in [aliases, long_aliases, nested, long, shapes, String::new()].iter().enumerate() {
        assert!(Pack::parse(yaml).is_err(), "{index}");
    }
}
