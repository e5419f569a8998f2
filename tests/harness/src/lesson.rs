//! A lesson of any length, whose questions are all authored.

use std::fmt::Write;

/// Opens every question's explanation, and stands nowhere else.
pub const EXPLANATION: &str = "The keeper's own account";

pub fn lesson(chunks: usize) -> String {
    let mut lesson = String::from("# Lighthouses\n");
    for chunk in 1..=chunks {
        write!(
            lesson,
            "\n## Tower {chunk}\n\nTower {chunk} stands on a rock beyond the harbour. Its lamp turns all night, so \
             that ships can tell it from a star. A bell warns them when fog hides the light. The keeper climbs the \
             stairs at dusk to clean the lens.\n"
        )
        .unwrap();
        for (question, right, wrong) in [
            ("lamp turn", "So ships can tell it from a star", "So ships can hear it in the fog"),
            ("bell ring", "Because fog hides the light", "Because dusk dims the lens"),
            ("keeper climb", "To clean the lens at dusk", "To ring the bell at night"),
        ] {
            write!(
                lesson,
                "\n```question\nWhy does the {question} at tower {chunk}?\n- [x] {right}\n- [ ] {wrong}\n\
                 Hint: Think of a sailor.\nExplanation: {EXPLANATION} says so.\n```\n"
            )
            .unwrap();
        }
    }
    lesson
}
