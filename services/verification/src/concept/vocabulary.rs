//! The lists of `data/concepts.txt` and `data/word_families.txt`, which say what each is for.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use crate::text::{Phrasebook, Phrases};

pub struct Vocabulary {
    pub filler: Arc<Phrases>,
    pub article: Arc<Phrases>,
    pub object: Arc<Phrases>,
    pub idiom: Arc<Phrases>,
    pub tag: Arc<Phrases>,
    pub directed: Arc<Phrases>,
    pub alone: Arc<Phrases>,
    pub proposed: Arc<Phrases>,
    pub denied: Arc<Phrases>,
    pub hedged: Arc<Phrases>,
    pub unhedged: Arc<Phrases>,
    pub offered: Arc<Phrases>,
    pub withheld: Arc<Phrases>,
    pub negation: Arc<Phrases>,
    pub takes_back: Arc<Phrases>,
    pub vague: Arc<Phrases>,
    pub asking: Arc<Phrases>,
    pub chat: Arc<Phrases>,
    pub shortcut: Arc<Phrases>,
    pub result: Arc<Phrases>,
    pub commutative: Arc<Phrases>,
    pub narration: Arc<Phrases>,
    pub pivotal: Arc<Phrases>,
    pub auxiliary: Arc<Phrases>,
    pub denial: Arc<Phrases>,
    pub weakener: Arc<Phrases>,
    pub weakened: Arc<Phrases>,
    pub checking: Arc<Phrases>,
    pub approval: Arc<Phrases>,
    pub sentence_word: Arc<Phrases>,
    pub doubt: Arc<Phrases>,
    pub adding: Arc<Phrases>,
    pub subtracting: Arc<Phrases>,
    pub multiplying: Arc<Phrases>,
    pub dividing: Arc<Phrases>,
    pub opaque: Arc<Phrases>,
    pub underived: Arc<Phrases>,
    pub well_spelt: Arc<Phrases>,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let book = Phrasebook::parse(include_str!("../../data/concepts.txt"));
    Vocabulary {
        filler: book.list("filler"),
        article: book.list("article"),
        object: book.list("object"),
        idiom: book.list("idiom"),
        tag: book.list("tag"),
        directed: book.list("directed"),
        alone: book.list("alone"),
        proposed: book.list("proposed"),
        denied: book.list("denied"),
        hedged: book.list("hedged"),
        unhedged: book.list("unhedged"),
        offered: book.list("offered"),
        withheld: book.list("withheld"),
        negation: book.list("negation"),
        takes_back: book.list("takes_back"),
        vague: book.list("vague"),
        asking: book.list("asking"),
        chat: book.list("chat"),
        shortcut: book.list("shortcut"),
        result: book.list("result"),
        commutative: book.list("commutative"),
        narration: book.list("narration"),
        pivotal: book.list("pivotal"),
        auxiliary: book.list("auxiliary"),
        denial: book.list("denial"),
        weakener: book.list("weakener"),
        weakened: book.list("weakened"),
        checking: book.list("checking"),
        approval: book.list("approval"),
        sentence_word: book.list("sentence_word"),
        doubt: book.list("doubt"),
        adding: book.list("adding"),
        subtracting: book.list("subtracting"),
        multiplying: book.list("multiplying"),
        dividing: book.list("dividing"),
        opaque: book.list("opaque"),
        underived: book.list("underived"),
        well_spelt: book.list("well_spelt"),
    }
});

/// For each word in a family, all of that family.
pub static FAMILIES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    include_str!("../../data/word_families.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(|line| line.split('|'))
        .flat_map(|family| family.split_whitespace().map(move |word| (word, family)))
        .collect()
});
