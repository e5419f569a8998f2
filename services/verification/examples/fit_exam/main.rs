//! Fits the weights that judge an exam's answers, and prints how they do on objectives that they were not fitted to.

#[path = "../../tests/exams/figures.rs"]
mod figures;
mod labels;
mod regression;
#[path = "../../tests/service/script.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod script;
mod store;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use meno_judge::{JudgeArgs, LocalJudge};
use meno_verification::VerificationApi;

use figures::Figures;
use store::Store;

const FOLDS: usize = 5;
const EXAMPLES: &str = "Examples:
  cargo run -p meno-verification --example fit_exam -- --cache probes.tsv \\
      --out services/verification/data/exam/weights.txt services/verification/tests/exams/fitting/*.txt";

#[derive(Parser)]
#[command(about = "Fits the weights that judge an exam's answers", after_help = EXAMPLES)]
struct Args {
    /// Labelled answers, in the format of tests/service/script.rs
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where the judge's outputs are kept between runs. Delete it when the judge changes
    #[arg(long)]
    cache: PathBuf,
    /// Where to write the weights
    #[arg(long)]
    out: Option<PathBuf>,
    /// Also print each message that was misjudged, with its signs
    #[arg(long)]
    misses: bool,
    #[command(flatten)]
    judge: JudgeArgs,
}

#[tokio::main]
async fn main() -> Result<()> {
    let args = Args::parse();
    let judge = LocalJudge::new(&args.judge).prepare().await?;
    let mut lines = Vec::new();
    for path in &args.files {
        let file = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        lines.extend(script::lines(file.leak()));
    }

    let (mut store, mut trials) = (Store::open(&args.cache)?, Vec::new());
    for line in &lines {
        let mut trial = VerificationApi::exam_trial(&judge, &line.request).await?;
        if let Some(known) = store.get(&trial.probes) {
            trial.learn(known);
        } else {
            let found = trial.infer(&judge).await?;
            store.put(&trial.probes, &found)?;
            trial.learn(found);
        }
        trials.push((line, trial.measures(), trial));
        eprint!("\rMeasured {} of {} messages", trials.len(), lines.len());
    }
    eprintln!();

    let objectives = trials.chunk_by(|(a, ..), (b, ..)| a.request.rubric == b.request.rubric);
    let in_folds = || objectives.clone().zip((0..FOLDS).cycle());
    let fit_without = |held_out: Option<usize>| {
        let kept = in_folds().filter(|(_, fold)| Some(*fold) != held_out).flat_map(|(trials, _)| trials);
        labels::weights(&kept.map(|(line, measures, _)| (*line, measures)).collect::<Vec<_>>())
    };
    let mut figures = Figures::default();
    for held_out in 0..FOLDS {
        let weights = fit_without(Some(held_out));
        for (line, measures, trial) in in_folds().filter(|(_, fold)| *fold == held_out).flat_map(|(trials, _)| trials) {
            let response = trial.judge(&weights);
            if !figures.count(line, &response) && args.misses {
                let findings = response.judgement.iter().flat_map(|judgement| &judgement.findings);
                let findings: Vec<_> = findings.map(|it| (&it.key_id, it.verdict(), it.confidence)).collect();
                println!("{}: {}\n  found {findings:?}", line.wants.join(" "), line.request.message);
                for (key_id, passage, signs) in measures {
                    println!("    {key_id}, {passage:?}: {signs:.2?}");
                }
            }
        }
    }
    println!("{} objectives, cross-validated in {FOLDS} folds:\n{figures}", objectives.clone().count());

    if let Some(out) = args.out {
        std::fs::write(out, fit_without(None))?;
    }
    Ok(())
}
