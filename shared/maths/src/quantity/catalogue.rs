//! The units that are known, from `units.txt`.

use std::{collections::HashMap, f64::consts::PI, sync::LazyLock};

use super::{slips, unit::Measure};
use crate::Number;

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Catalogue::default();
    for line in definitions() {
        catalogue.define(line);
    }
    catalogue
});

/// What a spelling may mean. Letter case counts where it tells units apart, but capitals may be only caps lock.
pub fn meanings(spelling: &str) -> Vec<Measure> {
    CATALOGUE.meanings(spelling)
}

/// What a spelling means in this very letter case.
pub fn exact_meanings(spelling: &str) -> Vec<Measure> {
    let exact = CATALOGUE.entries(spelling).filter(|(written, _)| written == spelling);
    exact.map(|(_, measure)| measure.clone()).collect()
}

/// The name of a unit that a word is a misspelling of, or else the word.
pub fn respelt(word: String) -> String {
    if CATALOGUE.entries(&word).next().is_some() {
        return word;
    }
    slips::nearest(&word, CATALOGUE.names.iter().map(|name| (name.as_str(), name))).cloned().unwrap_or(word)
}

/// Whether a longer spelling starts with these words.
pub fn continues(words: &str) -> bool {
    CATALOGUE.openings.iter().any(|opening| opening.eq_ignore_ascii_case(words))
}

fn definitions() -> impl Iterator<Item = &'static str> {
    include_str!("units.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

#[derive(Default)]
struct Catalogue {
    by_lower_case: HashMap<String, Vec<(String, Measure)>>,
    /// Those of one word, singular and plural.
    names: Vec<String>,
    openings: Vec<&'static str>,
    dimensions: usize,
}

impl Catalogue {
    fn entries(&self, spelling: &str) -> impl Iterator<Item = &(String, Measure)> {
        self.by_lower_case.get(&spelling.to_ascii_lowercase()).into_iter().flatten()
    }

    fn meanings(&self, spelling: &str) -> Vec<Measure> {
        let mut entries: Vec<_> = self.entries(spelling).collect();
        if spelling.contains(char::is_lowercase) && entries.iter().any(|(written, _)| written == spelling) {
            entries.retain(|(written, _)| written == spelling);
        }
        entries.sort_by_key(|(written, _)| written != spelling);
        entries.into_iter().map(|(_, measure)| measure.clone()).collect()
    }

    fn define(&mut self, line: &'static str) -> Option<()> {
        let mut columns = line.split('|').map(str::trim);
        let (symbols, names, size) = (columns.next()?, columns.next()?, columns.next()?);
        let mut measure = self.measure(size)?;
        measure.zero = columns.next().map_or(Some(0.into()), ratio)?;
        let spellings = symbols.split_whitespace().chain(names.split_whitespace());
        self.openings.extend(spellings.clone().filter_map(|spelling| Some(spelling.split_once('_')?.0)));
        let plurals = names.split_whitespace().map(|name| format!("{name}s"));
        let words = names.split_whitespace().map(str::to_owned).chain(plurals.clone());
        self.names.extend(words.filter(|name| !name.contains('_')));
        for spelling in spellings.map(str::to_owned).chain(plurals).map(|spelling| spelling.replace('_', " ")) {
            self.by_lower_case.entry(spelling.to_ascii_lowercase()).or_default().push((spelling, measure.clone()));
        }
        Some(())
    }

    fn measure(&mut self, size: &str) -> Option<Measure> {
        let Some((amount, units)) = size.split_once(' ') else {
            self.dimensions += 1;
            return Measure::base(self.dimensions - 1);
        };
        let mut measure = Measure::scalar(ratio(amount)?);
        for (side, sign) in units.split('/').zip([1, -1]) {
            for factor in side.split('*') {
                let (symbol, power) = factor.split_once('^').unwrap_or((factor, "1"));
                measure = measure.times(self.meanings(symbol).first()?, sign * power.parse::<i8>().ok()?)?;
            }
        }
        Some(measure)
    }
}

fn ratio(text: &str) -> Option<Number> {
    let part = |text| if text == "π" { Some(Number::irrational(PI)) } else { Number::from_digits(text, 0).ok() };
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    part(top)?.over(&part(bottom)?).ok()
}

#[test]
fn every_line_defines_a_unit() {
    let mut catalogue = Catalogue::default();
    for line in definitions() {
        assert!(catalogue.define(line).is_some(), "{line}");
    }
}
