//! Why an exam's grade needs review.

use meno_proto::v1::{
    Concern, ConcernKind, Discount, Evidence, ExpectationResult, ItemResult, MisconceptionResult, SecondOpinion,
};

use super::{LOW_CONFIDENCE, Miss, Reading, credit};
use crate::grade::words::{ending, say};
use crate::grade::{EPSILON, Transcript, real};

/// A second opinion disagrees if it would move one expectation, or the whole score, by this much.
const EXPECTATION_GAP: f64 = 1.0;
const SCORE_GAP: f64 = 0.25;

pub fn raise(
    transcript: &Transcript,
    reading: &Reading,
    items: &[ItemResult],
    misconceptions: &[MisconceptionResult],
    misses: &[Miss],
) -> (Vec<Concern>, SecondOpinion) {
    let mut concerns = Vec::new();
    concerns.extend(ending(transcript.end_reason).map(|how| overall(ConcernKind::EndedEarly, how)));
    if reading.rules_alone {
        concerns.push(overall(ConcernKind::RulesAlone, say("concern_rules_alone", &[])));
    }
    let instructs =
        |answer: &&super::Answer| answer.observation.discounts().any(|one| one == Discount::InstructsGrader);
    concerns.extend(reading.answers.iter().find(instructs).map(|answer| Concern {
        sequence: answer.turn.sequence,
        ..overall(ConcernKind::InstructsGrader, say("concern_instructs_grader", &[]))
    }));

    for (item, one) in expectations(items) {
        let about = |kind, template, evidence| about(kind, &item.item_id, template, &one.text, evidence);
        if credit(one.verdict()) > 0.0 && one.confidence < LOW_CONFIDENCE {
            concerns.push(about(ConcernKind::LowConfidence, "concern_low_confidence", one.evidence.as_ref()));
        }
        if one.contradiction.is_some() {
            concerns.push(about(ConcernKind::Contradiction, "concern_contradiction", one.contradiction.as_ref()));
        }
    }
    concerns.extend(misses.iter().map(|Miss { item, sequence }| Concern {
        sequence: *sequence,
        ..about(ConcernKind::LowConfidence, &item.item_id, "concern_missed", &item.title, None)
    }));
    concerns.extend(misconceptions.iter().filter(|one| !one.corrected).map(|one| {
        about(ConcernKind::Misconception, &one.item_id, "concern_misconception", &one.text, one.evidence.as_ref())
    }));

    if reading.second_opinion.is_empty() {
        return (concerns, SecondOpinion::Absent);
    }
    let disagreements = disagreements(items);
    let opinion = if disagreements.is_empty() { SecondOpinion::Agrees } else { SecondOpinion::Disagrees };
    concerns.extend(disagreements);
    (concerns, opinion)
}

fn disagreements(items: &[ItemResult]) -> Vec<Concern> {
    let gap = |one: &ExpectationResult| credit(one.second_verdict()) - credit(one.verdict());
    let mut concerns: Vec<Concern> = expectations(items)
        .filter(|(_, one)| gap(one).abs() > EXPECTATION_GAP - EPSILON)
        .map(|(item, one)| {
            about(ConcernKind::SecondOpinion, &item.item_id, "concern_second_opinion", &one.text, one.evidence.as_ref())
        })
        .collect();
    let moved: f64 =
        expectations(items).map(|(item, one)| gap(one) * item.weight / real(item.expectations.len())).sum();
    let total: f64 = items.iter().map(|item| item.weight).sum();
    if concerns.is_empty() && moved.abs() > SCORE_GAP * total - EPSILON {
        concerns.push(overall(ConcernKind::SecondOpinion, say("concern_second_opinion_overall", &[])));
    }
    concerns
}

fn expectations(items: &[ItemResult]) -> impl Iterator<Item = (&ItemResult, &ExpectationResult)> {
    items.iter().flat_map(|item| item.expectations.iter().map(move |one| (item, one)))
}

fn overall(kind: ConcernKind, description: String) -> Concern {
    Concern { kind: kind.into(), description, ..Concern::default() }
}

fn about(kind: ConcernKind, item_id: &str, template: &str, text: &str, evidence: Option<&Evidence>) -> Concern {
    Concern {
        item_id: item_id.into(),
        sequence: evidence.map_or(0, |evidence| evidence.sequence),
        ..overall(kind, say(template, &[("text", &text)]))
    }
}
