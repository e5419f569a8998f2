//! What the learners study, and its answers. Two tenants give the same ids to different content.

use std::fmt::Write;

use meno_harness::{EXPLANATION, lesson};
use meno_proto::v1::Mode;

pub const MODES: [Mode; 3] = [Mode::TeachMe, Mode::Practice, Mode::Proctor];
/// What a solved item earns, by the misses before it.
pub const ATTEMPT_SCORES: [f64; 3] = [1.0, 0.5, 0.25];
/// Each is in the right option of one of the lesson's questions.
pub const RIGHT_OPTIONS: [&str; 3] = ["tell it from a star", "fog hides the light", "clean the lens at dusk"];
/// One for each criterion of the exam.
pub const EXPECTATIONS: [&str; 3] = [
    "The gravity of the Moon pulls the ocean into a bulge.",
    "Earth rotates through two bulges every day.",
    "Spring tides come when the Sun lines up with a full moon.",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tenant {
    North,
    South,
}

pub fn content_id(mode: Mode) -> &'static str {
    match mode {
        Mode::TeachMe => "towers",
        Mode::Practice => "sums",
        Mode::Proctor | Mode::Unspecified => "tides",
    }
}

impl Tenant {
    pub const BOTH: [Self; 2] = [Self::North, Self::South];

    pub fn id(self) -> &'static str {
        match self {
            Self::North => "north",
            Self::South => "south",
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
        }
    }

    /// In the lesson, the problem set and the exam alike.
    pub fn items(self) -> usize {
        match self {
            Self::North => 2,
            Self::South => 3,
        }
    }

    /// Words that give an item's answer away, and that stand nowhere else in the content.
    pub fn key(self, mode: Mode, item: usize) -> String {
        match mode {
            Mode::TeachMe => format!("{EXPLANATION} of night {item}"),
            Mode::Practice => (self.addend(item) + 346).to_string(),
            Mode::Proctor | Mode::Unspecified => EXPECTATIONS[item].to_owned(),
        }
    }

    /// A file's name and text.
    pub fn content(self, mode: Mode) -> (String, String) {
        let (extension, source) = match mode {
            Mode::TeachMe => ("md", self.lesson()),
            Mode::Practice => ("yaml", self.problems()),
            Mode::Proctor | Mode::Unspecified => ("yaml", self.exam()),
        };
        (format!("{}.{extension}", content_id(mode)), source)
    }

    fn addend(self, item: usize) -> usize {
        100 * self.items() + 37 * item + 11
    }

    fn lesson(self) -> String {
        let lesson = lesson(self.items());
        let mut sections = lesson.split_inclusive("\n## ");
        let title = sections.next().unwrap().to_owned();
        let chunks =
            sections.enumerate().map(|(item, chunk)| chunk.replace(EXPLANATION, &self.key(Mode::TeachMe, item)));
        std::iter::once(title).chain(chunks).collect()
    }

    fn problems(self) -> String {
        let mut set = "kind: problem_set\ntitle: Sums\nproblems:\n".to_owned();
        for item in 0..self.items() {
            let (addend, sum) = (self.addend(item), self.key(Mode::Practice, item));
            writeln!(
                set,
                "- {{ id: sum-{item}, type: math_arithmetic, text: 'What is {addend} + 346?', correct_answer: {sum},
                      steps: [{{ text: 'What is {addend} + 300?', correct_answer: {} }}] }}",
                addend + 300
            )
            .unwrap();
        }
        set
    }

    fn exam(self) -> String {
        let mut exam = "kind: objective\ntitle: Tides\ndescription: Explain why the sea rises and falls.\n\
                        initial_prompts: ['Why does the sea rise and fall?']\n\
                        challenge_prompts: ['What would a coast be like on a planet that stood still?']\nrubric:\n"
            .to_owned();
        for (title, expectation) in ["Cause", "Rhythm", "Range"].into_iter().zip(EXPECTATIONS).take(self.items()) {
            let id = title.to_lowercase();
            writeln!(exam, "- {{ id: {id}, title: {title}, dimension: reasoning, expectations: ['{expectation}'] }}")
                .unwrap();
        }
        exam
    }
}
