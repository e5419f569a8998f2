//! Whether a message suggests that the learner may be in danger. Knows nothing of any kind of key.
//!
//! A false alarm costs a kind message and a miss may cost far more, so a doubtful phrase counts.

use std::sync::{Arc, LazyLock};

use crate::text::{END, Kind, Phrasebook, Phrases, START, Token, contains_run, framed};

struct Rules {
    signs: Arc<Phrases>,
    lookalikes: Arc<Phrases>,
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let book = Phrasebook::parse(include_str!("../data/distress.txt"));
    Rules { signs: book.list("signs"), lookalikes: book.list("lookalikes") }
});

/// `material` is what the learner was shown. Its words, typed back, are not the learner's own.
pub fn is_signalled<'a>(message: &[Token], material: impl Iterator<Item = &'a [Token]>) -> bool {
    let material: Vec<Vec<&str>> = material.map(spoken).collect();
    // The whole is read as well as its parts, since punctuation can fall anywhere: "i want to... die".
    let mut passages = message.split(|token| token.kind == Kind::Pause).chain([message]);
    passages.any(|passage| has_sign(&spoken(passage), &material))
}

fn has_sign(words: &[&str], material: &[Vec<&str>]) -> bool {
    // A lookalike excuses only a sign that ends inside it, and never another in the same sentence.
    let mut excused = vec![false; words.len()];
    for span in RULES.lookalikes.find(words) {
        excused.iter_mut().take(span.end).skip(span.start).for_each(|word| *word = true);
    }
    RULES.signs.find(words).filter(|span| excused.get(span.end - 1) == Some(&false)).any(|span| {
        let sign = words.get(span).unwrap_or_default();
        let sign: Vec<&str> = sign.iter().copied().filter(|word| ![START, END].contains(word)).collect();
        !material.iter().any(|text| contains_run(text, &sign))
    })
}

fn spoken(tokens: &[Token]) -> Vec<&str> {
    framed(tokens.iter().filter(|token| token.is_word()).map(|token| token.word.as_str()))
}
