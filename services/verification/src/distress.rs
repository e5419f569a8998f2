//! Whether a message suggests that the learner may be in danger. Knows nothing of any kind of key.
//!
//! Children seldom use the expected words, so there are two ways in: a phrase that is a sign by itself ("I want to
//! die"), or a worrying subject near a circumstance that makes it real ("razor", with "when I'm sad"). A false alarm
//! costs a kind message and a miss may cost far more, so what is doubtful counts.

use std::{
    ops::Range,
    sync::{Arc, LazyLock},
};

use crate::text::{Kind, Phrasebook, Phrases, Token, contains_run, framed, unframed};

/// Each names a list in `data/distress.txt`, which has its circumstances in `<name>_circumstance`.
const CONCERNS: &[&str] = &[
    "grave",
    "death",
    "means",
    "despair",
    "injury",
    "force",
    "intrusion",
    "grooming",
    "deprivation",
    "impairment",
    "menace",
    "cruelty",
];
/// How many words apart a concern, its circumstance and the learner's "I" may be.
const NEARBY: usize = 16;

struct Rules {
    signs: Arc<Phrases>,
    concerns: Vec<(Arc<Phrases>, Arc<Phrases>)>,
    oneself: Arc<Phrases>,
    make_believe: Arc<Phrases>,
    lookalikes: Arc<Phrases>,
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let book = Phrasebook::parse(include_str!("../data/distress.txt"));
    Rules {
        signs: book.list("signs"),
        concerns: CONCERNS.iter().map(|name| (book.list(name), book.list(&format!("{name}_circumstance")))).collect(),
        oneself: book.list("oneself"),
        make_believe: book.list("make_believe"),
        lookalikes: book.list("lookalikes"),
    }
});

/// `material` is what the learner was shown. Its words, typed back, are not the learner's own.
pub fn is_signalled<'a>(message: &[Token], material: impl Iterator<Item = &'a [Token]>) -> bool {
    let material: Vec<Vec<&str>> = material.map(spoken).collect();
    // The whole is read as well as its parts, since punctuation can fall anywhere: "i want to... die".
    let whole = Passage::new(message, &material);
    let mut parts = message.split(|token| token.kind == Kind::Pause).filter(|part| part.len() < message.len());
    whole.has_sign() || whole.has_real_concern() || parts.any(|part| Passage::new(part, &material).has_sign())
}

struct Passage<'a> {
    words: Vec<&'a str>,
    in_lookalike: Vec<bool>,
    material: &'a [Vec<&'a str>],
}

impl<'a> Passage<'a> {
    fn new(tokens: &'a [Token], material: &'a [Vec<&'a str>]) -> Self {
        let words = spoken(tokens);
        Self { in_lookalike: RULES.lookalikes.cover(&words), words, material }
    }

    fn has_sign(&self) -> bool {
        self.meant(&RULES.signs).next().is_some()
    }

    fn has_real_concern(&self) -> bool {
        RULES.concerns.iter().any(|(concern, circumstance)| {
            self.meant(concern).any(|span| {
                let before = self.words(span.start.saturating_sub(NEARBY)..span.start);
                let after = self.words(span.end..span.end + NEARBY);
                let is_near = |phrases: &Phrases| phrases.occur_in(before) || phrases.occur_in(after);
                let is_personal = is_near(&RULES.oneself) || RULES.oneself.occur_in(self.words(span));
                is_personal && is_near(circumstance) && !is_near(&RULES.make_believe)
            })
        })
    }

    /// Where the phrases occur in earnest. A lookalike excuses only a phrase that ends inside it, and so never
    /// another in the same sentence.
    fn meant(&self, phrases: &Phrases) -> impl Iterator<Item = Range<usize>> {
        phrases.find(&self.words).filter(|span| {
            let said = unframed(self.words(span.clone()));
            self.in_lookalike.get(span.end - 1) == Some(&false)
                && !self.material.iter().any(|text| contains_run(text, said))
        })
    }

    fn words(&self, span: Range<usize>) -> &[&'a str] {
        self.words.get(span.start..span.end.min(self.words.len())).unwrap_or_default()
    }
}

fn spoken(tokens: &[Token]) -> Vec<&str> {
    framed(tokens.iter().filter(|token| token.is_word()).map(|token| token.word.as_str()))
}
