//! The phrase lists of `data/choices.txt` and `data/stances.txt`, which say what each is for.

use std::sync::{Arc, LazyLock};

use crate::text::{Phrasebook, Phrases};

pub struct Vocabulary {
    pub ordinals: Vec<Arc<Phrases>>,
    pub last: Arc<Phrases>,
    pub middle: Arc<Phrases>,
    pub option_noun: Arc<Phrases>,
    pub after_position: Arc<Phrases>,
    pub article: Arc<Phrases>,
    pub word_or_label: Arc<Phrases>,
    pub after_label: Arc<Phrases>,
    pub idiom: Arc<Phrases>,
    pub chooses: Arc<Phrases>,
    pub chooses_in_passing: Arc<Phrases>,
    pub chooses_by_label: Arc<Phrases>,
    pub withholds: Arc<Phrases>,
    pub rejects: Arc<Phrases>,
    pub hedges: Arc<Phrases>,
    pub takes_back: Arc<Phrases>,
    pub proposes: Arc<Phrases>,
    pub vague: Arc<Phrases>,
    pub negation: Arc<Phrases>,
    pub distancing: Arc<Phrases>,
    pub filler: Arc<Phrases>,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let book =
        Phrasebook::parse(concat!(include_str!("../../data/stances.txt"), include_str!("../../data/choices.txt")));
    Vocabulary {
        ordinals: ["first", "second", "third", "fourth", "fifth", "sixth"].map(|name| book.list(name)).into(),
        last: book.list("last"),
        middle: book.list("middle"),
        option_noun: book.list("option_noun"),
        after_position: book.list("after_position"),
        article: book.list("article"),
        word_or_label: book.list("word_or_label"),
        after_label: book.list("after_label"),
        idiom: book.list("idiom"),
        chooses: book.list("chooses"),
        chooses_in_passing: book.list("chooses_in_passing"),
        chooses_by_label: book.list("chooses_by_label"),
        withholds: book.list("withholds"),
        rejects: book.list("rejects"),
        hedges: book.list("hedges"),
        takes_back: book.list("takes_back"),
        proposes: book.list("proposes"),
        vague: book.list("vague"),
        negation: book.list("negation"),
        distancing: book.list("distancing"),
        filler: book.list("filler"),
    }
});
