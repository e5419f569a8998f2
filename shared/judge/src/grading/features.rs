//! Measures a study. The weights are fitted to these numbers in this order, so any change needs a new fit.

use super::study::{Passage, Study};
use crate::Unavailable;
use crate::models::{Comparison, incomplete};
use crate::numbers::{flag, least, mean, most, real};
use crate::text::{Reversals, Roles, Words, claims, disorder, is_enumeration};

/// How well each token of one text is matched in another.
struct Alignment {
    mean: f32,
    /// With more weight on tokens that the question did not supply.
    novel: f32,
    /// Of the worst third.
    worst: f32,
    least: f32,
}

impl Study {
    /// In groups, by name. `comparisons` are of [`Study::pairs`].
    pub fn features(&self, comparisons: &[Comparison]) -> Result<[(&'static str, Vec<f32>); 5], Unavailable> {
        let [backward, forwards @ ..] = comparisons else { return Err(incomplete()) };
        let forward = forwards.first().ok_or_else(incomplete)?;
        let measures =
            [self.overlap(&self.answer.words), self.logic(), self.meaning()?, entailment(backward, forwards)];
        Ok([
            ("measures", measures.concat()),
            ("forward", forward.summary.to_vec()),
            ("backward", backward.summary.to_vec()),
            ("coverage", forward.hypothesis.to_vec()),
            ("answer", self.answer.reading.whole.0.to_vec()),
        ])
    }

    /// Whether the answer only hands back the question, or lists terms where a statement is wanted.
    pub fn is_hollow(&self) -> bool {
        let (answer, question) = (&self.answer.words, &self.question.words);
        let wanted = |reference: &Passage| reference.words.content.without(&question.content).len();
        let parroted = answer.content.without(&question.content).is_empty()
            && question.content.share_in(&answer.content) > 0.7
            && self.references().all(|reference| wanted(reference) > 0);
        let listed = !answer.has_grammar
            && (answer.len() >= 4 && answer.content.share_in(&self.nearest.words.content) >= 0.7
                || self.answer.text.matches([',', ';']).count() >= 2)
            && self.references().all(|reference| {
                let states = reference.words.has_grammar && wanted(reference) > 2 && !is_enumeration(&reference.text);
                states && answer.pairs.share_in(&reference.words.pairs) < 0.6
            });
        parroted || listed
    }

    /// The share of what a reference adds to the question that is in these words.
    pub(super) fn key_share(&self, reference: &Words, words: &Words) -> f32 {
        let key = reference.content.without(&self.question.words.content);
        if key.is_empty() { &reference.content } else { &key }.share_in(&words.content)
    }

    fn overlap(&self, answer: &Words) -> Vec<f32> {
        let (question, reference) = (&self.question.words, &self.nearest.words);
        let references = || self.references().map(|reference| &reference.words);
        let (key, new) = (reference.content.without(&question.content), answer.content.without(&question.content));
        let foreign = references().fold(new.clone(), |rest, reference| rest.without(&reference.content));
        let claims: Vec<_> = claims(&self.nearest.text)
            .iter()
            .map(|claim| Words::new(claim).content.share_in(&answer.content))
            .collect();
        let size = |count: usize| real(count).ln_1p();
        vec![
            reference.content.share_in(&answer.content),
            answer.content.share_in(&reference.content),
            self.key_share(reference, answer),
            new.share_in(&reference.content),
            reference.pairs.share_in(&answer.pairs),
            answer.pairs.share_in(&reference.pairs),
            reference.grams.share_in(&answer.grams),
            answer.grams.share_in(&reference.grams),
            size(key.without(&answer.content).len()),
            size(key.shared(&answer.content)),
            size(reference.content.len()),
            size(answer.content.len()),
            size(claims.len()),
            least(claims),
            reference.names.without(&answer.names).share_in(&reference.names),
            answer.names.without(&reference.names).share_in(&answer.names),
            answer.content.share_in(&question.content),
            flag(new.is_empty()),
            foreign.share_in(&answer.content),
            most(references().map(|reference| reference.content.share_in(&answer.content))),
            mean(references().map(|reference| reference.content.share_in(&answer.content))),
            most(references().map(|reference| self.key_share(reference, answer))),
            most(references().map(|reference| reference.pairs.share_in(&answer.pairs))),
        ]
    }

    fn logic(&self) -> Vec<f32> {
        let (answer, reference) = (&self.answer.words, &self.nearest.words);
        let reversals = Reversals::new(answer, reference);
        // A reversal says most where the rest is the same.
        let alike = answer.content.cosine(&reference.content).powi(2);
        let (moved, exchanged) = (reversals.roles != Roles::Kept, reversals.roles == Roles::Exchanged);
        let cancel = !reversals.reverse() && (reversals.opposite || moved);
        let flags = [
            reversals.negated,
            reversals.opposite,
            moved,
            reversals.reverse(),
            exchanged && reversals.reverse(),
            cancel,
        ];
        let flags = flags.map(flag);
        let mut measures = [flags, flags.map(|flag| flag * alike)].concat();
        measures.extend([
            flag(answer.negated),
            flag(answer.negated && reference.negated),
            mean(self.references().map(|reference| flag(reference.words.negated != answer.negated))),
            disorder(answer, reference),
            disorder(answer, reference) * alike,
            flag(!reversals.reverse()) * alike,
        ]);
        measures
    }

    fn meaning(&self) -> Result<Vec<f32>, Unavailable> {
        let covered = self.references().map(|reference| self.align(reference, &self.answer));
        let covered = covered.collect::<Result<Vec<_>, _>>()?;
        let (nearest, supported) = (covered.first().ok_or_else(incomplete)?, self.align(&self.answer, &self.nearest)?);
        let similarity = self.answer.similarity(&self.nearest);
        let (echo, given) = (self.answer.similarity(&self.question), self.nearest.similarity(&self.question));
        let beyond_question =
            (similarity - echo * given) / ((1.0 - echo * echo) * (1.0 - given * given)).max(1e-3).sqrt();
        Ok(vec![
            similarity,
            echo,
            given,
            beyond_question,
            mean(self.references().map(|reference| self.answer.similarity(reference))),
            nearest.mean,
            nearest.novel,
            nearest.worst,
            nearest.least,
            supported.mean,
            supported.novel,
            most(covered.iter().map(|alignment| alignment.mean)),
            most(covered.iter().map(|alignment| alignment.novel)),
            most(covered.iter().map(|alignment| alignment.worst)),
            mean(covered.iter().map(|alignment| alignment.mean)),
        ])
    }

    fn align(&self, text: &Passage, other: &Passage) -> Result<Alignment, Unavailable> {
        let mut matches = text.reading.matches_in(&other.reading)?;
        let given = text.reading.matches_in(&self.question.reading)?;
        let novelty = || given.iter().map(|given| (1.0 - given).clamp(0.02, 1.0).powi(2));
        let novel = mean(novelty().zip(&matches).map(|(novelty, matched)| novelty * matched)) / mean(novelty());
        matches.sort_by(f32::total_cmp);
        let lowest = |count: usize| mean(matches.iter().copied().take(count.max(1)));
        Ok(Alignment { mean: lowest(matches.len()), novel, worst: lowest(matches.len() / 3), least: lowest(1) })
    }
}

fn entailment(backward: &Comparison, forwards: &[Comparison]) -> Vec<f32> {
    let odds = |&Comparison { logits: [contradicts, entails, neutral], .. }| (contradicts - neutral, entails - neutral);
    let mut measures = Vec::new();
    for comparison in forwards.iter().take(1).chain([backward]) {
        let (chances, (against, towards)) = (comparison.entailment(), odds(comparison));
        measures.extend([against, towards, chances.contradicts, chances.entails]);
    }
    measures.extend([
        least(forwards.iter().map(|comparison| odds(comparison).0)),
        most(forwards.iter().map(|comparison| odds(comparison).1)),
        mean(forwards.iter().map(|comparison| comparison.entailment().contradicts)),
        most(forwards.iter().map(|comparison| comparison.entailment().entails)),
        least(forwards.iter().take(1).chain([backward]).map(|comparison| comparison.entailment().entails)),
    ]);
    measures
}
