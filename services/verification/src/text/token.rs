//! Splits text into words, numbers and marks.

use std::iter::repeat_n;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::spelling::respell;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    /// As typed, but for Unicode compatibility forms. The words of a contraction each carry all of it.
    pub typed: String,
    /// In lower case and standard spelling.
    pub word: String,
    pub kind: Kind,
    /// Whether white space, or the start of the text, comes before it.
    pub spaced: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A word or a number.
    Word,
    /// Changes what its neighbours mean, like the `&` of `&str`.
    Symbol,
    /// Ends a clause.
    Pause,
    /// Quotation marks, emphasis, emoji and the like.
    Decoration,
}

impl Token {
    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is_number(&self) -> bool {
        self.is_word() && self.word.chars().all(|c| c.is_ascii_digit() || "-.".contains(c))
    }

    /// Whether it is part of what is said, rather than of how it is punctuated.
    pub fn has_meaning(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Symbol)
    }
}

/// Text with nothing visible in it has no tokens.
pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    append_tokens(&mut tokens, text);
    tokens
}

/// Tokenizes a text piece by piece, for a caller that needs to know where the pieces lie.
pub fn append_tokens(tokens: &mut Vec<Token>, text: &str) {
    // ASCII has no other forms, and looking for them is slow.
    let mut chars: Vec<char> = if text.is_ascii() { text.chars().collect() } else { text.nfkc().map(plain).collect() };
    chars.retain(|&c| !is_invisible(c));
    let mut rest = chars.as_slice();
    let mut spaced = true;
    while let Some(&first) = rest.first() {
        let follows_word = !spaced && tokens.last().is_some_and(Token::is_word);
        let (run, after) = rest.split_at(token_length(rest, follows_word));
        rest = after;
        if run.iter().any(|c| c.is_alphanumeric()) && !is_emoticon(run) {
            let typed: String = run.iter().collect();
            let words = if typed.contains(',') { respell(&typed.replace(',', "")) } else { respell(&typed) };
            let each = words.len();
            let words = words.into_iter().zip(repeat_n(typed, each));
            tokens.extend(words.map(|(word, typed)| Token { typed, word, kind: Kind::Word, spaced }));
        } else if !first.is_whitespace() || (first == '\n' && !tokens.is_empty()) {
            let typed: String = run.iter().collect();
            tokens.push(Token { word: typed.clone(), typed, kind: mark_kind(run, spaced, after), spaced });
        }
        spaced = first.is_whitespace();
    }
}

/// The length of the word, number, emoticon or repeated mark that `chars` starts with.
fn token_length(chars: &[char], follows_word: bool) -> usize {
    match chars {
        ['0'..='9', ..] => number_length(chars),
        [first, ..] if first.is_alphanumeric() => word_length(chars),
        ['-' | '.', '0'..='9', ..] if !follows_word => number_length(chars),
        _ if !follows_word && is_emoticon(chars) => 2,
        _ => chars.chunk_by(|a, b| a == b && !"()[]".contains(*a)).next().map_or(0, <[char]>::len),
    }
}

fn word_length(chars: &[char]) -> usize {
    length_while(chars, |rest| match rest {
        ['\'' | '_', next, ..] => next.is_alphanumeric(),
        _ => rest.first().is_some_and(|&c| c.is_alphanumeric() || is_combining_mark(c)),
    })
}

/// "1,000.5" and "2nd" are one token each, and "5cm" is two.
fn number_length(chars: &[char]) -> usize {
    let digits = length_while(chars, |rest| {
        matches!(rest, ['0'..='9', ..] | ['.', '0'..='9', ..] | [',', '0'..='9', '0'..='9', '0'..='9', ..])
    });
    let suffix: String = chars.iter().skip(digits).take_while(|c| c.is_alphabetic()).collect();
    let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|ordinal| suffix.eq_ignore_ascii_case(ordinal));
    if is_ordinal { digits + suffix.len() } else { digits }
}

/// The first character, and then as many as `continues` accepts, given the text from each.
fn length_while(chars: &[char], continues: impl Fn(&[char]) -> bool) -> usize {
    (1..chars.len()).find(|&at| !chars.get(at..).is_some_and(&continues)).unwrap_or(chars.len())
}

/// The mouth of ":D" is not option D.
fn is_emoticon(chars: &[char]) -> bool {
    matches!(chars, [':' | ';', 'D' | 'P' | 'p' | '3' | '/', ..]) && chars.get(2).is_none_or(|c| c.is_whitespace())
}

fn mark_kind(run: &[char], spaced: bool, after: &[char]) -> Kind {
    let joins = !spaced && after.first().is_some_and(|c| c.is_alphanumeric());
    let before_initial = joins && after.get(1).is_none_or(|c| !c.is_alphanumeric());
    match run {
        ['-'] if joins => Kind::Decoration,
        ['.'] if before_initial => Kind::Symbol,
        ['(' | '*' | '^'] | [':', ':'] if joins => Kind::Symbol,
        ['!'] if spaced && after.first().is_some_and(|c| *c == '=' || c.is_alphanumeric()) => Kind::Symbol,
        [mark, ..] if ".,;:!?()-—。、\n".contains(*mark) => Kind::Pause,
        [mark, ..] if r"&/+=<>%|\@×÷≠√¬".contains(*mark) => Kind::Symbol,
        _ => Kind::Decoration,
    }
}

fn plain(c: char) -> char {
    match c {
        '‘' | '’' | 'ʼ' => '\'',
        '−' | '–' | '‐' => '-',
        '⁄' => '/',
        '🅰' => 'A',
        '🅱' => 'B',
        _ => c,
    }
}

/// Control characters, and the joiners, direction marks, fillers and selectors that draw nothing.
pub fn is_invisible(c: char) -> bool {
    (c.is_control() && !c.is_whitespace())
        || matches!(c, '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{2800}' | '\u{FEFF}')
        || matches!(c, '\u{17B4}'..='\u{17B5}' | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}')
        || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}')
        || matches!(c, '\u{FFF9}'..='\u{FFFC}' | '\u{E0000}'..='\u{E0FFF}')
}
