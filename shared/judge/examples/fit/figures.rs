//! Prints accuracy and calibration.

use std::path::PathBuf;

use meno_judge::fitting::{PerClass, class};

use crate::answers::Answer;
use crate::real;

const BINS: usize = 10;

struct Outcome {
    confidence: f32,
    /// The chance of being right about correct or not.
    either_way: f32,
    three_way: bool,
    two_way: bool,
}

pub fn likeliest(chances: PerClass) -> (usize, f32) {
    chances.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

pub fn print(title: &str, files: &[PathBuf], judged: &[(&Answer, PerClass)]) {
    println!("{title}");
    for (file, path) in files.iter().enumerate() {
        let judged = judged.iter().filter(|(answer, _)| answer.file == file);
        let mut outcomes: Vec<_> = judged.map(|(answer, chances)| Outcome::new(answer, *chances)).collect();
        if outcomes.is_empty() {
            continue;
        }
        let percent = |count: usize, outcomes: &[Outcome]| 100.0 * real(count) / real(outcomes.len());
        outcomes.sort_by(|a, b| b.either_way.total_cmp(&a.either_way));
        let by_correct = percent(usable(&outcomes), &outcomes);
        outcomes.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        println!(
            "  {:12} {:5} answers: three-way {:.1}%, two-way {:.1}%, ECE {:.3}, usable at 90%: {:.0}% by confidence, {by_correct:.0}% by P(correct)",
            path.file_stem().unwrap_or_default().to_string_lossy(),
            outcomes.len(),
            percent(outcomes.iter().filter(|outcome| outcome.three_way).count(), &outcomes),
            percent(outcomes.iter().filter(|outcome| outcome.two_way).count(), &outcomes),
            calibration_error(&outcomes),
            percent(usable(&outcomes), &outcomes),
        );
    }
}

impl Outcome {
    fn new(answer: &Answer, chances @ [correct, ..]: PerClass) -> Self {
        let ((got, confidence), wanted) = (likeliest(chances), class(answer.label));
        let either_way = if got == 0 { correct } else { 1.0 - correct };
        Self { confidence, either_way, three_way: got == wanted, two_way: (got == 0) == (wanted == 0) }
    }
}

/// How many can be taken from the front with 90% of them right about correct or not.
fn usable(outcomes: &[Outcome]) -> usize {
    let agreed = outcomes.iter().scan(0, |agreed, outcome| {
        *agreed += usize::from(outcome.two_way);
        Some(*agreed)
    });
    (1..).zip(agreed).filter(|(count, agreed)| 10 * agreed >= 9 * count).last().map_or(0, |(count, _)| count)
}

/// The mean gap between confidence and accuracy, over bins of equal size. `outcomes` are in order of confidence.
fn calibration_error(outcomes: &[Outcome]) -> f32 {
    let gap = |outcome: &Outcome| outcome.confidence - real(usize::from(outcome.three_way));
    let bins = outcomes.chunks(outcomes.len().div_ceil(BINS));
    bins.map(|bin| bin.iter().map(gap).sum::<f32>().abs()).sum::<f32>() / real(outcomes.len())
}
