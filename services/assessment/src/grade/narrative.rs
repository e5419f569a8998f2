//! An exam's grade in words. It names criteria by their titles, and never gives an expectation away.

use meno_proto::v1::{Assessment, Dimension, DimensionResult, Intent, ItemResult, MisconceptionResult};

use super::exam::Reading;
use super::words::{say, summary};
use super::{EPSILON, mean};

/// A criterion is a strength from this score, and a gap below it.
const STRENGTH: f64 = 0.75;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Band {
    Met,
    PartlyMet,
    NotMet,
    NotAssessed,
}

/// Each with its template in a tally, and in a dimension's summary.
const BANDS: [(Band, &str, &str); 4] = [
    (Band::Met, "met", "dimension_met"),
    (Band::PartlyMet, "partly_met", "dimension_partly_met"),
    (Band::NotMet, "not_met", "dimension_not_met"),
    (Band::NotAssessed, "not_assessed", "dimension_not_assessed"),
];

fn band(item: &ItemResult) -> Band {
    match item.score {
        Some(score) if score > STRENGTH - EPSILON => Band::Met,
        Some(score) if score > 0.0 => Band::PartlyMet,
        Some(_) => Band::NotMet,
        None => Band::NotAssessed,
    }
}

/// All four, with the summaries that come from the conversation. [`describe`] adds what comes from the scores.
pub fn observed_dimensions(reading: &Reading, misconceptions: &[MisconceptionResult]) -> Vec<DimensionResult> {
    let answers = &reading.answers;
    let on_subject = answers.iter().filter(|answer| answer.observation.on_subject).count();
    let questions = answers.iter().filter(|answer| answer.judgement.intent() == Intent::Question).count();
    let engagement = say("engagement", &[("count", &on_subject), ("turns", &answers.len()), ("questions", &questions)]);

    let fundamental = misconceptions.iter().filter(|one| one.fundamental).count();
    let corrected = misconceptions.iter().filter(|one| one.corrected).count();
    let shown = match misconceptions.len() {
        0 => say("no_misconceptions", &[]),
        count => say("misconceptions", &[("count", &count), ("fundamental", &fundamental), ("corrected", &corrected)]),
    };
    [
        (Dimension::Comprehension, String::new()),
        (Dimension::Reasoning, String::new()),
        (Dimension::Engagement, engagement),
        (Dimension::Misconceptions, shown),
    ]
    .map(|(dimension, summary)| DimensionResult { dimension: dimension.into(), score: None, summary })
    .into()
}

pub fn describe(grade: &mut Assessment) {
    let items = &grade.items;
    let tallies =
        BANDS.map(|(wanted, template, _)| (template, items.iter().filter(|item| band(item) == wanted).count()));
    grade.summary = summary(("criterion", "criteria"), &tallies, grade.end_reason());
    grade.strengths = titles(items.iter(), &[Band::Met]);
    grade.gaps = titles(items.iter(), &[Band::PartlyMet, Band::NotMet]);

    for result in &mut grade.dimensions {
        let dimension = result.dimension;
        let own = || items.iter().filter(move |item| item.dimension == dimension);
        result.score = mean(own());
        if matches!(result.dimension(), Dimension::Comprehension | Dimension::Reasoning) {
            let sentences = BANDS.iter().filter_map(|(wanted, _, template)| {
                let titles = titles(own(), &[*wanted]);
                (!titles.is_empty()).then(|| say(template, &[("titles", &titles.join("; "))]))
            });
            let sentences: Vec<String> = sentences.collect();
            result.summary = if sentences.is_empty() { say("dimension_empty", &[]) } else { sentences.join(" ") };
        }
    }
}

fn titles<'a>(items: impl Iterator<Item = &'a ItemResult>, wanted: &[Band]) -> Vec<String> {
    items.filter(|item| wanted.contains(&band(item))).map(|item| item.title.clone()).collect()
}
