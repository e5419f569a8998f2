//! Superscripts and subscripts as Unicode text, which needs no markup.

const RAISED: (&str, &str) =
    ("0123456789+-−–=()abcdefghijklmnoprstuvwxyz ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ ");
const LOWERED: (&str, &str) = ("0123456789+-−–=()aehijklmnoprstuvx ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ ");

pub fn superscript(text: &str) -> String {
    let reads_well_level = ["st", "nd", "rd", "th", "®", "™", "*", "†", "°"].contains(&text) || text.starts_with('[');
    if reads_well_level { text.to_owned() } else { shifted(text, RAISED, '^') }
}

pub fn subscript(text: &str) -> String {
    shifted(text, LOWERED, '_')
}

/// Where Unicode lacks one of the characters, the text is written as on a calculator: `x^(1/2)`.
fn shifted(text: &str, (level, moved): (&str, &str), sign: char) -> String {
    let shift = |c| level.chars().zip(moved.chars()).find(|&(from, _)| from == c).map(|(_, to)| to);
    text.chars().map(shift).collect::<Option<String>>().unwrap_or_else(|| {
        if text.chars().all(char::is_alphanumeric) { format!("{sign}{text}") } else { format!("{sign}({text})") }
    })
}
