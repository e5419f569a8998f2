//! Which criterion a prompt asks about, where its author did not say.
//!
//! A good prompt avoids the words of its answer, so shared words are weak evidence. Order is the other: authors tend to
//! write prompts in the order of their rubric.

use super::words::{Stems, stems};
use crate::objective::{Criterion, Objective};

/// All of these are in units of one shared word that no other criterion has.
const NEARBY_PLACE: f64 = 0.75;
/// Where there are as many prompts as criteria.
const SAME_PLACE: f64 = 0.75;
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

/// A criterion for each prompt, of which some already have one, such that as many criteria as can be are asked about.
pub fn criteria(prompts: &[(String, Option<usize>)], objective: &Objective) -> Vec<Option<usize>> {
    let mut pairs = pairs(prompts, objective);
    pairs.sort_by(|one, other| (other.words + other.order).total_cmp(&(one.words + one.order)));
    let best_words =
        |prompt| pairs.iter().filter(|pair| pair.prompt == prompt).map(|pair| pair.words).fold(0.0, f64::max);
    let mut chosen: Vec<_> = prompts.iter().map(|&(_, named)| named).collect();
    for pair in &pairs {
        if !chosen.contains(&Some(pair.criterion)) && best_words(pair.prompt) - pair.words < CLEARLY_BETTER {
            choose(&mut chosen, pair);
        }
    }
    for pair in pairs.iter().filter(|pair| pair.words > 0.0 || objective.rubric.len() == 1) {
        choose(&mut chosen, pair);
    }
    chosen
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
