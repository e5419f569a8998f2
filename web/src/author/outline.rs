//! A page of a version's items, each with its questions and keys.

pub use meno_proto::v1::item_outline::Kind;
use meno_proto::v1::{BankEntry, Content, Dispute, Item, Outline};

use crate::page::Window;

const ITEMS: usize = 10;

pub struct Outlined {
    pub parts: Window<Part>,
    pub item_count: usize,
    /// An exam's questions that are about no one criterion.
    pub prompts: Vec<String>,
    pub disputes: Vec<Dispute>,
    /// Whether it is published, so that its questions can be rejected.
    pub is_published: bool,
}

pub struct Part {
    pub item: Item,
    pub kind: Option<Kind>,
    /// A chunk's.
    pub questions: Vec<BankEntry>,
}

impl Outlined {
    /// Takes the content's items.
    pub fn new(content: &mut Content, outline: Outline, page: u32) -> Self {
        let mut kinds = outline.items.into_iter().map(|item| item.kind);
        let part = |item| {
            let mut kind = kinds.next().flatten();
            let own =
                if let Some(Kind::Chunk(chunk)) = &mut kind { std::mem::take(&mut chunk.questions) } else { vec![] };
            let entry = |question| BankEntry { question: Some(question), ..BankEntry::default() };
            Part { item, kind, questions: own.into_iter().map(entry).collect() }
        };
        let parts: Vec<_> = content.items.drain(..).map(part).collect();
        let item_count = parts.len();
        let parts = Window::new(parts, ITEMS, page);
        Self { parts, item_count, prompts: outline.prompts, disputes: Vec::new(), is_published: false }
    }

    pub fn page_of(content: &Content, item_id: &str) -> u32 {
        let mut pages = (1..).zip(content.items.chunks(ITEMS));
        pages.find(|(_, items)| items.iter().any(|item| item.item_id == item_id)).map_or(1, |(page, _)| page)
    }

    /// How many sessions have disputed a question.
    pub fn disputed(&self, question_id: &str) -> u32 {
        self.disputes.iter().filter(|dispute| dispute.question_id == question_id).map(|dispute| dispute.sessions).sum()
    }
}
