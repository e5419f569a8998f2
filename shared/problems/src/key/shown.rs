//! A key as a learner reads it.

use crate::Key;

impl Key {
    /// The right answer as inline Markdown.
    pub fn shown(&self) -> String {
        match self {
            Self::Numeric { value, unit, .. } => {
                let value = if value.contains(['\\', '^', '$']) { as_maths(value) } else { escaped(value) };
                with_unit(&value, &escaped(&unit.replace("^2", "²").replace("^3", "³")))
            }
            Self::Expression { value, .. } => as_maths(value),
            Self::Choice { options, correct } => options.get(*correct).cloned().unwrap_or_default(),
            Self::Concept { references, keywords, .. } => {
                references.iter().chain(keywords).next().cloned().unwrap_or_default()
            }
        }
    }
}

fn with_unit(value: &str, unit: &str) -> String {
    match unit {
        "\\$" | "£" | "€" | "¥" => match value.strip_prefix('-') {
            Some(size) => format!("-{unit}{size}"),
            None => format!("{unit}{value}"),
        },
        "" | "%" | "°" => format!("{value}{unit}"),
        _ => format!("{value} {unit}"),
    }
}

/// Puts maths between dollar signs, whatever delimiters it came with. Plain text is respelt where LaTeX would misread it.
fn as_maths(value: &str) -> String {
    let value = value.trim().trim_matches('$');
    let delimited = |(open, close): (&str, &str)| value.strip_prefix(open)?.strip_suffix(close);
    let value = [("\\(", "\\)"), ("\\[", "\\]")].into_iter().find_map(delimited).unwrap_or(value).trim();
    if value.contains('\\') {
        return format!("${value}$");
    }
    let mut latex = value.replace("<=", "≤").replace(">=", "≥").replace("!=", "≠").replace("**", "^").replace('*', "·");
    latex = latex.replace("sqrt", "√").replace("pi", "π");
    if latex.starts_with('{') {
        latex = latex.replace('{', "\\{").replace('}', "\\}");
    }
    for relation in ['=', '<', '>', '≤', '≥', '≠'] {
        latex = latex.replace(relation, &format!(" {relation} "));
    }
    let words = latex.split_whitespace().map(|word| match word {
        "or" | "and" => format!("\\text{{ {word} }}"),
        _ => with_braced_exponents(word),
    });
    format!("${}$", words.collect::<Vec<_>>().join(" "))
}

/// LaTeX raises only one character, unless it has braces: "x^12" and "x^(n+1)" need them.
fn with_braced_exponents(maths: &str) -> String {
    let mut parts = maths.split('^');
    let base = parts.next().unwrap_or_default().to_owned();
    parts.fold(base, |before, part| {
        let bracketed = part.strip_prefix('(').and_then(|inner| inner.split_once(')'));
        let after = part.trim_start_matches('-').trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let number = part.strip_suffix(after).filter(|number| number.len() > 1 && !number.ends_with('-'));
        match bracketed.filter(|(inner, _)| !inner.contains('(')).or(number.map(|number| (number, after))) {
            Some((exponent, after)) => format!("{before}^{{{exponent}}}{after}"),
            None => format!("{before}^{part}"),
        }
    })
}

fn escaped(text: &str) -> String {
    let special = |c: char| "\\$*_`<[".contains(c);
    text.trim().chars().flat_map(|c| special(c).then_some('\\').into_iter().chain([c])).collect()
}
