//! Finding phrases, and the operands in them, in a problem's prose.

use std::collections::BTreeSet;

use meno_maths::{Bindings, Locale, Number, Quantity};

use super::{rules::is_name, written::Compile};

/// How many words and signs "..." may stand for.
const MAX_GAP: usize = 12;

#[derive(Debug, Clone, PartialEq)]
enum Token {
    /// A word in lower case, or one sign.
    Word(String),
    Number(Number),
}

/// Text as words, signs and numbers.
#[derive(Debug, Clone)]
pub struct Prose(Vec<Token>);

impl Prose {
    pub fn new(text: &str) -> Self {
        let mut tokens = Vec::new();
        let mut rest = text;
        let mut follows_term = false;
        while let Some(first) = rest.chars().next() {
            let number = starts_number(rest, follows_term).then(|| number_at(rest)).flatten();
            let length = match &number {
                Some((_, length)) => *length,
                None if first.is_alphabetic() => rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()),
                None => first.len_utf8(),
            };
            let Some((taken, after)) = rest.split_at_checked(length) else { break };
            match number {
                Some((value, _)) => tokens.push(Token::Number(value)),
                None if first.is_whitespace() || first == '\\' => {}
                None => tokens.push(Token::Word(taken.to_lowercase().replace('−', "-"))),
            }
            follows_term = taken.ends_with(|c: char| c.is_alphanumeric() || c == ')');
            rest = after;
        }
        Self(tokens)
    }

    /// Whether the phrase is here, in whole words.
    pub fn has(&self, phrase: &str) -> bool {
        let phrase = Self::new(phrase).0;
        !phrase.is_empty() && self.0.windows(phrase.len()).any(|window| window == phrase)
    }

    pub fn numbers(&self) -> impl Iterator<Item = &Number> {
        self.0.iter().filter_map(|token| if let Token::Number(number) = token { Some(number) } else { None })
    }
}

/// A minus is a number's own only where it touches the digits, and does not follow another term.
fn starts_number(text: &str, follows_term: bool) -> bool {
    let unsigned = text.strip_prefix(['-', '−']).filter(|_| !follows_term).unwrap_or(text);
    let digits = unsigned.strip_prefix('.').filter(|_| !follows_term).unwrap_or(unsigned);
    digits.starts_with(|c: char| c.is_ascii_digit())
}

/// The number that starts the text, and its length without any unit, which a phrase may want to name.
fn number_at(text: &str) -> Option<(Number, usize)> {
    let (quantity, length) = Quantity::read_prefix(text, Locale::default())?;
    let digits = text.get(..length)?.trim_end_matches(|c: char| !c.is_numeric());
    Some((quantity.value().clone(), digits.len())).filter(|_| !digits.is_empty())
}

/// Phrases separated by "|", any one of which will do: "{l} ... long | length ... {l}".
#[derive(Debug, Clone)]
pub struct Wording(Vec<Phrase>);

/// The runs that "..." separates.
#[derive(Debug, Clone)]
struct Phrase(Vec<Vec<Part>>);

#[derive(Debug, Clone)]
enum Part {
    Literal(Token),
    Operand(String),
}

impl Compile for Wording {
    fn compile(text: &str) -> Result<Self, String> {
        let phrase = |phrase: &str| phrase.split("...").map(run).collect::<Result<_, _>>().map(Phrase);
        let wording = Self(text.split('|').map(phrase).collect::<Result<_, _>>()?);
        let operands = wording.operands();
        if wording.0.iter().any(|phrase| phrase.operands() != operands) {
            return Err("each phrase between the bars must name the same operands".to_owned());
        }
        Ok(wording)
    }
}

fn run(text: &str) -> Result<Vec<Part>, String> {
    let literals = |text: &str| Prose::new(text).0.into_iter().map(Part::Literal);
    let mut pieces = text.split('{');
    let mut parts: Vec<_> = literals(pieces.next().unwrap_or_default()).collect();
    for piece in pieces {
        let hole = piece.split_once('}').filter(|(name, _)| is_name(name));
        let (name, after) = hole.ok_or("a hole in a phrase holds one name, as in {length}")?;
        parts.push(Part::Operand(name.to_owned()));
        parts.extend(literals(after));
    }
    if parts.is_empty() { Err("\"|\" and \"...\" need words on both sides".to_owned()) } else { Ok(parts) }
}

impl Wording {
    pub fn operands(&self) -> BTreeSet<&str> {
        self.0.first().map(Phrase::operands).unwrap_or_default()
    }

    /// A quick test on lower-case text, which spares most questions from being read as prose.
    pub fn could_be_in(&self, lower_case: &str) -> bool {
        let is_missing = |part: &Part| matches!(part, Part::Literal(Token::Word(word)) if !lower_case.contains(word));
        self.0.iter().any(|phrase| !phrase.0.iter().flatten().any(is_missing))
    }

    /// The operands of the first phrase that is found.
    pub fn bind(&self, prose: &Prose) -> Option<Bindings> {
        self.0.iter().find_map(|phrase| (0..prose.0.len()).find_map(|start| phrase.bind(prose.0.get(start..)?)))
    }
}

impl Phrase {
    fn operands(&self) -> BTreeSet<&str> {
        let parts = self.0.iter().flatten();
        parts.filter_map(|part| if let Part::Operand(name) = part { Some(name.as_str()) } else { None }).collect()
    }

    /// A gap is as short as it can be, and never holds a number.
    fn bind(&self, mut tokens: &[Token]) -> Option<Bindings> {
        let mut bindings = Bindings::new();
        let mut max_gap = 0;
        for run in &self.0 {
            let words = tokens.iter().take(max_gap).take_while(|token| matches!(token, Token::Word(_))).count();
            let found = (0..=words).filter_map(|gap| tokens.get(gap..)).find(|tokens| starts_with(tokens, run))?;
            for pair in run.iter().zip(found) {
                if let (Part::Operand(name), Token::Number(value)) = pair {
                    bindings.insert(name.clone(), value.clone());
                }
            }
            tokens = found.get(run.len()..)?;
            max_gap = MAX_GAP;
        }
        Some(bindings)
    }
}

fn starts_with(tokens: &[Token], run: &[Part]) -> bool {
    tokens.len() >= run.len()
        && run.iter().zip(tokens).all(|(part, token)| match part {
            Part::Literal(literal) => literal == token,
            Part::Operand(_) => matches!(token, Token::Number(_)),
        })
}
