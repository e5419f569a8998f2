//! Which criterion a prompt asks about, where its author did not say.
//!
//! A good prompt avoids the words of its answer, so shared words are weak evidence. Order is the other: authors tend to
//! write prompts in the order of their rubric.

use std::collections::HashMap;

use super::words::{Stems, stems};
use crate::objective::{Criterion, Objective};

/// All of these are in units of one shared word that no other criterion has.
const NEARBY_PLACE: f64 = 0.75;
/// Where there are as many prompts as criteria.
const SAME_PLACE: f64 = 0.4;
/// A prompt that fits another criterion better by this much is not spent on one that merely has none.
const CLEARLY_BETTER: f64 = 2.0;
/// A word of the objective's title may turn up anywhere.
const TITLE_WORD: f64 = 0.5;

pub fn topic(criterion: &Criterion) -> Stems {
    let expectations = criterion.expectations.iter().map(|expectation| &expectation.text);
    let misconceptions = criterion.misconceptions.iter().map(|misconception| &misconception.text);
    let prompts = criterion.prompts.iter().chain(&criterion.simpler_prompts);
    expectations.chain(misconceptions).chain(prompts).chain([&criterion.title]).flat_map(|text| stems(text)).collect()
}

struct Pair {
    prompt: usize,
    criterion: usize,
    words: f64,
    order: f64,
}

impl Pair {
    fn fit(&self) -> f64 {
        self.words + self.order
    }
}

/// A criterion for each prompt, of which some already have one, such that as many criteria as can be are asked about.
pub fn criteria(prompts: &[(String, Option<usize>)], objective: &Objective) -> Vec<Option<usize>> {
    let mut pairs = pairs(prompts, objective);
    pairs.sort_by(|one, other| other.fit().total_cmp(&one.fit()));
    let best_words =
        |prompt| pairs.iter().filter(|pair| pair.prompt == prompt).map(|pair| pair.words).fold(0.0, f64::max);
    let mut chosen: Vec<_> = prompts.iter().map(|&(_, named)| named).collect();
    for pair in &pairs {
        if !chosen.contains(&Some(pair.criterion)) && best_words(pair.prompt) - pair.words < CLEARLY_BETTER {
            choose(&mut chosen, pair);
        }
    }
    let guessed: Vec<_> = (0..).zip(prompts).filter(|(_, (_, named))| named.is_none()).map(|(at, _)| at).collect();
    improve_by_swaps(&mut chosen, &guessed, &pairs);
    for pair in pairs.iter().filter(|pair| pair.words > 0.0 || objective.rubric.len() == 1) {
        choose(&mut chosen, pair);
    }
    chosen
}

/// Taking the best pair first lets one chance word spoil two prompts, which a swap puts right.
fn improve_by_swaps(chosen: &mut [Option<usize>], guessed: &[usize], pairs: &[Pair]) {
    let fits: HashMap<_, _> = pairs.iter().map(|pair| ((pair.prompt, pair.criterion), pair.fit())).collect();
    for &one in guessed {
        for &other in guessed {
            let fit = |prompt, holder: usize| {
                let criterion = chosen.get(holder).copied().flatten();
                criterion.and_then(|criterion| fits.get(&(prompt, criterion))).copied().unwrap_or(0.0)
            };
            let both_have_one = [one, other].iter().all(|&prompt| chosen.get(prompt).is_some_and(Option::is_some));
            if both_have_one && fit(one, other) + fit(other, one) > fit(one, one) + fit(other, other) {
                chosen.swap(one, other);
            }
        }
    }
}

fn choose(chosen: &mut [Option<usize>], pair: &Pair) {
    if let Some(criterion) = chosen.get_mut(pair.prompt) {
        criterion.get_or_insert(pair.criterion);
    }
}

fn pairs(prompts: &[(String, Option<usize>)], objective: &Objective) -> Vec<Pair> {
    let (topics, title): (Vec<_>, _) = (objective.rubric.iter().map(topic).collect(), stems(&objective.title));
    let worth = |stem: &String| {
        let sharers = topics.iter().filter(|topic| topic.contains(stem)).count();
        (if title.contains(stem) { TITLE_WORD } else { 1.0 }) / real(sharers)
    };
    let place = |index: usize, count: usize| (real(index) + 0.5) / real(count);
    let mut pairs = Vec::new();
    for (prompt, (text, _)) in prompts.iter().enumerate() {
        let asked = stems(text);
        for (criterion, topic) in topics.iter().enumerate() {
            let distance = (place(prompt, prompts.len()) - place(criterion, topics.len())).abs();
            let is_same_place = prompts.len() == topics.len() && prompt == criterion;
            let order = NEARBY_PLACE * (1.0 - distance) + if is_same_place { SAME_PLACE } else { 0.0 };
            pairs.push(Pair { prompt, criterion, words: asked.intersection(topic).map(worth).sum(), order });
        }
    }
    pairs
}

fn real(count: usize) -> f64 {
    f64::from(u32::try_from(count).unwrap_or(u32::MAX))
}
