//! A question and its right answer, still without a wrong one.

use super::answer::{Answer, Shape};
use super::distractor::Distractor;
use super::fact::Fact;
use super::score::total;
use super::usage::Usage;
use crate::english::{Class, Link, Relation, Tag, inflection, noun_phrase, reference};
use crate::escape::escape_block_start;
use crate::text::{self, Gist, Phrase, Token};
use crate::wording::Ask;

const MOST_WORDS_IN_QUESTION: usize = 28;
const MOST_WORDS_IN_OPTION: usize = 22;

/// A draft with its wrong options.
pub type Paired<'a> = (Draft<'a>, Vec<Distractor>);

pub struct Draft<'a> {
    pub text: String,
    /// The lesson's words that the question uses.
    pub shown: Vec<Token>,
    /// What the question's own words mention.
    pub cue: Gist,
    /// What the question and its answer mention together.
    pub fact: Gist,
    /// Words that go before either option, such as "because".
    pub lead: String,
    pub answer: Answer<'a>,
    /// Whether the options stand as the subject of the question's verb, and so must agree with it.
    pub needs_agreement: bool,
    /// Whether the options fill a gap in the middle of a sentence, and so take no capital.
    pub is_mid_sentence: bool,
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
            shown: shown.to_vec(),
            is_mid_sentence: false,
            fact: cue.with(&answer.gist),
            cue,
            lead: String::new(),
            answer,
            needs_agreement: false,
            foil: None,
            merit: merit - vagueness,
        })
    }

    /// `words` are the whole statement, and the gap in them starts at `at`.
    pub fn gap(text: String, words: &[Token], at: usize, answer: Answer<'a>, merit: i32) -> Self {
        Self {
            text,
            shown: words.to_vec(),
            cue: words.gist().without(&answer.gist),
            fact: words.gist(),
            lead: String::new(),
            answer,
            needs_agreement: false,
            is_mid_sentence: at > 0,
            foil: None,
            merit,
        }
    }

    /// A penalty for a question that needs the text around it, or is on nothing that the chunk dwells on.
    pub fn vagueness(&self, usage: &Usage) -> i32 {
        let right = self.answer.tokens.as_slice();
        let is_thing = matches!(self.answer.shape, Shape::Thing(_));
        usage.looseness(&self.shown)
            + total([
                (!self.shown.iter().chain(right).any(|word| usage.is_key(word)), 3),
                (usage.looseness(right) > 3 && right.len() < 6, 3),
                (is_thing && self.cue.len() < 3, 2),
                (is_thing && noun_phrase::is_vague(noun_phrase::simple(right)), 2),
                (is_thing && right.last().is_some_and(|last| last.word.contains('-')), 5),
                (!is_thing && right.len() > 14, 2),
            ])
    }

    pub fn led_by(self, lead: &str) -> Self {
        Self { lead: lead.to_owned(), ..self }
    }

    /// An option as the learner reads it.
    pub fn option(&self, tokens: &[Token]) -> String {
        let words = format!("{} {}", self.lead, tokens.inline());
        // A capital would change a name such as "mRNA" or "pH".
        let keeps_case = self.is_mid_sentence
            || self.lead.is_empty() && tokens.first().is_some_and(|first| first.text.contains(char::is_uppercase));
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
