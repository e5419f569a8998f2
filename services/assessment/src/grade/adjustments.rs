//! Rulings that void an item or a question, or give everyone its credit.

use meno_proto::v1::{Adjustment, AdjustmentKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Void,
    Credit,
}

pub fn on_item(adjustments: &[Adjustment], item_id: &str) -> Option<Ruling> {
    find(adjustments, item_id, "")
}

pub fn on_question(adjustments: &[Adjustment], item_id: &str, question_id: &str) -> Option<Ruling> {
    find(adjustments, item_id, question_id).filter(|_| !question_id.is_empty())
}

fn find(adjustments: &[Adjustment], item_id: &str, question_id: &str) -> Option<Ruling> {
    let found = adjustments.iter().find(|one| one.item_id == item_id && one.question_id == question_id)?;
    match found.kind() {
        AdjustmentKind::Void => Some(Ruling::Void),
        AdjustmentKind::Credit => Some(Ruling::Credit),
        AdjustmentKind::Restore | AdjustmentKind::Unspecified => None,
    }
}

/// Those in force, in a fixed order, once each of `later` has replaced any earlier one on the same thing.
pub fn merge(earlier: &[Adjustment], later: &[Adjustment]) -> Vec<Adjustment> {
    let mut merged: Vec<Adjustment> = later.iter().rev().chain(earlier).cloned().collect();
    merged.sort_by(|a, b| (&a.item_id, &a.question_id).cmp(&(&b.item_id, &b.question_id)));
    merged.dedup_by(|a, b| a.item_id == b.item_id && a.question_id == b.question_id);
    merged.retain(|one| one.kind() != AdjustmentKind::Restore);
    merged
}
