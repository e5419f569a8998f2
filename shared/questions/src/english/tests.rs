//! How sentences are parsed. Each clause is written as "subject | verb | complement", with its links in brackets.

use super::{Clause, clauses};
use crate::text::{Chunk, Phrase};

fn parsed(markdown: &str) -> Vec<Clause> {
    Chunk::read("", markdown).sentences.iter().flat_map(|sentence| clauses(&sentence.plain)).collect()
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let shown = |clause: &Clause| {
        let parts = [&clause.subject, &clause.verb, &clause.complement].map(|part| part.inline()).join(" | ");
        let links = clause.links.iter().map(|link| format!(" [{}]", link.tokens().inline()));
        parts.trim().to_owned() + &links.collect::<String>()
    };
    let actual: Vec<_> =
        cases.iter().map(|(markdown, _)| parsed(markdown).iter().map(shown).collect::<Vec<_>>().join("; ")).collect();
    assert_eq!(actual, cases.iter().map(|&(_, expected)| expected).collect::<Vec<_>>());
}

#[test]
fn the_verb_is_told_from_nouns_that_look_like_it() {
    check(&[
        ("The dam stores water.", "the dam | stores | water"),
        ("Plant roots store starch.", "plant roots | store | starch"),
        ("Price controls cause shortages.", "price controls | cause | shortages"),
        ("Crops grown in shade need less water.", "crops grown in shade | need | less water"),
        ("Birds that live near water build floating nests.", "birds that live near water | build | floating nests"),
        ("`git add` stages your changes.", "`git add` | stages | your changes"),
    ]);
}

#[test]
fn subordinate_clauses_become_links() {
    check(&[
        ("When a fuse melts, the current stops.", "the current | stops | [when a fuse melts]"),
        ("If a wire gets wet, sparks jump across the gap.", "sparks | jump | across the gap [if a wire gets wet]"),
        (
            "The harvest failed, so bread became scarce.",
            "the harvest | failed |; bread | became | scarce [because the harvest failed]",
        ),
        ("The king raised taxes on salt.", "the king | raised | taxes on salt"),
    ]);
}

#[test]
fn lists_stay_whole_and_joined_verbs_share_their_subject() {
    check(&[
        ("Bread needs flour, water and yeast.", "bread | needs | flour, water and yeast"),
        ("The sun heats the sea and melts the ice.", "the sun | heats | the sea; the sun | melts | the ice"),
        ("Cats cool down by licking their fur.", "cats | cool | down by licking their fur"),
        (
            "Beavers are rodents. They build dams across streams.",
            "beavers | are | rodents; they | build | dams across streams",
        ),
    ]);
}

#[test]
fn asides_and_contractions_are_smoothed_away() {
    check(&[
        ("However, oil (a fuel) doesn't mix with water.", "oil | does not mix | with water"),
        ("Iron, a grey metal, melts in a furnace.", "iron | melts | in a furnace"),
        (
            "Dr. Snow mapped 2.5 miles of streets. Cholera spread.",
            "Dr. Snow | mapped | 2.5 miles of streets; Cholera | spread |",
        ),
    ]);
}

#[test]
fn a_question_puts_an_auxiliary_or_a_form_of_do_first() {
    for (statement, inverted) in [
        ("Water expands.", "does water expand"),
        ("The Romans built roads.", "did the Romans build"),
        ("Fish can't always see.", "can fish not always see"),
        ("Bees usually have wings.", "do bees usually have"),
    ] {
        assert_eq!(parsed(statement)[0].inverted().unwrap().inline(), inverted);
    }
}
