//! Whether two questions are too alike to be put to one learner.

use crate::Question;
use crate::text::{Gist, Phrase, tokens};

/// Whether they ask the same thing, or a learner who has met one would know the other's answer.
pub fn overlaps(one: &Question, other: &Question) -> bool {
    let (one_gists, other_gists) = (Gists::of(one), Gists::of(other));
    one.id == other.id || one.text == other.text || one_gists.settle(&other_gists) || other_gists.settle(&one_gists)
}

struct Gists {
    cue: Gist,
    right: Gist,
    wrong: Gist,
    hint: Gist,
}

impl Gists {
    fn of(question: &Question) -> Self {
        let hint = question.hint.as_deref().unwrap_or_default();
        let [cue, right, wrong, hint] =
            [&question.text, &question.right, &question.wrong, hint].map(|markdown| tokens(markdown).gist());
        Self { cue, right, wrong, hint }
    }

    /// With two options, even a miss tells a learner which one was right.
    fn settle(&self, later: &Self) -> bool {
        let fact = self.cue.with(&self.right);
        let tells = |known: &Gist| {
            later.right.without(&later.wrong).is_covered_by(known, 70) && later.cue.is_covered_by(known, 50)
        };
        let is_same = |one: &Gist, other: &Gist| !one.is_empty() && one == other;
        let same_options = is_same(&self.right, &later.right) && is_same(&self.wrong, &later.wrong)
            || is_same(&self.right, &later.wrong) && is_same(&self.wrong, &later.right);
        tells(&fact) || tells(&self.hint) || same_options
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn question([text, right, wrong]: [&str; 3]) -> Question {
        Question::authored(text.into(), right.into(), wrong.into(), "")
    }

    #[test]
    fn a_question_overlaps_one_that_it_repeats_or_gives_away() {
        let first = question(["Why does the lamp turn?", "So ships can tell it from a star", "So the lens stays cool"]);
        for (other, expected) in [
            (["Why is the lamp turning?", "Ships can then tell it from stars", "Birds then keep away from it"], true),
            (["How do ships tell the lamp from a star?", "It turns", "It is red"], true),
            (["Why is there a motor?", "So the lens stays cool", "So ships can tell it from a star"], true),
            (["Why does the keeper clean the lamp?", "Soot dims its light", "Salt cracks its glass"], false),
            (["How does the lamp turn?", "A weight drives it", "The wind drives it"], false),
        ] {
            assert_eq!(overlaps(&first, &question(other)), expected, "{other:?}");
            assert_eq!(overlaps(&question(other), &first), expected, "{other:?}");
        }
    }
}
