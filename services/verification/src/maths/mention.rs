//! The pieces of maths in a text, and where they lie among its tokens.

use std::ops::Range;

use meno_maths::{ExpressionKey, Form, Locale, Notation, NumericKey, Quantity, Statement};

use super::{numbers, statements, vocabulary::VOCABULARY};
use crate::text::{END, Kind, Token, append_tokens};

/// How maths is read. It knows what kind of answer is wanted, and never compares anything with the key.
pub struct Reader<'k> {
    pub locale: Locale,
    /// Where an expression is wanted: the key says which letters are variables, and whether a list is one answer.
    pub algebra: Option<&'k ExpressionKey>,
    /// The unit that a number is wanted in, or nothing.
    pub unit: &'k str,
}

#[derive(Debug, Clone)]
pub enum Maths {
    Number(Quantity),
    Statement(Statement),
    /// Malformed, too big, or algebra where a number is wanted.
    Unreadable,
}

#[derive(Debug)]
pub struct Mention<'t> {
    pub span: Range<usize>,
    pub text: &'t str,
    pub maths: Maths,
}

impl Reader<'_> {
    /// The maths in `text`, in order, with the bytes that each piece takes.
    pub(super) fn scan(&self, text: &str) -> Vec<(Range<usize>, Maths)> {
        let found = match self.algebra {
            Some(key) => statements::scan(text, key, self),
            None => numbers::scan(text, self.locale),
        };
        found.unwrap_or_else(|| vec![(0..text.len(), Maths::Unreadable)])
    }

    /// Whether an answer may come in parts, as it may for a list, a set, a point or a "±".
    pub(super) fn wants_list(&self) -> bool {
        self.algebra
            .map(ExpressionKey::statement)
            .is_some_and(|key| key.item_count() > 1 || key.to_string().contains([',', '±']))
    }

    /// Whether two mentions are one answer in two forms, as "3/4" and "0.75" are.
    pub(super) fn agree(&self, a: &Mention, b: &Mention) -> bool {
        let rounds_to = |exact: &Quantity, other: &Quantity| {
            let asked = NumericKey::new("1", self.unit, "", Form::Any).ok();
            let exact = asked.as_ref().and_then(|asked| asked.known_error(&asked.value_of(exact)?.to_string()).ok());
            exact.is_some_and(|exact| exact.matches(other))
        };
        match (&a.maths, &b.maths) {
            _ if a.text == b.text => true,
            (Maths::Number(a), Maths::Number(b)) => rounds_to(a, b) || rounds_to(b, a),
            (Maths::Statement(a), Maths::Statement(b)) => {
                ExpressionKey::new(&a.to_string(), Form::Any).is_ok_and(|a| a.matches(b))
            }
            _ => false,
        }
    }
}

impl Mention<'_> {
    /// The same for every mention of one value, whatever its unit. A sum left undone has not named its result.
    pub fn name(&self) -> String {
        match &self.maths {
            Maths::Number(quantity) if !self.is_unfinished() => quantity.value().to_string(),
            Maths::Statement(statement) => statement.to_string(),
            _ => self.text.to_owned(),
        }
    }

    /// `None` where it is more than a number, so that the sign could belong to any part.
    fn as_negative(&self, locale: Locale) -> Option<Quantity> {
        match &self.maths {
            _ if self.is_unfinished() => None,
            Maths::Number(quantity) if quantity.value().is_negative() => Some(quantity.clone()),
            Maths::Number(_) => Quantity::parse(&format!("negative {}", self.text), locale).ok(),
            _ => None,
        }
    }

    pub fn is_statement(&self) -> bool {
        matches!(self.maths, Maths::Statement(_))
    }

    /// Whether it is more than a number, and so can be nothing but maths.
    pub fn is_symbolic(&self) -> bool {
        self.is_unfinished() || matches!(&self.maths, Maths::Statement(statement) if statement.value().is_none())
    }

    /// Whether there is work left in it, as in "-3 + 5".
    pub fn is_unfinished(&self) -> bool {
        match &self.maths {
            Maths::Number(quantity) => quantity.notation() == Notation::Calculation,
            Maths::Statement(_) => false,
            Maths::Unreadable => true,
        }
    }
}

/// The tokens of `text`, and its mentions, without the numbers that are figures of speech ("this one", "one sec").
pub fn find<'t>(reader: &Reader, text: &'t str, is_about_time: bool) -> (Vec<Token>, Vec<Mention<'t>>) {
    let (mut tokens, mut mentions, mut read_to) = (Vec::new(), Vec::new(), 0);
    for (bytes, maths) in reader.scan(text) {
        append_tokens(&mut tokens, text.get(read_to..bytes.start).unwrap_or_default());
        let (start, written) = (tokens.len(), text.get(bytes.clone()).unwrap_or_default());
        append_tokens(&mut tokens, written);
        mentions.push(Mention { span: start..tokens.len(), text: written, maths });
        read_to = bytes.end;
    }
    append_tokens(&mut tokens, text.get(read_to..).unwrap_or_default());

    let words = with_ends(&tokens);
    let mut idioms = vec![VOCABULARY.idiom.cover(&words)];
    idioms.extend((!is_about_time).then(|| VOCABULARY.stalling.cover(&words)));
    let is_within = |span: &Range<usize>, idiom: &[bool]| idiom.get(span.clone()).is_none_or(|at| !at.contains(&false));
    mentions.retain(|mention| !idioms.iter().any(|idiom| is_within(&mention.span, idiom)));
    read_late_signs(&mut mentions, &words, reader.locale);
    (tokens, mentions)
}

/// The words, with the mark that `$` matches for each pause and at the end. A colon ends nothing.
fn with_ends(tokens: &[Token]) -> Vec<&str> {
    let is_end = |token: &Token| token.kind == Kind::Pause && token.word != ":";
    tokens.iter().map(|token| if is_end(token) { END } else { &token.word }).chain([END]).collect()
}

/// Takes a sign that follows its number into the mention: "2 but negative", "2 to the left of zero".
fn read_late_signs(mentions: &mut Vec<Mention>, words: &[&str], locale: Locale) {
    let mut read_to = 0;
    mentions.retain_mut(|mention| {
        if mention.span.start < read_to {
            return false;
        }
        let after = words.get(mention.span.end..).unwrap_or_default();
        if let Some(sign) = VOCABULARY.negates.longest_at(after).and_then(|length| after.get(..length)) {
            mention.span.end += sign.strip_suffix(&[END]).unwrap_or(sign).len();
            mention.maths = mention.as_negative(locale).map_or(Maths::Unreadable, Maths::Number);
        }
        read_to = mention.span.end;
        true
    });
}
