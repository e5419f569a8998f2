#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

use meno_content::{Catalogue, Content, Diagnostic, Parsed, Rejected};
use meno_problems::{Form, Key, Problem, ProblemSet};

pub fn parse(file_name: &str, source: &str) -> Result<Parsed, Rejected> {
    meno_content::parse(file_name, source.as_bytes(), None, &Catalogue::default())
}

pub fn set_of(parsed: Parsed) -> ProblemSet {
    let Content::ProblemSet(set) = parsed.content else { unreachable!("{parsed:?} is no problem set") };
    set
}

#[track_caller]
pub fn set(file_name: &str, source: &str) -> ProblemSet {
    set_of(parse(file_name, source).unwrap())
}

#[track_caller]
pub fn problem(file_name: &str, source: &str) -> Problem {
    set(file_name, source).problems.remove(0)
}

pub fn number(value: &str, tolerance: &str) -> Key {
    Key::Numeric { value: value.into(), unit: String::new(), tolerance: tolerance.into(), form: Form::Any }
}

pub fn choice(options: &[&str], correct: usize) -> Key {
    Key::Choice { options: options.iter().map(ToString::to_string).collect(), correct }
}

/// Checks files, each with the line and some words of an error that it must get.
#[track_caller]
pub fn check_refused(file_name: &str, cases: &[(&str, u32, &str)]) {
    for &(source, line, words) in cases {
        let errors = parse(file_name, source).err().map(|rejected| rejected.errors).unwrap_or_default();
        assert_has(&errors, source, line, words);
    }
}

/// Checks files, each with the line and some words of a warning that it must get.
#[track_caller]
pub fn check_warned(file_name: &str, cases: &[(&str, u32, &str)]) {
    for &(source, line, words) in cases {
        assert_has(&parse(file_name, source).unwrap().warnings, source, line, words);
    }
}

#[track_caller]
fn assert_has(diagnostics: &[Diagnostic], source: &str, line: u32, words: &str) {
    let is_there = diagnostics.iter().any(|found| found.line == line && found.message.contains(words));
    assert!(is_there, "wanted {words:?} on line {line} of {source:.300}\nin {diagnostics:#?}");
}
