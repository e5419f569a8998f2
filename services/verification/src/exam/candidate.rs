//! Chooses the few pairs of a passage and a point that are worth a model's time.

use meno_proto::v1::Verdict;

use super::{
    Exam,
    meaning::{Meaning, Meanings},
    overlap::{Overlap, coverage},
    passage::Passage,
    subject::Point,
    term::Text,
};

/// A pair is looked at if it is this alike, with coverage counting for half.
const RELATED: f32 = 0.42;
/// Unless the passage is this much more like another point, which no entailment could make up for.
const OUTDONE: f32 = 0.17;
/// A second passage is looked at if it is nearly as good as the best.
const RUNNER_UP: f32 = 0.25;
/// A longer passage is looked at if it has this much more of the point.
const WIDER: f32 = 0.1;
const LIKE_EXAMPLE: f32 = 0.6;

pub struct Candidate {
    /// Its places in the exam's passages and points.
    pub passage: usize,
    pub point: usize,
    /// The place of the point's judged example that the passage is compared with, in place of the point's own text.
    pub example: Option<usize>,
    pub overlap: Overlap,
    pub relevance: f32,
    pub is_first_choice: bool,
}

impl Candidate {
    pub fn parts<'e>(&self, exam: &'e Exam) -> Option<(&'e Passage, &'e Point, &'e Text)> {
        let point = exam.subject.points.get(self.point)?;
        let wording = self.example.and_then(|at| point.examples.get(at)).map_or(&point.text, |(text, _)| text);
        Some((exam.passages.get(self.passage)?, point, wording))
    }

    pub fn precedent(&self, point: &Point) -> Option<Verdict> {
        Some(point.examples.get(self.example?)?.1)
    }
}

struct Unit<'a> {
    at: usize,
    passage: &'a Passage,
    meaning: Meaning<'a>,
    /// To each point that it may bear on.
    relevance: Vec<Option<f32>>,
}

/// The most promising come first.
pub fn candidates(exam: &Exam, meanings: &Meanings) -> Vec<Candidate> {
    let points = &exam.subject.points;
    let meant: Vec<Meaning> = points.iter().map(|point| meanings.of(&point.text)).collect();
    let units = exam.passages.iter().enumerate().filter(|(_, passage)| passage.is_unit).map(|(at, passage)| {
        let meaning = meanings.of(&passage.text);
        let similarities: Vec<f32> = meant.iter().map(|meant| meaning.similarity(meant)).collect();
        let nearest = similarities.iter().copied().fold(0.0, f32::max);
        let relevance = points.iter().zip(&similarities).map(|(point, similarity)| {
            let coverage = coverage(&passage.text.terms, &point.text, &exam.subject.title);
            let (related, outdone) = (similarity + coverage / 2.0, (nearest - similarity) * (1.0 - coverage));
            (related >= RELATED && outdone < OUTDONE).then_some(related - 3.0 * outdone)
        });
        Unit { at, passage, relevance: relevance.collect(), meaning }
    });
    let units: Vec<Unit> = units.collect();
    let mut candidates = Vec::new();
    for ((at, point), meant) in points.iter().enumerate().zip(&meant) {
        candidates.extend(for_point(exam, &units, at, point));
        candidates.extend(for_examples(exam, &units, at, point, meant, meanings));
    }
    candidates.sort_by(|a, b| b.is_first_choice.cmp(&a.is_first_choice).then(b.relevance.total_cmp(&a.relevance)));
    candidates
}

fn for_point(exam: &Exam, units: &[Unit], at: usize, point: &Point) -> Vec<Candidate> {
    let title = &exam.subject.title;
    let mut ranked: Vec<(&Unit, f32)> =
        units.iter().filter_map(|unit| Some((unit, (*unit.relevance.get(at)?)?))).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let Some(&(best, relevance)) = ranked.first() else { return Vec::new() };
    let other = ranked.iter().find(|(unit, it)| !unit.passage.overlaps(best.passage) && relevance - it <= RUNNER_UP);

    let covered = |passage: &Passage| coverage(&passage.text.terms, &point.text, title);
    let around = || exam.passages.iter().enumerate().filter(|(at, it)| *at != best.at && it.includes(best.passage));
    let wider = around()
        .filter(|(_, it)| covered(it) >= covered(best.passage) + WIDER)
        .min_by(|(_, a), (_, b)| covered(b).total_cmp(&covered(a)).then(a.claims.len().cmp(&b.claims.len())));
    // A clause may need its sentence, and a pronoun the sentence before.
    let context = around().find(|(_, it)| it.is_unit).or_else(|| {
        around().rfind(|(_, it)| {
            best.passage.leans
                && it.claims.start < best.passage.claims.start
                && it.claims.end == best.passage.claims.end
        })
    });
    // A sentence may say more than is needed.
    let narrower = ranked.iter().find(|(unit, _)| {
        unit.at != best.at
            && best.passage.includes(unit.passage)
            && covered(unit.passage) + WIDER > covered(best.passage)
    });
    let second = wider.or(context).or(narrower.map(|(unit, _)| (unit.at, unit.passage)));
    // The runner-up may need its sentence too.
    let other = other.map(|(unit, _)| *unit);
    let others_sentence = other.and_then(|clause| {
        let is_around = |unit: &&Unit| unit.at != clause.at && unit.passage.includes(clause.passage);
        units.iter().filter(is_around).find(|unit| !unit.passage.overlaps(best.passage))
    });
    let [other, others_sentence] = [other, others_sentence].map(|unit| unit.map(|it| (it.at, it.passage)));
    let chosen = [Some((best.at, best.passage)), second, other, others_sentence];
    let candidate = |(place, passage): (usize, &Passage)| Candidate {
        passage: place,
        point: at,
        example: None,
        overlap: Overlap::new(&passage.text, &point.text, title),
        relevance,
        is_first_choice: place == best.at,
    };
    chosen.into_iter().flatten().map(candidate).collect()
}

/// The example that is most like a passage, if it is more like it than the point is. Of equals, the latest.
fn for_examples(
    exam: &Exam,
    units: &[Unit],
    at: usize,
    point: &Point,
    meant: &Meaning,
    meanings: &Meanings,
) -> Option<Candidate> {
    let examples: Vec<_> = point.examples.iter().map(|(text, _)| (text, meanings.of(text))).collect();
    let pairs = examples.iter().enumerate().flat_map(|(example, (text, meaning))| {
        units.iter().map(move |unit| (unit.meaning.similarity(meaning), example, *text, unit))
    });
    let (similarity, example, text, unit) = pairs.min_by(|a, b| b.0.total_cmp(&a.0))?;
    (similarity >= LIKE_EXAMPLE.max(unit.meaning.similarity(meant))).then(|| Candidate {
        passage: unit.at,
        point: at,
        example: Some(example),
        overlap: Overlap::new(&unit.passage.text, text, &exam.subject.title),
        relevance: similarity + 0.5,
        is_first_choice: true,
    })
}
