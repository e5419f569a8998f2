//! Keywords for steps that are answered in words.

use super::{Pack, fit::Fit, format::KeywordRule, rules::Operands, wording::Prose};
use crate::{Key, Step};

impl Pack {
    /// Gives a step that has no keywords those of the first rule that its wording calls for.
    pub(super) fn supply_keywords(&self, step: &mut Step, fits: &[Fit]) {
        let Key::Concept { keywords, wrong_keywords, .. } = &mut step.key else { return };
        if !keywords.is_empty() || !wrong_keywords.is_empty() {
            return;
        }
        let (asked, none) = (Prose::new(&step.text), Operands::default());
        let general = self.step_keywords.iter().map(|rule| (rule, &none));
        let of_shapes = fits.iter().flat_map(|fit| fit.shape.step_keywords.iter().map(|rule| (rule, &fit.operands)));
        if let Some((rule, operands)) = general.chain(of_shapes).find(|(rule, operands)| rule.applies(&asked, operands))
        {
            *keywords = operands.texts(&rule.keywords);
            *wrong_keywords = operands.texts(&rule.wrong_keywords);
        }
    }

    /// A group with words on both sides is left alone: the author is telling those words apart.
    pub(super) fn add_synonyms(&self, key: &mut Key) {
        let Key::Concept { keywords, wrong_keywords, .. } = key else { return };
        let has = |list: &[String], word: &str| list.iter().any(|listed| listed.eq_ignore_ascii_case(word));
        for group in &self.synonyms {
            let is_in = |list: &[String]| group.iter().any(|word| has(list, &word.text));
            let list = match (is_in(keywords), is_in(wrong_keywords)) {
                (true, false) => &mut *keywords,
                (false, true) => &mut *wrong_keywords,
                _ => continue,
            };
            for word in group {
                if !has(list, &word.text) {
                    list.push(word.text.clone());
                }
            }
        }
    }
}

impl KeywordRule {
    fn applies(&self, asked: &Prose, operands: &Operands) -> bool {
        let has_any = |phrases| operands.texts(phrases).iter().any(|phrase| asked.has(phrase));
        operands.meet(&self.when) && has_any(&self.asks) && !has_any(&self.unless)
    }
}
