//! What an exam earned, from what the judge found in each answer.

mod concerns;

use meno_proto::v1::{
    Adjustment, Assessment, Criterion, Dimension, EndReason, Evidence, Expectation, ExpectationResult, Finding,
    ItemBasis, ItemResult, Judgement, Misconception, MisconceptionResult, Observation, QuestionBasis, Verdict,
};
use prost::Message;

use super::attempts::GUESS_IN_WORDS;
use super::transcript::disputed;
use super::{Grade, Transcript, Turn, basis, narrative, real, settle};

/// The confidence that an expectation was not met, where nothing was found and the learner may know it all the same.
const UNTOUCHED_CONFIDENCE: f64 = 0.5;
/// The confidence of a criterion that the judge may have missed altogether.
const MISSED_CONFIDENCE: f64 = 0.3;
/// A finding with less is doubted.
const LOW_CONFIDENCE: f64 = 0.6;

/// One answer, as the judge read it apart from the conversation.
#[derive(Debug, Clone)]
pub struct Answer<'a> {
    pub turn: &'a Turn,
    pub judgement: Judgement,
    pub observation: Observation,
}

#[derive(Debug, Clone, Default)]
pub struct Reading<'a> {
    /// In the order that they were given.
    pub answers: Vec<Answer<'a>>,
    pub rules_alone: bool,
    /// Empty where none was given.
    pub second_opinion: Vec<Finding>,
}

/// A finding, with its quote checked against the answer. Without one it counts for nothing.
struct Found<'a> {
    answer: &'a Answer<'a>,
    verdict: Verdict,
    confidence: f64,
    evidence: Evidence,
}

/// A criterion that the learner answered in their own words, and in which the judge found nothing clearly right or
/// wrong. It misses some paraphrases, so the doubt must not go against the learner unseen.
struct Miss<'a> {
    item: &'a ItemResult,
    /// Of the first such answer.
    sequence: u32,
}

pub fn credit(verdict: Verdict) -> f64 {
    match verdict {
        Verdict::Correct => 1.0,
        Verdict::Partial => 0.5,
        _ => 0.0,
    }
}

pub fn grade(transcript: &Transcript, reading: &Reading, adjustments: Vec<Adjustment>) -> Grade {
    let criteria = &transcript.rubric.criteria;
    let items: Vec<_> = criteria.iter().map(|criterion| reading.criterion(transcript, criterion)).collect();
    let misconceptions: Vec<_> = (criteria.iter())
        .flat_map(|criterion| criterion.misconceptions.iter().filter_map(|one| reading.misconception(criterion, one)))
        .collect();
    let misses: Vec<_> = items.iter().filter_map(|item| reading.miss(transcript, item, &misconceptions)).collect();
    let (concerns, second_opinion) = concerns::raise(transcript, reading, &items, &misconceptions, &misses);

    let models = reading.answers.iter().map(|answer| &answer.judgement.model);
    let mut basis = basis(&[transcript.rubric.encode_to_vec()], models);
    basis.judged_again = true;
    basis.items = criteria.iter().map(|criterion| item_basis(transcript, criterion)).collect();
    let assessment = Assessment {
        confidence: confidence(&items, &misses),
        dimensions: narrative::observed_dimensions(reading, &misconceptions),
        second_opinion: second_opinion.into(),
        items,
        misconceptions,
        concerns,
        adjustments,
        ..transcript.blank()
    };
    Grade { assessment: settle(assessment), basis }
}

