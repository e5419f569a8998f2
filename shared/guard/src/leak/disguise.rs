//! The ways in which a text can be read.

use crate::{glyphs, lexicon::Patterns};

static SPELT_OUT: Patterns = Patterns::named("spelt out");
static MIXED_DIGITS: Patterns = Patterns::named("mixed digits");
static UNSEEN_MARKS: Patterns = Patterns::named("unseen marks");

/// The text as written and, if that differs, with "t w o", "1O" and "1**2**" made whole.
pub fn readings(text: &str) -> Vec<String> {
    let written = glyphs::fold(text).replace('`', "");
    let whole = rewrite(&written, &UNSEEN_MARKS, |_| None);
    let whole = rewrite(&whole, &SPELT_OUT, |glyph| glyph.is_alphanumeric().then_some(glyph));
    let whole = rewrite(&whole, &MIXED_DIGITS, |glyph| match glyph {
        'O' | 'o' => Some('0'),
        'I' | 'l' => Some('1'),
        _ => Some(glyph),
    });
    let mut readings = vec![written, whole];
    readings.dedup();
    readings
}

fn rewrite(text: &str, patterns: &Patterns, change: impl Fn(char) -> Option<char>) -> String {
    let (mut rewritten, mut resume) = (String::new(), 0);
    for range in patterns.find(text) {
        rewritten.extend(text.get(resume..range.start));
        resume = range.end;
        rewritten.extend(text.get(range).unwrap_or_default().chars().filter_map(&change));
    }
    rewritten + text.get(resume..).unwrap_or_default()
}
