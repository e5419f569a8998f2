//! LaTeX as MathML, which browsers typeset themselves and screen readers can speak.

use std::sync::LazyLock;

use html_escape::encode_text;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

/// The parser recurses, so this bounds how deep it can go.
const MOST_CONSTRUCTS: usize = 200;

static CONVERTER: LazyLock<Option<LatexToMathML>> =
    LazyLock::new(|| LatexToMathML::new(MathCoreConfig::default()).ok());

/// What cannot be typeset is shown as it was written.
pub fn typeset(latex: &str, is_displayed: bool) -> String {
    let display = if is_displayed { MathDisplay::Block } else { MathDisplay::Inline };
    let converter = CONVERTER.as_ref().filter(|_| latex.matches(['\\', '{', '^', '_']).count() <= MOST_CONSTRUCTS);
    let Some(converted) = converter.and_then(|converter| converter.convert_with_local_state(latex, display).ok())
    else {
        return format!("<code>{}</code>", encode_text(latex));
    };
    // The content security policy forbids inline styles, so the style sheet matches on the few that matter.
    let mathml = converted.mathml.replace(" style=\"", " data-style=\"");
    if is_displayed { format!(r#"<span class="scroll" tabindex="0">{mathml}</span>"#) } else { mathml }
}
