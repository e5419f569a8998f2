//! From what the items earned to the grade: adjustments first, then overrides, then all that follows from the scores.

use meno_proto::v1::{Adjustment, Assessment, Concern, ConcernKind, ItemResult, Mode};

use super::adjustments::{Ruling, on_item, on_question};
use super::exam::credit;
use super::{EPSILON, narrative, real, words};

/// The share of an exam's weight that must be assessed for it to have a score.
const ENOUGH_ASSESSED: f64 = 0.5;
const LETTERS: [(f64, &str); 5] = [(0.9, "A"), (0.8, "B"), (0.7, "C"), (0.6, "D"), (0.0, "F")];

/// Settling a grade again changes nothing, unless its adjustments or overrides have changed.
pub fn settle(mut grade: Assessment) -> Assessment {
    let (mut counted, mut assessed) = (0.0, 0.0);
    for item in &mut grade.items {
        let adjusted = adjusted(item, &grade.adjustments);
        item.score = item.override_score.or(adjusted.score());
        let level = item.score.and_then(|score| item.levels.iter().find(|level| score > level.min_score - EPSILON));
        item.level = level.map(|level| level.name.clone()).unwrap_or_default();
        if item.score.is_some() {
            assessed += item.weight;
        }
        if item.score.is_some() || adjusted != Standing::Void {
            counted += item.weight;
        }
    }
    let is_exam = grade.mode() == Mode::Proctor;
    let enough = !is_exam || assessed > ENOUGH_ASSESSED * counted - EPSILON;
    grade.score = grade.override_score.or(mean(&grade.items).filter(|_| enough));

    // Guessing and retrying earn much of a lesson's score, so only an exam is given a letter.
    if is_exam {
        let letter = grade.score.and_then(|score| LETTERS.iter().find(|(least, _)| score > least - EPSILON));
        grade.letter_grade = letter.map(|(_, letter)| (*letter).to_owned()).unwrap_or_default();
        narrative::describe(&mut grade);
    }
    settle_concerns(&mut grade);
    grade
}

/// The weighted mean of the items that have a score.
pub fn mean<'a>(items: impl IntoIterator<Item = &'a ItemResult>) -> Option<f64> {
    let scored = items.into_iter().filter_map(|item| Some((item.score? * item.weight, item.weight)));
    let (earned, total) =
        scored.fold((0.0, 0.0), |(earned, total), (points, weight)| (earned + points, total + weight));
    (total > 0.0).then(|| earned / total)
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Standing {
    Scored(f64),
    NotAssessed,
    Void,
}

impl Standing {
    fn score(self) -> Option<f64> {
        match self {
            Self::Scored(score) => Some(score),
            Self::NotAssessed | Self::Void => None,
        }
    }
}

fn adjusted(item: &ItemResult, adjustments: &[Adjustment]) -> Standing {
    match on_item(adjustments, &item.item_id) {
        Some(Ruling::Void) => return Standing::Void,
        Some(Ruling::Credit) => return Standing::Scored(1.0),
        None if item.expectations.is_empty() => return item.earned_score.map_or(Standing::Void, Standing::Scored),
        None => {}
    }
    let credits: Vec<f64> = (item.expectations.iter())
        .filter_map(|one| match on_question(adjustments, &item.item_id, &one.key_id) {
            Some(Ruling::Void) => None,
            Some(Ruling::Credit) => Some(1.0),
            None => Some(credit(one.verdict())),
        })
        .collect();
    if credits.is_empty() {
        return Standing::Void;
    }
    let score = credits.iter().sum::<f64>() / real(credits.len());
    // Credit for a part of what was never asked about must not make the rest count against the learner.
    if item.earned_score.is_none() && score < 1.0 { Standing::NotAssessed } else { Standing::Scored(score) }
}

fn settle_concerns(grade: &mut Assessment) {
    grade.concerns.retain(|concern| concern.kind() != ConcernKind::NoScore);
    if grade.score.is_none() {
        let description = words::say("concern_no_score", &[]);
        grade.concerns.push(Concern { kind: ConcernKind::NoScore.into(), description, ..Concern::default() });
    }
    for concern in &mut grade.concerns {
        let overridden = |item: &ItemResult| item.item_id == concern.item_id && item.override_score.is_some();
        concern.settled = grade.override_score.is_some()
            || grade.items.iter().any(overridden)
            || on_item(&grade.adjustments, &concern.item_id).is_some();
    }
    grade.needs_review = grade.concerns.iter().any(|concern| !concern.settled);
}
