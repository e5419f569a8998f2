//! How long one judgement takes, key parsing included, over the labelled answers.

#[path = "../tests/labelled/mod.rs"]
mod labelled;

use std::{hint::black_box, time::Instant};

use labelled::Case;
use meno_proto::v1::answer_key::Kind;

const ROUNDS: usize = 200;

fn main() {
    let cases = labelled::cases(include_str!("../tests/answers.jsonl"));
    report("numeric", cases.iter().filter(|case| matches!(case.key.kind, Some(Kind::Numeric(_)))));
    report("expression", cases.iter().filter(|case| matches!(case.key.kind, Some(Kind::Expression(_)))));
}

fn report<'c>(name: &str, cases: impl Iterator<Item = &'c Case> + Clone) {
    // This round also loads the phrase lists and the packs.
    let misses = cases.clone().filter_map(Case::miss).count();
    let timed = |case: &Case| {
        let start = Instant::now();
        black_box(black_box(case).miss());
        start.elapsed()
    };
    let mut times: Vec<_> = (0..ROUNDS).flat_map(|_| cases.clone().map(timed)).collect();
    times.sort_unstable();
    let [median, slow] = [50, 99].map(|percent| times.get(times.len() * percent / 100).copied().unwrap_or_default());
    println!("{name}: {} cases, {misses} misjudged, median {median:.1?}, 99th percentile {slow:.1?}", cases.count());
}
