//! What a learner has shown of each expectation so far.

use meno_proto::v1::{Finding, Rubric, Verdict};

#[derive(Debug, Clone, Default)]
pub struct Coverage(Vec<Criterion>);

#[derive(Debug, Clone)]
struct Criterion {
    id: String,
    expectations: Vec<(String, Standing)>,
    misconceptions: Vec<String>,
}

/// Each but the first holds the turn in which it was shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Standing {
    Unseen,
    Partial(u32),
    Met(u32),
    Contradicted(u32),
}

impl Coverage {
    pub fn of(rubric: &Rubric) -> Self {
        let criteria = rubric.criteria.iter().map(|criterion| Criterion {
            id: criterion.item_id.clone(),
            expectations: criterion.expectations.iter().map(|one| (one.key_id.clone(), Standing::Unseen)).collect(),
            misconceptions: criterion.misconceptions.iter().map(|one| one.key_id.clone()).collect(),
        });
        Self(criteria.collect())
    }

    pub fn note(&mut self, findings: &[Finding], turn: u32) {
        for (key, standing) in self.0.iter_mut().flat_map(|criterion| &mut criterion.expectations) {
            let verdict = findings.iter().find(|finding| finding.key_id == *key).map(Finding::verdict);
            *standing = match (verdict, *standing) {
                (Some(Verdict::Correct | Verdict::Partial), Standing::Met(_)) => *standing,
                (Some(Verdict::Correct), _) => Standing::Met(turn),
                (Some(Verdict::Partial), _) => Standing::Partial(turn),
                (Some(Verdict::Contradictory), _) => Standing::Contradicted(turn),
                _ => *standing,
            };
        }
    }

    pub fn index_of(&self, item_id: &str) -> Option<usize> {
        self.0.iter().position(|criterion| criterion.id == item_id)
    }

    /// The first criterion that these findings show a mistake about.
    pub fn mistaken(&self, findings: &[Finding]) -> Option<usize> {
        let is = |key: &String, verdict| findings.iter().any(|one| one.key_id == *key && one.verdict() == verdict);
        self.0.iter().position(|criterion| {
            criterion.misconceptions.iter().any(|key| is(key, Verdict::Misconception))
                || criterion.expectations.iter().any(|(key, _)| is(key, Verdict::Contradictory))
        })
    }

    pub fn is_met(&self, criterion: usize) -> bool {
        self.standings(criterion).all(|standing| matches!(standing, Standing::Met(_)))
    }

    pub fn is_half_met(&self) -> bool {
        let all = || (0..self.0.len()).flat_map(|criterion| self.standings(criterion));
        2 * all().filter(|standing| matches!(standing, Standing::Met(_))).count() >= all().count()
    }

    /// The criteria, with the least covered first, and then the one that was touched on longest ago.
    pub fn least_covered(&self) -> Vec<usize> {
        let mut criteria: Vec<_> = (0..self.0.len()).collect();
        criteria.sort_by_key(|&criterion| {
            let (percents, turns): (Vec<_>, Vec<_>) = self.standings(criterion).map(Standing::parts).unzip();
            (percents.iter().sum::<usize>() / percents.len().max(1), turns.into_iter().max())
        });
        criteria
    }

    fn standings(&self, criterion: usize) -> impl Iterator<Item = Standing> {
        self.0.get(criterion).into_iter().flat_map(|criterion| &criterion.expectations).map(|(_, standing)| *standing)
    }
}

impl Standing {
    /// How much has been shown, in percent, and when.
    fn parts(self) -> (usize, u32) {
        match self {
            Self::Unseen => (0, 0),
            Self::Contradicted(turn) => (0, turn),
            Self::Partial(turn) => (50, turn),
            Self::Met(turn) => (100, turn),
        }
    }
}
