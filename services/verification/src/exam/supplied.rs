//! Which of a learner's words the proctor supplied.

use super::{
    term::{Term, Text, beyond, share, share_among},
    vocabulary::WORDS,
    word::{has, sentences, texts},
};

/// A text takes up a question if it has this much of one of its sentences.
const TAKEN_UP: f32 = 0.5;
/// Fewer words could be the same by chance.
const SHORTEST_COPY: usize = 3;

pub struct Supplied(Vec<Question>);

struct Question {
    whole: Text,
    sentences: Vec<Text>,
}

/// How a text stands to the question that it is most like.
#[derive(Debug, Default)]
pub struct Borrowing {
    /// That question's terms. Empty where it takes up none.
    pub lent: Vec<Term>,
    pub own: Vec<Term>,
    /// It adds nothing, denies nothing, and chooses between nothing.
    pub is_copy: bool,
    /// It does no more than put a few words in place of others.
    pub is_rewording: bool,
}

impl Supplied {
    pub fn new<'a>(questions: impl Iterator<Item = &'a String>) -> Self {
        let question = |text: &String| Question {
            whole: Text::parse(text),
            sentences: sentences(text).into_iter().map(|sentence| Text::new(sentence.words)).collect(),
        };
        Self(questions.map(question).collect())
    }

    pub fn borrowing(&self, said: &Text) -> Borrowing {
        let borrowings = self.0.iter().filter_map(|question| question.borrowing(said));
        let closest = borrowings.min_by_key(|borrowing| (!borrowing.is_copy, borrowing.own.len()));
        closest.unwrap_or_else(|| Borrowing { own: said.terms.clone(), ..Borrowing::default() })
    }
}

impl Question {
    fn borrowing(&self, said: &Text) -> Option<Borrowing> {
        let lent = self.whole.terms.clone();
        let is_verbatim = |sentence: &Text| texts(&sentence.words) == texts(&said.words);
        if said.words.len() >= SHORTEST_COPY && self.sentences.iter().any(is_verbatim) {
            return Some(Borrowing { lent, own: Vec::new(), is_copy: true, is_rewording: true });
        }
        let taken = |sentence: &&Text| share_among(&sentence.terms, &said.terms);
        let sentences = self.sentences.iter().filter(|sentence| sentence.terms.len() > 1);
        let sentence = sentences.max_by(|a, b| taken(a).total_cmp(&taken(b))).filter(|it| taken(it) >= TAKEN_UP)?;
        let own = beyond(&said.terms, &lent);
        let dropped = beyond(&sentence.terms, &said.terms);
        let denies = has(&said.words, &WORDS.negation) && !has(&self.whole.words, &WORDS.negation);
        if denies || chooses(sentence, said, &dropped) {
            return None;
        }
        let is_rewording = own.len() <= dropped.len()
            && !own.iter().any(Term::has_opposite)
            && share(own.len(), said.terms.len()) <= 1.0 / 3.0;
        Some(Borrowing { is_copy: own.is_empty(), is_rewording, lent, own })
    }
}

/// "Days are longer" is the learner's own answer to "Are days longer or shorter?".
fn chooses(question: &Text, said: &Text, dropped: &[Term]) -> bool {
    let offers = |text: &Text| text.words.iter().any(|word| word.text == "or");
    offers(question) && !offers(said) && !dropped.is_empty()
}
