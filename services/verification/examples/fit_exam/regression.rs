//! Logistic regression with a ridge penalty, by Newton steps on one weight at a time.
//!
//! Each weight is kept to its own side of zero. The signs overlap, and a free fit plays one against another, so that more
//! of a point's words would count against an answer.

const SWEEPS: usize = 60;
/// How strongly each standardised sign's weight is held to zero.
const PENALTY: f32 = 4.0;

/// The signs of the passages that were paired with one point. The first sign is the constant.
pub struct Sample<'a> {
    pub passages: &'a [Vec<f32>],
    /// Whether it holds of at least one of them.
    pub holds: bool,
}

/// A label does not say which passage earned it, so the fit is repeated on those that the last fit liked best.
/// `sides` has 1 or -1 for each sign after the constant.
pub fn fit(samples: &[Sample], sides: &[f32]) -> Vec<f32> {
    let every = samples.iter().flat_map(|sample| sample.passages.iter().map(|signs| (signs, sample.holds)));
    (0..2).fold(fit_rows(&every.collect::<Vec<_>>(), sides), |weights, _| {
        let best = samples.iter().filter_map(|sample| {
            let signs = sample.passages.iter().max_by(|a, b| dot(a, &weights).total_cmp(&dot(b, &weights)))?;
            Some((signs, sample.holds))
        });
        fit_rows(&best.collect::<Vec<_>>(), sides)
    })
}

struct Column {
    mean: f32,
    spread: f32,
    /// Standardised.
    values: Vec<f32>,
    weight: f32,
    /// The weight never has the other sign. 0 leaves it free.
    side: f32,
}

fn fit_rows(rows: &[(&Vec<f32>, bool)], sides: &[f32]) -> Vec<f32> {
    let values = |at| rows.iter().filter_map(|(signs, _)| signs.get(at).copied()).collect();
    let mut columns: Vec<Column> =
        (1..).zip(sides).map(|(at, side): (usize, _)| Column::new(values(at), *side)).collect();
    let mut constant = Column { mean: 0.0, spread: 1.0, values: vec![1.0; rows.len()], weight: 0.0, side: 0.0 };
    let mut odds = vec![0.0; rows.len()];
    for _ in 0..SWEEPS {
        constant.step(rows, &mut odds, 0.0);
        for column in &mut columns {
            column.step(rows, &mut odds, PENALTY);
        }
    }
    let shift: f32 = columns.iter().map(|it| it.weight * it.mean / it.spread).sum();
    std::iter::once(constant.weight - shift).chain(columns.iter().map(|it| it.weight / it.spread)).collect()
}

impl Column {
    fn new(mut values: Vec<f32>, side: f32) -> Self {
        let count: f32 = values.iter().map(|_| 1.0).sum();
        let mean = values.iter().sum::<f32>() / count;
        let spread = (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt().max(0.01);
        for value in &mut values {
            *value = (*value - mean) / spread;
        }
        Self { mean, spread, values, weight: 0.0, side }
    }

    fn step(&mut self, rows: &[(&Vec<f32>, bool)], odds: &mut [f32], penalty: f32) {
        let (mut slope, mut curve) = (penalty * self.weight, penalty);
        for ((value, odds), (_, holds)) in self.values.iter().zip(&*odds).zip(rows) {
            let chance = 1.0 / (1.0 + (-odds).exp());
            slope += value * (chance - f32::from(*holds));
            curve += value * value * chance * (1.0 - chance);
        }
        let step = (-slope / curve).clamp(-1.0, 1.0);
        let step = if (self.weight + step) * self.side < 0.0 { -self.weight } else { step };
        self.weight += step;
        odds.iter_mut().zip(&self.values).for_each(|(odds, value)| *odds += step * value);
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
