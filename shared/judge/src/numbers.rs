//! Small sums that several modules need.

#[expect(clippy::cast_precision_loss, reason = "counts of words and examples are small")]
pub(crate) fn real(count: usize) -> f32 {
    count as f32
}

pub(crate) fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

/// Zero if there are no values.
pub(crate) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / real(count.max(1))
}

/// Zero if there are no values.
pub(crate) fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().reduce(f32::max).unwrap_or_default()
}

/// Zero if there are no values.
pub(crate) fn least(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().reduce(f32::min).unwrap_or_default()
}

pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(crate) fn softmax(logits: [f32; 3]) -> [f32; 3] {
    let top = most(logits);
    let odds = logits.map(|logit| (logit - top).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
