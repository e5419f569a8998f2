//! Tells the sentences that teach from those that walk through an example or talk about the lesson.

use super::score::total;
use crate::english::{self, Class, Tag, noun_phrase};
use crate::text::{Chunk, Kind, Phrase, Sentence, Token};

/// How many sentences a story that opens with "imagine" is taken to last, if its paragraph does not end first.
const SCENE_LENGTH: usize = 4;

/// Where something was said.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub sentence: &'a Sentence,
    /// A neighbouring sentence that is needed too, such as the one that names what "they" are.
    pub companion: Option<&'a Sentence>,
    /// Around zero for a plain statement. Higher for a key idea, and lower for a detail of an example.
    pub weight: i32,
}

/// The sentences that assert something.
pub fn sources(chunk: &Chunk) -> Vec<Source<'_>> {
    let paragraphs = chunk.sentences.chunk_by(|one, other| one.paragraph == other.paragraph);
    let sentences = paragraphs.flat_map(|paragraph| paragraph.iter().map(move |sentence| (sentence, paragraph)));
    sentences
        .filter(|(sentence, _)| !sentence.is_question())
        .map(|(sentence, paragraph)| Source {
            sentence,
            companion: None,
            weight: weight(sentence, paragraph, chunk.has_code),
        })
        .collect()
}

fn weight(sentence: &Sentence, paragraph: &[Sentence], has_code: bool) -> i32 {
    let words = sentence.plain.as_slice();
    let has_literal = words.iter().any(Token::is_literal);
    let is_recent = |earlier: &&Sentence| (earlier.index..earlier.index + SCENE_LENGTH).contains(&sentence.index);
    let in_scene = paragraph.iter().filter(is_recent).any(|earlier| sets_scene(&earlier.plain));
    let in_walkthrough =
        paragraph.iter().any(|other| other.plain.has_word(&["our", "here", "let's", "listing", "figure"]));
    total([
        (in_scene && !words.has_class(Class::Naming), -7),
        (words.opens_with(&["for", "example"]) || words.opens_with(&["for", "instance"]), -3),
        (words.has_word(&["we", "us", "i"]), if has_literal { -2 } else { -1 }),
        (words.has_class(Class::Document), -2),
        // An aside, or a part of a caption.
        (sentence.written.word_at(0) == "(", -5),
        (!sentence.is_statement() && !sentence.in_list, -2),
        (has_code && in_walkthrough, if has_literal { -2 } else { -1 }),
        (words.opens_with(&["on", "the", "left"]) || words.opens_with(&["on", "the", "right"]), -7),
        (words.iter().any(is_sample_value) || words.windows(2).any(names_sample), -5),
        // History is told in the past, and code in the present. Among code, a tale is about an example.
        (has_code && (is_tale(words) || words.has_word(&["our"])), -5),
        (has_code && opens_with_artefact(words), -4),
        (has_code && narrates(words), -1),
        (has_code && words.iter().any(|token| token.is_numeral() && token.word.len() > 1), -3),
        (has_code && words.opens_with(&["this"]) && has_literal, -3),
    ])
}

fn sets_scene(words: &[Token]) -> bool {
    let opening = words.before(4);
    let names_example = opening.has_class(Class::Pointer) && opening.has_word(&["example", "case", "code", "time"]);
    names_example || opening.before(2).has_class(Class::Scene) || opening.has_word(&["think", "listing"])
}

fn opens_with_artefact(words: &[Token]) -> bool {
    let words = english::without_opening(words);
    let phrase = noun_phrase::whole(words.after(usize::from(words.word_at(0) == "in")));
    let is_particular =
        matches!(phrase.word_at(0), "the" | "your") && phrase.len() < 4 && !phrase.iter().any(Token::is_literal);
    is_particular && (phrase.has_class(Class::Artefact) || phrase.has_class(Class::Relational))
}

fn is_tale(words: &[Token]) -> bool {
    let first_verb = words.iter().find(|token| matches!(token.tag, Tag::Auxiliary | Tag::Verb));
    let is_past =
        |verb: &Token| english::is_past(verb) && !verb.is(Class::BaseForm) || verb.is_one_of(&["was", "were"]);
    first_verb.is_some_and(is_past) || words.has_word(&["he", "she", "her", "his"])
}

/// Code such as `notes.txt`, `x` or `total2`, which belongs to an example and not to the language.
fn is_sample_value(token: &Token) -> bool {
    let code = token.text.as_str();
    let name = code.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = code.len() == name.len() + 1 || name.is_empty();
    let is_letter = code.len() == 1 && code.chars().all(char::is_alphabetic);
    let is_file = code.rsplit_once('.').is_some_and(|(name, ending)| !name.is_empty() && !ending.is_empty());
    token.kind == Kind::Code && (is_numbered || is_letter || is_file || code.contains(['"', '=']))
}

/// "The variable `total`", or "the `total` variable".
fn names_sample(pair: &[Token]) -> bool {
    let is_holder = |noun: &Token| noun.is_one_of(&["variable", "file", "directory", "instance", "field", "fields"]);
    match pair {
        [noun, name] if name.kind == Kind::Code => is_holder(noun) || noun.is_one_of(&["function", "named"]),
        [name, noun] => name.kind == Kind::Code && is_holder(noun),
        _ => false,
    }
}

/// "We sort the list" tells what an example does, where "we can sort a list" is a rule.
fn narrates(words: &[Token]) -> bool {
    words.windows(2).any(|pair| pair.word_at(0) == "we" && pair.tag_at(1) == Tag::Verb) && words.has_word(&["the"])
}
