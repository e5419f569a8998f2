//! LaTeX as `MathML`, which browsers typeset themselves and screen readers can speak.

use std::sync::LazyLock;
use std::thread;

use html_escape::encode_text;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex::Regex;

// The parser can recurse once for each byte, with large frames. So all but the shortest formulas get a stack of their
// own, of which only what is used takes memory.
const SHORT_BYTES: usize = 24;
const MOST_BYTES: usize = 2_000;
const STACK_BYTES: usize = 256 << 20;

static CONVERTER: LazyLock<Option<LatexToMathML>> =
    LazyLock::new(|| LatexToMathML::new(MathCoreConfig::default()).ok());

/// `MathML`'s own elements, with attributes that only affect their look.
const TAG: &str = concat!(
    "</?m(ath|row|i|n|o|text|space|frac|sqrt|root|sub|sup|subsup|under|over|underover|multiscripts|prescripts|table",
    "|tr|td|padded|phantom|style|enclose)( (display|displaystyle|scriptlevel|mathvariant|mathcolor|[lr]space|stretchy",
    "|symmetric|largeop|movablelimits|form|accent|accentunder|m(in|ax)size|linethickness|width|height|depth|voffset",
    r#"|columnspan|notation|class|style)="[^"<>]*")*/?>"#,
);

static TAGS: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(TAG).ok());

/// What cannot be typeset is shown as it was written.
pub fn typeset(latex: &str, is_displayed: bool) -> String {
    let display = if is_displayed { MathDisplay::Block } else { MathDisplay::Inline };
    let convert = || Some(CONVERTER.as_ref()?.convert_with_local_state(latex, display).ok()?.mathml);
    let mathml = match latex.len() {
        ..=SHORT_BYTES => convert(),
        length if length > MOST_BYTES => None,
        _ => thread::scope(|scope| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, convert).ok()?.join().ok()?
        }),
    };
    // The converter lets markup through in places, such as an operator's name.
    let is_only_maths = |mathml: &String| TAGS.as_ref().is_some_and(|tags| !tags.replace_all(mathml, "").contains('<'));
    let Some(mathml) = mathml.filter(is_only_maths) else { return format!("<code>{}</code>", encode_text(latex)) };
    // The content security policy forbids inline styles, so the style sheet matches on the few that matter.
    let mathml = mathml.replace(" style=\"", " data-style=\"").replace(" class=\"", " data-class=\"");
    if is_displayed { format!(r#"<span class="scroll" tabindex="0">{mathml}</span>"#) } else { mathml }
}
