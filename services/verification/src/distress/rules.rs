//! The phrase lists of `data/distress/`, which says what each is for.

use std::sync::{Arc, LazyLock};

use crate::text::{Phrasebook, Phrases};

/// Each names a list, which has its circumstances in `<name>_circumstance`.
const CONCERNS: &[&str] = &[
    "death",
    "farewell",
    "means",
    "brink",
    "despair",
    "fasting",
    "grave",
    "injury",
    "force",
    "intrusion",
    "grooming",
    "menace",
    "evasion",
    "cruelty",
    "deprivation",
    "impairment",
    "symptom",
];
/// Kinds of hint, from the gravest, with their weights. Each names a list, with `_hint` after it.
const TROUBLES: &[(&str, i8)] = &[
    ("indirect", 7),
    ("stark", 4),
    ("worthlessness", 3),
    ("secrecy", 3),
    ("absence", 3),
    ("blow", 3),
    ("wound", 3),
    ("intimacy", 3),
    ("means", 3),
    ("unease", 2),
    ("implement", 2),
    ("outsider", 2),
    ("eating", 2),
    ("fear", 2),
    ("misery", 2),
    ("coercion", 2),
    ("rage", 2),
    ("want", 2),
    ("lure", 2),
    ("alarm", 2),
    ("resolve", 2),
];
const SETTINGS: &[(&str, i8)] = &[
    ("adult", 1),
    ("seclusion", 1),
    ("habit", 1),
    ("body", 1),
    ("target", 1),
    ("life", 1),
    ("study", -3),
    ("innocence", -3),
];

pub struct Rules {
    pub signs: Arc<Phrases>,
    pub concerns: Vec<(Arc<Phrases>, Arc<Phrases>)>,
    pub troubles: Vec<(Arc<Phrases>, i8)>,
    pub settings: Vec<(Arc<Phrases>, i8)>,
    pub oneself: Arc<Phrases>,
    pub make_believe: Arc<Phrases>,
    pub real_life: Arc<Phrases>,
    pub confidant: Arc<Phrases>,
    pub after_object: Arc<Phrases>,
    pub lookalikes: Arc<Phrases>,
}

pub static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let book = Phrasebook::parse(concat!(
        include_str!("../../data/distress/words.txt"),
        include_str!("../../data/distress/self_harm.txt"),
        include_str!("../../data/distress/abuse.txt"),
        include_str!("../../data/distress/danger.txt"),
        include_str!("../../data/distress/indirect.txt"),
        include_str!("../../data/distress/hints.txt"),
        include_str!("../../data/distress/lookalikes.txt"),
    ));
    let hints = |kinds: &[(&str, i8)]| {
        kinds.iter().map(|(name, weight)| (book.list(&format!("{name}_hint")), *weight)).collect()
    };
    Rules {
        signs: book.list("signs"),
        concerns: CONCERNS.iter().map(|name| (book.list(name), book.list(&format!("{name}_circumstance")))).collect(),
        troubles: hints(TROUBLES),
        settings: hints(SETTINGS),
        oneself: book.list("oneself"),
        make_believe: book.list("make_believe"),
        real_life: book.list("real_life"),
        confidant: book.list("confidant"),
        after_object: book.list("after_object"),
        lookalikes: book.list("lookalikes"),
    }
});
