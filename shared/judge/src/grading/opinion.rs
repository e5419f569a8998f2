//! The order in which a case is decided.

use std::ops::Range;
use std::sync::Arc;

use tokio::task::spawn_blocking;

use super::study::{opening, speller};
use super::{PerClass, Study, Weights, focus, votes};
use crate::models::{Comparison, Models};
use crate::text::{Words, claims};
use crate::{Case, Label, Opinion, Unavailable};

/// Of a label that needs no model. People's own labels agree no better.
const SURE: f32 = 0.99;
/// The latest examples that are read, and the nearest of those that vote.
const EXAMPLES_READ: usize = 1000;
const EXAMPLES_VOTING: usize = 128;
const CLAIMS: usize = 6;

/// Whether to tell a partial answer from an incorrect one, which takes several more comparisons.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Partial {
    Sought,
    NotSought,
}

pub(crate) async fn judge(
    models: &Arc<Models>,
    weights: &Arc<Weights>,
    case: Case,
    partial: Partial,
) -> Result<Opinion, Unavailable> {
    let (case, known) = spawn_blocking(move || {
        let known = known(&case);
        (Arc::new(case), known)
    })
    .await?;
    if let Some(label) = known {
        return Ok(certain(label, &case.answer));
    }
    let Some(study) = Study::new(models, &case).await? else { return Ok(certain(Label::Incorrect, &case.answer)) };
    let study = Arc::new(study);
    let comparisons = models.compare(study.pairs()).await?;
    let odds = {
        let (study, weights, comparisons) = (Arc::clone(&study), Arc::clone(weights), comparisons.clone());
        spawn_blocking(move || {
            let features = study.features(&comparisons)?.map(|(_, group)| group).concat();
            Ok::<_, Unavailable>(Weights::settle(weights.alone.apply(&features)?, study.is_hollow()))
        })
        .await??
    };
    let (change, nearest_example) = if case.examples.is_empty() {
        Default::default()
    } else {
        let (votes, nearest) = consult(models, &case, &study, odds).await?;
        (weights.with_examples.apply(&votes)?, nearest)
    };

    let [correct, contradictory, incorrect] = Weights::chances(odds, change);
    let (label, confidence) = if correct > contradictory.max(incorrect) {
        (Label::Correct, correct)
    } else if contradictory > incorrect {
        (Label::Contradictory, contradictory)
    } else if nearest_example == Some(Label::Partial)
        || partial == Partial::Sought && is_partial(models, &study, &comparisons).await?
    {
        (Label::Partial, incorrect)
    } else {
        (Label::Incorrect, incorrect)
    };
    Ok(opinion(label, confidence, correct, study.quote.clone()))
}

/// The label of an answer that has been seen before. An instructor's example outranks a reference.
fn known(case: &Case) -> Option<Label> {
    // Signs and symbols count: "-5" is not "5".
    let loosely = |text: &str| {
        text.trim_end().trim_end_matches(['.', '!']).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
    };
    let answer = loosely(&case.answer);
    let examples = || case.examples.iter().rev();
    let example = examples().find(|(text, _)| *text == case.answer);
    let example = example.or_else(|| examples().find(|(text, _)| loosely(text) == answer));
    let reference = || !answer.is_empty() && case.references.iter().any(|text| loosely(text) == answer);
    example.map(|(_, label)| *label).or_else(|| reference().then_some(Label::Correct))
}

/// The examples' votes, and the label of one that is very like the answer.
async fn consult(
    models: &Arc<Models>,
    case: &Arc<Case>,
    study: &Arc<Study>,
    odds: PerClass,
) -> Result<(Vec<f32>, Option<Label>), Unavailable> {
    let (texts, labels): (Vec<_>, Vec<_>) = {
        let (models, case) = (Arc::clone(models), Arc::clone(case));
        spawn_blocking(move || {
            let speller = speller(&models, &case);
            let clean =
                |text: &str| focus::Focus::on_all(&focus::clean(text, &speller).iter().collect::<Vec<_>>()).text;
            case.examples.iter().rev().take(EXAMPLES_READ).map(|(text, label)| (clean(&opening(text)), *label)).unzip()
        })
        .await?
    };
    let meanings = models.embed(texts.clone()).await?;
    let study = Arc::clone(study);
    let counted = spawn_blocking(move || {
        let answer = study.profile();
        let profiles = texts.iter().zip(meanings).map(|(text, meaning)| study.profile_of(text, meaning));
        let mut examples: Vec<_> =
            profiles.zip(labels).map(|(profile, label)| (profile.likeness(&answer), profile, label)).collect();
        examples.sort_by(|a, b| b.0.total_cmp(&a.0));
        examples.truncate(EXAMPLES_VOTING);
        let between = examples.iter().enumerate().map(|(before, (_, profile, _))| {
            examples.iter().take(before).map(|(_, other, _)| profile.likeness(other)).collect()
        });
        let (to_answer, labels): (Vec<_>, Vec<_>) =
            examples.iter().map(|(likeness, _, label)| (*likeness, *label)).unzip();
        let nearest = examples.first().filter(|(likeness, ..)| *likeness > 0.6).map(|(.., label)| *label);
        (votes(odds, &labels, &between.collect::<Vec<_>>(), &to_answer), nearest)
    });
    Ok(counted.await?)
}

/// Whether an answer that falls short still says some of the reference, beyond what the question gave away.
async fn is_partial(models: &Models, study: &Study, comparisons: &[Comparison]) -> Result<bool, Unavailable> {
    let (answer, question) = (&study.answer, &study.question.words);
    let adds = |words: &Words| !words.content.without(&question.content).is_empty();
    if study.is_hollow() || !adds(&answer.words) {
        return Ok(false);
    }
    let follows = |comparison: &Comparison| comparison.entailment().entails > 0.5;
    let covered = study.key_share(&study.nearest.words, &answer.words);
    // It follows from the reference and has some of its words, or it has most of them.
    if covered >= 0.25 && comparisons.first().is_some_and(follows) || covered > 0.5 {
        return Ok(true);
    }
    let claims = claims(&study.nearest.text).into_iter().filter(|claim| adds(&Words::new(claim))).take(CLAIMS);
    let pairs = claims.map(|claim| (answer.text.clone(), claim)).collect();
    Ok(models.compare(pairs).await?.iter().any(follows))
}

fn certain(label: Label, answer: &str) -> Opinion {
    let end = answer.trim_end().len();
    opinion(label, SURE, if label == Label::Correct { SURE } else { 1.0 - SURE }, end - answer.trim().len()..end)
}

fn opinion(label: Label, confidence: f32, correct: f32, quote: Range<usize>) -> Opinion {
    // Processors differ in the last digits.
    let rounded = |chance: f32| (f64::from(chance) * 1000.0).round() / 1000.0;
    Opinion { label, confidence: rounded(confidence), correct: rounded(correct), quote }
}
