//! Each learner's mastery of each skill, by Bayesian knowledge tracing (Corbett and Anderson, 1995).

use std::collections::BTreeMap;

use meno_eventlog::Sql;
use meno_proto::v1::{LearnerMastery, ListMasteryRequest, ListMasteryResponse, SkillMastery};
use meno_runtime::Caller;
use tonic::Status;

use crate::Service;
use crate::store::{cut, fitting, page_size, text};

// Customary values, not fitted to any class.
const KNOWN_AT_FIRST: f64 = 0.3;
const LEARNS_FROM_AN_ITEM: f64 = 0.1;
const SLIPS: f64 = 0.1;
const MASTERED: f64 = 0.95;

#[derive(sqlx::FromRow)]
struct Observed {
    learner_id: Vec<u8>,
    learner_name: Vec<u8>,
    content_id: String,
    item_id: Vec<u8>,
    skills: Vec<u8>,
    observation: f64,
    guess_rate: f64,
}

impl Service {
    pub(crate) async fn mastery(
        &self,
        caller: &Caller,
        request: ListMasteryRequest,
    ) -> Result<ListMasteryResponse, Status> {
        let class = self.class(caller, request.filter.as_ref(), request.sittings)?;
        let (tokens, size) = (class.tokens("mastery"), page_size(request.page_size));
        let query = (class.filter(Sql::new("SELECT DISTINCT g.learner_id FROM grades g")))
            .push_some("AND g.learner_id >", tokens.read(&request.page_token)?.map(String::into_bytes))
            .push("ORDER BY g.learner_id LIMIT", size + 1);
        let ids: Vec<(Vec<u8>,)> = self.store.database().fetch(query).await?;
        if ids.is_empty() {
            return Ok(ListMasteryResponse::default());
        }

        let query = Sql::new(
            "SELECT g.learner_id, g.learner_name, g.content_id, i.item_id, i.skills, i.observation, i.guess_rate
             FROM grades g CROSS JOIN items i",
        );
        let query = class.filter(query).text("AND i.tenant = g.tenant AND i.session_id = g.session_id");
        let query = query
            .push_list("AND g.learner_id IN", ids.iter().map(|(id,)| id.as_slice().into()))
            .text("AND i.observation IS NOT NULL ORDER BY g.learner_id, g.ended_ms, g.session_id, i.position");
        let observed: Vec<Observed> = self.store.database().fetch(query).await?;
        let mut by_learner = observed.chunk_by(|a, b| a.learner_id == b.learner_id).peekable();
        let learner = |(id,): &(Vec<u8>,)| {
            let own = by_learner.next_if(|own| own.iter().take(1).all(|first| first.learner_id == *id));
            trace(id, own.unwrap_or_default())
        };
        let mut learners: Vec<_> = ids.iter().map(learner).collect();
        let size = size.min(fitting(&learners));
        let next = cut(&mut learners, size).map(|last| tokens.write(&last.learner_id));
        Ok(ListMasteryResponse { learners, next_page_token: next.unwrap_or_default() })
    }
}

fn trace(learner_id: &[u8], in_order: &[Observed]) -> LearnerMastery {
    let mut skills: BTreeMap<String, (f64, u32)> = BTreeMap::new();
    for one in in_order {
        let named = if one.skills.is_empty() {
            format!("{}/{}", one.content_id, text(&one.item_id))
        } else {
            text(&one.skills)
        };
        for skill in named.split('\0') {
            let (known, observations) = skills.entry(skill.into()).or_insert((KNOWN_AT_FIRST, 0));
            (*known, *observations) = (update(*known, one.observation, one.guess_rate), *observations + 1);
        }
    }
    let mastery = |(skill, (probability, observations))| SkillMastery {
        skill,
        probability,
        observations,
        mastered: probability >= MASTERED,
    };
    LearnerMastery {
        learner_id: text(learner_id),
        learner_name: in_order.last().map(|newest| text(&newest.learner_name)).unwrap_or_default(),
        skills: skills.into_iter().map(mastery).collect(),
    }
}

/// `right` is 1 or 0, or for part credit the weight that is given to having been right.
fn update(known: f64, right: f64, guess: f64) -> f64 {
    let given = |if_known: f64, if_not: f64| known * if_known / (known * if_known + (1.0 - known) * if_not);
    let known = right * given(1.0 - SLIPS, guess) + (1.0 - right) * given(SLIPS, 1.0 - guess);
    // Never certain, so that a long run of right answers cannot make later wrong ones count for nothing.
    (known + (1.0 - known) * LEARNS_FROM_AN_ITEM).min(0.999)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(answers: &[f64], guess: f64) -> f64 {
        answers.iter().fold(KNOWN_AT_FIRST, |known, right| update(known, *right, guess))
    }

    #[test]
    fn one_answer_moves_the_estimate_by_bayes_rule() {
        assert!((after(&[1.0], 0.5) - (0.1 + 0.9 * 0.27 / 0.62)).abs() < 1e-12);
        assert!((after(&[0.0], 0.5) - (0.1 + 0.9 * 0.03 / 0.38)).abs() < 1e-12);
    }

    #[test]
    fn answers_that_could_be_guesses_show_less() {
        assert!(after(&[1.0; 2], 0.05) >= MASTERED);
        assert!(after(&[1.0; 4], 0.5) < MASTERED);
    }

    #[test]
    fn mastery_can_be_lost_however_long_it_was_held() {
        assert!(after(&[[1.0; 100].as_slice(), &[0.0; 3]].concat(), 0.05) < MASTERED);
    }
}
