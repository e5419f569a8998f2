//! A question and its right answer, still without a wrong one.

use super::answer::{Answer, Shape};
use super::fact::Fact;
use super::score::total;
use crate::english::{Class, Link, Relation, Tag, inflection, reference};
use crate::escape::escape_block_start;
use crate::text::{self, Gist, Phrase, Token};
use crate::wording::Ask;

const MOST_WORDS_IN_QUESTION: usize = 26;
const MOST_WORDS_IN_OPTION: usize = 20;

pub struct Draft<'a> {
    pub text: String,
    /// What the question's own words mention.
    pub cue: Gist,
    /// What the question and its answer mention together.
    pub fact: Gist,
    /// Words that go before either option, such as "because".
    pub lead: String,
    pub answer: Answer<'a>,
    /// Whether the options stand as the subject of the question's verb, and so must agree with it.
    pub needs_agreement: bool,
    /// A wrong option that the text itself gives.
    pub foil: Option<Vec<Token>>,
    /// How good a question of this kind tends to be, before its source and its wrong option are weighed.
    pub merit: i32,
}

impl<'a> Draft<'a> {
    /// `shown` holds the lesson's words that `ask` uses. `None` if they or the answer would not make sense alone.
    pub fn new(ask: &Ask, shown: &[Token], answer: Answer<'a>, merit: i32) -> Option<Self> {
        Self::from_words(&ask.words(), shown, answer, merit)
    }

    /// A question that keeps the setting and the conditions of `fact`, without which it might not be true.
    pub fn framed(fact: &Fact, ask: &Ask, shown: &[Token], answer: Answer<'a>, merit: i32) -> Option<Self> {
        let conditions = |fronted| {
            let links =
                fact.clause.links.iter().filter(|link| link.relation == Relation::Condition && link.fronted == fronted);
            links.flat_map(Link::tokens).collect::<Vec<_>>()
        };
        let (opening, closing) = ([fact.clause.setting.clone(), conditions(true)].concat(), conditions(false));
        let mut words = ask.words();
        if !opening.is_empty() {
            words = format!("{}, {words}", opening.inline());
        }
        if !closing.is_empty() {
            words = format!("{words} {}", closing.inline());
        }
        Self::from_words(&words, &[opening.as_slice(), shown, &closing].concat(), answer, merit)
    }

    fn from_words(words: &str, shown: &[Token], answer: Answer<'a>, merit: i32) -> Option<Self> {
        let cue = shown.gist();
        let is_clear = reference::stands_alone(shown, &[]) && is_tidy(shown) && is_option(&answer.tokens, shown);
        let says_something = !cue.is_empty() && !answer.gist.is_within(&cue);
        // A pronoun that agrees with some earlier noun may still mean another, from outside the question.
        let has_pronoun = shown.has_word(&["it", "them"]) && !shown.has_tag(&[Tag::Relative]);
        let vagueness = total([
            (has_pronoun, 7),
            (answer.tokens.iter().any(Token::is_opinion), 7),
            (answer.tokens.before(3).has_word(&["it", "them"]) && !matches!(answer.shape, Shape::Statement { .. }), 7),
            (answer.tokens.has_class(Class::Relational), 1),
            (shown.len() > 16, 2),
        ]);
        let fits = words.split(' ').count() <= MOST_WORDS_IN_QUESTION;
        (is_clear && says_something && fits).then(|| Self {
            text: escape_block_start(inflection::capitalised(words) + "?"),
            fact: cue.with(&answer.gist),
            cue,
            lead: String::new(),
            answer,
            needs_agreement: false,
            foil: None,
            merit: merit - vagueness,
        })
    }

    pub fn led_by(self, lead: &str) -> Self {
        Self { lead: lead.to_owned(), ..self }
    }

    /// An option as the learner reads it.
    pub fn option(&self, tokens: &[Token]) -> String {
        let words = format!("{} {}", self.lead, tokens.inline());
        // A capital would change a name such as "mRNA" or "pH".
        let keeps_case =
            self.lead.is_empty() && tokens.first().is_some_and(|first| first.text.contains(char::is_uppercase));
        escape_block_start(if keeps_case { words.trim().to_owned() } else { inflection::capitalised(words.trim()) })
    }
}

pub fn is_option(tokens: &[Token], context: &[Token]) -> bool {
    (1..=MOST_WORDS_IN_OPTION).contains(&tokens.len()) && is_tidy(tokens) && reference::stands_alone(tokens, context)
}

/// A stray bracket or quotation mark shows that the phrase was cut in the wrong place.
fn is_tidy(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| token.kind != text::Kind::Mark || token.tag == Tag::Comma)
}
