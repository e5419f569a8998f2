//! Where sentences end.

use super::{Kind, Phrase, Token};

/// Splits a paragraph into sentences, each with its closing marks.
pub fn split(mut paragraph: &[Token]) -> Vec<&[Token]> {
    let mut sentences = Vec::new();
    while !paragraph.is_empty() {
        let (sentence, rest) = paragraph.cut(first_length(paragraph));
        sentences.push(sentence);
        paragraph = rest;
    }
    sentences
}

pub fn is_stop(token: &Token) -> bool {
    token.is_one_of(&[".", "!", "?", "。", "！", "？", "؟", "।"])
}

fn first_length(tokens: &[Token]) -> usize {
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        index += 1;
        if !is_stop(token) {
            continue;
        }
        let is_initial = token.word == "." && ends_in_initial(tokens.before(index - 1));
        index += tokens.after(index).run_of(|mark| mark.kind == Kind::Mark && !mark.follows_space);
        let opens_sentence = |next: &Token| {
            let lower_case = next.kind == Kind::Word
                && !next.text.contains(char::is_uppercase)
                && next.text.starts_with(char::is_lowercase);
            !token.word.is_ascii() || next.follows_space && !lower_case
        };
        if !is_initial && tokens.get(index).is_none_or(opens_sentence) {
            break;
        }
    }
    index
}

fn ends_in_initial(tokens: &[Token]) -> bool {
    let is_initial = |token: &Token| token.is_capitalised() && token.text.len() == 1;
    match tokens {
        // "Vitamin C." ends a sentence, where "John F." and "by J." do not.
        [.., before, last] => {
            is_initial(last) && (before.stem.is_none() || before.is_capitalised() && !before.entry.is_known())
        }
        [only] => is_initial(only),
        [] => false,
    }
}
