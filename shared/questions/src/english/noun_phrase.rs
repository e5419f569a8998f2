//! Finding noun phrases in tagged text.

use super::{Class, Tag};
use crate::text::{Phrase, Token};

/// The noun phrase at the start, up to its head: "the thin outer layer". Empty if there is none.
pub fn simple(tokens: &[Token]) -> &[Token] {
    let mut end = 0;
    for (index, token) in tokens.iter().enumerate() {
        let before_head = end == 0 || tokens.before(index).last().is_some_and(Token::is_possessive);
        let joins_adjectives =
            index > 0 && tokens.tag_at(index - 1) == Tag::Adjective && tokens.tag_at(index + 1) == Tag::Adjective;
        match token.tag {
            Tag::Noun => end = index + 1,
            Tag::Number if !before_head => end = index + 1,
            Tag::Determiner if tokens.before(index).iter().all(|earlier| earlier.tag == Tag::Determiner) => {}
            Tag::Number => {}
            Tag::Adjective if before_head || tokens.tag_at(index + 1) == Tag::Noun => {}
            Tag::Adverb if before_head && matches!(tokens.tag_at(index + 1), Tag::Adjective | Tag::Number) => {}
            Tag::Comma | Tag::Conjunction if before_head && joins_adjectives => {}
            _ => break,
        }
    }
    tokens.before(end)
}

/// The noun phrase at the start with what cannot be parted from it: "a mixture of sand and clay".
pub fn whole(tokens: &[Token]) -> &[Token] {
    let mut end = simple(tokens).len();
    while end > 0 {
        let rest = tokens.after(end);
        let joiner = match (rest.word_at(0), rest.word_at(1)) {
            (",", "and" | "or") if tokens.before(end).has_tag(&[Tag::Comma]) => 2,
            ("," | "of" | "and" | "or", _) if rest.word_at(0) != "," || continues_list(rest) => 1,
            _ => break,
        };
        match simple(rest.after(joiner)).len() {
            0 => break,
            length => end += joiner + length,
        }
    }
    tokens.before(end)
}

/// Whether the comma at the start is one of a list of things, as in ", iron and salt".
pub fn continues_list(mut tokens: &[Token]) -> bool {
    let item = |tokens: &[Token]| simple(tokens).len().max(tokens.run_of(|token| token.tag == Tag::Adjective));
    let mut items = 0;
    while tokens.tag_at(0) == Tag::Comma && item(tokens.after(1)) > 0 {
        tokens = tokens.after(1 + item(tokens.after(1)));
        items += 1;
    }
    let last = tokens.after(usize::from(tokens.tag_at(0) == Tag::Comma));
    items > 0 && matches!(last.word_at(0), "and" | "or") && item(last.after(1)) > 0
}

/// Each whole noun phrase in `tokens`, with the tokens before it.
pub fn all(tokens: &[Token]) -> Vec<(&[Token], &[Token])> {
    each(tokens, whole)
}

/// Each simple noun phrase in `tokens`, with the tokens before it.
pub fn each_simple(tokens: &[Token]) -> Vec<(&[Token], &[Token])> {
    each(tokens, simple)
}

fn each(tokens: &[Token], phrase_at: fn(&[Token]) -> &[Token]) -> Vec<(&[Token], &[Token])> {
    let mut found = Vec::new();
    let mut start = 0;
    while start < tokens.len() {
        let phrase = phrase_at(tokens.after(start));
        if !phrase.is_empty() {
            found.push((tokens.before(start), phrase));
        }
        start += phrase.len().max(1);
    }
    found
}

pub fn head(phrase: &[Token]) -> Option<&Token> {
    simple(phrase).iter().rfind(|token| token.tag == Tag::Noun)
}

pub fn is_plural(phrase: &[Token]) -> bool {
    let first = simple(phrase);
    let is_pair = phrase.word_at(first.len()) == "and" || continues_list(phrase.after(first.len()));
    match head(phrase) {
        Some(head) => is_pair || head.is_plural() && !matches!(phrase.word_at(0), "a" | "an" | "each" | "every"),
        None => matches!(
            phrase.word_at(0),
            "you" | "we" | "they" | "these" | "those" | "i" | "both" | "many" | "some" | "all"
        ),
    }
}

pub fn without_article(phrase: &[Token]) -> &[Token] {
    phrase.after(phrase.before(1).run_of(Token::is_article))
}

/// A simple noun phrase without its determiners and numbers: the "red cells" of "all the red cells".
pub fn core(phrase: &[Token]) -> &[Token] {
    let phrase = simple(phrase);
    phrase.after(phrase.run_of(|token| matches!(token.tag, Tag::Determiner | Tag::Number)))
}

/// Whether it names nothing in particular: "the process", "other things".
pub fn is_vague(phrase: &[Token]) -> bool {
    phrase.iter().all(|token| {
        token.stem.is_none()
            || token.tag == Tag::Number
            || token.entry.is_any(&[Class::Vague, Class::Relational, Class::Opinion])
    })
}

/// Whether it names a kind so wide that most things of a lesson may belong to it: "an organism", "the data".
pub fn is_broad(phrase: &[Token]) -> bool {
    matches!(core(phrase), [only] if only.is(Class::Broad))
}

/// Whether the head of one is inside the other, as in "a rock" and "rock salt", or in `$name` and `${name}`.
pub fn may_be_same(one: &[Token], other: &[Token]) -> bool {
    let letters = |word: &Token| {
        let letters: String =
            word.text.chars().take_while(|c| !['<', '('].contains(c)).filter(|c| c.is_alphanumeric()).collect();
        letters.trim_end_matches('s').to_lowercase()
    };
    let is_inside = |head: &Token, phrase: &[Token]| {
        let head = letters(head).trim_end_matches("er").to_owned();
        let has_head = |word: &Token| {
            head.len() > 2 && letters(word).contains(&head) || word.text.split(' ').any(|part| part == head)
        };
        core(phrase).iter().any(has_head)
    };
    let heads = head(one).zip(head(other));
    heads.is_some_and(|(a, b)| a.stem != b.stem && (is_inside(a, other) || is_inside(b, one)))
}

/// Whether the phrase after `before` hangs on an earlier noun, as "the sky" does in "a layer of gas in the sky".
pub fn is_attached(before: &[Token]) -> bool {
    matches!(before, [.., noun, preposition] if noun.tag == Tag::Noun && preposition.tag == Tag::Preposition)
}

/// Whether it picks out only some of a kind, or one that the text met before: "many cells", "the other side".
pub fn is_partial(phrase: &[Token]) -> bool {
    let phrase = simple(phrase);
    phrase.has_class(Class::Relational)
        || phrase.has_word(&["some", "many", "most", "few", "several", "any", "much", "no", "one"])
}
