//! Learns from a question's judged examples, by Gaussian process regression on how alike two answers are.

use super::study::Study;
use super::{PerClass, class};
use crate::numbers::{dot, flag, most, real};
use crate::text::Words;
use crate::{Embedding, Label};

/// How far two people's labels for one answer are expected to differ, against a likeness of at most 1.
const NOISE: f32 = 0.15;
/// The number of examples that counts as halfway between a few and many.
const SEVERAL: f32 = 12.0;

/// What two answers to one question are compared by.
pub struct Profile {
    words: Words,
    meaning: Embedding,
    /// How it stands to the references.
    standing: [f32; 6],
}

impl Study {
    /// The answer's own profile.
    pub fn profile(&self) -> Profile {
        self.profile_of(&self.answer.text, self.answer.reading.whole.clone())
    }

    pub(super) fn profile_of(&self, text: &str, meaning: Embedding) -> Profile {
        let words = Words::new(text);
        let best = |measure: &dyn Fn(&Words) -> f32| most(self.references().map(|reference| measure(&reference.words)));
        let standing = [
            best(&|reference| reference.content.share_in(&words.content)),
            best(&|reference| words.content.share_in(&reference.content)),
            best(&|reference| self.key_share(reference, &words)),
            best(&|reference| reference.pairs.share_in(&words.pairs)),
            1.5 * most(self.references().map(|reference| meaning.similarity(&reference.reading.whole))),
            real(words.content.len()).ln_1p() / 2.0,
        ];
        Profile { words, meaning, standing }
    }
}

impl Profile {
    /// At most 1, for the same answer. It is a kernel: a sum of products of cosines and their exponentials.
    pub fn likeness(&self, other: &Self) -> f32 {
        let (a, b) = (&self.words, &other.words);
        let sharpened = |cosine: f32, sharpness: f32| ((cosine - 1.0) * sharpness).exp();
        let apart: f32 = self.standing.iter().zip(&other.standing).map(|(a, b)| (a - b).powi(2)).sum();
        let likeness = 0.1 * (a.grams.cosine(&b.grams) + a.pairs.cosine(&b.pairs) + a.links.cosine(&b.links))
            + 0.15 * sharpened(a.content.cosine(&b.content), 2.0)
            + 0.1 * 0.7f32.powf(a.content.differences(&b.content))
            + 0.28 * sharpened(self.meaning.similarity(&other.meaning), 3.0)
            + 0.17 * (-2.0 * apart).exp();
        likeness * (0.7 + 0.3 * flag(a.negated == b.negated)) * (0.7 + 0.3 * 0.5f32.powf(a.names.differences(&b.names)))
    }
}

/// The features by which examples move the `odds` that an answer has without them.
///
/// `between` has, for each example, its likeness to those before it. `to_answer` has its likeness to the answer.
pub fn votes(odds: PerClass, labels: &[Label], between: &[Vec<f32>], to_answer: &[f32]) -> Vec<f32> {
    let influence = solve(between, to_answer);
    let of_class = |wanted: usize, values: &[f32]| -> Vec<f32> {
        labels.iter().zip(values).filter(|(label, _)| class(**label) == wanted).map(|(_, value)| *value).collect()
    };
    let vote = [0, 1, 2].map(|class| of_class(class, &influence).iter().sum::<f32>());
    let closest = [0, 1, 2].map(|class| most(of_class(class, to_answer)));
    // A vote is roughly a chance, and odds are logarithms.
    let log_vote = vote.map(|vote| (vote.clamp(0.0, 1.0) * 20.0).ln_1p());
    let many = real(labels.len()) / (real(labels.len()) + SEVERAL);
    let explained = dot(&influence, to_answer);
    let times = |values: PerClass, factor: f32| values.map(|value| value * factor);
    let groups = [
        times(odds, many),
        times(odds, explained),
        times(vote, many),
        times(vote, explained),
        times(log_vote, many * many),
        times(odds, many * many),
        times(closest.map(|likeness| likeness.powi(4)), 1.0 - many),
        times(closest.map(|likeness| likeness.powi(4)), many),
    ];
    [groups.as_flattened(), &[many, explained * many]].concat()
}

/// Solves `(likeness + NOISE) x = target` by Cholesky's method, given what is below the diagonal.
fn solve(below: &[Vec<f32>], target: &[f32]) -> Vec<f32> {
    // Each row of the factor, and its diagonal.
    let mut factor: Vec<(Vec<f32>, f32)> = Vec::with_capacity(below.len());
    let forward = |factor: &[(Vec<f32>, f32)], values: &[f32]| {
        let mut solved = Vec::with_capacity(values.len());
        for ((row, diagonal), value) in factor.iter().zip(values) {
            solved.push((value - dot(row, &solved)) / diagonal);
        }
        solved
    };
    for likenesses in below {
        let row = forward(&factor, likenesses);
        let diagonal = (1.0 + NOISE - dot(&row, &row)).max(NOISE).sqrt();
        factor.push((row, diagonal));
    }
    let (mut rest, mut solution) = (forward(&factor, target), Vec::new());
    for (row, diagonal) in factor.iter().rev() {
        let value = rest.pop().unwrap_or_default() / diagonal;
        rest.iter_mut().zip(row).for_each(|(rest, entry)| *rest -= entry * value);
        solution.push(value);
    }
    solution.reverse();
    solution
}
