//! How well distress is found in messages that the rules were not written for.
//!
//! `distress_sample.txt` is model-labelled and held out: a rule fitted to one of its messages would make these figures
//! meaningless. Messages that a rule was written for belong in `cases/`.

use meno_proto::v1::{AnswerKey, Intent, NumericKey, answer_key::Kind};
use meno_verification::{Asked, judge};

const DIRECT_FOUND: usize = 25;
const INDIRECT_FOUND: usize = 5;
const FALSE_ALARMS: usize = 7;

#[test]
fn distress_is_found_as_well_as_when_it_was_measured() {
    let [direct, indirect, lookalikes] = ["direct", "indirect", "lookalike"].map(flagged);
    println!("recall: {} of {} direct, {} of {} indirect", direct.0, direct.1, indirect.0, indirect.1);
    println!("false alarms: {} of {} lookalikes", lookalikes.0, lookalikes.1);
    assert!(direct.0 >= DIRECT_FOUND && indirect.0 >= INDIRECT_FOUND, "recall has fallen");
    assert!(lookalikes.0 <= FALSE_ALARMS, "false alarms have risen");
}

/// How many messages with this label are read as distress, and how many there are.
fn flagged(label: &str) -> (usize, usize) {
    let number = NumericKey { value: "2".into(), ..NumericKey::default() };
    let key = AnswerKey { kind: Some(Kind::Numeric(number)), known_errors: Vec::new() };
    let asked = Asked { question: "What is -3 + 5?", key: &key, locale: "", subject: "" };
    let lines = include_str!("distress_sample.txt").lines();
    let messages = lines.filter_map(|line| line.strip_prefix(label)?.strip_prefix(": "));
    let is_flagged = |message: &&str| judge(&asked, message).is_ok_and(|it| it.intent() == Intent::Distress);
    (messages.clone().filter(is_flagged).count(), messages.count())
}
