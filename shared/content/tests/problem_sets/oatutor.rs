//! Converting OATutor's folders.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

use std::collections::BTreeMap;

use meno_content::{Converted, from_oatutor};
use serde_json::{Value, json};

use crate::support::{choice, number, problem};

/// One problem with one step, in a folder under `root`.
pub fn folder(root: &str, step: &Value, pathway: &Value) -> BTreeMap<String, Vec<u8>> {
    let problem =
        json!({ "title": "Prices", "body": "A pen costs $3.", "lesson": "Money", "oer": "A book", "license": "CC0" });
    let files = [
        ("pens.json", &problem),
        ("steps/pensa/pensa.json", step),
        ("steps/pensa/tutoring/pensaDefaultPathway.json", pathway),
    ];
    files.map(|(path, json)| (format!("{root}{path}"), json.to_string().into_bytes())).into()
}

fn step() -> Value {
    json!({ "id": "pensa", "stepTitle": "Buy $$2\\times4$$ pens.\\nCost: what?", "stepAnswer": ["$$24$$"], "answerType": "arithmetic" })
}

fn converted(step: &Value, pathway: &Value) -> Converted {
    from_oatutor("Shop: 1", &folder("", step, pathway)).unwrap()
}

#[test]
fn a_step_is_a_problem_and_its_scaffolds_are_steps() {
    let pathway = json!([
        { "id": "h1", "type": "hint", "text": "Count the pens." },
        { "id": "h2", "type": "scaffold", "text": "How many?", "hintAnswer": ["$$8$$"], "subHints": [{ "text": "Multiply." }] },
        { "id": "h3", "type": "hint", "text": "They cost $$24$$." },
    ]);
    let expected = r"# Converted from OATutor. The source and licence of each problem are above it.
kind: problem_set
title: 'Shop: 1'
problems:
  # Source: A book. Licence: CC0
  - id: pensa
    text: |-
      Prices
      A pen costs \$3.
      Buy $2\times4$ pens.
      Cost: what?
    correct_answer: 24
    hints:
      - Count the pens.
    steps:
      - text: How many?
        correct_answer: 8
        hint: Multiply.
    solution: They cost $24$.
    skills:
      - Money
";
    assert_eq!(converted(&step(), &pathway).yaml, expected);
    assert_eq!(problem("a.yaml", expected).key, number("24", ""));
}

#[test]
fn the_folder_may_be_the_repository_its_pool_or_one_problem() {
    for root in ["content-pool/pens/", "pens/"] {
        assert_eq!(
            from_oatutor("Shop: 1", &folder(root, &step(), &json!([]))).unwrap(),
            converted(&step(), &json!([]))
        );
    }
}

#[test]
fn a_choice_that_is_repeated_is_given_once() {
    let step = json!({ "problemType": "MultipleChoice", "stepAnswer": ["$$x$$"], "choices": ["no", "$$x$$", "$$x$$"] });
    assert_eq!(problem("a.yaml", &converted(&step, &json!([])).yaml).key, choice(&["no", "$x$"], 1));
}

#[test]
fn what_is_left_out_is_named_with_its_file() {
    for (change, words) in [
        (json!({ "stepBody": "##figure1.gif" }), "the figure figure1.gif"),
        (json!({ "stepBody": "Buy @{n}." }), "variabilization"),
        (json!({ "stepAnswer": ["$$\\frac{1}{0}$$"] }), "frac"),
        (json!({ "stepAnswer": [] }), "no answer"),
        (json!({ "stepAnswer": 7 }), "cannot be read"),
    ] {
        let mut step = step();
        step.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        let reasons = from_oatutor("A", &folder("", &step, &json!([]))).unwrap_err().to_string();
        assert!(reasons.contains("steps/pensa/pensa.json: ") && reasons.contains(words), "{reasons}");
    }
    let notes =
        converted(&step(), &json!([{ "id": "h1", "text": "See ##a.png" }, { "id": "h2", "type": "scaffold" }])).notes;
    assert!(notes.len() == 2 && notes.iter().all(|note| note.contains("Pathway.json: ")), "{notes:?}");
}
