//! A page's own exercises, solutions, quizzes and glossary, which are not taught.

use super::tree::Element;
use super::{Aside, Block, Heading, Kind, Passage};
use crate::diagnostic::Diagnostics;
use crate::text::{group, pattern, quoted};

/// What each kind of wrapper is called in a warning, and the names that authors give it.
const WRAPPERS: &[(&str, &[&str])] = &[
    (
        "an exercise",
        &["exercise", "exercises", "challenge", "challenges", "freeresponse", "homework", "reviewquestions"],
    ),
    ("a solution", &["solution", "solutions", "answer", "answers"]),
    ("a quiz", &["quiz", "quizdown", "knowledgecheck", "mcq", "multiplechoice"]),
    ("a glossary", &["glossary"]),
    ("a note for instructors", &["instructor", "instructornote", "teachernote", "osteacher"]),
];

// Both are matched against a whole title, in lower case and with its numbering taken off.
pattern!(
    ALWAYS = r"(?x)^(?:
    (?:(?:additional|chapter|coding|end\ of\ chapter|extra|further|more|optional|practice|programming|quick|pop|review|section)\ )?
        (?:exercises|quiz(?:zes)?|glossary|homework)(?:\ time|\ of\ terms|\ (?:and|with)\ (?:solutions|answers))?
    | (?:exercise|challenge|quiz|solution|answer)\ \#?[0-9][0-9.]*[a-z]?(?:\ ?[:.(–—-].*)?
    | (?:quiz|homework|exercises)\ ?[:–—-].*
    | (?:(?:show|see|view|reveal|click\ (?:here\ )?(?:for|to\ (?:see|show|reveal|view)))\ (?:the\ )?)(?:solution|answer)s?
    | solution | answer | answer\ key | (?:solutions?|answers?)\ (?:to|for)\ (?:the\ )?(?:\w+\ )?(?:exercise|quiz|question|challenge)\w*[\ 0-9.]*
    | (?:exercise|quiz)\ (?:solutions|answers)
    | multiple[\ -]choice(?:\ questions)? | free[\ -]response(?:\ questions)? | true\ or\ false | key\ terms
    | (?:(?:art|visual)\ connection|comprehension|conceptual|critical\ thinking|discussion|practice|review|self[\ -]check|study)
        \ (?:questions|problems)
    | (?:check|test)\ your(?:self|\ understanding|\ knowledge|\ learning) | (?:knowledge|self)[\ -](?:check|test|assessment)
    | problem\ set[\ 0-9]*
)$"
);
pattern!(
    SOMETIMES = r"(?x)^(?:
    (?:exercise|challenge|solution|your\ turn|try\ it(?:\ yourself|\ out)?)(?:\ ?[:–—-].*)?
    | challenges | problems | questions | practice | assignment | solutions | answers
)$"
);
pattern!(NUMBERING = r"^[^\p{L}]+|[^\p{L}\p{N})]+$");
pattern!(
    TASK = r"\?$|_{3,}|(?:^|[.:] )(?:Calculate|Complete|Create|Describe|Draw|Explain|Find|Fix|Implement|List|Modify|Name|Predict|Prove|Show|Solve|Try|Write) "
);
pattern!(ANSWERING = r"(?i)\b(?:answer|exercise|question)s?\b");
pattern!(DEFINITION = r"^(?:An? )?([A-Za-z]+?)s? (?:is|are) (?:an?|any|formed|made|what|[a-z]{4,}s) ");

/// What kind of thing a wrapper is, if it is one that is not taught.
pub fn untaught_wrapper(element: &Element) -> Option<&'static str> {
    if element.heading_level().is_some() || element.has_role(&["teach"]) {
        return None;
    }
    // As a class, "question" marks a callout that asks and answers. As a name, it marks a quiz.
    let named = WRAPPERS.iter().find(|(_, roles)| element.has_role(roles)).map(|&(kind, _)| kind);
    named.or((element.name == "question").then_some("a quiz"))
}

