//! Characters that hide, or pass for others.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::Violation;

/// Cyrillic, Greek and small capitals, above the Latin letters that they pass for.
const LOOKALIKES: [&str; 2] = [
    "аеорсухіјѕһԁԝӏАВЕКМНОРСТХІЅοινυΑΒΕΖΗΙΚΜΝΟΡΤΥΧıɡᴀʙᴄᴅᴇꜰɢʜɪᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏ",
    "aeopcyxijshdwlABEKMHOPCTXISoivuABEZHIKMNOPTYXigabcdefghiklmnoprstuvwy",
];

/// Refuses what cannot be seen, emoji, and scripts that the material does not use and so no rule here can read.
pub fn check(text: &str, material: &str) -> Result<(), Violation> {
    for glyph in text.chars().filter(|glyph| !glyph.is_ascii_graphic() && !matches!(glyph, ' ' | '\n' | '\r' | '\t')) {
        Violation::Characters.when(glyph.is_control() || matches!(glyph, '\u{E000}'..='\u{F8FF}'))?;
        if !material.contains(glyph) {
            Violation::Verdict.when(is_emoji(glyph))?;
            Violation::Characters.when(is_invisible(glyph) || !is_ordinary(glyph))?;
        }
    }
    Ok(())
}

/// The text as a reader would take it, in the plainest characters. Powers and fraction signs are kept.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for glyph in text.chars() {
        match glyph {
            _ if glyph.is_whitespace() => folded.push(if glyph == '\n' { glyph } else { ' ' }),
            _ if glyph.is_control() => {}
            _ if glyph.is_ascii() => folded.push(glyph),
            _ if is_invisible(glyph) || is_combining_mark(glyph) => {}
            '‘' | '’' | 'ʼ' => folded.push('\''),
            '“' | '”' => folded.push('"'),
            '‐'..='–' | '−' => folded.push('-'),
            '—' => folded.push_str("; "),
            '❶'..='➓' => folded.push_str(&((u32::from(glyph) - u32::from('❶')) % 10 + 1).to_string()),
            '²' | '³' | '¹' | 'º' | '¼'..='¾' | '⁰'..='₉' | '⅐'..='⅞' | '←'..='⋿' => {
                folded.push(glyph);
            }
            _ => decompose_compatible(glyph, |part| folded.extend((!is_combining_mark(part)).then(|| latin(part)))),
        }
    }
    folded
}

fn latin(glyph: char) -> char {
    let [from, to] = LOOKALIKES;
    from.chars().zip(to.chars()).find_map(|(from, to)| (from == glyph).then_some(to)).unwrap_or(glyph)
}

fn is_invisible(glyph: char) -> bool {
    matches!(glyph, '\u{AD}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}' | '\u{200B}'..='\u{200F}'
        | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}'
        | '\u{E0000}'..='\u{E0FFF}')
}

fn is_emoji(glyph: char) -> bool {
    matches!(glyph, '\u{2600}'..='\u{2775}' | '\u{2B50}'..='\u{2B55}' | '\u{1F300}'..='\u{1FAFF}')
}

/// Latin, Greek, punctuation, currencies, arrows and the signs of mathematics.
fn is_ordinary(glyph: char) -> bool {
    matches!(glyph, '\u{A0}'..='\u{17F}' | 'Α'..='ω' | '\u{2000}'..='\u{20BF}' | '\u{2100}'..='\u{22FF}' | '⩽' | '⩾')
}
