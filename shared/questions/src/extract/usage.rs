//! How a chunk uses its nouns, which tells its key terms from the things of some example.

use std::collections::HashMap;

use super::score::total;
use crate::english::{Class, Entry, Tag, noun_phrase};
use crate::text::{Chunk, Gist, Kind, Phrase, Stem, Token};

/// After a name in code, these show that it belongs to the language or the tool.
const BUILT_INS: [&str; 8] = ["keyword", "command", "method", "macro", "operator", "option", "statement", "expression"];

pub struct Usage<'a> {
    pub chunk: &'a Chunk,
    /// The number of sentences that have each word.
    mentions: HashMap<Stem, usize>,
    /// Nouns that the chunk uses without "the". There is one "the sun", but "the cell" is one of many.
    kinds: Gist,
    /// The names in code that belong to an example. One sentence that shows this is enough for them all.
    samples: Gist,
}

impl<'a> Usage<'a> {
    pub fn new(chunk: &'a Chunk) -> Self {
        let mut mentions = HashMap::new();
        for stem in chunk.sentences.iter().flat_map(|sentence| sentence.gist.stems()) {
            *mentions.entry(stem).or_default() += 1;
        }
        let phrases = chunk.sentences.iter().flat_map(|sentence| noun_phrase::each_simple(&sentence.plain));
        let indefinite = phrases.filter(|(_, phrase)| phrase.word_at(0) != "the");
        let kinds = Gist::of(indefinite.filter_map(|(_, phrase)| noun_phrase::head(phrase)));
        let sentences = || chunk.sentences.iter().map(|sentence| &sentence.plain);
        let pairs = || sentences().flat_map(|words| words.windows(2));
        let built_in = Gist::of(pairs().filter(|pair| pair.after(1).has_word(&BUILT_INS)).filter_map(<[Token]>::first));
        let is_sample = |token: &&Token| is_sample_value(token) || is_everyday_noun(token) && !built_in.mentions(token);
        let samples = Gist::of(pairs().filter_map(named_sample).chain(sentences().flatten().filter(is_sample)));
        Self { chunk, mentions, kinds, samples }
    }

    pub fn is_sample(&self, word: &Token) -> bool {
        word.kind == Kind::Code && self.samples.mentions(word)
    }

    fn mentions(&self, word: &Token) -> usize {
        word.stem.and_then(|stem| self.mentions.get(&stem)).copied().unwrap_or_default()
    }

    /// Whether the chunk is about this word: it is stressed, in the title, or comes up again and again.
    pub fn is_key(&self, word: &Token) -> bool {
        let often = match self.chunk.sentences.len() {
            ..=6 => 1,
            7..=14 => 2,
            _ => 3,
        };
        word.tag == Tag::Noun
            && !word.is(Class::Vague)
            && (word.emphasised || word.is_literal() || self.chunk.title.mentions(word) || self.mentions(word) >= often)
    }

    /// Whether a phrase is a term of the chunk, and not a description made in passing.
    pub fn is_established(&self, phrase: &[Token]) -> bool {
        phrase.iter().any(|token| token.emphasised || token.is_literal() || token.is_capitalised())
            || self.recurs(phrase)
    }

    pub fn recurs(&self, phrase: &[Token]) -> bool {
        let gist = phrase.gist();
        self.chunk.sentences.iter().filter(|sentence| gist.is_within(&sentence.gist)).nth(1).is_some()
    }

    /// A penalty for each phrase such as "the molecules", which leaves a reader of these words alone asking "which?".
    pub fn looseness(&self, words: &[Token]) -> i32 {
        let phrases = noun_phrase::each_simple(words);
        let loose: Vec<_> = phrases
            .iter()
            .map(|(before, phrase)| self.is_loose(before, phrase, words.after(before.len() + phrase.len())))
            .collect();
        // "If the fuse melts, the lamp goes out" sets its own scene.
        let is_rule = words.has_word(&["if", "when", "once", "whenever"]) && loose.len() > 2;
        total([
            (loose.first() == Some(&true), if is_rule { 1 } else { 3 }),
            (loose.iter().skip(1).any(|&is_loose| is_loose), 1),
            (!loose.is_empty() && !loose.contains(&false), 4),
        ])
    }

    fn is_loose(&self, before: &[Token], phrase: &[Token], after: &[Token]) -> bool {
        let Some(head) = noun_phrase::head(phrase).filter(|_| phrase.word_at(0) == "the") else { return false };
        let is_named = phrase.iter().any(|word| word.is_literal() || word.is_capitalised() || word.emphasised);
        let is_narrowed = matches!(after.tag_at(0), Tag::Relative | Tag::Pronoun)
            || matches!(after.word_at(0), "of" | "in" | "between" | "for" | "on" | "with" | "inside")
            || after.tag_at(0) == Tag::Participle && after.tag_at(1) == Tag::Preposition && before.is_empty();
        let is_one_of_many = self.kinds.mentions(head) && !self.chunk.title.mentions(head)
            || head.is(Class::Vague)
            || head.is(Class::Artefact) && self.chunk.has_code;
        let is_unclear = phrase.has_class(Class::Relational)
            || phrase.has_tag(&[Tag::Number])
            || is_one_of_many && (phrase.len() == 2 || head.is(Class::Vague) || !self.is_established(phrase));
        is_unclear && !is_named && !is_narrowed && !before.gist().mentions(head)
    }
}

/// Code such as `notes.txt`, `x` or `total2`, which belongs to an example and not to the language.
fn is_sample_value(token: &Token) -> bool {
    let code = token.text.as_str();
    let name = code.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = code.len() == name.len() + 1 || name.is_empty();
    let is_letter = code.len() == 1 && code.chars().all(char::is_lowercase);
    let has_argument = code.split('(').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_file = code.rsplit_once('.').is_some_and(|(name, ending)| !name.is_empty() && !ending.is_empty());
    token.kind == Kind::Code && (is_numbered || is_letter || is_file || has_argument || code.contains(['"', '=']))
}

/// Authors call their variables `price` or `item`.
fn is_everyday_noun(token: &Token) -> bool {
    token.kind == Kind::Code && Entry::of(&token.text).is_any(&[Class::Noun, Class::Vague, Class::Broad])
}

/// The name in "the variable `total`", or in "the `total` variable".
fn named_sample(pair: &[Token]) -> Option<&Token> {
    let is_holder = |noun: &Token| noun.is_one_of(&["variable", "file", "directory", "instance", "field", "fields"]);
    match pair {
        [noun, name] if name.kind == Kind::Code && (is_holder(noun) || noun.is_one_of(&["function", "our"])) => {
            Some(name)
        }
        [name, noun] if name.kind == Kind::Code && is_holder(noun) => Some(name),
        _ => None,
    }
}
