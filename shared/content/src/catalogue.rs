//! The subject packs and age groups that a tenant's content may name.

use std::sync::Arc;

use meno_problems::{AgeGroup, Pack, Subject, nearest};

use crate::text::quoted;

#[derive(Debug, Clone, Default)]
pub struct Catalogue {
    /// The tenant's published packs, which come before the built-in ones.
    pub packs: Vec<(Subject, Arc<Pack>)>,
}

impl Catalogue {
    pub fn age_group(&self, id: &str) -> Result<&AgeGroup, UnknownName> {
        let groups = || self.packs.iter().flat_map(|(_, pack)| &pack.age_groups).chain(AgeGroup::built_in());
        let unknown = || UnknownName::new("age group", id, groups().map(|group| group.id.as_str()));
        groups().find(|group| group.id == id).ok_or_else(unknown)
    }

    pub fn pack(&self, id: &str) -> Result<(&Pack, Subject), UnknownName> {
        let ids = self.packs.iter().map(|(subject, _)| subject.id.as_str()).chain(Pack::BUILT_IN_IDS);
        (self.packs.iter().find(|(subject, _)| subject.id == id))
            .map(|(subject, pack)| (pack.as_ref(), subject.clone()))
            .or_else(|| Pack::built_in(id))
            .ok_or_else(|| UnknownName::new("subject pack", id, ids))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {}: the nearest is {nearest}, and the valid ones are {}", quoted(.name), .valid.join(", "))]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    nearest: String,
    valid: Vec<String>,
}

impl UnknownName {
    pub(crate) fn new<'a>(kind: &'static str, name: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut valid: Vec<String> = Vec::new();
        for name in names {
            if !valid.iter().any(|earlier| earlier == name) {
                valid.push(name.to_owned());
            }
        }
        let nearest = nearest(name, valid.iter().map(String::as_str)).unwrap_or_default().to_owned();
        Self { kind, name: name.to_owned(), nearest, valid }
    }
}
