//! The YAML or TOML at the top of a lesson. Site generators keep their own keys there, so only `meno` is strict.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use meno_problems::nearest;
use serde::{Deserialize, de::IgnoredAny};

use super::Rules;
use crate::diagnostic::Diagnostics;
use crate::text::{Excerpt, after, before, count_newlines, group, one_line, pattern, quoted};
use crate::{Catalogue, scores};

const SETTINGS: [&str; 4] = ["age_group", "attempt_scores", "chunk_words", "long_message_chars"];
const DEFAULT_CHUNK_WORDS: usize = 200;

pattern!(YAML = r"(?s)\A\s*---[ \t]*\n(|.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\z)");
pattern!(TOML = r"(?s)\A\s*\+\+\+[ \t]*\n(|.*?\n)\+\+\+[ \t]*(?:\n|\z)");
pattern!(KEY = r#"^\s*["'\[]?([\w.-]+)["']?\s*[:=\]]"#);
pattern!(TITLE = r#"(?m)^title[ \t]*[:=][ \t]*["']?(.*?)["']?[ \t]*$"#);

#[derive(Debug)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub title_line: u32,
    pub age_group: Option<String>,
    pub rules: Rules,
    /// The words of prose that a chunk aims at.
    pub chunk_words: usize,
}

#[derive(Default, Deserialize)]
struct Fields {
    title: Option<String>,
    age_group: Option<Value>,
    meno: Option<Value>,
}

/// Holds any value, so that one of the wrong type gets a message of its own.
#[derive(Deserialize)]
#[serde(untagged)]
enum Value {
    Whole(u32),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Table(BTreeMap<String, Value>),
    Other(IgnoredAny),
}

/// Splits a file into its settings and its body.
pub fn read<'a>(file: &'a str, catalogue: &Catalogue, diagnostics: &mut Diagnostics) -> (FrontMatter, Excerpt<'a>) {
    let mut front = FrontMatter {
        title: None,
        title_line: 0,
        age_group: None,
        rules: Rules::default(),
        chunk_words: DEFAULT_CHUNK_WORDS,
    };
    let found = YAML.captures(file).or_else(|| TOML.captures(file));
    let Some(inside) = found.as_ref().and_then(|found| found.get(1)).filter(|inside| has_keys(inside.as_str())) else {
        return (front, Excerpt { text: file, first_line: 1 });
    };
    let whole = found.as_ref().map_or("", |found| group(found, 0));
    let source = Excerpt { text: inside.as_str(), first_line: 1 + count_newlines(before(file, inside.start())) };
    let fields = fields(source, whole.trim_start().starts_with('+'), diagnostics);
    front.apply(fields, source, catalogue, diagnostics);
    (front, Excerpt { text: after(file, whole.len()), first_line: 1 + count_newlines(whole) })
}

/// A lesson may open with a rule, and the prose between that and the next rule is no front matter.
fn has_keys(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_none_or(|line| KEY.is_match(line)) || TITLE.is_match(text)
}

fn fields(source: Excerpt, is_toml: bool, diagnostics: &mut Diagnostics) -> Fields {
    let (format, parsed) = if is_toml {
        let line = |error: toml::de::Error| count_newlines(before(source.text, error.span().unwrap_or(0..0).start));
        ("TOML", toml::from_str(source.text).map_err(line))
    } else {
        let line = |error: serde_saphyr::Error| error.location().and_then(|at| u32::try_from(at.line()).ok());
        let parsed = serde_saphyr::from_str::<Option<Fields>>(source.text);
        ("YAML", parsed.map_err(|error| line(error).unwrap_or(1).saturating_sub(1)))
    };
    let only_title = |lines_in| {
        let message = format!("the front matter is not valid {format}, so only its title was read");
        diagnostics.warn(source.first_line + lines_in, message);
        Fields { title: TITLE.captures(source.text).map(|title| group(&title, 1).to_owned()), ..Fields::default() }
    };
    parsed.map_or_else(only_title, Option::unwrap_or_default)
}

impl FrontMatter {
    fn apply(&mut self, fields: Fields, source: Excerpt, catalogue: &Catalogue, diagnostics: &mut Diagnostics) {
        let keys: Vec<(&str, u32)> = (source.text.lines().zip(source.first_line..))
            .filter_map(|(text, line)| Some((group(&KEY.captures(text)?, 1), line)))
            .collect();
        let line_of = |key: &str, from: u32| {
            keys.iter().find(|&&(name, line)| name == key && line >= from).map_or(from, |&(_, line)| line)
        };
        self.title = fields.title.map(|title| one_line(&title)).filter(|title| !title.is_empty());
        self.title_line = line_of("title", source.first_line);

        if let Some(Err(message)) = fields.age_group.map(|value| self.set("age_group", &value, catalogue)) {
            diagnostics.error(line_of("age_group", source.first_line), message);
        }
        let meno_line = line_of("meno", source.first_line);
        match fields.meno {
            // The limit keeps the search for lines linear.
            Some(Value::Table(settings)) => {
                for (key, value) in settings.iter().take(100) {
                    if let Err(message) = self.set(key, value, catalogue) {
                        diagnostics.error(line_of(key, meno_line), message);
                    }
                }
            }
            Some(_) => diagnostics.error(meno_line, format!("meno must hold settings: {}", SETTINGS.join(", "))),
            None => {}
        }
    }

    fn set(&mut self, key: &str, value: &Value, catalogue: &Catalogue) -> Result<(), String> {
        match key {
            "age_group" => self.age_group = Some(value.age_group(catalogue)?),
            "attempt_scores" => self.rules.attempt_scores = value.attempt_scores()?,
            "chunk_words" => self.chunk_words = value.whole_number(key, 50..=1000)?,
            "long_message_chars" => self.rules.long_message_chars = value.whole_number(key, 1..=8000)?,
            _ => {
                return Err(format!(
                    "unknown setting {}: did you mean {}?",
                    quoted(key),
                    nearest(key, SETTINGS).unwrap_or_default()
                ));
            }
        }
        Ok(())
    }
}

impl Value {
    fn age_group(&self, catalogue: &Catalogue) -> Result<String, String> {
        let id = match self {
            Self::Text(id) => id.clone(),
            Self::Whole(number) => number.to_string(),
            _ => String::new(),
        };
        catalogue.age_group(&id).map(|group| group.id.clone()).map_err(|unknown| unknown.to_string())
    }

    fn attempt_scores(&self) -> Result<Vec<f64>, &'static str> {
        scores::checked(if let Self::List(scores) = self { scores.iter().map(Self::number).collect() } else { None })
    }

    fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) => Some(f64::from(number)),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    fn whole_number(&self, key: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
        let number = if let Self::Whole(number) = *self { usize::try_from(number).ok() } else { None };
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| format!("{key} must be a whole number from {} to {}", range.start(), range.end()))
    }
}
