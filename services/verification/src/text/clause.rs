//! Splits a message into clauses, at punctuation and at words such as "because" and "no wait".

use std::{
    ops::Range,
    sync::{Arc, LazyLock},
};

use super::{Kind, Phrasebook, Phrases, Token, framed, words};

#[derive(Debug)]
pub struct Clause<'a> {
    /// Where `tokens` lie in the message.
    pub span: Range<usize>,
    pub tokens: &'a [Token],
    pub link: Link,
    pub has_question_mark: bool,
}

/// How a clause bears on the ones before it, from the weakest bearing to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    Continues,
    /// "because …"
    Explains,
    /// "so …", "actually …": an answer here replaces an earlier one.
    Concludes,
    /// "no wait …": an earlier answer is void, whatever follows.
    Retracts,
}

static CONNECTIVES: LazyLock<[(Link, Arc<Phrases>); 4]> = LazyLock::new(|| {
    let book = Phrasebook::parse(include_str!("../../data/connectives.txt"));
    [
        (Link::Continues, book.list("continues")),
        (Link::Explains, book.list("explains")),
        (Link::Concludes, book.list("concludes")),
        (Link::Retracts, book.list("retracts")),
    ]
});

impl<'a> Clause<'a> {
    /// The clause as phrases are matched against it.
    pub fn words(&self) -> Vec<&'a str> {
        framed(self.tokens.iter().filter(|token| token.has_meaning()).map(|token| token.word.as_str()))
    }
}

/// No clause ends inside one of the spans to `keep_whole`, which are in order and do not overlap.
/// The last clause may be empty, to carry the link of a message that ends in "no wait".
pub fn clauses(message: &[Token], keep_whole: impl IntoIterator<Item = Range<usize>>) -> Vec<Clause<'_>> {
    let words = words(message);
    let mut keep_whole = keep_whole.into_iter().peekable();
    let mut clauses = Vec::new();
    let (mut start, mut at, mut link) = (0, 0, Link::Continues);
    let mut has_content = false;
    let clause = |span: Range<usize>, link| Clause {
        tokens: message.get(span.clone()).unwrap_or_default(),
        has_question_mark: words.get(span.end).is_some_and(|word| word.starts_with('?')),
        span,
        link,
    };
    while let Some(token) = message.get(at) {
        if let Some(span) = keep_whole.next_if(|span| span.start == at) {
            (at, has_content) = (span.end, true);
            continue;
        }
        let free = at..keep_whole.peek().map_or(message.len(), |span| span.start);
        let pause = (token.kind == Kind::Pause).then_some((1, Link::Continues));
        let Some((length, next_link)) = pause.or_else(|| connective(words.get(free)?)) else {
            (at, has_content) = (at + 1, has_content || token.has_meaning());
            continue;
        };
        if has_content {
            clauses.push(clause(start..at, link));
            link = Link::Continues;
        }
        (start, at, link, has_content) = (at + length, at + length, link.max(next_link), false);
    }
    if has_content || link == Link::Retracts {
        clauses.push(clause(start..at, link));
    }
    clauses
}

fn connective(words: &[&str]) -> Option<(usize, Link)> {
    CONNECTIVES.iter().filter_map(|(link, phrases)| Some((phrases.longest_at(words)?, *link))).max()
}
