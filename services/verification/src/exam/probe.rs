//! What the local judge is asked about one passage and one point.

use meno_judge::{Case, Ready, Unavailable};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize)]
pub struct Probe {
    pub title: String,
    pub point: String,
    pub passage: String,
    /// The passage, after whatever it needs to be understood.
    pub premise: String,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Inference {
    /// From the passage to the point: does it say all of it?
    pub forward: Chances,
    /// From the point to the passage: is it true, as far as it goes?
    pub backward: Chances,
    /// The judge's own chance that it is correct, with the point as a reference and the title as its question.
    pub correct: f32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Chances {
    pub agrees: f32,
    pub contradicts: f32,
}

/// An inference for each probe, in order.
pub async fn infer(judge: &Ready, probes: &[Probe]) -> Result<Vec<Inference>, Unavailable> {
    if probes.is_empty() {
        return Ok(Vec::new());
    }
    let pairs = probes.iter().flat_map(|it| [(&it.premise, &it.point), (&it.point, &it.passage)]);
    let entailments = judge.entail(pairs.map(|(premise, claim)| (premise.clone(), claim.clone())).collect()).await?;
    let mut inferences = Vec::new();
    for (probe, both_ways) in probes.iter().zip(entailments.as_chunks::<2>().0) {
        let [forward, backward] = both_ways.map(|it| Chances { agrees: it.entails, contradicts: it.contradicts });
        inferences.push(Inference { forward, backward, correct: correct(judge, probe).await? });
    }
    Ok(inferences)
}

/// It rests on the same pairs, which the judge has just cached.
#[expect(clippy::cast_possible_truncation, reason = "a chance has three digits")]
async fn correct(judge: &Ready, probe: &Probe) -> Result<f32, Unavailable> {
    let Probe { title: question, point, passage: answer, .. } = probe.clone();
    let opinion = judge.judge(Case { question, references: vec![point], examples: Vec::new(), answer }).await?;
    Ok(opinion.correct as f32)
}
