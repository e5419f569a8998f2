//! Finds the steps in a folder, each with its problem and its hints.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;

use super::Notes;
use super::source::{Problem, Prompt, Skills};
use crate::decode::decode;
use crate::text::{after, group, pattern};

pattern!(STEP = r"^((?:.*/)?)steps/[^/]+/[^/]+\.json$");
pattern!(PROBLEM = r"^((?:.*/)?([^/]+)/)([^/]+)\.json$");

/// An OATutor step, with all that it needs to stand alone.
pub struct Exercise<'a> {
    pub path: &'a str,
    pub problem: Problem,
    pub step: Prompt,
    pub pathway_path: &'a str,
    pub pathway: Vec<Prompt>,
}

pub struct Folder<'a> {
    files: BTreeMap<&'a str, &'a [u8]>,
}

impl<'a> Folder<'a> {
    pub fn new(files: &'a BTreeMap<String, Vec<u8>>) -> Self {
        let is_hidden = |path: &str| path.split('/').any(|name| name.len() > 2 && name.starts_with('.'));
        let files = files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
        Self { files: files.filter(|(path, _)| !is_hidden(path)).collect() }
    }

    pub fn skills(&self, notes: &mut Notes) -> Skills {
        let models = self.files.keys().filter(|path| path.rsplit('/').next() == Some("skillModel.json"));
        models.filter_map(|path| self.read::<Skills>(path, notes)).flatten().collect()
    }

    pub fn exercises(&self, notes: &mut Notes) -> Vec<Exercise<'a>> {
        let mut steps: BTreeMap<&str, Vec<&'a str>> = BTreeMap::new();
        for (path, found) in self.files.keys().filter_map(|path| Some((*path, STEP.captures(path)?))) {
            steps.entry(group(&found, 1)).or_default().push(path);
        }
        self.note_problems_without_steps(&steps.keys().copied().collect(), notes);
        let mut exercises = Vec::new();
        for (folder, paths) in steps {
            let problem = self.problem_path(folder).and_then(|path| self.read::<Problem>(path, notes));
            for path in paths {
                match &problem {
                    Some(problem) => exercises.extend(self.exercise(path, problem, notes)),
                    None => notes.add(path, "left out this step: its problem's own file is missing or cannot be read"),
                }
            }
        }
        exercises
    }

    fn note_problems_without_steps(&self, with_steps: &BTreeSet<&str>, notes: &mut Notes) {
        for (path, found) in self.files.keys().filter_map(|path| Some((*path, PROBLEM.captures(path)?))) {
            if group(&found, 2) == group(&found, 3) && !STEP.is_match(path) && !with_steps.contains(group(&found, 1)) {
                notes.add(path, "left out this problem, which has no steps");
            }
        }
    }

    /// The file that is named after the folder, unless the folder has been renamed or is the root.
    fn problem_path(&self, folder: &str) -> Option<&'a str> {
        let named = format!("{folder}{}.json", folder.trim_end_matches('/').rsplit('/').next().unwrap_or_default());
        self.json_in(folder).min_by_key(|path| (**path != named, path.ends_with("skillModel.json")))
    }

    fn exercise(&self, path: &'a str, problem: &Problem, notes: &mut Notes) -> Option<Exercise<'a>> {
        let step = self.read(path, notes)?;
        let tutoring = format!("{}/tutoring/", path.rsplit_once('/')?.0);
        let chosen = self.json_in(&tutoring).min_by_key(|path| !path.ends_with("DefaultPathway.json"));
        for other in self.json_in(&tutoring).filter(|&other| Some(other) != chosen) {
            notes.add(other, "left out these hints, since only one pathway is used");
        }
        let pathway = chosen.and_then(|path| self.read(path, notes)).unwrap_or_default();
        Some(Exercise { path, problem: problem.clone(), step, pathway_path: chosen.unwrap_or(path), pathway })
    }

    fn json_in(&self, folder: &str) -> impl Iterator<Item = &'a str> {
        let paths = self.files.range::<str, _>((std::ops::Bound::Included(folder), std::ops::Bound::Unbounded));
        let inside = paths.map(|(path, _)| *path).take_while(move |path| path.starts_with(folder));
        inside.filter(move |path| !after(path, folder.len()).contains('/') && path.rsplit('.').next() == Some("json"))
    }

    fn read<T: DeserializeOwned>(&self, path: &str, notes: &mut Notes) -> Option<T> {
        let text = decode(self.files.get(path)?).map_err(|error| error.to_string());
        let parsed = text.and_then(|text| serde_json::from_str(&text).map_err(|error| error.to_string()));
        parsed.map_err(|error| notes.add(path, format!("left out this file, which cannot be read: {error}"))).ok()
    }
}
