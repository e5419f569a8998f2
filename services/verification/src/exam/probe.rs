//! What the local judge is asked about one passage and one point.

use futures::{StreamExt, TryStreamExt, stream};
use meno_judge::{Case, Entailment, Ready, Unavailable};
use serde::{Deserialize, Serialize};

const AT_ONCE: usize = 4;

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
    // Some at once, so that what they still need of the models is one batch.
    let chances: Vec<_> = probes.iter().map(|probe| correct(judge, probe)).collect();
    let chances: Vec<f32> = stream::iter(chances).buffered(AT_ONCE).try_collect().await?;
    let inference = |(both_ways, correct): (&[Entailment; 2], f32)| {
        let [forward, backward] = both_ways.map(|it| Chances { agrees: it.entails, contradicts: it.contradicts });
        Inference { forward, backward, correct }
    };
    Ok(entailments.as_chunks().0.iter().zip(chances).map(inference).collect())
}

/// It mostly rests on the same pairs, which the judge has just cached.
#[expect(clippy::cast_possible_truncation, reason = "a chance has three digits")]
async fn correct(judge: &Ready, probe: &Probe) -> Result<f32, Unavailable> {
    let Probe { title: question, point, passage: answer, .. } = probe.clone();
    Ok(judge.chance_correct(Case { question, references: vec![point], examples: Vec::new(), answer }).await? as f32)
}
