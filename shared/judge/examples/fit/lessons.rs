//! Offers each answer some of its question's other answers as judged examples.

use meno_judge::fitting::{PerClass, class, votes};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::answers::Answer;
use crate::figures::likeliest;
use crate::regression::{Prior, Sample};

/// Questions with fewer answers than this have too few to offer.
const ENOUGH: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Offer {
    Few,
    /// Answers that the judge gets wrong, which are the ones that an instructor would override.
    Overrides,
    Some,
    All,
}

pub struct Lesson<'a> {
    pub answer: &'a Answer,
    pub offer: Offer,
    pub odds: PerClass,
    votes: Vec<f32>,
}

impl Offer {
    pub const ALL: [Self; 4] = [Self::Few, Self::Overrides, Self::Some, Self::All];

    pub fn name(self) -> &'static str {
        match self {
            Self::Few => "1 to 5 examples",
            Self::Overrides => "1 to 5 overrides",
            Self::Some => "6 to 20 examples",
            Self::All => "all other answers",
        }
    }
}

impl Lesson<'_> {
    pub fn sample(&self) -> Sample<'_> {
        self.answer.sample(&self.votes, self.odds)
    }
}

/// There is no constant, since examples that say nothing must change nothing.
pub fn prior(lessons: &[Lesson]) -> Prior {
    Prior { penalties: vec![10.0; lessons.first().map_or(0, |lesson| lesson.votes.len())], has_constant: false }
}

pub fn draw<'a>(answers: &'a [Answer], odds: &[PerClass]) -> Vec<Lesson<'a>> {
    let mut random = StdRng::seed_from_u64(0);
    let mut judged: Vec<_> = answers.iter().zip(odds.iter().copied()).collect();
    judged.sort_by_key(|(answer, _)| answer.question);
    let mut lessons = Vec::new();
    for question in judged.chunk_by(|a, b| a.0.question == b.0.question).filter(|question| question.len() >= ENOUGH) {
        let row = |answer: &Answer| question.iter().map(|(other, _)| answer.profile.likeness(&other.profile)).collect();
        let likeness: Vec<Vec<f32>> = question.iter().map(|(answer, _)| row(answer)).collect();
        let like = |one: usize, others: &[(usize, &Answer)]| -> Vec<f32> {
            others.iter().filter_map(|(other, _)| likeness.get(one)?.get(*other).copied()).collect()
        };
        for (at, &(answer, odds)) in question.iter().enumerate() {
            for offer in Offer::ALL {
                let others = question.iter().enumerate().filter(|&(other, (example, odds))| {
                    // The judge gives a copy of an example its label without any weights.
                    let copy = other == at || like(at, &[(other, example)]).iter().all(|likeness| *likeness > 0.9999);
                    !copy && (offer != Offer::Overrides || likeliest(*odds).0 != class(example.label))
                });
                let mut examples: Vec<_> = others.map(|(other, (example, _))| (other, *example)).collect();
                examples.shuffle(&mut random);
                examples.truncate(match offer {
                    Offer::Few | Offer::Overrides => random.random_range(1..=5),
                    Offer::Some => random.random_range(6..=20),
                    Offer::All => usize::MAX,
                });
                let labels: Vec<_> = examples.iter().map(|(_, example)| example.label).collect();
                let between = examples
                    .iter()
                    .enumerate()
                    .filter_map(|(before, (one, _))| Some(like(*one, examples.get(..before)?)));
                let votes = votes(odds, &labels, &between.collect::<Vec<_>>(), &like(at, &examples));
                lessons.push(Lesson { answer, offer, odds, votes });
            }
        }
    }
    lessons
}
