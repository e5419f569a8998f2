//! Reads labelled answers, and measures them as the judge does.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use futures::{StreamExt, stream};
use meno_judge::fitting::{self, PerClass, Profile, class};
use meno_judge::{Case, Label, Ready};
use serde::Deserialize;

use crate::real;
use crate::regression::{Prior, Sample};
use crate::store::Store;

const AT_ONCE: usize = 32;
/// A file with fewer answers than this counts for as much as one with this many.
const SMALL_FILE: f32 = 1500.0;

#[derive(Deserialize)]
struct Row {
    question_id: String,
    question: String,
    references: Vec<String>,
    message: String,
    label: String,
}

pub struct Answer {
    pub file: usize,
    pub question: usize,
    pub label: Label,
    pub weight: f32,
    pub features: Vec<f32>,
    /// The name and size of each group of features.
    groups: [(&'static str, usize); 5],
    pub hollow: bool,
    pub profile: Profile,
}

impl Answer {
    pub fn prior(&self) -> Prior {
        let penalties = self.groups.iter().flat_map(|&(name, size)| std::iter::repeat_n(penalty(name), size));
        Prior { penalties: penalties.collect(), has_constant: true }
    }

    pub fn sample<'a>(&self, features: &'a [f32], offset: PerClass) -> Sample<'a> {
        Sample { question: self.question, features, offset, class: class(self.label), weight: self.weight }
    }
}

/// The models' states have many more numbers than there are questions, so they are held back much harder.
fn penalty(group: &str) -> f32 {
    match group {
        "measures" => 80.0,
        "forward" => 300.0,
        "backward" => 700.0,
        "coverage" => 6000.0,
        _ => 4000.0,
    }
}

/// Leaves out the answers that say nothing, which the judge needs no weights for.
pub async fn measure(ready: &Ready, files: &[PathBuf], cache: &Path) -> Result<Vec<Answer>> {
    let mut store = Store::open(cache)?;
    let (mut answers, mut questions) = (Vec::new(), HashMap::new());
    for (file, path) in files.iter().enumerate() {
        let rows = rows(path).with_context(|| format!("cannot read {}", path.display()))?;
        let weight = (SMALL_FILE / real(rows.len())).max(1.0);
        // So that each question's own texts are read once, and not by all its answers at once.
        for first in rows.chunk_by(|a, b| a.question_id == b.question_id).filter_map(<[Row]>::first) {
            fitting::study(ready, first.case()).await?;
        }
        let mut studies =
            stream::iter(&rows).map(|row| fitting::study(ready, row.case())).buffered(AT_ONCE).chunks(AT_ONCE);
        for rows in rows.chunks(AT_ONCE) {
            let studies = studies.next().await.unwrap_or_default().into_iter().collect::<Result<Vec<_>, _>>()?;
            store.fill(ready, studies.iter().flatten().flat_map(fitting::Study::pairs).collect()).await?;
            for (row, study) in rows.iter().zip(studies) {
                let Some(study) = study else { continue };
                let groups = study.features(&store.get(&study.pairs())?)?;
                let next = questions.len();
                answers.push(Answer {
                    file,
                    question: *questions.entry((file, row.question_id.clone())).or_insert(next),
                    label: row.label()?,
                    weight,
                    groups: groups.each_ref().map(|(name, group)| (*name, group.len())),
                    features: groups.map(|(_, group)| group).concat(),
                    hollow: study.is_hollow(),
                    profile: study.profile(),
                });
            }
            eprint!("\rMeasured {} answers", answers.len());
        }
    }
    eprintln!();
    Ok(answers)
}

fn rows(path: &Path) -> Result<Vec<Row>> {
    std::fs::read_to_string(path)?.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

impl Row {
    fn case(&self) -> Case {
        let (question, references) = (self.question.clone(), self.references.clone());
        Case { question, references, examples: Vec::new(), answer: self.message.clone() }
    }

    fn label(&self) -> Result<Label> {
        Ok(match self.label.as_str() {
            "correct" => Label::Correct,
            "partial" => Label::Partial,
            "contradictory" => Label::Contradictory,
            "incorrect" => Label::Incorrect,
            other => bail!("{other} is not correct, partial, contradictory or incorrect"),
        })
    }
}
