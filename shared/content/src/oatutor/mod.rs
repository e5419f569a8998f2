//! Converts a folder of OATutor content into a problem set in YAML, for its teacher to edit and publish.
//!
//! Each OATutor step is a problem. Its hints become hints, and its scaffolds become steps.

mod convert;
mod folder;
mod source;
mod text;
mod write;

use std::collections::{BTreeMap, HashMap};

use convert::Converter;
use folder::Folder;

use crate::diagnostic::{Diagnostic, Rejected};
use crate::problem_set::{MAX_PROBLEMS, MAX_TITLE_CHARS};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Converted {
    /// Always passes `parse`.
    pub yaml: String,
    pub problems: usize,
    /// What was left out or moved, each with its file.
    pub notes: Vec<String>,
}

/// The keys of `files` are paths with `/`, from the repository, its `content-pool` or one problem's folder.
pub fn from_oatutor(title: &str, files: &BTreeMap<String, Vec<u8>>) -> Result<Converted, Rejected> {
    let mut notes = Notes::default();
    let folder = Folder::new(files);
    let skills = folder.skills(&mut notes);
    let (mut entries, mut ids) = (Vec::new(), HashMap::new());
    for exercise in folder.exercises(&mut notes) {
        if entries.len() == MAX_PROBLEMS {
            let reason = format!("a set holds {MAX_PROBLEMS} problems; convert the rest from a smaller folder");
            notes.add(exercise.path, format!("left out this step and all after it: {reason}"));
            break;
        }
        let converted = Converter { exercise: &exercise, skills: &skills, notes: &mut notes }.problem();
        match converted {
            Ok((id, entry)) => match *ids.entry(id).or_insert(exercise.path) {
                first if first == exercise.path => entries.push(entry),
                first => notes.add(exercise.path, format!("left out this step: its id is also that of {first}")),
            },
            Err(reason) => notes.add(exercise.path, format!("left out this step: {reason}")),
        }
    }
    if entries.is_empty() {
        let summary =
            "there is no OATutor problem here that can be imported: each is a folder with a .json file and steps/";
        let reasons = [summary.to_owned()].into_iter().chain(notes.0);
        return Err(Rejected::all(reasons.map(|message| Diagnostic { line: 0, message })));
    }
    let title: String = title.chars().take(MAX_TITLE_CHARS).collect();
    Ok(Converted { yaml: write::set(&title, &entries), problems: entries.len(), notes: notes.0 })
}

#[derive(Default)]
struct Notes(Vec<String>);

impl Notes {
    fn add(&mut self, path: &str, note: impl std::fmt::Display) {
        self.0.push(format!("{path}: {note}"));
    }
}
