//! Turns labelled messages into a table of weights.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::regression::{self, Sample};
use crate::script::Line;

const HEADING: &str = "\
# Written by examples/fit_exam, from model-labelled answers. Each sign's share of the log-odds that a passage:
#                         says  says part  contradicts
";

/// A point's key, a passage, and their signs by name.
pub type Measure = (String, String, Vec<(&'static str, f32)>);

pub fn weights(answers: &[(&Line, &Vec<Measure>)]) -> String {
    let mut points = Vec::new();
    for (line, measures) in answers {
        let mut passages: BTreeMap<&str, Vec<Vec<f32>>> = BTreeMap::new();
        for (key_id, _, signs) in *measures {
            passages.entry(key_id).or_default().push(signs.iter().map(|(_, value)| *value).collect());
        }
        points.extend(passages.into_iter().map(|(key_id, passages)| (labels(line, key_id), passages)));
    }
    let signs = answers.iter().flat_map(|(_, measures)| *measures).take(1).flat_map(|(.., signs)| signs);
    let [says, says_part, contradicts] = [0, 1, 2].map(|at| {
        let samples =
            points.iter().filter_map(|(labels, passages)| Some(Sample { passages, holds: (*labels.get(at)?)? }));
        let sides = signs.clone().skip(1).filter_map(|(name, _)| sides(name).get(at).copied());
        regression::fit(&samples.collect::<Vec<_>>(), &sides.collect::<Vec<_>>())
    });
    let rows = signs.zip(says).zip(says_part).zip(contradicts);
    rows.fold(HEADING.to_owned(), |mut table, ((((name, _), says), says_part), contradicts)| {
        let _ = writeln!(table, "{name:<22}{says:>8.2}{says_part:>11.2}{contradicts:>13.2}");
        table
    })
}

/// Which way a sign may count in each column.
fn sides(sign: &str) -> [f32; 3] {
    let (for_saying, for_contradicting) = match sign {
        "implies_point" | "surely_implies" | "implied_by_point" | "judged_correct" => (1.0, -1.0),
        "denies_point" | "denied_by_point" | "reversed" | "opposed" | "altered" | "mixed_up" => (-1.0, 1.0),
        // Words must be about a point to say it, and to contradict it too.
        "like_point" | "length" | "coverage" | "precision" => (1.0, 1.0),
        "like_title" | "outdone" | "nearer_another" => (-1.0, -1.0),
        _ => (0.0, 0.0),
    };
    [for_saying, for_saying, for_contradicting]
}

/// Whether the message says the point, says at least part of it, and contradicts it. None where its label is silent.
fn labels(line: &Line, key_id: &str) -> [Option<bool>; 3] {
    match line.wants.iter().find_map(|want| want.strip_prefix(key_id)) {
        Some("") => [Some(true), Some(true), Some(false)],
        Some("~") => [Some(false), Some(true), Some(false)],
        Some("+") => [None, Some(true), Some(false)],
        Some("?") => [None, None, Some(false)],
        Some(_) => [Some(false), Some(false), Some(true)],
        // A wrong answer may well contradict more than its label names, and a right one a misconception.
        None => [Some(false), Some(false), (line.is_right() && key_id != "m").then_some(false)],
    }
}
