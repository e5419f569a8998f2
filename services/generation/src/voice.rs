//! Sets of templates. An age group names the one that its learners hear.

use std::collections::BTreeMap;

use meno_runtime::short_digest;
use minijinja::{Environment, UndefinedBehavior, Value};

use crate::rehearsal::Rehearsal;

/// A voice's files: the one for lessons and problems, and the one for exams.
macro_rules! files {
    ($voice:literal) => {
        [
            include_str!(concat!("../templates/", $voice, ".yaml")),
            include_str!(concat!("../templates/proctor/", $voice, ".yaml")),
        ]
    };
}

const STANDARD: [&str; 2] = files!("standard");
const SPEECH: &str = include_str!("../templates/speech.yaml");
const OTHERS: [(&str, [&str; 2]); 2] = [("simple", files!("simple")), ("formal", files!("formal"))];

#[derive(Debug, thiserror::Error)]
pub enum WordingError {
    #[error("the templates are not valid YAML: {0}")]
    Yaml(#[from] Box<serde_saphyr::Error>),
    #[error("a template failed: {0}")]
    Template(#[from] minijinja::Error),
    #[error("the request has no {0}")]
    Missing(&'static str),
}

pub struct Voices {
    standard: Voice,
    others: BTreeMap<&'static str, Voice>,
}

pub struct Voice {
    /// Its name and a digest of its text, which each reply's event records.
    pub version: String,
    pub rehearsal: Rehearsal,
    phrases: Environment<'static>,
}

impl Voices {
    pub fn built_in() -> Result<Self, WordingError> {
        let others =
            OTHERS.iter().map(|&(name, changes)| Ok((name, Voice::new(name, [STANDARD, changes].as_flattened())?)));
        Ok(Self { standard: Voice::new("standard", &STANDARD)?, others: others.collect::<Result<_, WordingError>>()? })
    }

    pub fn get(&self, name: &str) -> &Voice {
        self.others.get(name).unwrap_or(&self.standard)
    }
}

impl Voice {
    /// A later file's phrases replace an earlier one's.
    fn new(name: &str, files: &[&str]) -> Result<Self, WordingError> {
        let files = &[&[SPEECH], files].concat();
        let mut phrases = Environment::new();
        phrases.set_undefined_behavior(UndefinedBehavior::Strict);
        phrases.add_filter("stop", full_stop);
        for file in files {
            let sections: BTreeMap<String, BTreeMap<String, String>> =
                serde_saphyr::from_str(file).map_err(Box::new)?;
            for (section, templates) in sections {
                for (phrase, template) in templates {
                    phrases.add_template_owned(format!("{section}.{phrase}"), template)?;
                }
            }
        }
        let digest = short_digest(&files.iter().map(|file| file.as_bytes()).collect::<Vec<_>>());
        Ok(Self { version: format!("{name}@{digest}"), rehearsal: Rehearsal::default(), phrases })
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.phrases.get_template(phrase).is_ok()
    }

    /// `phrase` is a section and a name, such as `practice.greet`.
    pub fn say(&self, phrase: &str, values: Value) -> Result<String, WordingError> {
        let said = self.phrases.get_template(phrase)?.render(values)?;
        // Leading spaces stay, since they may indent a lesson's code.
        Ok(said.trim_start_matches('\n').trim_end().to_owned())
    }
}

/// What ends a sentence whose last words are `text`, which may bring its own mark.
fn full_stop(text: &str) -> &'static str {
    if text.ends_with(['.', '!', '?', '…']) { "" } else { "." }
}
