//! Gives each chunk a title, and an id that lasts through edits elsewhere in the lesson.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::draft::Draft;
use super::limits::MAX_CHUNK_ID_BYTES;
use crate::diagnostic::Diagnostics;
use crate::id::{fingerprinted, kept_or_slug, slug};
use crate::text::quoted;

pub struct Name {
    pub id: String,
    pub title: String,
}

/// What a chunk would be called if it were the only one.
struct Wish {
    id: String,
    is_authored: bool,
    title: String,
}

pub fn names(drafts: &[Draft], diagnostics: &mut Diagnostics) -> Vec<Name> {
    let wishes = wishes(drafts, diagnostics);
    let mut rivals: HashMap<&str, usize> = HashMap::new();
    for wish in &wishes {
        *rivals.entry(&wish.id).or_default() += 1;
    }
    let mut taken: HashSet<_> = wishes.iter().filter(|wish| wish.is_authored).map(|wish| wish.id.clone()).collect();
    let mut copies: HashMap<String, usize> = HashMap::new();

    let name = |(draft, wish): (&Draft, &Wish)| {
        let marked = |distinction: &str| fingerprinted(&wish.id, distinction, MAX_CHUNK_ID_BYTES);
        // No chunk keeps a shared heading's plain id, or a new section above it could take over its history.
        let is_shared = rivals.get(wish.id.as_str()) > Some(&1);
        let mut id = if is_shared && !wish.is_authored { marked(draft.opening()) } else { wish.id.clone() };
        while !wish.is_authored && !taken.insert(id.clone()) {
            // Only chunks with the very same text are told apart by their order.
            let text = draft.text();
            let copy = copies.entry(marked(&text)).or_default();
            *copy += 1;
            id = marked(&format!("{text}{copy}"));
        }
        Name { id, title: wish.title.clone() }
    };
    drafts.iter().zip(&wishes).map(name).collect()
}

fn wishes(drafts: &[Draft], diagnostics: &mut Diagnostics) -> Vec<Wish> {
    let mut parts = HashMap::new();
    let mut begun = HashSet::new();
    let mut authored_ids = HashSet::new();
    let wish = |draft: &Draft| {
        let topic = draft.topic();
        let part = *parts.entry(Rc::as_ptr(topic)).and_modify(|part| *part += 1).or_insert(1);
        let authored = topic.id.as_deref().map(|id| kept_or_slug(id, MAX_CHUNK_ID_BYTES));
        let is_authored = part == 1 && authored.as_ref().is_some_and(|id| authored_ids.insert(id.clone()));
        let id = authored.unwrap_or_else(|| slug(&topic.title, MAX_CHUNK_ID_BYTES));
        if part == 1 && topic.id.is_some() && !is_authored {
            diagnostics
                .warn(topic.line, format!("an earlier heading has the id {}; give this one its own", quoted(&id)));
        }
        let id = if part == 1 { id } else { fingerprinted(&id, draft.opening(), MAX_CHUNK_ID_BYTES) };
        let title = match part {
            // Its start joined the chunk before.
            1 if begun.contains(&Rc::as_ptr(topic)) => format!("{} (continued)", topic.title),
            1 => topic.title.clone(),
            _ => format!("{} (part {part})", topic.title),
        };
        begun.extend(draft.topics().map(Rc::as_ptr));
        Wish { id, is_authored, title }
    };
    drafts.iter().map(wish).collect()
}
