//! Splits a message into clauses, at punctuation and at words such as "because" and "no wait".

use std::{
    iter,
    ops::Range,
    sync::{Arc, LazyLock},
};

use super::{Kind, Phrasebook, Phrases, Token, framed, meaning, words};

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

struct Connectives {
    links: [(Link, Arc<Phrases>); 4],
    inseparable: Arc<Phrases>,
}

static CONNECTIVES: LazyLock<Connectives> = LazyLock::new(|| {
    let book = Phrasebook::parse(include_str!("../../data/connectives.txt"));
    Connectives {
        links: [
            (Link::Continues, book.list("continues")),
            (Link::Explains, book.list("explains")),
            (Link::Concludes, book.list("concludes")),
            (Link::Retracts, book.list("retracts")),
        ],
        inseparable: book.list("inseparable"),
    }
});

impl<'a> Clause<'a> {
    /// The clause as phrases are matched against it.
    pub fn words(&self) -> Vec<&'a str> {
        framed(meaning(self.tokens))
    }
}

/// No clause ends inside one of the spans to `keep_whole`, which are in order and do not overlap.
/// The last clause may be empty, to carry the link of a message that ends in "no wait".
pub fn clauses(message: &[Token], keep_whole: impl Iterator<Item = Range<usize>> + Clone) -> Vec<Clause<'_>> {
    let mut keep_whole = keep_whole.peekable();
    let breaks = breaks(message, keep_whole.clone());
    let mut clauses = Vec::new();
    let (mut start, mut link) = (0, Link::Continues);
    for (gap, next_link) in breaks.into_iter().chain([(message.len()..message.len(), Link::Continues)]) {
        let tokens = message.get(start..gap.start).unwrap_or_default();
        let kept = iter::from_fn(|| keep_whole.next_if(|span| span.start < gap.start)).count();
        let is_last_word = gap.is_empty() && link == Link::Retracts;
        if kept > 0 || tokens.iter().any(Token::has_meaning) || is_last_word {
            let has_question_mark = message.get(gap.start).is_some_and(|token| token.word.starts_with('?'));
            clauses.push(Clause { span: start..gap.start, tokens, link, has_question_mark });
            link = Link::Continues;
        }
        (start, link) = (gap.end, link.max(next_link));
    }
    clauses
}

/// The pauses and connectives that lie outside `keep_whole`.
fn breaks(message: &[Token], keep_whole: impl Iterator<Item = Range<usize>>) -> Vec<(Range<usize>, Link)> {
    let words = words(message);
    let inseparable = CONNECTIVES.inseparable.cover(&words);
    let mut breaks = Vec::new();
    let mut at = 0;
    for kept in keep_whole.chain(iter::once(message.len()..message.len())) {
        while let Some(free @ [_, ..]) = words.get(at..kept.start) {
            let found = match (message.get(at), inseparable.get(at)) {
                (Some(Token { kind: Kind::Pause, .. }), _) => Some((1, Link::Continues)),
                (_, Some(false)) => connective(free),
                _ => None,
            };
            breaks.extend(found.map(|(length, link)| (at..at + length, link)));
            at += found.map_or(1, |(length, _)| length);
        }
        at = kept.end;
    }
    breaks
}

fn connective(words: &[&str]) -> Option<(usize, Link)> {
    CONNECTIVES.links.iter().filter_map(|(link, phrases)| Some((phrases.longest_at(words)?, *link))).max()
}
