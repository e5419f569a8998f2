//! What is known about a word before its sentence is read. The words themselves are in `data/`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::inflection;

const WORD_LISTS: [&str; 5] = [
    include_str!("../../data/grammar.txt"),
    include_str!("../../data/verbs.txt"),
    include_str!("../../data/nouns.txt"),
    include_str!("../../data/adjectives.txt"),
    include_str!("../../data/cues.txt"),
];
const IRREGULAR_VERBS: &str = include_str!("../../data/irregular.txt");
const OPPOSITES: &str = include_str!("../../data/opposites.txt");

static LEXICON: LazyLock<HashMap<String, Entry>> = LazyLock::new(load);

/// A list in `data/`, where each is explained, or a form of a verb.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Class {
    Determiner,
    Pronoun,
    Preposition,
    Conjunction,
    Subordinator,
    Relative,
    Modal,
    Adverb,
    Number,
    Abbreviation,
    Verb,
    LikelyVerb,
    RareVerb,
    Stative,
    Linking,
    Locative,
    Naming,
    Defining,
    Light,
    Controlling,
    Study,
    Noun,
    Person,
    Place,
    Time,
    Vague,
    Broad,
    Plural,
    Singular,
    Adjective,
    Relational,
    Document,
    Pointer,
    Scene,
    Connective,
    Negative,
    Attention,
    Opinion,
    Artefact,

    BaseForm,
    ThirdPersonForm,
    PastForm,
    ParticipleForm,
    GerundForm,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Entry {
    classes: u64,
    /// The base form, if this is a form of a listed verb.
    pub verb: Option<&'static str>,
    pub opposite: Option<&'static str>,
}

impl Entry {
    /// Looks up a lower-case word. An unknown one has no class.
    pub fn of(word: &str) -> Self {
        LEXICON.get(word).copied().unwrap_or_default()
    }

    pub fn is(self, class: Class) -> bool {
        self.classes & bit(class) != 0
    }

    pub fn is_any(self, classes: &[Class]) -> bool {
        classes.iter().any(|&class| self.is(class))
    }

    pub fn is_known(self) -> bool {
        self.classes != 0
    }
}

fn bit(class: Class) -> u64 {
    1 << class as u8
}

fn mask(classes: &[Class]) -> u64 {
    classes.iter().map(|&class| bit(class)).sum()
}

fn lines(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn heading(line: &str) -> Option<&str> {
    line.strip_prefix('[')?.strip_suffix(']')
}

fn listed_words() -> HashMap<&'static str, u64> {
    let mut words = HashMap::new();
    let mut class = None;
    for line in WORD_LISTS.into_iter().flat_map(lines) {
        match heading(line) {
            Some(name) => class = name.parse().ok(),
            None => line.split(' ').for_each(|word| *words.entry(word).or_default() |= class.map_or(0, bit)),
        }
    }
    words
}

fn load() -> HashMap<String, Entry> {
    use Class::{
        Broad, Controlling, Defining, Document, Light, LikelyVerb, Linking, Locative, Naming, Noun, Person, Place,
        RareVerb, Stative, Study, Time, Vague, Verb,
    };
    let irregular: HashMap<_, _> = lines(IRREGULAR_VERBS).filter_map(|line| line.split_once(' ')).collect();
    let mut lexicon = HashMap::<String, Entry>::new();
    for (word, classes) in listed_words() {
        lexicon.entry(word.to_owned()).or_default().classes |= classes;
        let of_noun = classes & mask(&[Noun, Person, Place, Time, Vague, Broad, Document]);
        if of_noun != 0 {
            lexicon.entry(inflection::with_s(word)).or_default().classes |= of_noun;
        }
        if classes & mask(&[Verb, LikelyVerb, RareVerb]) != 0 {
            let of_verb = classes
                & mask(&[
                    Verb,
                    LikelyVerb,
                    RareVerb,
                    Stative,
                    Linking,
                    Locative,
                    Naming,
                    Defining,
                    Light,
                    Controlling,
                    Study,
                ]);
            for (form, class) in verb_forms(word, irregular.get(word).and_then(|forms| forms.split_once(' '))) {
                let entry = lexicon.entry(form).or_default();
                entry.classes |= of_verb | bit(class);
                // "Found" is a form of "find" before it is a verb of its own.
                entry.verb = entry.verb.filter(|&other| (other != word) && class == Class::BaseForm).or(Some(word));
            }
        }
    }
    for (one, other) in lines(OPPOSITES).flat_map(|line| line.split(' ')).filter_map(|pair| pair.split_once('/')) {
        lexicon.entry(one.to_owned()).or_default().opposite.get_or_insert(other);
        lexicon.entry(other.to_owned()).or_default().opposite.get_or_insert(one);
    }
    lexicon
}

fn verb_forms(base: &str, irregular: Option<(&str, &str)>) -> Vec<(String, Class)> {
    let mut forms = vec![(base.to_owned(), Class::BaseForm), (inflection::with_s(base), Class::ThirdPersonForm)];
    forms.extend(inflection::spellings(base, "ing").map(|form| (form, Class::GerundForm)));
    if let Some((past, participle)) = irregular {
        forms.extend([(past.to_owned(), Class::PastForm), (participle.to_owned(), Class::ParticipleForm)]);
    } else {
        for form in inflection::spellings(base, "ed") {
            forms.extend([(form.clone(), Class::PastForm), (form, Class::ParticipleForm)]);
        }
    }
    forms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_list_names_a_class() {
        for name in WORD_LISTS.into_iter().flat_map(lines).filter_map(heading) {
            assert!(name.parse::<Class>().is_ok(), "{name}");
        }
    }

    #[test]
    fn every_form_of_a_verb_leads_to_its_base() {
        for (form, base) in
            [("carries", "carry"), ("stopped", "stop"), ("making", "make"), ("found", "find"), ("has", "have")]
        {
            assert_eq!(Entry::of(form).verb, Some(base));
        }
    }
}
