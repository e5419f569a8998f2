//! Finds where a message points at an option: by label, by position, or by quoting it whole.
//! Whether the learner chooses what they point at is for `stance` to say.

use std::{cmp::Reverse, ops::Range};

use super::{
    Basis, Choice, Key,
    key::{typed_alike, typed_exactly},
    vocabulary::VOCABULARY,
};
use crate::text::{Kind, Token, words};

/// An option of up to this many words may be known by any one of them.
const NAME_TOKENS: usize = 4;

#[derive(Debug, Clone)]
pub struct Mention<'k> {
    pub span: Range<usize>,
    /// `None` where it fits no option ("C" of two), or more than one.
    pub choice: Option<&'k Choice>,
    pub basis: Basis,
}

/// The mentions in order. Where two overlap, the earlier wins, and then the longer: `&String` is not `String`.
pub fn find<'k>(key: &'k Key, message: &[Token]) -> Vec<Mention<'k>> {
    let finder = Finder { key, message, words: words(message) };
    let mut mentions: Vec<Mention> = Vec::new();
    let (mut at, mut idiom_end) = (0, 0);
    while at < message.len() {
        let idiom = VOCABULARY.idiom.longest_at(finder.words_from(at));
        idiom_end = idiom_end.max(at + idiom.unwrap_or(0));
        // An idiom hides what lies inside it, unless an option's text is the idiom itself.
        let is_literal = |mention: &Mention| {
            mention.span.end > idiom_end || (mention.basis == Basis::Quote && idiom == Some(mention.span.len()))
        };
        let Some(mention) = finder.mention_at(at).filter(is_literal) else {
            at += 1;
            continue;
        };
        at = mention.span.end;
        match mentions.last_mut() {
            Some(label) if finder.introduces(label, &mention) => {
                label.span.end = mention.span.end;
                label.choice = label.choice.filter(|_| label.choice == mention.choice);
            }
            _ => mentions.push(mention),
        }
    }
    mentions
}

struct Finder<'k, 'm> {
    key: &'k Key,
    message: &'m [Token],
    words: Vec<&'m str>,
}

