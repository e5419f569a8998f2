//! Which subject pack a problem gets, and where packs and age groups come from.

use std::sync::Arc;

use meno_content::{Catalogue, Content, parse};
use meno_problems::{AgeGroup, Pack, Subject};

use crate::support::{problem, set_of};

#[test]
fn a_problem_with_no_type_gets_the_pack_for_its_key() {
    for (source, pack) in [
        ("text: What is 5 - (-3)?\ncorrect_answer: 8", Some("math_arithmetic")),
        ("text: Solve 2x + 3 = 11.\ncorrect_answer: 4", Some("math_algebra")),
        ("text: Expand 3(x + 2).\ncorrect_answer: 3x + 6", Some("math_algebra")),
        ("text: What is 5 - (-3)?\ncorrect_answer: 8\ntype: none", None),
        ("type: none\nproblems: [{text: What is 5 - (-3)?, correct_answer: 8}]", None),
        ("text: What does ice become?\ncorrect_answer: liquid water", None),
    ] {
        let problem = problem("a.yaml", source);
        assert_eq!(problem.subject.as_ref().map(|subject| subject.id.as_str()), pack, "for {source}");
        assert_eq!(problem.steps.is_empty(), pack.is_none(), "for {source}");
    }
}

#[test]
fn a_published_pack_comes_before_a_built_in_one_and_brings_its_age_groups() {
    let mut pack = Pack::built_in("math_arithmetic").unwrap().0.clone();
    pack.age_groups.push(AgeGroup { id: "adults".into(), ..AgeGroup::built_in()[0].clone() });
    let subject = Subject { id: "math_arithmetic".into(), version: "7".into() };
    let catalogue = Catalogue { packs: vec![(subject.clone(), Arc::new(pack))] };

    let source = b"age_group: adults\nproblems: [{text: What is 2 + 3?, correct_answer: 5}]";
    assert_eq!(set_of(parse("a.yaml", source, None, &catalogue).unwrap()).problems[0].subject, Some(subject));
    let lesson =
        b"---\nage_group: adults\n---\n# Ice\n\n```question\nDoes ice float?\n- [x] Yes\n- [ ] No\n```\n\nIt does.";
    assert!(matches!(parse("a.md", lesson, None, &catalogue).unwrap().content, Content::Lesson(_)));
    let unknown = catalogue.age_group("adult").unwrap_err().to_string();
    assert!(
        unknown.ends_with("is adults, and the valid ones are adults, grades_3-5, grades_6-8, grades_9-12, college")
    );
}

#[test]
fn a_file_may_hold_a_pack() {
    let read = |source: &str| parse("a.yaml", source.as_bytes(), None, &Catalogue::default());
    let parsed = read(include_str!("../../../problems/packs/chemistry_ph.yaml")).unwrap();
    assert!(matches!(parsed.content, Content::Pack(_)));
    assert_eq!(read("kind: subject_pack\ntitel: Optics").unwrap_err().errors[0].line, 2);
}
