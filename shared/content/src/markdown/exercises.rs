//! A page's own exercises, solutions, quizzes and glossary, which are not taught.

use super::tree::Element;
use super::{Aside, Block, Heading, Kind, Passage};
use crate::diagnostic::Diagnostics;
use crate::text::{pattern, quoted};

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

/// What kind of thing a wrapper is, if it is one that is not taught.
pub fn untaught_wrapper(element: &Element) -> Option<&'static str> {
    if element.heading_level().is_some() || element.has_role(&["teach"]) {
        return None;
    }
    // As a class, "question" marks a callout that asks and answers. As a name, it marks a quiz.
    let named = WRAPPERS.iter().find(|(_, roles)| element.has_role(roles)).map(|&(kind, _)| kind);
    named.or((element.name == "question").then_some("a quiz"))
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

    /// A title such as "Solutions" may be chemistry, so it needs a second sign.
    fn is_untaught(&self, heading: &Heading, section: &[Block], opens_page: bool) -> bool {
        let title = NUMBERING.replace_all(&heading.text.plain, "").to_lowercase();
        let has_second_sign = || {
            let passages: Vec<_> = section.iter().flat_map(Block::passages).collect();
            let gives_answers = title.starts_with("solution") || title.starts_with("answer");
            let is_numbered = passages.first().is_some_and(|first| first.markdown.starts_with("1. "));
            is_numbered || if gives_answers { self.has_seen_exercise } else { passages.into_iter().any(sets_a_task) }
        };
        !heading.is_always_taught
            && (ALWAYS.is_match(&title) || (!opens_page && SOMETIMES.is_match(&title) && has_second_sign()))
    }

    fn leave_out(&mut self, heading: &Heading, section: Vec<Block>) -> Vec<Block> {
        self.has_seen_exercise = true;
        let mut questions = Vec::new();
        if section.into_iter().filter_map(|block| block.into_passage(&mut questions)).count() > 0 {
            let title = quoted(&heading.text.plain);
            let message = format!(
                "left out {title}: exercises, solutions and glossaries are not taught; add {{.teach}} to the heading if it is none of these"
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

fn sets_a_task(passage: &Passage) -> bool {
    passage.kind == Kind::Code || TASK.is_match(&passage.prose)
}