impl<'k> Finder<'k, '_> {
    fn mention_at(&self, at: usize) -> Option<Mention<'k>> {
        let pointer = self.named(at).or_else(|| self.label(at)).or_else(|| self.position(at));
        match (self.quote(at), pointer) {
            (Some(quote), Some(pointer)) if quote.span == pointer.span => Some(self.settle(quote, pointer)),
            (quote, pointer) => quote.into_iter().chain(pointer).min_by_key(|mention| Reverse(mention.span.end)),
        }
    }

    /// The same words are one option's text and another's label or position. The text beats a position. Against a
    /// label, the learner's letter case must decide: "A" is the label where the text is `a`.
    fn settle(&self, quote: Mention<'k>, pointer: Mention<'k>) -> Mention<'k> {
        let typed = self.tokens(quote.span.clone());
        let is_label = pointer.choice.is_some_and(|choice| typed_exactly(&choice.name, typed));
        let is_text = quote.choice.is_some_and(|choice| typed_exactly(&choice.text, typed));
        match pointer.basis {
            Basis::Label if pointer.choice == quote.choice || (is_label && !is_text) => pointer,
            Basis::Label => Mention { choice: None, ..pointer },
            _ => quote,
        }
    }

    /// An option's whole text, with or without its article. Options that read alike must be told apart as typed.
    fn quote(&self, at: usize) -> Option<Mention<'k>> {
        let texts = self.key.choices.iter().flat_map(|choice| {
            let noun = choice.text.split_first().filter(|(first, _)| VOCABULARY.article.has(&first.word));
            [(choice, choice.text.as_slice()), (choice, noun.map_or(&[], |(_, rest)| rest))]
        });
        let typed = |text: &[Token]| self.tokens(at..at + text.len());
        let is_quoted = |text: &[Token]| text.iter().map(|t| &t.word).eq(typed(text).iter().map(|t| &t.word));
        let mut quoted: Vec<_> = texts.filter(|(_, text)| !text.is_empty() && is_quoted(text)).collect();
        let length = quoted.iter().map(|(_, text)| text.len()).max()?;
        quoted.retain(|(_, text)| text.len() == length);
        let choice = [|_: &[Token], _: &[Token]| true, typed_alike, typed_exactly].into_iter().find_map(|same| {
            let mut fitting = quoted.iter().filter(|(_, text)| same(text, typed(text)));
            fitting.next().filter(|_| fitting.next().is_none()).map(|(choice, _)| *choice)
        });
        Some(Mention { span: at..at + length, choice, basis: Basis::Quote })
    }

    /// "option B", "option 2", "optionB", "(B)" and "B)" can be nothing but an option's name.
    fn named(&self, at: usize) -> Option<Mention<'k>> {
        let (choice, end) = match self.words_from(at) {
            ["(", _, ")", ..] => (self.labelled(at + 1)?, at + 3),
            [_, ")", ..] => (self.labelled(at)?, at + 2),
            [noun, name, ..] if VOCABULARY.option_noun.has(noun) => {
                let choice = self.labelled(at + 1).or_else(|| self.numbered(name))?;
                (choice, at + if self.words.get(at + 2) == Some(&")") { 3 } else { 2 })
            }
            [word, ..] => {
                let (noun, name) = word.split_at_checked(word.len().checked_sub(1)?)?;
                let is_name = |choice: &&Choice| choice.label.eq_ignore_ascii_case(name);
                let choice = self.key.choices.iter().find(is_name).or_else(|| self.numbered(name));
                (choice.filter(|_| name != "s" && VOCABULARY.option_noun.has(noun))?, at + 1)
            }
            [] => return None,
        };
        Some(Mention { span: at..end, choice: Some(choice), basis: Basis::Label })
    }

    fn label(&self, at: usize) -> Option<Mention<'k>> {
        let choice = self.labelled(at).filter(|_| !self.is_ordinary_word(at))?;
        Some(Mention { span: at..at + choice.name.len(), choice: Some(choice), basis: Basis::Label })
    }

    fn labelled(&self, at: usize) -> Option<&'k Choice> {
        let is_possessive = |choice: &Choice| {
            let owner = self.message.get(at).and_then(|token| token.typed.strip_suffix("'s"));
            owner.is_some_and(|owner| owner.eq_ignore_ascii_case(&choice.label) && self.words.get(at) != Some(&"is"))
        };
        let is_named = |choice: &Choice| choice.is_named_by(self.tokens(at..at + choice.name.len()));
        let fitting = self.key.choices.iter().filter(|choice| is_named(choice) || is_possessive(choice));
        fitting.max_by_key(|choice| choice.name.len())
    }

    /// Whether "a" is the article, or "I" the pronoun. Where it could be either, it is taken as the label, since a
    /// label that disagrees with the words after it is unclear, and so costs nothing.
    fn is_ordinary_word(&self, at: usize) -> bool {
        let mut from_here = self.message.iter().enumerate().skip(at).filter(|(_, t)| t.kind != Kind::Decoration);
        let Some((_, token)) = from_here.next().filter(|(_, token)| VOCABULARY.word_or_label.has(&token.word)) else {
            return false;
        };
        let Some((next_at, next)) = from_here.next() else { return false };
        if token.typed == "a" && next.spaced && self.quote(next_at).is_some() {
            return true;
        }
        let cannot_follow = !next.is_word() || VOCABULARY.after_label.longest_at(self.words_from(next_at)).is_some();
        let is_capital = token.typed == "A";
        let is_mid_sentence = self.tokens(0..at).last().is_some_and(Token::is_word);
        let is_shouted = next.typed.len() > 1 && !next.typed.chars().any(char::is_lowercase);
        let opens_option = self.key.choices.iter().any(|choice| choice.has_word(&next.word));
        let is_plural_or_verb = next.word.ends_with('s');
        !(cannot_follow
            || (is_capital && is_mid_sentence && !is_shouted)
            || (opens_option && (is_capital || is_plural_or_verb)))
    }

    /// "2", "second", "the last one", and letters that are no option's label.
    fn position(&self, at: usize) -> Option<Mention<'k>> {
        let token = self.message.get(at).filter(|token| token.is_word())?;
        let choices = &self.key.choices;
        let mention = |length, choice| Some(Mention { span: at..at + length, choice, basis: Basis::Position });
        let owner = choices.iter().find(|choice| choice.has_word(&token.word));
        let Some(place) = self.ordinal(&token.word) else {
            // Beside options that hold numbers, a number is a value, and a wrong value chooses nothing.
            let counts = !choices.iter().any(|choice| choice.text.iter().chain(&choice.name).any(Token::is_number));
            return match token.word.as_bytes() {
                _ if owner.is_some() => None,
                _ if token.is_number() => mention(1, self.numbered(&token.word).filter(|_| counts)),
                [b'c'..=b'h'] => mention(1, None),
                _ => None,
            };
        };
        let placed = choices.get(place);
        match self.words.get(at + 1) {
            Some(noun) if VOCABULARY.option_noun.has(noun) => mention(2, placed),
            Some(noun) if VOCABULARY.after_position.has(noun) => {
                // "The first one" may mean "The first law", but hardly a whole sentence that has "first" in it.
                let is_a_name = owner.is_some_and(|owner| owner.text.len() <= NAME_TOKENS);
                mention(2, placed.filter(|placed| !is_a_name || placed.has_word(&token.word)))
            }
            _ if owner.is_some() => None,
            _ => mention(1, placed),
        }
    }

    fn ordinal(&self, word: &str) -> Option<usize> {
        let count = self.key.choices.len();
        if VOCABULARY.last.has(word) {
            Some(count - 1)
        } else if VOCABULARY.middle.has(word) {
            Some(if count % 2 == 1 { count / 2 } else { count })
        } else {
            VOCABULARY.ordinals.iter().position(|ordinal| ordinal.has(word))
        }
    }

    fn numbered(&self, word: &str) -> Option<&'k Choice> {
        self.key.choices.get(word.parse::<usize>().ok()?.checked_sub(1)?)
    }

    /// Whether a label is followed by an option's text, as in "A) text". The two are one mention.
    fn introduces(&self, label: &Mention, text: &Mention) -> bool {
        let between = self.tokens(label.span.end..text.span.start);
        let is_adjacent = between.iter().all(|token| token.kind == Kind::Decoration);
        (label.basis, text.basis) == (Basis::Label, Basis::Quote) && is_adjacent
    }

    fn tokens(&self, span: Range<usize>) -> &[Token] {
        self.message.get(span).unwrap_or_default()
    }

    fn words_from(&self, at: usize) -> &[&str] {
        self.words.get(at..).unwrap_or_default()
    }
}
