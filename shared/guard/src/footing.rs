//! Whether a text is about its sources at all.

use crate::{
    Shape,
    lexicon::Stems,
    words::{self, Vocabulary},
};

pub static TUTORING: Stems = Stems::named("tutoring");
pub static MATHS: Stems = Stems::named("maths");

/// This many strange words need some footing. An analogy brings a few, so each grounded word carries several.
const FEWEST_STRANGE: usize = 3;
const STRANGE_FOR_EACH_GROUNDED: usize = 6;

/// The learner's words count neither way, so that they cannot change the subject.
pub fn is_missing(text: &str, known: &Vocabulary, echoed: &Vocabulary, shape: Shape) -> bool {
    let is_maths = known.has_numbers();
    let (advice, stems): (Vec<_>, Vec<_>) = words::content(text).into_iter().partition(|stem| TUTORING.has(stem));
    let (grounded, rest): (Vec<_>, Vec<_>) =
        stems.into_iter().partition(|stem| known.has(stem) || is_maths && (MATHS.has(stem) || words::is_number(stem)));
    let is_only_echo = grounded.is_empty() && rest.len() >= FEWEST_STRANGE + STRANGE_FOR_EACH_GROUNDED;
    let strange = rest.iter().filter(|stem| !echoed.has(stem)).count();
    // A wrong option is meant to say what the sources do not, and a short piece of advice may be all analogy.
    let footing = grounded.len() + usize::from(shape == Shape::Phrase || grounded.is_empty() && advice.len() > 1);
    !known.is_empty() && (is_only_echo || strange >= FEWEST_STRANGE + footing * STRANGE_FOR_EACH_GROUNDED)
}
