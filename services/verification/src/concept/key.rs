//! A concept key that is known to be sound, with its question.

use meno_proto::v1::{ConceptKey, KnownError, Verdict};

use super::{
    vocabulary::VOCABULARY,
    word::{Word, content},
};
use crate::{
    KeyError,
    text::{Kind, Token, echo, tokenize},
};

pub struct Key<'a> {
    pub question: Vec<Token>,
    pub references: Vec<Vec<Token>>,
    /// The right ones, then the known errors, then the wrong ones: of two that are the same, the first counts.
    pub keywords: Vec<Keyword<'a>>,
    /// The examples, and then the references.
    pub judged: Vec<(Vec<Token>, Verdict)>,
    /// The content words of the question and the references.
    pub topic: Vec<Word>,
}

#[derive(Debug)]
pub struct Keyword<'a> {
    pub text: &'a str,
    pub side: Side<'a>,
    pub tokens: Vec<Token>,
    /// What a learner has to say. Never empty.
    pub words: Vec<Word>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side<'a> {
    Right,
    /// With the id of its misconception.
    KnownError(&'a str),
    Wrong,
}

impl<'a> Key<'a> {
    pub fn new(question: &str, key: &'a ConceptKey, known_errors: &'a [KnownError]) -> Result<Self, KeyError> {
        let right = key.keywords.iter().map(|text| (text, Side::Right));
        let errors = known_errors.iter().map(|error| (&error.answer, Side::KnownError(&error.misconception_id)));
        let wrong = key.wrong_keywords.iter().map(|text| (text, Side::Wrong));
        let mut keywords: Vec<Keyword> =
            right.chain(errors).chain(wrong).filter_map(|(text, side)| Keyword::new(text, side)).collect();
        let is_right = |keyword: &&Keyword| keyword.side == Side::Right;
        let right: Vec<&str> = keywords.iter().filter(is_right).map(|keyword| keyword.text).collect();
        keywords
            .retain(|keyword| is_right(&keyword) || !right.iter().any(|text| text.eq_ignore_ascii_case(keyword.text)));

        let references: Vec<_> =
            key.references.iter().map(|text| tokenize(text)).filter(|text| !text.is_empty()).collect();
        let examples = key.examples.iter().map(|example| (tokenize(&example.text), example.verdict()));
        let judged: Vec<_> = examples
            .filter(|(text, verdict)| !text.is_empty() && *verdict != Verdict::Unspecified)
            .chain(references.iter().map(|text| (text.clone(), Verdict::Correct)))
            .collect();
        if judged.is_empty() && right.is_empty() {
            return Err(KeyError::Unreadable("it has no references, keywords or examples".into()));
        }
        let question = tokenize(question);
        let topic = references.iter().chain([&question]).flat_map(|text| content(text)).collect();
        Ok(Self { question, references, keywords, judged, topic })
    }

    pub fn is_on_topic(&self, word: &Word) -> bool {
        self.topic.iter().any(|known| word.is_form_of(known))
    }

    /// The message with a pause in place of the question, if that was pasted in. A question can name a keyword, and
    /// asserts none.
    pub fn without_question(&self, message: &[Token]) -> Vec<Token> {
        let rest = echo(&self.question, message).and_then(|echo| {
            let pause = Token { typed: ".".into(), word: ".".into(), kind: Kind::Pause, spaced: false };
            Some([message.get(..echo.start)?, &[pause], message.get(echo.end..)?].concat())
        });
        rest.unwrap_or_else(|| message.to_vec())
    }
}

impl<'a> Keyword<'a> {
    fn new(text: &'a str, side: Side<'a>) -> Option<Self> {
        let tokens = tokenize(text);
        let has_words = tokens.iter().any(Token::is_word);
        let is_needed = |token: &&Token| token.has_meaning() && !VOCABULARY.article.has(&token.word);
        let needed: Vec<&Token> = tokens.iter().filter(is_needed).collect();
        // A sign such as "-" is punctuation anywhere else, and "a" may be the name of a point.
        let needed = if has_words && !needed.is_empty() { needed } else { tokens.iter().collect() };
        let words: Vec<Word> = needed.iter().map(|token| Word::new(&token.word)).collect();
        (!words.is_empty()).then_some(Self { text, side, tokens, words })
    }

    pub fn is_sign(&self) -> bool {
        !self.tokens.iter().any(Token::is_word)
    }

    pub fn is_known_error(&self) -> bool {
        matches!(self.side, Side::KnownError(_))
    }

    pub fn agrees_with(&self, other: &Self) -> bool {
        (self.side == Side::Right) == (other.side == Side::Right)
    }
}