impl<'a> Reading<'a> {
    fn found(&'a self, key_id: &'a str) -> impl DoubleEndedIterator<Item = Found<'a>> {
        self.answers.iter().flat_map(move |answer| {
            answer.judgement.findings.iter().filter(move |finding| finding.key_id == key_id).filter_map(
                move |finding| {
                    let evidence = answer.turn.evidence(&finding.quote)?;
                    Some(Found { answer, verdict: finding.verdict(), confidence: finding.confidence, evidence })
                },
            )
        })
    }

    fn criterion(&'a self, transcript: &Transcript, criterion: &'a Criterion) -> ItemResult {
        let aims = |turn: &Turn| aims_at(transcript, turn, &criterion.item_id);
        // Silence shows a gap only in an exam that the learner took part in to its end.
        let took_part = transcript.end_reason == EndReason::Completed
            && self.answers.iter().any(|answer| answer.observation.on_subject);
        let may_know = !took_part || self.first_answer(transcript, &criterion.item_id).is_some();
        let expectations: Vec<_> = criterion.expectations.iter().map(|one| self.expectation(one, may_know)).collect();
        let earned =
            expectations.iter().map(|one| credit(one.verdict())).sum::<f64>() / real(expectations.len().max(1));
        // A criterion that the proctor never got to is not held against a learner who stayed to the end.
        let assessed =
            earned > 0.0 || was_asked(transcript, criterion) || transcript.end_reason != EndReason::Completed;

        let mut evidence: Vec<Evidence> =
            expectations.iter().flat_map(|one| one.evidence.iter().chain(&one.contradiction)).cloned().collect();
        evidence.sort_by(|a, b| (a.sequence, &a.quote).cmp(&(b.sequence, &b.quote)));
        evidence.dedup();
        ItemResult {
            item_id: criterion.item_id.clone(),
            title: criterion.title.clone(),
            dimension: criterion.dimension,
            weight: if criterion.dimension() == Dimension::Engagement { 0.0 } else { criterion.weight },
            levels: criterion.levels.clone(),
            earned_score: assessed.then_some(earned),
            disputed_question_ids: disputed(transcript.turns.iter().filter(|turn| aims(turn))),
            evidence,
            expectations,
            ..ItemResult::default()
        }
    }

    fn first_answer(&self, transcript: &Transcript, item_id: &str) -> Option<&Answer<'a>> {
        self.answers.iter().find(|answer| answer.observation.on_subject && aims_at(transcript, answer.turn, item_id))
    }

    fn miss<'i>(
        &self,
        transcript: &Transcript,
        item: &'i ItemResult,
        held: &[MisconceptionResult],
    ) -> Option<Miss<'i>> {
        let is_clear = |one: &ExpectationResult| match one.verdict() {
            Verdict::Correct => true,
            Verdict::Contradictory => one.confidence >= LOW_CONFIDENCE,
            _ => false,
        };
        let is_explained = item.expectations.iter().any(is_clear)
            || held.iter().any(|one| one.item_id == item.item_id && !one.corrected);
        let answer = self.first_answer(transcript, &item.item_id).filter(|_| item.weight > 0.0 && !is_explained)?;
        Some(Miss { item, sequence: answer.turn.sequence })
    }

    /// It takes its best finding, so the order of the answers does not matter.
    fn expectation(&'a self, expectation: &'a Expectation, may_know: bool) -> ExpectationResult {
        let by_merit = |a: &Found, b: &Found| {
            credit(a.verdict).total_cmp(&credit(b.verdict)).then(a.confidence.total_cmp(&b.confidence))
        };
        let best = self.found(&expectation.key_id).rev().max_by(by_merit);
        let opposite = self.found(&expectation.key_id).rev().filter(|one| one.verdict == Verdict::Contradictory);
        let met = best.as_ref().is_some_and(|best| best.verdict == Verdict::Correct);
        let second = self.second_opinion.iter().find(|finding| finding.key_id == expectation.key_id);
        let untouched = if may_know { UNTOUCHED_CONFIDENCE } else { 1.0 };
        ExpectationResult {
            key_id: expectation.key_id.clone(),
            text: expectation.text.clone(),
            verdict: best.as_ref().map(|best| best.verdict).unwrap_or_default().into(),
            confidence: best.as_ref().map_or(untouched, |best| best.confidence),
            evidence: best.map(|best| best.evidence),
            contradiction: opposite.max_by(by_merit).filter(|_| met).map(|one| one.evidence),
            second_verdict: second.map(|finding| finding.verdict).unwrap_or_default(),
        }
    }

    /// It is corrected if, after the learner last held it, they rejected it, or took something back and met its
    /// criterion.
    fn misconception(&'a self, criterion: &'a Criterion, one: &'a Misconception) -> Option<MisconceptionResult> {
        let held = self.found(&one.key_id).rfind(|found| found.verdict == Verdict::Misconception)?;
        let is_later_and_right =
            |found: &Found| found.verdict == Verdict::Correct && found.evidence.sequence > held.evidence.sequence;
        let rejected = self.found(&one.key_id).any(|found| is_later_and_right(&found));
        let replaced = (criterion.expectations.iter().flat_map(|expectation| self.found(&expectation.key_id)))
            .any(|found| is_later_and_right(&found) && found.answer.observation.corrects_self);
        Some(MisconceptionResult {
            item_id: criterion.item_id.clone(),
            misconception_id: one.key_id.clone(),
            text: one.text.clone(),
            fundamental: one.fundamental,
            corrected: rejected || replaced,
            evidence: Some(held.evidence),
        })
    }
}

fn aims_at(transcript: &Transcript, turn: &Turn, item_id: &str) -> bool {
    transcript.open_at(turn).is_some_and(|open| open.item_id == item_id)
}

fn was_asked(transcript: &Transcript, criterion: &Criterion) -> bool {
    let mut prompts = transcript.prompts.iter().enumerate();
    prompts.any(|(index, open)| open.item_id == criterion.item_id && !transcript.dropped_prompts.contains(&index))
}

/// The mean over the assessed criteria, each as sure as its least sure expectation.
fn confidence(items: &[ItemResult], misses: &[Miss]) -> f64 {
    let assessed = || items.iter().filter(|item| item.earned_score.is_some());
    let least = |item: &ItemResult| {
        let is_missed = misses.iter().any(|miss| miss.item.item_id == item.item_id);
        let most = if is_missed { MISSED_CONFIDENCE } else { 1.0 };
        item.expectations.iter().map(|one| one.confidence).fold(most, f64::min)
    };
    let total: f64 = assessed().map(|item| item.weight).sum();
    if total > 0.0 { assessed().map(|item| least(item) * item.weight).sum::<f64>() / total } else { 0.0 }
}

/// Of the questions it keeps only the disputed ones, without the learner's words that they picked up.
fn item_basis(transcript: &Transcript, criterion: &Criterion) -> ItemBasis {
    let disputed = transcript.turns.iter().filter(|turn| turn.disputed).filter_map(|turn| transcript.open_at(turn));
    let questions = disputed.filter(|open| open.item_id == criterion.item_id).map(|open| QuestionBasis {
        question_id: open.question_id.clone(),
        text: supplied(open),
        ..QuestionBasis::default()
    });
    ItemBasis {
        skills: criterion.skills.clone(),
        guess_rate: GUESS_IN_WORDS,
        reached: was_asked(transcript, criterion),
        right_first_time: None,
        questions: questions.collect(),
    }
}

/// The words of a prompt that were the proctor's own.
pub fn supplied(open: &meno_proto::v1::OpenPrompt) -> String {
    let text = open.prompt.as_ref().map_or("", |shown| &shown.text);
    if open.echo.is_empty() { text.to_owned() } else { text.replace(&open.echo, " ") }
}
