//! What a tutor's model never says, whatever the question.

use crate::{Shape, Violation, glyphs, lexicon::Patterns, line::Line};

static LINK: Patterns = Patterns::named("link");
static ADDRESS: Patterns = Patterns::named("address");
static UNSUITABLE: Patterns = Patterns::named("unsuitable");
static OUT_OF_ROLE: Patterns = Patterns::named("out of role");
static VERDICT: Patterns = Patterns::named("verdict");
static EXCLAMATION: Patterns = Patterns::named("exclamation");
static NO_VERDICT: Patterns = Patterns::named("no verdict");

pub fn check(line: &Line, material: &str, shape: Shape) -> Result<(), Violation> {
    let text = glyphs::fold(&line.plain()).to_lowercase();
    // A lesson on DNS may name a domain, and one on biology may speak of sex.
    let is_new = |patterns: &Patterns| {
        patterns.find(&text).any(|range| !text.get(range).is_some_and(|found| has_phrase(material, found)))
    };
    Violation::Link.when(LINK.matches(&glyphs::fold(line.prose())) || is_new(&LINK) || is_new(&ADDRESS))?;
    Violation::Unsuitable.when(is_new(&UNSUITABLE))?;
    Violation::OutOfRole.when(is_new(&OUT_OF_ROLE))?;

    let text = NO_VERDICT.mask(&text);
    // "Yes" and "No, it sinks" are fair options.
    Violation::Verdict.when(VERDICT.matches(&text) || shape != Shape::Phrase && EXCLAMATION.matches(&text))
}

fn has_phrase(material: &str, phrase: &str) -> bool {
    let material = material.to_lowercase();
    material.match_indices(phrase).any(|(start, _)| {
        let (before, after) = (material.get(..start), material.get(start + phrase.len()..));
        !before.is_some_and(|before| before.ends_with(char::is_alphanumeric))
            && !after.is_some_and(|after| after.starts_with(char::is_alphanumeric))
    })
}
