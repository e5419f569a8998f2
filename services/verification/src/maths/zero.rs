//! Zero said without a number: "none", "nothing left", "no apples".

use std::ops::Range;

use meno_maths::{Number, Quantity};

use super::{
    mention::{Maths, Mention},
    question::Question,
    vocabulary::VOCABULARY,
};
use crate::text::{Clause, Token, clauses};

/// Only before any other maths, since "4, none left" gives 4, and only of an amount, since no solution is not x = 0.
pub fn find(tokens: &[Token], mentions: &[Mention], question: &Question) -> Option<Mention<'static>> {
    let first_maths = mentions.first().map_or(tokens.len(), |mention| mention.span.start);
    let has_cue = tokens.iter().take(first_maths).any(|token| VOCABULARY.absent.has(&token.word));
    if !has_cue || !question.asks_for_amount() {
        return None;
    }
    let is_zero = |clause: &Clause| {
        let words = clause.words();
        let is_none_of_it = |span: Range<usize>| question.shares_word(words.get(span).unwrap_or_default());
        VOCABULARY.none.occur_in(&words)
            || (VOCABULARY.none_of.occur_in(&words) && VOCABULARY.lacking.find(&words).any(is_none_of_it))
    };
    let clauses = clauses(tokens, mentions.iter().map(|mention| mention.span.clone()));
    let clause = clauses.into_iter().take_while(|clause| clause.span.end <= first_maths).find(is_zero)?;
    Some(Mention { span: clause.span, text: "0", maths: Maths::Number(Quantity::from(Number::from(0))) })
}
