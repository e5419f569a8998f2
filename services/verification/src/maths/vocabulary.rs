//! The phrase lists of `data/maths.txt` and `data/stances.txt`, which say what each is for.

use std::sync::{Arc, LazyLock};

use crate::text::{Phrasebook, Phrases};

pub struct Vocabulary {
    pub idiom: Arc<Phrases>,
    pub stalling: Arc<Phrases>,
    pub time: Arc<Phrases>,
    pub before_value: Arc<Phrases>,
    pub filler: Arc<Phrases>,
    pub maths_talk: Arc<Phrases>,
    pub personal: Arc<Phrases>,
    pub counts: Arc<Phrases>,
    pub asks: Arc<Phrases>,
    pub guesses: Arc<Phrases>,
    pub tagged: Arc<Phrases>,
    pub rejects: Arc<Phrases>,
    pub hedges: Arc<Phrases>,
    pub alternative: Arc<Phrases>,
    pub offers_two: Arc<Phrases>,
    pub withholds: Arc<Phrases>,
    pub solves: Arc<Phrases>,
    pub operand: Arc<Phrases>,
    pub acts: Arc<Phrases>,
    pub declares: Arc<Phrases>,
    pub offers: Arc<Phrases>,
    pub proposes: Arc<Phrases>,
    pub result: Arc<Phrases>,
    pub ends_in_maths: Arc<Phrases>,
    pub passing: Arc<Phrases>,
    pub carries_on: Arc<Phrases>,
    pub checks: Arc<Phrases>,
    pub announces: Arc<Phrases>,
    pub takes_back: Arc<Phrases>,
    pub vague: Arc<Phrases>,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let book = Phrasebook::parse(concat!(include_str!("../../data/stances.txt"), include_str!("../../data/maths.txt")));
    Vocabulary {
        idiom: book.list("idiom"),
        stalling: book.list("stalling"),
        time: book.list("time"),
        before_value: book.list("before_value"),
        filler: book.list("filler"),
        maths_talk: book.list("maths_talk"),
        personal: book.list("personal"),
        counts: book.list("counts"),
        asks: book.list("asks"),
        guesses: book.list("guesses"),
        tagged: book.list("tagged"),
        rejects: book.list("rejects"),
        hedges: book.list("hedges"),
        alternative: book.list("alternative"),
        offers_two: book.list("offers_two"),
        withholds: book.list("withholds"),
        solves: book.list("solves"),
        operand: book.list("operand"),
        acts: book.list("acts"),
        declares: book.list("declares"),
        offers: book.list("offers"),
        proposes: book.list("proposes"),
        result: book.list("result"),
        ends_in_maths: book.list("ends_in_maths"),
        passing: book.list("passing"),
        carries_on: book.list("carries_on"),
        checks: book.list("checks"),
        announces: book.list("announces"),
        takes_back: book.list("takes_back"),
        vague: book.list("vague"),
    }
});
