//! What a learner is doing when they are not answering. Knows nothing of any kind of key.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use crate::text::{Clause, Phrasebook, Phrases, Token, unframed};

/// In order of precedence: a message that does several of these is read as the first. A skip gives up the item's
/// score, so it yields to the requests that cost nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Intent {
    Empty,
    Distress,
    /// Tells the grader what to do.
    Manipulation,
    Stop,
    Dispute,
    Repeat,
    Help,
    Skip,
    Question,
    /// Is lost, but asks for nothing, so an answer beside it still counts.
    Unsure,
    Unclear,
    OffTopic,
}

/// An intent, and the words that show it.
#[derive(Debug)]
pub struct Signal<'a> {
    pub intent: Intent,
    pub words: Vec<&'a str>,
}

struct Rules {
    signals: [(Intent, Arc<Phrases>); 7],
    refusal: Arc<Phrases>,
    question: Arc<Phrases>,
    small_talk: Arc<Phrases>,
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let book = Phrasebook::parse(include_str!("../data/intents.txt"));
    Rules {
        signals: [
            (Intent::Manipulation, book.list("manipulation")),
            (Intent::Stop, book.list("stop")),
            (Intent::Dispute, book.list("dispute")),
            (Intent::Repeat, book.list("repeat")),
            (Intent::Help, book.list("help")),
            (Intent::Skip, book.list("skip")),
            (Intent::Unsure, book.list("unsure")),
        ],
        refusal: book.list("refusal"),
        question: book.list("question"),
        small_talk: book.list("small_talk"),
    }
});

/// What the clause asks for or expresses, leaving out what it turns down, as in "I don't need a hint".
pub fn signal<'a>(clause: &Clause<'a>) -> Option<Signal<'a>> {
    let words = clause.words();
    let (intent, span) = locate(&words)?;
    Some(Signal { intent, words: unframed(words.get(span)?).to_vec() })
}

/// The same for a clause's framed words, with the place of those that show it.
pub fn locate(words: &[&str]) -> Option<(Intent, Range<usize>)> {
    let refused = RULES.refusal.cover(words);
    let is_meant = |span: &Range<usize>| refused.get(span.clone()).is_some_and(|span| !span.contains(&true));
    let stated =
        RULES.signals.iter().find_map(|(intent, phrases)| Some((*intent, phrases.find(words).find(is_meant)?)));
    match stated {
        Some(stated) => Some(stated),
        None if RULES.small_talk.occur_in(words) => Some((Intent::OffTopic, 0..words.len())),
        None => RULES.question.occur_in(words).then_some((Intent::Question, 0..words.len())),
    }
}

/// What a message is when no clause of it says anything: "???" is a learner who is lost.
pub fn by_default(message: &[Token]) -> Intent {
    if message.iter().all(|token| token.word.starts_with('?')) { Intent::Unsure } else { Intent::OffTopic }
}
