//! The many ways in which keyboards and scripts write the same sign.

/// The zero of each script whose ten digits follow it in Unicode.
const ZEROS: &[u32] = &[
    0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66, 0xE50, 0xED0, 0xF20, 0x1040,
    0x17E0, 0x1D7CE, 0x1D7D8, 0x1D7E2, 0x1D7EC, 0x1D7F6,
];

/// The plain character that this one stands for.
pub fn fold(glyph: char) -> char {
    let shifted = |from: u32, to: char| char::from_u32(u32::from(glyph) - from + u32::from(to)).unwrap_or(glyph);
    match glyph {
        '\t' | '\r' | '\u{A0}' | '\u{2000}'..='\u{200B}' | '\u{202F}' | '\u{3000}' | '\u{FEFF}' => ' ',
        _ if glyph.is_ascii() => glyph,
        '！'..='～' => shifted(0xFF01, '!'),
        '𝑎'..='𝑧' => shifted(0x1D44E, 'a'),
        '‐'..='—' | '−' | '﹣' | '➖' => '-',
        '⁄' | '∕' => '/',
        '·' | '⋅' | '∙' | '∗' | '•' | '✕' | '✖' => '×',
        '’' | '′' => '\'',
        '″' | '”' => '"',
        'º' | '˚' => '°',
        'μ' => 'µ',
        '٫' => '.',
        '٪' => '%',
        '⩽' | '≦' => '≤',
        '⩾' | '≧' => '≥',
        _ => ZEROS
            .iter()
            .find(|zero| (**zero..**zero + 10).contains(&glyph.into()))
            .map_or(glyph, |zero| shifted(*zero, '0')),
    }
}

/// The character that a superscript raises.
pub fn superscript(glyph: char) -> Option<char> {
    translate(glyph, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ", "0123456789+-nx")
}

/// The character that a subscript lowers.
pub fn subscript(glyph: char) -> Option<char> {
    translate(glyph, "₀₁₂₃₄₅₆₇₈₉ₙ", "0123456789n")
}

fn translate(glyph: char, from: &str, to: &str) -> Option<char> {
    if glyph.is_ascii() {
        return None;
    }
    from.chars().zip(to.chars()).find_map(|(from, to)| (from == glyph).then_some(to))
}

/// The numerator and denominator of a fraction sign.
pub fn fraction_sign(glyph: char) -> Option<(i64, i64)> {
    const SIGNS: &[(i64, &[(char, i64)])] = &[
        (1, &[('½', 2), ('⅓', 3), ('¼', 4), ('⅕', 5), ('⅙', 6), ('⅐', 7), ('⅛', 8), ('⅑', 9), ('⅒', 10)]),
        (2, &[('⅔', 3), ('⅖', 5)]),
        (3, &[('¾', 4), ('⅗', 5), ('⅜', 8)]),
        (4, &[('⅘', 5)]),
        (5, &[('⅚', 6), ('⅝', 8)]),
        (7, &[('⅞', 8)]),
    ];
    SIGNS
        .iter()
        .find_map(|(top, signs)| signs.iter().find(|(sign, _)| *sign == glyph).map(|(_, bottom)| (*top, *bottom)))
}
