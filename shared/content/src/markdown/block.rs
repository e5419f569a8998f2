//! A lesson's body as a flat run of blocks, each already written as the CommonMark that a learner will see.

use crate::text::count_words;

#[derive(Debug)]
pub enum Block {
    Heading(Heading),
    Rule,
    Passage(Passage),
    Aside(Aside),
    Question(QuestionBlock),
}

/// Inline text, with and without its markup.
#[derive(Debug, Clone, Default)]
pub struct Phrase {
    pub markdown: String,
    pub plain: String,
}

#[derive(Debug, Clone)]
pub struct Heading {
    pub level: u8,
    pub text: Phrase,
    pub id: Option<String>,
    /// Set where the author said so with a class, such as `{.teach}` or `{.exercise}`.
    pub is_taught: Option<bool>,
    pub line: u32,
}

impl Heading {
    pub fn markdown(&self) -> String {
        // Hashes at the end of a heading would be read as its closing sequence.
        let closing = if self.text.markdown.ends_with(" #") { " #" } else { "" };
        format!("{} {}{closing}", "#".repeat(self.level.into()), self.text.markdown)
    }
}

/// Text that is never cut.
#[derive(Debug)]
pub struct Passage {
    pub kind: Kind,
    pub markdown: String,
    /// The words to be read: no code blocks, images or addresses.
    pub prose: String,
    pub line: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Paragraph,
    /// Names what follows it, as a tab's label or a listing's file name does.
    Label,
    Caption,
    /// An image or a formula on its own.
    Figure,
    Code,
    List,
    Table,
    Quote,
}

/// A callout or a block quote, which stands apart from the text around it.
#[derive(Debug)]
pub struct Aside {
    pub heading: Option<Heading>,
    pub blocks: Vec<Block>,
    pub line: u32,
}

/// The inside of a `question` fence, not yet checked.
#[derive(Debug, Clone)]
pub struct QuestionBlock {
    pub source: String,
    /// The line of the opening fence.
    pub line: u32,
}

impl Block {
    /// The block as one passage. The questions in it go to `questions`, so that no key stays in the text.
    pub fn into_passage(self, questions: &mut Vec<QuestionBlock>) -> Option<Passage> {
        match self {
            Self::Passage(passage) => Some(passage),
            Self::Heading(heading) => Some(Passage {
                kind: Kind::Label,
                markdown: heading.markdown(),
                prose: String::new(),
                line: heading.line,
            }),
            Self::Aside(aside) => {
                let blocks = aside.heading.map(Self::Heading).into_iter().chain(aside.blocks);
                let passages: Vec<_> = blocks.filter_map(|block| block.into_passage(questions)).collect();
                let Phrase { markdown, plain } = join(&passages, "\n\n");
                let quoted = Passage { kind: Kind::Quote, markdown: quote(&markdown), prose: plain, line: aside.line };
                // A title with nothing under it is dropped, unless it is a whole remark.
                let says_something =
                    |passage: &Passage| passage.kind != Kind::Label || count_words(&passage.markdown) > 6;
                passages.iter().any(says_something).then_some(quoted)
            }
            Self::Question(question) => {
                questions.push(question);
                None
            }
            Self::Rule => None,
        }
    }

    /// Every passage in the block, however deep.
    pub fn passages(&self) -> Vec<&Passage> {
        match self {
            Self::Passage(passage) => vec![passage],
            Self::Aside(aside) => aside.blocks.iter().flat_map(Self::passages).collect(),
            _ => Vec::new(),
        }
    }
}

pub fn join(passages: &[Passage], separator: &str) -> Phrase {
    let markdown: Vec<_> = passages.iter().map(|passage| passage.markdown.as_str()).collect();
    let prose: Vec<_> = passages.iter().map(|passage| passage.prose.as_str()).filter(|p| !p.is_empty()).collect();
    Phrase { markdown: markdown.join(separator), plain: prose.join(" ") }
}

pub fn quote(markdown: &str) -> String {
    let lines = markdown.split('\n').map(|line| if line.is_empty() { ">".to_owned() } else { format!("> {line}") });
    lines.collect::<Vec<_>>().join("\n")
}
