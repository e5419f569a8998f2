//! Tells the sentences that teach from those that walk through an example or talk about the lesson.

use super::score::total;
use super::usage::Usage;
use crate::english::{self, Class, Tag, noun_phrase};
use crate::text::{Kind, Phrase, Sentence, Token};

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
    /// The part of the weight that comes from the sentences around it, and not from its own words.
    pub surroundings: i32,
}

/// The sentences that assert something.
pub fn sources<'a>(usage: &Usage<'a>) -> Vec<Source<'a>> {
    let paragraphs = usage.chunk.sentences.chunk_by(|one, other| one.paragraph == other.paragraph);
    let sentences = paragraphs.flat_map(|paragraph| paragraph.iter().map(move |sentence| (sentence, paragraph)));
    let source = |(sentence, paragraph): (&'a Sentence, &[Sentence])| {
        let surroundings = surroundings(sentence, paragraph, usage.chunk.has_code);
        Source { sentence, companion: None, weight: surroundings + own_weight(&sentence.plain, usage), surroundings }
    };
    sentences.filter(|(sentence, _)| !sentence.is_question()).map(source).collect()
}

fn surroundings(sentence: &Sentence, paragraph: &[Sentence], has_code: bool) -> i32 {
    let words = sentence.plain.as_slice();
    let scene = paragraph.iter().rfind(|earlier| earlier.index <= sentence.index && sets_scene(&earlier.plain));
    let in_scene = scene.is_some_and(|opening| sentence.index < opening.index + SCENE_LENGTH);
    let in_walkthrough =
        paragraph.iter().any(|other| other.plain.has_word(&["our", "here", "let's", "listing", "figure"]));
    total([
        (in_scene && !words.has_class(Class::Naming), -6),
        (scene.is_some(), -1),
        (words.opens_with(&["for", "example"]) || words.opens_with(&["for", "instance"]), -3),
        (is_caption(&sentence.written), -7),
        (sentence.written.has_word(&["!"]), -3),
        (!sentence.is_statement() && !sentence.in_list, -1),
        (has_code && in_walkthrough, if words.iter().any(Token::is_literal) { -2 } else { -1 }),
        // History is told in the past, and code in the present. Among code, a tale is about an example.
        (has_code && words.has_word(&["he", "she", "her", "his"]), -7),
    ])
}

/// Zero, less a penalty for each sign that these words are about an example or about the lesson.
pub fn own_weight(words: &[Token], usage: &Usage) -> i32 {
    let has_code = usage.chunk.has_code;
    let has_literal = words.iter().any(Token::is_literal);
    total([
        (words.has_word(&["we", "us", "i"]), if has_literal { -2 } else { -1 }),
        (words.has_class(Class::Document), -2),
        (words.opens_with(&["on", "the", "left"]) || words.opens_with(&["on", "the", "right"]), -7),
        (words.iter().any(|word| usage.is_sample(word)), -7),
        (words.iter().any(is_made_up_name), -3),
        (has_code && (is_past(words) || words.has_word(&["our"])), -5),
        (has_code && opens_with_artefact(words), -4),
        (has_code && narrates(words), -2),
        (has_code && words.iter().any(|token| token.is_numeral() && token.word.len() > 1), -3),
        (has_code && words.opens_with(&["this"]) && has_literal, -3),
    ])
}

/// "(a) A leaf is seen from below", or a whole sentence in brackets.
fn is_caption(written: &[Token]) -> bool {
    let has_label = written.windows(3).any(|label| {
        matches!(label, [open, letter, close] if open.word == "(" && letter.word.len() == 1 && close.word == ")")
    });
    has_label || written.word_at(0) == "("
}

fn sets_scene(words: &[Token]) -> bool {
    let opening = words.before(4);
    let names_example = opening.has_class(Class::Pointer) && opening.has_word(&["example", "case", "code", "time"]);
    names_example || opening.before(2).has_class(Class::Scene) || opening.has_word(&["think", "listing", "analogy"])
}

fn opens_with_artefact(words: &[Token]) -> bool {
    let words = english::without_opening(words);
    let phrase = noun_phrase::whole(words.after(usize::from(words.word_at(0) == "in")));
    let is_particular =
        matches!(phrase.word_at(0), "the" | "your") && phrase.len() < 4 && !phrase.iter().any(Token::is_literal);
    is_particular && (phrase.has_class(Class::Artefact) || phrase.has_class(Class::Relational))
}

fn is_past(words: &[Token]) -> bool {
    let first_verb = words.iter().find(|token| matches!(token.tag, Tag::Auxiliary | Tag::Verb));
    first_verb
        .is_some_and(|verb| english::is_past(verb) && !verb.is(Class::BaseForm) || verb.is_one_of(&["was", "were"]))
}

/// A name such as `monthly_total` is more often an example's than the language's.
fn is_made_up_name(token: &Token) -> bool {
    token.kind == Kind::Code && token.text.trim_matches('_').contains(['_', '/'])
}

/// "We sort the list" tells what an example does, where "we can sort a list" is a rule.
fn narrates(words: &[Token]) -> bool {
    words.windows(2).any(|pair| pair.word_at(0) == "we" && pair.tag_at(1) == Tag::Verb) && words.has_word(&["the"])
}
