//! Finds a grade's quotes in what the learner said.

use std::collections::BTreeSet;
use std::ops::Range;

use meno_proto::v1::{Assessment, Evidence, Exchange};

pub struct Quotes(Vec<Quote>);

struct Quote {
    evidence: Evidence,
    counts_against: bool,
}

/// A stretch of a message that the same quotes cover.
#[derive(Debug, PartialEq)]
pub struct Stretch<'a> {
    pub text: &'a str,
    /// The numbers of those quotes, which the rubric shows too.
    pub quotes: Vec<usize>,
    /// Those of them that end here.
    pub ending: Vec<usize>,
    pub counts_against: bool,
}

impl Quotes {
    pub fn of(grade: &Assessment) -> Self {
        let expectations = || grade.items.iter().flat_map(|item| &item.expectations);
        let against = expectations().filter_map(|one| one.contradiction.as_ref());
        let against: Vec<_> =
            against.chain(grade.misconceptions.iter().filter_map(|one| one.evidence.as_ref())).collect();
        let rest = grade.items.iter().flat_map(|item| &item.evidence);
        let rest = rest.chain(expectations().filter_map(|one| one.evidence.as_ref()));
        let all: BTreeSet<_> = rest.chain(against.iter().copied()).map(|one| (one.sequence, &one.quote)).collect();
        let quote = |(sequence, quote): (u32, &String)| {
            let evidence = Evidence { sequence, quote: quote.clone() };
            Quote { counts_against: against.contains(&&evidence), evidence }
        };
        Self(all.into_iter().map(quote).collect())
    }

    /// From 1.
    pub fn number(&self, evidence: &Evidence) -> usize {
        self.0.iter().position(|quote| quote.evidence == *evidence).map_or(0, |index| index + 1)
    }

    /// The whole of the learner's message, cut wherever a quote begins or ends.
    pub fn mark<'a>(&self, exchange: &'a Exchange) -> Vec<Stretch<'a>> {
        let text = exchange.learner_text.as_str();
        let own = (1..).zip(&self.0).filter(|(_, quote)| quote.evidence.sequence == exchange.sequence);
        let found = |(number, quote): (usize, &Quote)| {
            let start = text.find(&quote.evidence.quote)?;
            Some((number, start..start + quote.evidence.quote.len(), quote.counts_against))
        };
        let found: Vec<(usize, Range<usize>, bool)> = own.filter_map(found).collect();
        let edges = found.iter().flat_map(|(_, range, _)| [range.start, range.end]);
        let edges: BTreeSet<_> = edges.chain([0, text.len()]).collect();

        let stretch = |(&start, &end): (&usize, &usize)| {
            let covering = || found.iter().filter(|(_, range, _)| range.contains(&start));
            Stretch {
                text: text.get(start..end).unwrap_or_default(),
                quotes: covering().map(|(number, ..)| *number).collect(),
                ending: covering().filter(|(_, range, _)| range.end == end).map(|(number, ..)| *number).collect(),
                counts_against: covering().any(|(.., counts_against)| *counts_against),
            }
        };
        edges.iter().zip(edges.iter().skip(1)).map(stretch).collect()
    }
}

#[cfg(test)]
mod tests {
    use meno_proto::v1::ItemResult;

    use super::*;

    #[test]
    fn quotes_that_overlap_are_each_marked_and_no_word_is_lost() {
        let evidence = [(3, "the axis is tilted"), (3, "tilted, café"), (3, "never said"), (5, "Well")];
        let evidence = evidence.map(|(sequence, quote)| Evidence { sequence, quote: quote.into() }).into();
        let grade = Assessment { items: vec![ItemResult { evidence, ..Default::default() }], ..Default::default() };
        let said =
            Exchange { sequence: 3, learner_text: "Well, the axis is tilted, café!".into(), ..Default::default() };
        let marked: Vec<_> =
            Quotes::of(&grade).mark(&said).into_iter().map(|it| (it.text, it.quotes, it.ending)).collect();
        assert_eq!(
            marked,
            [
                ("Well, ", vec![], vec![]),
                ("the axis is ", vec![2], vec![]),
                ("tilted", vec![2, 3], vec![2]),
                (", café", vec![3], vec![3]),
                ("!", vec![], vec![]),
            ]
        );
    }
}
