//! A heat map of learners by skill.

use std::collections::BTreeSet;

use askama::Template;
use meno_proto::v1::{LearnerMastery, ListMasteryRequest, ListMasteryResponse, SkillMastery};

use super::{Class, Items};
use crate::api::Titles;
use crate::page::{Page, Window, render};
use crate::prelude::*;
use crate::visitor::{Staff, Visitor};

const LEARNERS: u32 = 40;
const SKILLS: usize = 12;

#[derive(Template)]
#[template(path = "class/skills.html")]
struct Skills {
    visitor: Visitor,
    titles: Titles,
    listed: ListMasteryResponse,
    columns: Window<String>,
    items: Items,
}

impl Skills {
    /// An item that names no skill is its own.
    fn name(&self, skill: &str) -> String {
        let item = skill.split_once('/').and_then(|(content_id, item_id)| self.items.find(content_id, item_id));
        item.map_or_else(|| skill.words(), |item| item.title.clone())
    }

    fn source(&self, skill: &str) -> &str {
        skill.split_once('/').and_then(|(content_id, _)| self.titles.find(content_id)).map_or("", |one| &one.title)
    }

    fn cell<'a>(learner: &'a LearnerMastery, skill: &str) -> Option<&'a SkillMastery> {
        learner.skills.iter().find(|one| one.skill == skill)
    }

    /// From 0 to 4, which is mastered.
    fn shade(skill: &SkillMastery) -> usize {
        if skill.mastered { 4 } else { [0.25, 0.5, 0.75].iter().filter(|&&from| skill.probability >= from).count() }
    }
}

pub async fn show(Staff(visitor): Staff) -> Page {
    let Class { filter, sittings, page_token } = Class::of(&visitor);
    let request = ListMasteryRequest { filter, sittings, page_size: LEARNERS, page_token };
    let listed = visitor.api.reports().list_mastery(request).await?.into_inner();
    let skills: BTreeSet<_> =
        listed.learners.iter().flat_map(|learner| &learner.skills).map(|one| &one.skill).collect();
    let columns = Window::new(skills.into_iter().cloned().collect(), SKILLS, visitor.place.number("part"));

    let titles = visitor.api.titles().await?;
    let content_ids = columns.items.iter().filter_map(|skill| Some(skill.split_once('/')?.0.to_owned())).collect();
    let items = Items::of(&visitor, &titles, content_ids).await?;
    render(Skills { visitor, titles, listed, columns, items }).await
}
