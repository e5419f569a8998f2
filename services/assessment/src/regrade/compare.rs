//! Decides what a regrade does to one session, once the new grade has been worked out.

use std::collections::HashMap;

use meno_proto::v1::{Assessment, ItemChange, ItemResult, RegradeOutcome, RegradeResult};

use crate::grade::{EPSILON, Grade, clip, mean, settle};
use crate::record::is_overridden;

pub struct Decision {
    pub result: RegradeResult,
    /// The revision to record, if any, and whether it is released.
    pub revision: Option<(Grade, bool)>,
}

pub fn compare(old: &Grade, Grade { assessment: new, basis }: Grade, only_if_higher: bool) -> Decision {
    let (is_exam, old) = (old.is_exam(), &old.assessment);
    let new = with_overrides(old, new);
    let items = changes(&old.items, &new.items);
    // Under an override of the whole score, it is the items that must not fall.
    let standing = |grade: &Assessment| if grade.override_score.is_some() { mean(&grade.items) } else { grade.score };
    let falls = standing(&new).unwrap_or(-1.0) < standing(old).unwrap_or(-1.0) - EPSILON;
    let outcome = if only_if_higher && falls {
        RegradeOutcome::KeptHigher
    } else if differ(old.score, new.score) || !items.is_empty() {
        RegradeOutcome::Changed
    } else {
        RegradeOutcome::Unchanged
    };
    let result =
        RegradeResult { new_score: new.score, items, override_kept: is_overridden(&new), ..blank(old, outcome) };

    // Even where no score moves, later regrades must find the new keys and adjustments in force.
    let concerns = |grade: &Assessment| grade.concerns.iter().map(|one| (one.kind, one.settled)).collect::<Vec<_>>();
    let is_new = (new.content_version, &new.adjustments, concerns(&new))
        != (old.content_version, &old.adjustments, concerns(old));
    let release = match outcome {
        RegradeOutcome::Changed => Some(!is_exam),
        RegradeOutcome::Unchanged if is_new => Some(!is_exam || old.released),
        _ => None,
    };
    Decision { result, revision: release.map(|release| (Grade { assessment: new, basis }, release)) }
}

pub fn failed(old: &Grade, cause: &str) -> Decision {
    let result = RegradeResult { cause: clip(cause, 500).into(), ..blank(&old.assessment, RegradeOutcome::Failed) };
    Decision { result, revision: None }
}

fn blank(old: &Assessment, outcome: RegradeOutcome) -> RegradeResult {
    RegradeResult {
        session_id: old.session_id.clone(),
        learner_id: old.learner_id.clone(),
        learner_name: old.learner_name.clone(),
        sitting: old.sitting,
        outcome: outcome.into(),
        old_score: old.score,
        ..RegradeResult::default()
    }
}

fn by_id(items: &[ItemResult]) -> HashMap<&str, &ItemResult> {
    items.iter().map(|item| (item.item_id.as_str(), item)).collect()
}

fn with_overrides(old: &Assessment, mut new: Assessment) -> Assessment {
    let earlier = by_id(&old.items);
    for item in &mut new.items {
        item.override_score = earlier.get(item.item_id.as_str()).and_then(|earlier| earlier.override_score);
    }
    settle(Assessment { override_score: old.override_score, ..new })
}

fn changes(old: &[ItemResult], new: &[ItemResult]) -> Vec<ItemChange> {
    let (before, after) = (by_id(old), by_id(new));
    let dropped = old.iter().filter(|item| !after.contains_key(item.item_id.as_str()));
    let change = |item: &ItemResult| {
        let score = |items: &HashMap<&str, &ItemResult>| items.get(item.item_id.as_str()).and_then(|item| item.score);
        ItemChange { item_id: item.item_id.clone(), old_score: score(&before), new_score: score(&after) }
    };
    new.iter().chain(dropped).map(change).filter(|change| differ(change.old_score, change.new_score)).collect()
}

fn differ(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).map_or(a.is_some() != b.is_some(), |(a, b)| (a - b).abs() > EPSILON)
}