/// Whether the author said, with a class, that this is or is not to be taught.
pub fn marked_as_taught(element: &Element) -> Option<bool> {
    let is_exercise = || WRAPPERS.iter().any(|(_, roles)| element.has_role(roles));
    if element.has_role(&["teach"]) { Some(true) } else { is_exercise().then_some(false) }
}

/// Leaves out each section and callout whose title says that it is an exercise, but keeps its question blocks.
pub fn leave_out_sections(blocks: Vec<Block>, diagnostics: &mut Diagnostics) -> Vec<Block> {
    Filter { diagnostics, has_seen_exercise: false }.blocks(blocks)
}

struct Filter<'a> {
    diagnostics: &'a mut Diagnostics,
    has_seen_exercise: bool,
}

impl Filter<'_> {
    fn blocks(&mut self, blocks: Vec<Block>) -> Vec<Block> {
        let mut kept = Vec::new();
        let mut rest = blocks.into_iter();
        while let Some(block) = rest.next() {
            match block {
                Block::Heading(heading) => {
                    let section = section(&heading, rest.as_slice());
                    // A page that opens with "Solutions" or "Exercise" is about them.
                    if self.is_untaught(&heading, section, kept.is_empty()) {
                        let length = section.len();
                        kept.extend(self.leave_out(&heading, rest.by_ref().take(length).collect()));
                    } else {
                        kept.push(Block::Heading(heading));
                    }
                }
                Block::Aside(Aside { heading: Some(heading), blocks, .. })
                    if self.is_untaught(&heading, &blocks, false) =>
                {
                    kept.extend(self.leave_out(&heading, blocks));
                }
                Block::Aside(aside) => kept.push(Block::Aside(Aside { blocks: self.blocks(aside.blocks), ..aside })),
                other => kept.push(other),
            }
        }
        kept
    }

    fn is_untaught(&self, heading: &Heading, section: &[Block], opens_page: bool) -> bool {
        if let Some(is_taught) = heading.is_taught {
            return !is_taught;
        }
        let title = NUMBERING.replace_all(&heading.text.plain, "").to_lowercase();
        let is_certain = ALWAYS.is_match(&title);
        if !is_certain && (opens_page || !SOMETIMES.is_match(&title)) {
            return false;
        }
        let passages: Vec<_> = section.iter().flat_map(Block::passages).collect();
        !defines(&title, &passages) && (is_certain || self.has_second_sign(&title, &passages))
    }

    /// "Solutions" may be chemistry and "Exercise" may be health, so the title alone is not enough.
    fn has_second_sign(&self, title: &str, passages: &[&Passage]) -> bool {
        let Some(first) = passages.first() else { return false };
        if first.markdown.starts_with("1. ") {
            true
        } else if title.starts_with("solution") || title.starts_with("answer") {
            self.has_seen_exercise || ANSWERING.is_match(&first.prose)
        } else {
            passages.iter().any(|passage| passage.kind == Kind::Code || TASK.is_match(&passage.prose))
        }
    }

    fn leave_out(&mut self, heading: &Heading, section: Vec<Block>) -> Vec<Block> {
        self.has_seen_exercise = true;
        let mut questions = Vec::new();
        if section.into_iter().filter_map(|block| block.into_passage(&mut questions)).count() > 0 {
            let title = quoted(&heading.text.plain);
            let message = format!(
                "left out {title}: exercises, solutions and glossaries are not taught; \
                 add {{.teach}} to the heading if it is none of these"
            );
            self.diagnostics.warn(heading.line, message);
        }
        questions.into_iter().map(Block::Question).collect()
    }
}

/// The blocks under a heading, with its subsections.
fn section<'a>(heading: &Heading, rest: &'a [Block]) -> &'a [Block] {
    rest.split(|block| matches!(block, Block::Heading(next) if next.level <= heading.level)).next().unwrap_or_default()
}

/// Whether a section opens by saying what its title means: "A solution is a mixture…".
fn defines(title: &str, passages: &[&Passage]) -> bool {
    let defined = passages.first().and_then(|first| DEFINITION.captures(&first.prose));
    defined.is_some_and(|found| group(&found, 1).eq_ignore_ascii_case(title.trim_end_matches('s')))
}
