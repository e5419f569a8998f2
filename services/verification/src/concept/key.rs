//! A concept key that is known to be sound, with its question.

use meno_proto::v1::{ConceptKey, KnownError, Verdict};

use super::{
    rivals,
    stock::{self, Pair},
    vocabulary::VOCABULARY,
    word::{Word, content},
};
use crate::{
    KeyError,
    text::{Kind, Token, echo, meaning, tokenize},
};

pub struct Key<'a> {
    pub question: Vec<Token>,
    pub references: Vec<Vec<Token>>,
    /// The right ones, then the known errors, then the wrong ones: of two that are the same, the first counts.
    pub keywords: Vec<Keyword<'a>>,
    /// The examples, latest first, and then the references.
    pub judged: Vec<(Vec<Token>, Verdict)>,
    /// The content words of the question and the references.
    pub topic: Vec<Word>,
    /// Set where the right answer is a stock one, such as "yes".
    stock: Option<&'static Pair>,
}

#[derive(Debug)]
pub struct Keyword<'a> {
    pub text: String,
    pub side: Side<'a>,
    pub tokens: Vec<Token>,
    /// What a learner has to say. Never empty.
    pub words: Vec<Word>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side<'a> {
    Right,
    KnownError(&'a KnownError),
    Wrong,
    /// The opposite of a right keyword, or the other thing that the question offers.
    ImpliedWrong,
}

impl<'a> Key<'a> {
    pub fn new(question: &str, key: &'a ConceptKey, known_errors: &'a [KnownError]) -> Result<Self, KeyError> {
        let right = key.keywords.iter().map(|text| (text, Side::Right));
        let errors = known_errors.iter().map(|error| (&error.answer, Side::KnownError(error)));
        let wrong = key.wrong_keywords.iter().map(|text| (text, Side::Wrong));
        let mut keywords: Vec<Keyword> =
            right.chain(errors).chain(wrong).filter_map(|(text, side)| Keyword::new(text, side)).collect();
        let is_right = |keyword: &&Keyword| keyword.side == Side::Right;
        let right: Vec<String> = keywords.iter().filter(is_right).map(|keyword| keyword.text.clone()).collect();
        keywords
            .retain(|keyword| is_right(&keyword) || !right.iter().any(|text| text.eq_ignore_ascii_case(&keyword.text)));

        let references: Vec<_> =
            key.references.iter().map(|text| tokenize(text)).filter(|text| !text.is_empty()).collect();
        let examples = key.examples.iter().rev().map(|example| (tokenize(&example.text), example.verdict()));
        let judged: Vec<_> = examples
            .filter(|(text, verdict)| !text.is_empty() && *verdict != Verdict::Unspecified)
            .chain(references.iter().map(|text| (text.clone(), Verdict::Correct)))
            .collect();
        if judged.is_empty() && right.is_empty() {
            return Err(KeyError::Unreadable("it has no references, keywords or examples".into()));
        }
        let question = tokenize(question);
        let topic = references.iter().chain([&question]).flat_map(|text| content(text)).collect();
        let mut key = Self { question, references, keywords, judged, topic, stock: None };
        key.add_stock_answers();
        key.add_rivals();
        Ok(key)
    }

    fn right(&self) -> impl Iterator<Item = &Keyword<'a>> {
        self.keywords.iter().filter(|keyword| keyword.side == Side::Right)
    }

    fn add_stock_answers(&mut self) {
        let answers: Vec<_> = self.right().map(|keyword| &keyword.tokens).chain(&self.references).cloned().collect();
        self.stock = answers.iter().find_map(|answer| stock::pair_of(answer));
        for stock in self.stock.into_iter().flatten() {
            let marker = || vec![Word::new(&stock.token().word)];
            for keyword in self.keywords.iter_mut().filter(|keyword| stock.is(&keyword.tokens)) {
                keyword.words = marker();
            }
            // Where the key's "no" comes with a reason, "yes" is wrong, but "no" is not yet right.
            let is_right = answers.iter().any(|answer| stock.is(answer));
            if is_right || !answers.iter().any(|answer| stock.opens(answer)) {
                let side = if is_right { Side::Right } else { Side::Wrong };
                self.keywords.push(Keyword {
                    text: stock.name.into(),
                    side,
                    tokens: vec![stock.token()],
                    words: marker(),
                });
            }
        }
    }

    fn add_rivals(&mut self) {
        let implied = |keyword: &Keyword| {
            [rivals::alternatives(&self.question, &keyword.words), rivals::opposites(&keyword.words)].concat()
        };
        // A reference may use both of two opposites, unless it does so to deny one.
        let claims = self.references.iter().filter(|text| !VOCABULARY.denial.occur_in(&meaning(text)));
        let claims: Vec<Vec<Word>> = claims.map(|text| content(text)).collect();
        let taken = || claims.iter().chain(self.keywords.iter().map(|keyword| &keyword.words));
        let is_taken = |rival: &Keyword| {
            taken().any(|words| rival.words.iter().all(|word| words.iter().any(|known| known.is_form_of(word))))
        };
        let rivals = self.right().flat_map(implied).filter_map(|text| Keyword::new(&text, Side::ImpliedWrong));
        let rivals: Vec<Keyword> = rivals.filter(|rival| !is_taken(rival)).collect();
        self.keywords.extend(rivals);
    }

    /// The message as keywords are looked for in it.
    pub fn with_stock_answers(&self, message: &[Token]) -> Vec<Token> {
        self.stock.map_or_else(|| message.to_vec(), |pair| stock::marked(pair, &self.question, message))
    }

    pub fn has_right_keyword(&self) -> bool {
        self.right().next().is_some()
    }

    /// Whether the question, a reference or a right keyword has the word.
    pub fn uses(&self, word: &Word) -> bool {
        self.is_on_topic(word) || self.right().flat_map(|keyword| &keyword.words).any(|known| word.is_form_of(known))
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
    fn new(text: &str, side: Side<'a>) -> Option<Self> {
        let tokens = tokenize(text);
        let has_words = tokens.iter().any(Token::is_word);
        let is_needed = |token: &&Token| token.has_meaning() && !VOCABULARY.article.has(&token.word);
        let needed: Vec<&Token> = tokens.iter().filter(is_needed).collect();
        // A sign such as "-" is punctuation anywhere else, and "a" may be the name of a point.
        let needed = if has_words && !needed.is_empty() { needed } else { tokens.iter().collect() };
        let words: Vec<Word> = needed.iter().map(|token| Word::new(&token.word)).collect();
        (!words.is_empty()).then_some(Self { text: text.into(), side, tokens, words })
    }

    pub fn is_sign(&self) -> bool {
        !self.words.iter().any(|word| word.text.contains(char::is_alphanumeric))
    }

    pub fn is_known_error(&self) -> bool {
        matches!(self.side, Side::KnownError(_))
    }

    pub fn agrees_with(&self, other: &Self) -> bool {
        (self.side == Side::Right) == (other.side == Side::Right)
    }
}
