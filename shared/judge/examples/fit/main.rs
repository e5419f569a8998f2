//! Fits the judge's weights, and prints how they do on questions that they were not fitted to.

mod answers;
mod figures;
mod lessons;
mod regression;
mod store;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use meno_judge::fitting::{Linear, PerClass, Weights};
use meno_judge::{JudgeArgs, LocalJudge};

use answers::Answer;
use lessons::{Lesson, Offer};
use regression::{Prior, Sample};

const FOLDS: usize = 5;
const CREDIT: &str = "Fitted to the training sets of SemEval-2013 Task 7, SciEntsBank and Beetle (Dzikovska et al., \
    CC BY-SA 3.0), which its annotators labelled, and to school.jsonl, which is model-written and model-labelled.";
const EXAMPLES: &str = "Examples:
  cargo run --release -p meno-judge --example fit -- --cache pairs.bin --out shared/judge/data/weights.json \\
      scientsbank.jsonl beetle.jsonl shared/judge/data/school.jsonl";

#[derive(Parser)]
#[command(about = "Fits the local judge's weights", after_help = EXAMPLES)]
struct Args {
    /// Labelled answers, a JSON object on each line
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where the entailment model's outputs are kept between runs
    #[arg(long)]
    cache: PathBuf,
    /// Where to write the weights
    #[arg(long)]
    out: Option<PathBuf>,
    #[command(flatten)]
    judge: JudgeArgs,
}

#[tokio::main]
async fn main() -> Result<()> {
    let args = Args::parse();
    let ready = LocalJudge::new(&args.judge).prepare().await?;
    let answers = answers::measure(&ready, &args.files, &args.cache).await?;

    let (alone, odds) = fit_alone(&answers)?;
    let chances = answers.iter().zip(&odds).map(|(answer, odds)| (answer, Weights::chances(*odds, [0.0; 3])));
    figures::print("no examples", &args.files, &chances.collect::<Vec<_>>());

    let lessons = lessons::draw(&answers, &odds);
    let samples: Vec<_> = lessons.iter().map(Lesson::sample).collect();
    let (with_examples, changes) = cross_validate(&samples, &lessons::prior(&lessons))?;
    for offer in Offer::ALL {
        let offered = lessons.iter().zip(&changes).filter(|(lesson, _)| lesson.offer == offer);
        let (before, after): (Vec<_>, Vec<_>) = offered
            .map(|(Lesson { answer, odds, .. }, change)| {
                ((*answer, Weights::chances(*odds, [0.0; 3])), (*answer, Weights::chances(*odds, *change)))
            })
            .unzip();
        figures::print(offer.name(), &args.files, &after);
        if offer == Offer::Overrides {
            figures::print("the same answers with none", &args.files, &before);
        }
    }

    if let Some(out) = args.out {
        let weights =
            Weights { credit: CREDIT.to_owned(), alone: rounded(alone), with_examples: rounded(with_examples) };
        std::fs::write(out, serde_json::to_string(&weights)? + "\n")?;
    }
    Ok(())
}

/// The weights for an answer without examples, and each answer's odds from weights that never saw its question.
fn fit_alone(answers: &[Answer]) -> Result<(Linear, Vec<PerClass>)> {
    let samples: Vec<_> = answers.iter().map(|answer| answer.sample(&answer.features, [0.0; 3])).collect();
    let (mut weights, odds) = cross_validate(&samples, &answers.first().context("there are no answers")?.prior())?;
    // Weights are too sure of themselves on new questions, by a factor that the held-out odds show.
    let factor = regression::calibration(&samples, &odds);
    weights.correct.iter_mut().chain(&mut weights.contradictory).for_each(|weight| *weight *= factor);
    let settled =
        odds.iter().zip(answers).map(|(odds, answer)| Weights::settle(odds.map(|odds| odds * factor), answer.hollow));
    Ok((weights, settled.collect()))
}

/// Weights fitted to every sample, and for each sample what those fitted to the other folds give it.
fn cross_validate(samples: &[Sample], prior: &Prior) -> Result<(Linear, Vec<PerClass>)> {
    let mut held_out = vec![[0.0; 3]; samples.len()];
    for fold in 0..FOLDS {
        let training: Vec<_> = samples.iter().filter(|sample| sample.question % FOLDS != fold).collect();
        let weights = regression::fit(&training, prior)?;
        for (sample, odds) in samples.iter().zip(&mut held_out).filter(|(sample, _)| sample.question % FOLDS == fold) {
            *odds = weights.apply(sample.features)?;
        }
    }
    Ok((regression::fit(&samples.iter().collect::<Vec<_>>(), prior)?, held_out))
}

fn rounded(weights: Linear) -> Linear {
    let round = |weights: Vec<f32>| weights.iter().map(|weight| (weight * 1e4).round() / 1e4).collect();
    Linear { correct: round(weights.correct), contradictory: round(weights.contradictory) }
}

#[expect(clippy::cast_precision_loss, reason = "there are thousands of answers, not millions")]
fn real(count: usize) -> f32 {
    count as f32
}
