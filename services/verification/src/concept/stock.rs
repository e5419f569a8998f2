//! Answers that many keys have, and that no author should need to list the synonyms of: yes, no, and "no solution".
//!
//! Each way of giving one is replaced by a marker, in the key and the message alike, which is then a keyword like any
//! other. So the "no" of "it has no factors" stays an ordinary word.

use std::sync::{Arc, LazyLock};

use super::{vocabulary::VOCABULARY, word::content};
use crate::text::{Kind, Phrasebook, Phrases, Token, meaning, words};

const YES: &str = "<yes>";
const NO: &str = "<no>";

pub struct Stock {
    marker: &'static str,
    pub name: &'static str,
    phrases: Arc<Phrases>,
    alone: Arc<Phrases>,
}

/// Two answers that rule each other out.
pub type Pair = [Stock; 2];

struct Rules {
    pairs: [Pair; 2],
    echo: Arc<Phrases>,
    denying_echo: Arc<Phrases>,
    opener: Arc<Phrases>,
    closer: Arc<Phrases>,
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let book = Phrasebook::parse(include_str!("../../data/stock_answers.txt"));
    let stock = |marker, name, list: &str| Stock {
        marker,
        name,
        phrases: book.list(list),
        alone: book.list(&format!("{list}_alone")),
    };
    Rules {
        pairs: [
            [stock(YES, "yes", "yes"), stock(NO, "no", "no")],
            [stock("<none>", "no solution", "no_solution"), stock("<any>", "all real numbers", "any_solution")],
        ],
        echo: book.list("echo"),
        denying_echo: book.list("denying_echo"),
        opener: book.list("opener"),
        closer: book.list("closer"),
    }
});

/// The pair that a right answer belongs to, or opens with, as "No, it is 3 × 3" does.
pub fn pair_of(answer: &[Token]) -> Option<&'static Pair> {
    RULES.pairs.iter().find(|pair| pair.iter().any(|stock| stock.opens(answer)))
}

impl Stock {
    pub fn is(&self, answer: &[Token]) -> bool {
        let said = answer.iter().filter(|token| token.kind != Kind::Pause);
        let said: Vec<&str> = said.map(|token| token.word.as_str()).collect();
        self.phrases.longest_at(&said) == Some(said.len())
    }

    pub fn opens(&self, answer: &[Token]) -> bool {
        answer.split(|token| token.kind == Kind::Pause).next().is_some_and(|opening| self.is(opening))
    }

    pub fn token(&self) -> Token {
        marker(self.marker)
    }
}

/// The message with a marker for each of the pair's answers that it gives.
pub fn marked(pair: &Pair, question: &[Token], message: &[Token]) -> Vec<Token> {
    // After "Isn't 9 prime?", "it is" and "yes" may differ.
    let may_echo = pair.iter().any(|stock| stock.marker == YES) && !VOCABULARY.denial.occur_in(&meaning(question));
    if may_echo && let Some(answer) = said_back(question, message) {
        return vec![marker(answer)];
    }
    let said = words(message);
    let in_idiom = VOCABULARY.idiom.cover(&said);
    let mut marked: Vec<Token> = Vec::new();
    let (mut at, mut is_opening) = (0, true);
    while let Some((token, rest)) = message.get(at).zip(said.get(at..)) {
        let closes = |length: usize| is_close(pair, message.get(at + length), rest.get(length..).unwrap_or_default());
        let mut alone: Vec<_> = pair.iter().map(|stock| (stock.alone.longest_at(rest), stock.marker)).collect();
        if may_echo {
            alone.extend([(RULES.echo.longest_at(rest), YES), (RULES.denying_echo.longest_at(rest), NO)]);
            alone.push((is_short_yes(token, rest).then_some(1), YES));
        }
        let alone = alone.into_iter().filter(|(length, _)| is_opening && length.is_some_and(closes));
        let plain = pair.iter().map(|stock| (stock.phrases.longest_at(rest), stock.marker));
        let plain = plain.filter(|(length, _)| length.is_some_and(|length| is_opening || length > 1 || closes(length)));
        let found = alone.chain(plain).max().filter(|_| in_idiom.get(at) != Some(&true));
        if let Some((Some(length), answer)) = found {
            marked.push(marker(answer));
            (at, is_opening) = (at + length, true);
        } else {
            marked.push(token.clone());
            (at, is_opening) = (at + 1, !token.has_meaning() || RULES.opener.has(&token.word));
        }
    }
    marked
}

fn is_close(pair: &Pair, next: Option<&Token>, rest: &[&str]) -> bool {
    let is_answer = |stock: &Stock| stock.phrases.longest_at(rest).is_some() && rest.len() == 1;
    let is_initial = rest.first().is_some_and(|word| ["why", "n", "t", "f"].contains(word)) && rest.len() == 1;
    next.is_none_or(|next| !next.has_meaning() || RULES.closer.has(&next.word))
        || is_initial
        || pair.iter().any(is_answer)
}

/// Anywhere else "y" is "why", and "ya" is "you".
fn is_short_yes(token: &Token, rest: &[&str]) -> bool {
    ["y", "ya"].iter().any(|short| token.typed.eq_ignore_ascii_case(short))
        && !rest.get(1).is_some_and(|next| next.starts_with('?'))
}

/// "It is not prime", to "Is 9 prime?".
fn said_back(question: &[Token], message: &[Token]) -> Option<&'static str> {
    let is_asking = |tokens: &[Token]| tokens.first().is_some_and(|first| VOCABULARY.auxiliary.has(&first.word));
    let is_plain = is_asking(question) && !is_asking(message) && !words(message).contains(&"yes");
    let asked: Vec<String> = content(question).into_iter().map(|word| word.text).collect();
    let (denials, said): (Vec<String>, _) =
        content(message).into_iter().map(|word| word.text).partition(|word| word == "not");
    let is_echo = !said.is_empty() && (said == asked || asked.get(1..) == Some(&said));
    let answer = [YES, NO].get(denials.len()).copied();
    answer.filter(|_| is_plain && is_echo)
}

fn marker(word: &str) -> Token {
    Token { typed: word.into(), word: word.into(), kind: Kind::Word, spaced: true }
}
